//! Finding leaves: the searches behind every value of a book.

use super::ToolError;
use super::journal::Journal;
use crate::batch::Runner;
use crate::board::{Board, SquareSet};
use crate::book::Graph;
use crate::book::entry::{Leaf, Value, position, solved_empties};
use crate::engine::{Confidence, Depth, Engine, Limits, Options, StopSignal};
use crate::files::Target;

/// The depth that stands for a selective search to the end of the game. It is beyond any that a user can ask for.
pub const TO_END: u8 = 61;
/// The confidence of a selective search to the end, which takes about a twelfth of the time of an exact one.
const TO_END_PERCENT: u8 = 95;

/// A search for the best of some moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub board: Board,
    /// Empty for a pass.
    pub moves: SquareSet,
    pub depth: u8,
}

impl Request {
    /// For the moves of an entry that are no links, if it has any. Of moves that are equal by symmetry, one is enough.
    fn new(graph: &Graph, index: usize, depth: u8) -> Option<Self> {
        let mut open: Vec<_> = graph.branches(index).filter(|branch| branch.link.is_none()).collect();
        open.sort_by_key(|branch| branch.child);
        open.dedup_by_key(|branch| branch.child);
        let moves = open.iter().filter_map(|branch| branch.turn.square()).collect();
        (!open.is_empty()).then_some(Self { board: graph[index].board, moves, depth })
    }

    /// The result does not depend on what the engine searched before, and so not on the threads.
    fn run(self, engine: &mut Engine) -> (Option<Leaf>, u64) {
        let limits = match self.depth {
            TO_END => Limits { confidence: Confidence::at_least(TO_END_PERCENT), ..Limits::solve() },
            depth if self.board.empty().len() <= solved_empties(depth) => Limits::solve(),
            depth => Limits::to_depth(Depth::new(depth.into())),
        };
        engine.clear();
        let report = engine.search(position(self.board), &Limits { moves: self.moves, ..limits });
        let value = Value::new(report.best().score, self.depth, report.best().certainty);
        (report.best_move().map(|mv| Leaf { value, turn: mv }), report.nodes)
    }
}

/// What a run has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// Searches made.
    pub searches: u64,
    /// Searches taken from the journal.
    pub recalled: u64,
    /// Nodes of those made.
    pub nodes: u64,
    /// The size of the book.
    pub positions: usize,
    /// The depth of the searches in hand.
    pub depth: u8,
    /// How many of those are left.
    pub waiting: usize,
}

/// Engines side by side, one on each thread.
pub struct Searches<'a> {
    engines: Vec<Engine>,
    runner: Runner,
    journal: Option<Journal>,
    effort: Effort,
    progress: &'a (dyn Fn(Effort) + Sync),
}

impl<'a> Searches<'a> {
    /// The threads share out the table of `options`. With a journal, a run that is killed loses no finished search.
    pub fn new(
        options: &Options,
        journal: Option<&Target>,
        progress: &'a (dyn Fn(Effort) + Sync),
    ) -> Result<Self, ToolError> {
        let own = Options { threads: 1, hash_mb: (options.hash_mb / options.threads).max(1), ..options.clone() };
        Ok(Self {
            engines: (0..options.threads).map(|_| Engine::new(own.clone())).collect::<Result<_, _>>()?,
            runner: Runner::new(options.threads, StopSignal::new())?,
            journal: journal.map(|target| Journal::open(target, options)).transpose()?,
            effort: Effort::default(),
            progress,
        })
    }

    /// Gives each of these entries a new leaf, or none if all its moves are links. Values are not backed up.
    pub(super) fn find_leaves(&mut self, graph: &mut Graph, indexes: &[usize], depth: u8) -> Result<(), ToolError> {
        let Self { engines, runner, journal, effort, progress } = self;
        let mut jobs = Vec::new();
        for &index in indexes {
            let request = Request::new(graph, index, depth);
            let recalled = request.and_then(|request| journal.as_ref()?.recall(&request));
            graph.set_leaf(index, recalled);
            effort.recalled += u64::from(recalled.is_some());
            jobs.extend(request.filter(|_| recalled.is_none()).map(|request| (index, request)));
        }
        (effort.positions, effort.depth, effort.waiting) = (graph.len(), depth, jobs.len());
        let work = |engine: &mut &mut Engine, (index, request): (usize, Request)| (index, request, request.run(engine));
        runner.run(engines, jobs.into_iter(), work, |(index, request, (leaf, nodes))| {
            graph.set_leaf(index, leaf);
            effort.searches += 1;
            effort.nodes += nodes;
            effort.waiting -= 1;
            progress(*effort);
            journal.as_mut().zip(leaf).map_or(Ok(()), |(journal, leaf)| Ok(journal.record(request, leaf)?))
        })
    }

    /// Removes the journal: call it once the book is safely written.
    pub fn finish(self) -> Result<Effort, ToolError> {
        self.journal.map(Journal::remove).transpose()?;
        Ok(self.effort)
    }
}
