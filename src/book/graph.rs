//! A whole book in memory, and negamax over it.

use std::cmp::Reverse;
use std::ops::{Deref, Range};

use hashbrown::HashTable;
use once_cell::sync::OnceCell;

use super::entry::{BookEntry, Leaf, Value, canonical, children, position, sort_key};
use crate::board::{Board, Move, Score};
use crate::search::Certainty;

/// A legal move of an entry, as the book sees it.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    /// On the entry's board.
    pub turn: Move,
    /// The canonical board that it leads to.
    pub child: Board,
    /// The index of that board's entry.
    pub link: Option<usize>,
    /// For the side that plays it. Only links, the leaf and the leaf's mirror images have one.
    pub value: Option<Value>,
}

/// Entries in the order of [`sort_key`], one for each board. It reads as a slice of them.
#[derive(Clone, Debug)]
pub struct Graph {
    entries: Vec<BookEntry>,
    /// Where the entries with each number of discs start, and last where they all end.
    layers: [usize; 66],
    /// For each number of discs, the places of its entries within their layer, by the hash of their boards. Most moves
    /// lead out of the book, and a table tells so from a byte for each entry, where a binary search would miss the cache
    /// at every step. One is made by the first look-up in its layer.
    places: Vec<OnceCell<HashTable<u32>>>,
}

impl Graph {
    /// Of entries for one board, the first is kept.
    pub fn new(mut entries: Vec<BookEntry>) -> Self {
        entries.sort_by_key(|entry| sort_key(entry.board));
        entries.dedup_by_key(|entry| entry.board);
        let layers = std::array::from_fn(|discs| entries.partition_point(|entry| sort_key(entry.board).0 < discs));
        Self { entries, layers, places: vec![OnceCell::new(); 65] }
    }

    /// Adds the entries whose boards are new. Indexes change.
    pub fn extend(&mut self, more: impl IntoIterator<Item = BookEntry>) {
        let known = self.entries.len();
        self.entries.extend(more);
        if self.entries.len() > known {
            *self = Self::new(std::mem::take(&mut self.entries));
        }
    }

    /// The entries, in order.
    pub fn into_entries(self) -> Vec<BookEntry> {
        self.entries
    }

    /// The index of a canonical board's entry.
    pub fn find(&self, board: Board) -> Option<usize> {
        let discs = sort_key(board).0;
        let layer = &self.entries[self.layer(discs)];
        let hash = |&place: &u32| layer[place as usize].board.hash_key();
        let places = self.places[discs].get_or_init(|| {
            let mut places = HashTable::with_capacity(layer.len());
            (0..layer.len() as u32).for_each(|place| _ = places.insert_unique(hash(&place), place, hash));
            places
        });
        let place = places.find(board.hash_key(), |&place| layer[place as usize].board == board)?;
        Some(self.layers[discs] + *place as usize)
    }

    /// Replaces an entry's value.
    pub fn set_value(&mut self, index: usize, value: Option<Value>) {
        self.entries[index].value = value;
    }

    /// Replaces an entry's leaf.
    pub fn set_leaf(&mut self, index: usize, leaf: Option<Leaf>) {
        self.entries[index].leaf = leaf;
    }

    fn layer(&self, discs: usize) -> Range<usize> {
        self.layers[discs]..self.layers[discs + 1]
    }

    /// Every index, with each entry before those that its moves lead to.
    pub fn parents_first(&self) -> Vec<usize> {
        // A pass adds no disc, and leads to a position that has a move.
        let mut order = Vec::with_capacity(self.len());
        for layer in (0..=64).map(|discs| self.layer(discs)) {
            let (stuck, free): (Vec<_>, Vec<_>) = layer.partition(|&index| self[index].board.moves().is_empty());
            order.extend(stuck.into_iter().chain(free));
        }
        order
    }

    /// Every legal move of an entry.
    pub fn branches(&self, index: usize) -> impl Iterator<Item = Branch> {
        let value_of = self[index].move_valuer();
        children(self[index].board).map(move |(mv, child)| {
            let link = self.find(child);
            Branch { turn: mv, child, link, value: value_of(child, link.map(|link| self[link])) }
        })
    }

