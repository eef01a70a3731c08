//! Drop-out expansion.
//!
//! To expand a leaf takes two searches, one of the new position and one for its parent's next leaf, and the leaf's own
//! search is wasted. So a book grows in stages. Shallow scouting searches choose the positions of a stage, and only the
//! leaves that are left at its end get the full depth.

mod follow;

use std::collections::HashSet;

use super::doubt::ToEnd;
use super::dropout::LineCost;
use super::learn::{Lines, add, learn};
use super::{Searches, ToolError};
use crate::batch::Shard;
use crate::board::{Board, Game};
use crate::book::Graph;
use crate::book::entry::canonical;
use crate::engine::Certainty;

/// A scouting search is this much shallower, which makes it about ten times cheaper.
const SCOUT_REDUCTION: u8 = 6;
/// Below this depth a search costs next to nothing, and a scout would choose badly.
const MIN_SCOUT_DEPTH: u8 = 8;
/// A stage makes the book this many times larger. More would waste fewer full searches, but trust the scouts further.
const STAGE_FACTOR: usize = 4;
/// Values are backed up whenever the book has grown by one part in this many.
const ROUND_DIVISOR: usize = 24;
/// Until there are this many positions for each shard, all shards grow the same ones.
const TRUNK_PER_SHARD: usize = 16;

/// The lines that give away the least, which get a deeper search.
#[derive(Clone, Copy, Debug)]
pub struct MainLines {
    /// How many.
    pub count: usize,
    /// The depth for their leaves.
    pub depth: u8,
}

/// What to grow.
#[derive(Clone, Debug)]
pub struct Growth {
    /// The book grows from the ends of these lines, and has all their positions.
    pub lines: Vec<Game>,
    /// The size to reach. Shards reach it together, less the positions that several of them add.
    pub positions: usize,
    /// The depth of every new leaf.
    pub depth: u8,
    /// How many moves of depth a line forgoes for each disc that it gives away.
    pub moves_per_disc: u32,
    /// Whether the leaves that the book already has are also brought to the depth.
    pub deepen: bool,
    /// What to search more deeply at the end.
    pub main_lines: Option<MainLines>,
    /// If set, only the best lines grow, and `positions` is no more than a limit.
    pub to_end: Option<ToEnd>,
    /// This run's part of the work.
    pub shard: Shard,
}

impl Growth {
    /// Grows a book, which ends up backed up. It stays smaller than asked only if no leaf is left to expand.
    pub fn run(&self, graph: &mut Graph, searches: &mut Searches) -> Result<(), ToolError> {
        learn(graph, &Lines::of(&self.lines), self.depth, searches)?;
        let roots = self.lines.iter().map(|line| canonical(line.position().board())).collect();
        let mut grower = Grower { plan: self, roots, foreign: HashSet::new(), graph, searches };
        let mut positions = self.positions;
        if self.shard != Shard::WHOLE {
            grower.grow_to(positions.min(TRUNK_PER_SHARD.saturating_mul(self.shard.parts() as usize)))?;
            let boards = grower.graph.iter().map(|entry| entry.board);
            grower.foreign = boards.filter(|board| !self.shard.owns(board.hash_key())).collect();
            let known = grower.graph.len();
            positions = known + self.shard.share_of(positions.saturating_sub(known) as u64) as usize;
        }
        grower.repair()?;
        match self.to_end {
            Some(to_end) => grower.follow_to_end(to_end, positions)?,
            None => grower.grow_to(positions)?,
        }
        self.main_lines.map_or(Ok(()), |main_lines| grower.deepen_main_lines(main_lines))
    }
}

struct Grower<'a, 'b> {
    plan: &'a Growth,
    roots: Vec<Board>,
    /// The positions that other shards work on. A shard owns its share of those it began with, and all that it adds.
    foreign: HashSet<Board>,
    graph: &'a mut Graph,
    searches: &'a mut Searches<'b>,
}

impl Grower<'_, '_> {
    fn owns(&self, index: usize) -> bool {
        !self.foreign.contains(&self.graph[index].board)
    }

    fn is_shallower(&self, index: usize, depth: u8) -> bool {
        self.graph[index].leaf.is_some_and(|leaf| leaf.value.depth < depth && leaf.value.certainty != Certainty::Exact)
    }

    fn search(&mut self, indexes: &[usize], depth: u8) -> Result<(), ToolError> {
        if !indexes.is_empty() {
            self.searches.find_leaves(self.graph, indexes, depth)?;
            self.graph.negamax();
        }
        Ok(())
    }

    /// Finds the leaves that a merge or another program has left out.
    fn repair(&mut self) -> Result<(), ToolError> {
        let Growth { depth, deepen, .. } = *self.plan;
        let is_due = |&index: &usize| self.graph.lacks_leaf(index) || (deepen && self.is_shallower(index, depth));
        let due: Vec<usize> = (0..self.graph.len()).filter(|&index| self.owns(index)).filter(is_due).collect();
        self.search(&due, depth)
    }

    fn grow_to(&mut self, positions: usize) -> Result<(), ToolError> {
        if positions <= self.graph.len() {
            return Ok(());
        }
        // A stage that adds little saves nothing.
        if positions / STAGE_FACTOR >= 2 * self.graph.len() {
            self.grow_to(positions / STAGE_FACTOR)?;
        }
        let depth = self.plan.depth;
        let scouted = self.scout(positions, depth.saturating_sub(SCOUT_REDUCTION).max(MIN_SCOUT_DEPTH).min(depth))?;
        let is_due = |&index: &usize| scouted.contains(&self.graph[index].board) && self.is_shallower(index, depth);
        let due: Vec<usize> = (0..self.graph.len()).filter(is_due).collect();
        self.search(&due, depth)
    }

    /// Expands the cheapest leaves until the book has this size, and tells which positions were searched.
    fn scout(&mut self, positions: usize, depth: u8) -> Result<HashSet<Board>, ToolError> {
        let (mut scouted, start) = (HashSet::new(), self.graph.len());
        // A shard has only its share of the leaves to choose from.
        let own_at_start = start - self.foreign.len();
        while self.graph.len() < positions {
            // However large the book, a stage has several rounds, so that it can follow a line.
            let most = (own_at_start + self.graph.len() - start).min(3 * (positions - start));
            let count = most.div_ceil(ROUND_DIVISOR).clamp(1, positions - self.graph.len());
            let leaves = LineCost::drop_out(self.plan.moves_per_disc).leaves(self.graph, &self.roots);
            let chosen = leaves.into_iter().filter(|&index| self.owns(index)).take(count);
            let boards: Vec<Board> = chosen.filter_map(|index| self.graph[index].leaf_child()).collect();
            if boards.is_empty() {
                break;
            }
            let open = add(self.graph, boards.into_iter());
            scouted.extend(open.iter().map(|&index| self.graph[index].board));
            self.search(&open, depth)?;
        }
        Ok(scouted)
    }

    /// New values make other lines the best, so it goes on until all the best have the depth.
    fn deepen_main_lines(&mut self, MainLines { count, depth }: MainLines) -> Result<(), ToolError> {
        loop {
            let best = LineCost::LOSS.leaves(self.graph, &self.roots).into_iter().take(count);
            let due: Vec<usize> = best.filter(|&index| self.owns(index) && self.is_shallower(index, depth)).collect();
            if due.is_empty() {
                return Ok(());
            }
            self.search(&due, depth)?;
        }
    }
}
