//! Finding leaves: the searches behind every value of a book.

use super::ToolError;
use super::bounds::Bound;
use super::journal::Journal;
use crate::batch::Runner;
use crate::board::{Board, SquareSet};
use crate::book::Graph;
use crate::book::entry::{Leaf, Value, position, solved_empties};
use crate::engine::{Certainty, Confidence, Depth, Engine, Limits, Options, StopSignal};
use crate::files::Target;

/// A search to the end of the game.
#[derive(Clone, Copy, Debug)]
pub struct EndSearch {
    /// What stands for it among depths. It is beyond any that a user can ask for.
    pub depth: u8,
    percent: u8,
}

/// The searches to the end, from the quickest to the exact one.
pub const TO_END: [EndSearch; 3] =
    [EndSearch { depth: 61, percent: 95 }, EndSearch { depth: 62, percent: 99 }, EndSearch { depth: 63, percent: 100 }];

/// A search for the best of some moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub board: Board,
    /// Empty for a pass.
    pub moves: SquareSet,
    pub depth: u8,
    /// If the value is within this bound, the score of the result only says so.
    pub bound: Option<Bound>,
}

impl Request {
    /// For the moves of an entry that are no links, if it has any. Of moves that are equal by symmetry, one is enough.
    pub fn new(graph: &Graph, index: usize, depth: u8) -> Option<Self> {
        let open: Vec<_> = graph.distinct_branches(index).filter(|branch| branch.link.is_none()).collect();
        let moves = open.iter().filter_map(|branch| branch.turn.square()).collect();
        (!open.is_empty()).then_some(Self { board: graph[index].board, moves, depth, bound: None })
    }

    /// The result does not depend on what the engine searched before, and so not on the threads.
    fn run(self, engine: &mut Engine) -> (Option<Leaf>, u64) {
        let to_end = TO_END.into_iter().find(|end| end.depth == self.depth);
        let limits = match to_end {
            Some(end) => Limits { confidence: Confidence::at_least(end.percent), ..Limits::solve() },
            None if self.board.empty().len() <= solved_empties(self.depth) => Limits::solve(),
            None => Limits::to_depth(Depth::new(self.depth.into())),
        };
        engine.clear();
        let limits = Limits { moves: self.moves, window: self.bound.map(Bound::window), ..limits };
        let report = engine.search(position(self.board), &limits);
        // Only a probable leaf makes the values above it probable, so the exact search to the end claims no more.
        let most = if to_end.is_some() { Certainty::Probable } else { Certainty::Exact };
        let value = Value::new(report.best().score, self.depth, report.best().certainty.min(most));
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
    /// How many of the current round's searches are left.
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
        indexes.iter().for_each(|&index| graph.set_leaf(index, None));
        let (open, requests): (Vec<usize>, Vec<Request>) =
            indexes.iter().filter_map(|&index| Some((index, Request::new(graph, index, depth)?))).unzip();
        let leaves = self.answer(&requests, graph.len())?;
        open.into_iter().zip(leaves).for_each(|(index, leaf)| graph.set_leaf(index, leaf));
        Ok(())
    }

    /// The best move for each request. The size of the book is for the report of progress.
    pub(super) fn answer(&mut self, requests: &[Request], positions: usize) -> Result<Vec<Option<Leaf>>, ToolError> {
        let Self { engines, runner, journal, effort, progress } = self;
        let mut leaves: Vec<_> = requests.iter().map(|request| journal.as_ref()?.recall(request)).collect();
        let jobs: Vec<usize> = (0..requests.len()).filter(|&place| leaves[place].is_none()).collect();
        effort.recalled += (requests.len() - jobs.len()) as u64;
        (effort.positions, effort.waiting) = (positions, jobs.len());
        let work = |engine: &mut &mut Engine, place: usize| (place, requests[place].run(engine));
        runner.run(engines, jobs.into_iter(), work, |(place, (leaf, nodes))| {
            leaves[place] = leaf;
            effort.searches += 1;
            effort.nodes += nodes;
            effort.waiting -= 1;
            progress(*effort);
            journal.as_mut().zip(leaf).map_or(Ok(()), |(journal, leaf)| journal.record(requests[place], leaf))
        })?;
        Ok(leaves)
    }

    /// Removes the journal: call it once the book is safely written.
    pub fn finish(self) -> Result<Effort, ToolError> {
        self.journal.map(Journal::remove).transpose()?;
        Ok(self.effort)
    }
}
