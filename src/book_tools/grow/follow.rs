//! Following the best lines until a search to the end of the game values them.
//!
//! Each round takes the leaves that are most in doubt. It tests bounds on them, makes their lines one move longer, or
//! searches them to the end of the game. That brings other leaves to the front, until none is in doubt.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Grower;
use crate::board::Board;
use crate::book::entry::solved_empties;
use crate::book_tools::ToolError;
use crate::book_tools::bounds::{Bounds, Test};
use crate::book_tools::doubt::{Task, ToEnd};
use crate::book_tools::learn::add;
use crate::book_tools::odds::level_of;
use crate::book_tools::searches::{Request, TO_END};

/// A round has one task for each so many positions of the book. Choosing the tasks visits every position, and takes
/// about a twentieth of the time of such a round.
const POSITIONS_PER_TASK: usize = 256;
/// A round of a small book may have this many.
const MIN_TASKS: usize = 64;

impl Grower<'_, '_> {
    pub(super) fn follow_to_end(&mut self, to_end: ToEnd, positions: usize) -> Result<(), ToolError> {
        // Only new values count as searches. A later run tests the same bounds again, and still has to get further.
        let (mut bounds, mut searches) = (Bounds::default(), 0);
        while searches < to_end.searches {
            let is_possible = |index: usize, task: Task| {
                let has_room = self.graph.len() < positions;
                self.owns(index) && (has_room || task != Task::Improve || self.can_deepen(index, to_end))
            };
            let mut tasks = to_end.tasks((self.graph, &bounds), &self.roots, &is_possible);
            tasks.truncate((self.graph.len() / POSITIONS_PER_TASK).max(MIN_TASKS));
            if tasks.is_empty() {
                break;
            }
            let requests = self.prepare(&tasks, to_end, positions);
            let answers = self.searches.answer(&requests, self.graph.len())?;
            for (Request { board, depth, bound, .. }, answer) in requests.into_iter().zip(answers) {
                let Some(index) = self.graph.find(board) else { continue };
                let held = bound.filter(|bound| answer.is_some_and(|leaf| bound.holds_for(leaf.value.score())));
                match (held, self.graph[index].leaf, TO_END.iter().position(|end| end.depth == depth)) {
                    (Some(bound), Some(leaf), Some(search)) => bounds.add(board, leaf, Test { bound, search }),
                    _ => {
                        self.graph.set_leaf(index, answer);
                        searches += 1;
                    }
                }
            }
            self.graph.negamax();
        }
        Ok(())
    }

    /// The depth of an entry's next search for a value.
    fn next_depth(&self, index: usize, to_end: ToEnd) -> u8 {
        let (empties, leaf) = (self.graph[index].board.empty().len(), self.graph.live_leaf(index));
        let end = if empties <= solved_empties(self.plan.depth) {
            TO_END.last()
        } else {
            TO_END.get(leaf.map_or(0, |leaf| level_of(leaf.value))).filter(|_| empties <= to_end.empties)
        };
        end.map_or(self.plan.depth, |end| end.depth)
    }

    /// Whether a leaf can have a better search where it stands. It gets that before its line is made longer.
    fn can_deepen(&self, index: usize, to_end: ToEnd) -> bool {
        self.is_shallower(index, self.next_depth(index, to_end))
    }

    /// Adds the positions that the tasks call for, and gives their searches, with those first that may take longest.
    fn prepare(&mut self, tasks: &[(usize, Task)], to_end: ToEnd, positions: usize) -> Vec<Request> {
        let (mut due, mut new) = (BTreeMap::new(), BTreeSet::new());
        for &(index, task) in tasks {
            let entry = self.graph[index];
            if let Task::Test(Test { bound, search }) = task {
                due.insert(entry.board, (TO_END[search].depth, Some(bound)));
            } else if self.can_deepen(index, to_end) {
                due.insert(entry.board, (self.next_depth(index, to_end), None));
            } else if self.graph.len() + new.len() < positions {
                new.extend(entry.leaf_child());
            }
        }
        // A new position gets the surest search to the end that has valued a move to it. A lesser one would lose what that
        // has found.
        let open = add(self.graph, new.into_iter());
        let mut inherited: BTreeMap<Board, usize> = BTreeMap::new();
        for (board, leaf) in open.iter().filter_map(|&it| self.graph[it].leaf_child().zip(self.graph[it].leaf)) {
            let level = inherited.entry(board).or_default();
            *level = level_of(leaf.value).max(*level);
        }
        for index in open {
            let board = self.graph[index].board;
            let least = inherited.get(&board).and_then(|level| level.checked_sub(1)).map_or(0, |it| TO_END[it].depth);
            due.insert(board, (self.next_depth(index, to_end).max(least), None));
            self.graph.set_leaf(index, None);
        }
        let request = |(board, (depth, bound))| {
            Some(Request { bound, ..Request::new(self.graph, self.graph.find(board)?, depth)? })
        };
        let mut requests: Vec<Request> = due.into_iter().filter_map(request).collect();
        requests.sort_by_key(|request| Reverse((request.depth, request.board.empty().len())));
        requests
    }
}