    /// The moves of an entry, with only the first of those that are equal by symmetry.
    pub fn distinct_branches(&self, index: usize) -> impl Iterator<Item = Branch> {
        let mut branches: Vec<Branch> = self.branches(index).collect();
        branches.sort_by_key(|branch| branch.child);
        branches.dedup_by_key(|branch| branch.child);
        branches.into_iter()
    }

    /// An entry's leaf, unless its move has become a link.
    pub fn live_leaf(&self, index: usize) -> Option<Leaf> {
        self[index].leaf.filter(|_| self[index].leaf_child().and_then(|child| self.find(child)).is_none())
    }

    /// Whether an entry has moves that lead out of the book, and no leaf to stand for them.
    pub fn lacks_leaf(&self, index: usize) -> bool {
        self.live_leaf(index).is_none() && self.branches(index).any(|branch| branch.link.is_none())
    }

    /// The positions with no move that would join two of the book's: passes, and finished games that are stored under
    /// the other side.
    pub fn missing_passes(&self) -> Vec<BookEntry> {
        let reached = self.iter().flat_map(|entry| position(entry.board).successors()).map(|(_, next)| next.board());
        let has = |board: Board| self.find(canonical(board)).is_some();
        reached
            .filter(|&board| board.moves().is_empty() && has(board.passed()) && !has(board))
            .map(BookEntry::new)
            .collect()
    }

    /// The value that an entry's moves give it, or the rules if the game is over.
    pub fn backed_up(&self, index: usize) -> Option<Value> {
        let entry = self[index];
        if position(entry.board).is_over() {
            return Some(Value::new(entry.board.result().into(), 0, Certainty::Exact));
        }
        best_of(self.branches(index))
    }

    /// Backs every value up from the leaves, and counts the scores that this changes.
    pub fn negamax(&mut self) -> usize {
        let mut changed = 0;
        for index in self.parents_first().into_iter().rev() {
            let (old, new) = (self[index].value, self.backed_up(index));
            changed += usize::from(old.zip(new).is_some_and(|(old, new)| old.score() != new.score()));
            self.set_value(index, new.or(old));
        }
        changed
    }

    /// Completes a book from another program, and keeps its scores. It fills in the values that are missing or that
    /// follow from the rules, and lets a value stay exact only if its moves bear that out.
    pub(super) fn complete_import(&mut self) {
        for index in self.parents_first().into_iter().rev() {
            let stored = self[index].value.filter(|_| !self[index].board.moves().is_empty());
            if stored.is_some_and(|value| value.certainty == Certainty::Estimate) {
                continue;
            }
            let value = match (stored, self.backed_up(index)) {
                (Some(stored), Some(due)) => {
                    let certainty = if due.score() == stored.score() { due.certainty } else { Certainty::Estimate };
                    Some(Value::new(stored.score(), stored.depth, certainty))
                }
                (_, due) => due.or(self[index].value),
            };
            self.set_value(index, value);
        }
    }
}

/// The value of a choice among moves. Those that are no links count as searched if one of them is the leaf.
pub fn best_of(branches: impl Iterator<Item = Branch>) -> Option<Value> {
    let (mut best, mut weakest, mut has_leaf, mut has_rest, mut has_gap) = (None, None, false, false, false);
    for Branch { link, value, .. } in branches {
        has_leaf |= link.is_none() && value.is_some();
        has_rest |= link.is_none();
        has_gap |= link.is_some() && value.is_none();
        best = best.max(value);
        // Any move might be the best, so the value is as certain as the least certain of them.
        weakest = weakest.max(value.map(|value| (Reverse(value.certainty), value)));
    }
    let (best, (_, weakest)) = (best?, weakest?);
    Some(match best {
        _ if best.score() == Score::MAX && best.certainty == Certainty::Exact => best,
        _ if has_gap || (has_rest && !has_leaf) => Value::new(best.score(), weakest.depth, Certainty::Estimate),
        // A probable value claims no more than that the best line has been searched to the end of the game.
        _ if best.certainty == Certainty::Probable => best,
        _ => Value::new(best.score(), weakest.depth, weakest.certainty),
    })
}

impl Default for Graph {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl Deref for Graph {
    type Target = [BookEntry];

    fn deref(&self) -> &[BookEntry] {
        &self.entries
    }
}
