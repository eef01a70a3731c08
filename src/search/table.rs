//! The transposition table that all threads share.
//!
//! An entry holds the whole board, so there are no collisions. It is made of atomics behind a sequence counter,
//! so a reader that races with a writer notices, and treats the entry as missing.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use bytemuck::Zeroable;

use super::node::INFINITY;
use super::{Confidence, Depth};
use crate::board::{Board, Score, Square};
use crate::simd::Backend;
use crate::support::pages::Pages;

/// An entry with no move of its own inherits one from a search that was at most this much shallower.
const MOVE_REUSE_PLIES: u8 = 3;

/// What a search learned about a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    /// The value is at least this.
    pub lower: Score,
    /// The value is at most this.
    pub upper: Score,
    pub depth: Depth,
    pub confidence: Confidence,
    pub best: Option<Square>,
}

impl TableEntry {
    /// An entry that has a move and says nothing of the value.
    pub fn move_only(square: Square) -> Self {
        Self {
            lower: -INFINITY,
            upper: INFINITY,
            depth: Depth::new(0),
            confidence: Confidence::LOWEST,
            best: Some(square),
        }
    }

    /// Whether it shows a win or a loss by 64. No guess gives those scores, so they hold at any depth.
    #[inline(always)]
    pub fn is_wipe_out(self) -> bool {
        (self.lower >= Score::MAX) | (self.upper <= -Score::MAX)
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        let bound = |score: Score| u64::from(score.centidiscs() as u16);
        let best = self.best.map_or(64, Square::index) as u64;
        bound(self.lower)
            | bound(self.upper) << 16
            | best << 32
            | u64::from(self.confidence.0) << 40
            | (self.depth.plies() as u64) << 48
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        let bound = |bits: u64| Score::from_centidiscs(i32::from(bits as i16));
        Self {
            lower: bound(word),
            upper: bound(word >> 16),
            best: Square::new((word >> 32) as u8 as usize),
            confidence: Confidence((word >> 40) as u8),
            depth: Depth::new((word >> 48) as usize),
        }
    }

    /// What to keep of two entries for one board. Bounds combine only if they come from the same kind of search.
    #[inline(always)]
    fn updated(self, new: Self, empties: usize) -> Self {
        let best = new.best.or(self.best.filter(|_| self.depth >= new.depth.less(MOVE_REUSE_PLIES)));
        match (new.depth, new.confidence).cmp(&(self.depth, self.confidence)) {
            _ if self.is_wipe_out() => self,
            _ if new.is_wipe_out() => Self { best, ..new },
            // A solve trusts the move of an entry that reaches the end, and a shallow search's can be costly to prove.
            std::cmp::Ordering::Less if self.depth.plies() == empties && new.depth < self.depth => self,
            // The move of an entry with no lower bound has cut nothing, so one that has just done so is better.
            std::cmp::Ordering::Less if self.lower == -INFINITY => Self { best: new.best.or(self.best), ..self },
            std::cmp::Ordering::Less => self,
            std::cmp::Ordering::Equal if new.lower <= self.upper && self.lower <= new.upper => {
                let best = if new.lower < self.lower { self.best } else { best };
                Self { lower: self.lower.max(new.lower), upper: self.upper.min(new.upper), best, ..new }
            }
            _ => Self { best, ..new },
        }
    }
}

#[derive(Zeroable)]
struct Slot {
    /// Odd while a writer is at work.
    sequence: AtomicU32,
    /// The number of the search that wrote it.
    search: AtomicU32,
    mover: AtomicU64,
    opponent: AtomicU64,
    entry: AtomicU64,
}

#[derive(Zeroable)]
#[repr(align(64))]
struct Bucket([Slot; 2]);

/// The table.
pub struct Table {
    buckets: Pages<Bucket>,
    /// The number of the search under way.
    search: u32,
    /// Slots written by searches before this one count as empty, which makes clearing free.
    first_search: u32,
    touched: bool,
}

