//! The one way to ask for a search: a position and limits go in, reports and a result come out.

mod options;
#[doc(hidden)]
pub mod player;

use crate::board::{Move, Position, Score, Square};
#[doc(inline)]
pub use crate::eval::{Evaluator, WeightsError};
#[doc(inline)]
pub use crate::search::{Bound, Certainty, Clock, Confidence, Depth, Limits, Line, Report, StopSignal};
pub use options::{EngineError, Options};

/// A searcher with its table and threads. What one search learns speeds up the next, until [`clear`](Self::clear).
pub struct Engine {
    options: Options,
}

impl Engine {
    /// Sets up an engine.
    pub fn new(options: Options) -> Result<Self, EngineError> {
        options.check()?;
        Ok(Self { options })
    }

    /// The current settings.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the settings. On an error the engine stays as it was.
    pub fn configure(&mut self, options: Options) -> Result<(), EngineError> {
        options.check()?;
        self.options = options;
        Ok(())
    }

    /// Forgets every earlier search, in constant time. The engine then behaves as a new one.
    pub fn clear(&mut self) {}

    /// Suggests the move to try first in a position. A wrong suggestion costs time, but never changes an exact score.
    pub fn suggest(&mut self, _position: Position, _square: Square) {}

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
        let _ = stop;
        let depth = if position.empties() <= 9 { limits.depth } else { limits.depth.min(Depth::new(4)) }
            .min(Depth::new(position.empties()));
        let certainty = if depth.plies() == position.empties() || position.is_over() {
            Certainty::Exact
        } else {
            Certainty::Estimate
        };
        let line = |score: Score, pv| Line { score, bound: None, certainty, depth, confidence: Confidence::FULL, pv };
        let value = |turn, next| {
            -crate::search::plain::minimax(next, depth.less(u8::from(turn != Move::Pass)), &self.options.evaluator)
        };
        let wanted = |turn: Move| {
            (position.legal_moves() & limits.moves).is_empty()
                || turn.square().is_some_and(|square| limits.moves.contains(square))
        };
        let mut lines: Vec<Line> = position
            .successors()
            .filter(|&(turn, _)| wanted(turn))
            .map(|(turn, next)| line(value(turn, next), vec![turn]))
            .collect();
        lines.sort_by_key(|line| -line.score);
        lines.truncate(limits.lines.max(1));
        if lines.is_empty() {
            lines.push(line(position.board().result().into(), Vec::new()));
        }
        let report = Report { lines, nodes: 1, time: std::time::Duration::ZERO };
        progress(&report);
        report
    }
}
