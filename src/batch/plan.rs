//! Choosing which searches to split across the threads, and which to run side by side.
//!
//! Side by side, no thread is wasted until the work runs out. So a search is split only if it is
//! a large share of all that there is to do. The same guesses size the table of a search to a limit.

use crate::board::Position;
use crate::engine::{Depth, Limits};

// Rough times on one thread, in milliseconds. Only their orders of magnitude matter.
const SOLVE_20_EMPTIES_MS: f64 = 80.0;
const GROWTH_PER_EMPTY: f64 = 2.0;
const DEPTH_16_MS: f64 = 30.0;
const GROWTH_PER_PLY: f64 = 1.7;
const NODES_PER_MS: f64 = 5_000.0;
const SOLVER_NODES_PER_MS: f64 = 30_000.0;
/// A megabyte of the table has a slot for every node of this much searching.
const MS_PER_TABLE_MB: f64 = 4.0;
/// A search for all lines costs about this many searches for one.
const USUAL_MOVES: usize = 8;

/// Shorter searches gain too little from more threads. This is 18 empty squares.
const MIN_SPLIT_MS: f64 = 15.0;
/// A search to a limit loses its repeatability when split, which only a noticeable wait makes up for.
const MIN_UNREPEATABLE_SPLIT_MS: f64 = 500.0;
/// Beyond one for each thread, this many searches of a size make the idle end of a side-by-side
/// run cost less than splitting does. It is so high because real times stray tenfold from the guesses.
const SEARCHES_TO_EVEN_OUT: f64 = 22.0;

fn solve_ms(empties: usize) -> f64 {
    SOLVE_20_EMPTIES_MS * GROWTH_PER_EMPTY.powi(empties as i32 - 20)
}

/// About the nodes of a solve of a close position with this many empty squares.
pub(crate) fn solve_nodes(empties: usize) -> u64 {
    (solve_ms(empties) * SOLVER_NODES_PER_MS) as u64
}

fn depth_ms(depth: Depth) -> f64 {
    DEPTH_16_MS * GROWTH_PER_PLY.powi(depth.plies() as i32 - 16)
}

/// The megabytes of table that a selective search of any position has a use for.
pub fn useful_table_mb(limits: &Limits) -> usize {
    let longest_ms = depth_ms(limits.depth).max(solve_ms(limits.depth.plies()));
    let by_depth = longest_ms * limits.lines.min(USUAL_MOVES) as f64;
    table_mb(limits.nodes.map_or(by_depth, |nodes| by_depth.min(nodes as f64 / NODES_PER_MS)))
}

/// The megabytes of table that a solve with this many empty squares has a use for.
pub fn solve_table_mb(empties: usize) -> usize {
    table_mb(solve_ms(empties))
}

fn table_mb(search_ms: f64) -> usize {
    (search_ms / MS_PER_TABLE_MB).ceil().max(1.0) as usize
}

/// A guess at some work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    total_ms: f64,
    longest_search_ms: f64,
    /// A depth or node limit promises the same answer each time, and only one thread keeps that promise.
    needs_one_thread: bool,
}

impl Cost {
    /// One search.
    pub fn of_search(position: Position, limits: &Limits) -> Self {
        let empties = if position.is_over() { 0 } else { position.empties() };
        let reaches_end = limits.depth.plies() >= empties;
        let unlimited = if reaches_end { solve_ms(empties) } else { depth_ms(limits.depth) };
        let by_nodes = limits.nodes.map(|nodes| nodes as f64 / NODES_PER_MS);
        let by_time = limits.move_time.map(|time| time.as_secs_f64() * 1e3);
        let ms = by_nodes.into_iter().chain(by_time).fold(unlimited, f64::min);
        let needs_one_thread = limits.nodes.is_some() || limits.depth < Depth::MAX && ms == unlimited;
        Self { total_ms: ms, longest_search_ms: ms, needs_one_thread }
    }

    /// This work and then some more, on the same engine.
    pub fn and(self, more: Self) -> Self {
        Self {
            total_ms: self.total_ms + more.total_ms,
            longest_search_ms: self.longest_search_ms.max(more.longest_search_ms),
            needs_one_thread: self.needs_one_thread || more.needs_one_thread,
        }
    }

    fn may_split(self, alone: bool) -> bool {
        if self.needs_one_thread {
            alone && self.longest_search_ms >= MIN_UNREPEATABLE_SPLIT_MS
        } else {
            self.longest_search_ms >= MIN_SPLIT_MS
        }
    }
}

/// For each job, whether to split it. `alone` says that there is one job, with no neighbours anywhere.
pub(super) fn choose_splits(costs: &[Cost], threads: usize, alone: bool) -> Vec<bool> {
    let mut split = vec![false; costs.len()];
    let mut candidates: Vec<usize> =
        (0..costs.len()).filter(|&job| threads > 1 && costs[job].may_split(alone)).collect();
    candidates.sort_by(|&one, &other| costs[other].total_ms.total_cmp(&costs[one].total_ms));
    let mut side_by_side_ms: f64 = costs.iter().map(|cost| cost.total_ms).sum();
    for job in candidates {
        if costs[job].total_ms * (threads as f64 + SEARCHES_TO_EVEN_OUT) < side_by_side_ms {
            break;
        }
        split[job] = true;
        side_by_side_ms -= costs[job].total_ms;
    }
    split
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::random;

    fn splits(empties: &[usize], limits: &Limits, alone: bool) -> Vec<bool> {
        let costs: Vec<Cost> = empties.iter().map(|&left| Cost::of_search(random::position(1, left), limits)).collect();
        choose_splits(&costs, 2, alone)
    }

    #[test]
    fn a_solve_is_split_if_others_cannot_keep_the_threads_busy() {
        let solve = Limits::solve();
        assert_eq!(splits(&[10, 24, 20, 12], &solve, false), [false, true, true, false]);
        let crowd = splits(&[[20; 100].as_slice(), &[28]].concat(), &solve, false);
        assert_eq!(crowd.iter().position(|&split| split), Some(100));
    }

    #[test]
    fn a_search_to_a_limit_is_split_only_if_it_is_long_and_has_no_neighbours() {
        let to_depth = |plies| Limits::to_depth(Depth::new(plies));
        assert_eq!(splits(&[40], &to_depth(22), true), [true]);
        assert_eq!(splits(&[40], &to_depth(21), true), [false]);
        assert_eq!(splits(&[40, 20], &to_depth(22), false), [false, false]);
    }

    #[test]
    fn the_useful_table_grows_with_the_limit() {
        let to_depth = |plies| useful_table_mb(&Limits::to_depth(Depth::new(plies)));
        assert_eq!([1, 12, 16, 18].map(to_depth), [1, 1, 8, 22]);
        assert_eq!(useful_table_mb(&Limits { nodes: Some(100_000), ..Limits::solve() }), 5);
        assert!(useful_table_mb(&Limits::solve()) >= crate::engine::Options::MAX_HASH_MB);
    }
}