impl Table {
    /// An empty table.
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let buckets = megabytes.saturating_mul((1 << 20) / size_of::<Bucket>()).max(1);
        Ok(Self { buckets: Pages::zeroed(buckets)?, search: 1, first_search: 1, touched: false })
    }

    /// Makes what is stored so far the first to be replaced.
    pub fn age(&mut self) {
        if self.search == u32::MAX {
            self.buckets.fill_with(Bucket::zeroed);
            (self.search, self.first_search) = (0, 1);
        }
        self.search += 1;
    }

    /// Makes the system supply the memory now, and not bit by bit during a search.
    pub fn touch(&mut self) {
        const PAGE_BYTES: usize = 4096;
        if !std::mem::replace(&mut self.touched, true) {
            self.buckets.iter().step_by(PAGE_BYTES / size_of::<Bucket>()).for_each(|bucket| {
                bucket.0[0].sequence.fetch_add(2, Relaxed);
            });
        }
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.age();
        self.first_search = self.search;
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> &Bucket {
        &self.buckets[((u128::from(board.hash_key()) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts loading the board's bucket.
    #[inline(always)]
    pub fn prefetch(&self, backend: impl Backend, board: Board) {
        backend.prefetch(self.bucket(board));
    }

    /// Only to be trusted if the slot's sequence counter is held, or is even and the same before and after.
    #[inline(always)]
    fn holds(&self, slot: &Slot, board: Board) -> bool {
        (slot.mover.load(Relaxed) == board.mover)
            & (slot.opponent.load(Relaxed) == board.opponent)
            & (slot.search.load(Relaxed) >= self.first_search)
    }

    /// What is known of a board.
    #[inline(always)]
    pub fn probe(&self, board: Board) -> Option<TableEntry> {
        for slot in &self.bucket(board).0 {
            let sequence = slot.sequence.load(Acquire);
            if self.holds(slot, board) {
                let entry = slot.entry.load(Relaxed);
                // Pairs with the writer's fence: if any load above saw a write, the next one sees its odd counter.
                fence(Acquire);
                let undisturbed = sequence % 2 == 0 && slot.sequence.load(Relaxed) == sequence;
                return undisturbed.then(|| TableEntry::unpack(entry));
            }
        }
        None
    }

    /// How much would be lost by replacing a slot with another board's entry.
    #[inline(always)]
    fn worth(&self, slot: &Slot, board: Board) -> u32 {
        /// A slot loses this many plies of worth with each later search.
        const AGEING: u32 = 3;
        let search = slot.search.load(Relaxed);
        if self.holds(slot, board) || search < self.first_search {
            return u32::from(search < self.first_search);
        }
        let depth = TableEntry::unpack(slot.entry.load(Relaxed)).depth.plies() as u32;
        256 + depth - AGEING * (self.search - search).min(64)
    }

    /// Adds to what is known of a board, unless another thread is writing the same slot.
    #[inline(always)]
    pub fn store(&self, board: Board, entry: TableEntry) {
        let [first, second] = &self.bucket(board).0;
        let slot = if self.worth(first, board) <= self.worth(second, board) { first } else { second };
        let sequence = slot.sequence.load(Relaxed) & !1;
        if slot.sequence.compare_exchange(sequence, sequence + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let old = self.holds(slot, board).then(|| TableEntry::unpack(slot.entry.load(Relaxed)));
        let entry = old.map_or(entry, |old| old.updated(entry, board.empty().len()));
        slot.search.store(self.search, Relaxed);
        slot.mover.store(board.mover, Relaxed);
        slot.opponent.store(board.opponent, Relaxed);
        slot.entry.store(entry.pack(), Relaxed);
        slot.sequence.store(sequence.wrapping_add(2), Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(lower: i32, upper: i32, depth: usize) -> TableEntry {
        let (lower, upper) = (Score::from_discs(lower), Score::from_discs(upper));
        TableEntry { lower, upper, depth: Depth::new(depth), confidence: Confidence::FULL, best: Square::new(depth) }
    }

    #[test]
    fn bounds_combine_at_one_depth_and_yield_to_a_deeper_one() {
        let (mut table, board) = (Table::new(1).unwrap(), Board { mover: 1, opponent: 2 });
        for stored in [entry(-4, 64, 9), entry(-64, 6, 9), entry(20, 20, 8)] {
            table.store(board, stored);
        }
        assert_eq!(table.probe(board), Some(entry(-4, 6, 9)));
        assert_eq!(table.probe(board.passed()), None);
        table.store(board, entry(-64, 2, 10));
        assert_eq!(table.probe(board), Some(entry(-64, 2, 10)));
        table.clear();
        assert_eq!(table.probe(board), None);
    }

    #[test]
    fn a_shallow_cut_lends_its_move_to_a_deeper_failure_but_not_to_a_solve() {
        let failure = |depth| TableEntry { lower: -INFINITY, best: None, ..entry(0, 4, depth) };
        let cut = entry(-2, 65, 3);
        assert_eq!(TableEntry { best: Square::new(0), ..failure(9) }.updated(cut, 20).best, cut.best);
        assert_eq!(failure(20).updated(cut, 20), failure(20));
        assert_eq!(entry(-8, 4, 9).updated(cut, 20), entry(-8, 4, 9));
    }

    #[test]
    fn clearing_survives_the_counter_running_out() {
        let (mut table, board) = (Table::new(0).unwrap(), Board { mover: 1, opponent: 2 });
        table.search = u32::MAX;
        table.store(board, entry(0, 0, 5));
        table.clear();
        assert_eq!(table.probe(board), None);
    }

    #[test]
    fn racing_threads_never_read_another_boards_entry() {
        let table = Table::new(0).unwrap();
        let rounds = if cfg!(miri) { 60 } else { 200_000 };
        let pair = |key: i32| (Board { mover: key as u64, opponent: (key as u64) << 32 }, entry(key, key, 9));
        let race = |thread: i32| {
            let found = (0..rounds).filter_map(|round| {
                let ((written, stored), (read, expected)) = (pair((round + thread) % 5), pair(round % 3));
                table.store(written, stored);
                table.probe(read).inspect(|&entry| assert_eq!(entry, expected))
            });
            assert!(found.count() > 0);
        };
        std::thread::scope(|scope| (0..4).for_each(|thread| drop(scope.spawn(move || race(thread)))));
    }
}
