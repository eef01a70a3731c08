//! The one way to ask for a search: a position and limits go in, reports and a result come out.

mod book_play;
mod level;
mod options;
mod skill;
mod traps;

use crate::board::{Board, Discs, Position, Square};
#[doc(inline)]
pub use crate::eval::{Evaluator, WeightsError};
use crate::search::cost_model::Trial;
#[doc(inline)]
pub use crate::search::{Bound, Certainty, Clock, Confidence, Depth, Limits, Line, Report, StopSignal};
use crate::search::{SearchState, Table, Test, Threads};
use crate::with_backend;
pub use level::Level;
pub use options::{EngineError, Options};
pub use skill::{Choice, DEFAULT_MOVE_TIME, Skill, SkillError, Variety};

/// For [`Limits::lines`]: more than any position has moves.
pub const ALL_LINES: usize = 64;

/// A searcher with its table and threads. What one search learns speeds up the next, until [`clear`](Self::clear).
pub struct Engine {
    options: Options,
    state: SearchState,
}

// Bindings keep an engine in memory from their host's allocator, and Python's aligns no further.
const _: () = assert!(align_of::<Engine>() <= 8);

fn table(options: &Options) -> Result<Table, EngineError> {
    Table::new(options.hash_mb).map_err(|cause| EngineError::Memory(options.hash_mb, cause))
}

fn threads(options: &Options) -> Result<Threads, EngineError> {
    Threads::new(options.threads).map_err(|cause| EngineError::Threads(options.threads, cause.to_string()))
}

impl Engine {
    /// Sets up an engine. It searches on the calling thread, helped by a pool if it has more than one.
    ///
    /// # Errors
    /// If an option is out of range, or the system refuses the memory or the threads.
    pub fn new(options: Options) -> Result<Self, EngineError> {
        options.check()?;
        let state =
            SearchState::new(table(&options)?, threads(&options)?, options.evaluator.clone(), options.selectivity);
        Ok(Self { options, state })
    }

    /// The current settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the settings, rebuilding only what differs.
    ///
    /// # Errors
    /// As for [`new`](Self::new). The engine then stays as it was.
    pub fn configure(&mut self, options: Options) -> Result<(), EngineError> {
        options.check()?;
        let table = (options.hash_mb != self.options.hash_mb).then(|| table(&options)).transpose()?;
        if options.threads != self.options.threads {
            self.state.threads = threads(&options)?;
        }
        if let Some(table) = table {
            self.state.table = table;
        }
        self.state.set_heuristics(&options.evaluator, options.selectivity);
        self.options = options;
        Ok(())
    }

    /// Takes the table's memory from the system now. Otherwise the first searches do, which slows them, and on a
    /// virtual machine can cost milliseconds for each megabyte. Call it before a clock starts; later calls are free.
    pub fn warm_up(&mut self) {
        self.state.table.touch();
    }

    /// Forgets every earlier search, in constant time. The engine then behaves as a new one.
    pub fn clear(&mut self) {
        self.state.clear();
    }

    /// Suggests the move to try first in a position. A wrong suggestion costs time, but never changes an exact score.
    pub fn suggest(&mut self, position: Position, square: Square) {
        self.state.suggest(position, square);
    }

    /// Searches until a limit is reached or the position is solved.
    pub fn search(&mut self, position: Position, limits: &Limits) -> Report {
        self.search_with(position, limits, &StopSignal::new(), |_| {})
    }

    /// Like [`search`](Self::search), but ends early on `stop` and calls `progress` after each iteration.
    /// The last call of `progress` has the same lines as the result.
    pub fn search_with(
        &mut self,
        position: Position,
        limits: &Limits,
        stop: &StopSignal,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.dispatch(position, limits, stop, &mut progress)
    }

    /// Changes the constants of selective search, for training.
    #[cfg(feature = "tools")]
    pub(crate) fn tune(&mut self, tuning: crate::search::tuning::Tuning) {
        self.state.tune(tuning);
    }

    /// One null-window search to the end of the game.
    pub(crate) fn test(&mut self, test: Test, stop: &StopSignal) -> Option<(Discs, Option<Square>)> {
        with_backend!(self.options.backend, |backend| self.state.test(backend, test, stop))
    }

    /// What each move costs to settle against `alpha`, for training. It clears the engine.
    pub(crate) fn trials(&mut self, board: Board, alpha: Discs) -> Vec<Trial> {
        with_backend!(self.options.backend, |backend| self.state.trials(backend, board, alpha))
    }

    /// The nodes of a solve that threads could share, for a benchmark. It clears the engine. Unstable.
    #[doc(hidden)]
    pub fn traced_solve(&mut self, position: Position) -> Vec<(u64, crate::search::split::trace::Event)> {
        with_backend!(self.options.backend, |backend| self.state.traced_solve(backend, position))
    }

    /// Not generic, so that the search is compiled once for each back end and not once for each caller.
    fn dispatch(
        &mut self,
        position: Position,
        limits: &Limits,
        stop: &StopSignal,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        with_backend!(self.options.backend, |backend| self.state.search(backend, position, limits, stop, progress))
    }
}
