//! Playing a puzzle out against the best defence.

use super::search;
use crate::board::{Color, Discs, Game, IllegalMove, Move, Position};
use crate::engine::{Engine, Limits, Line, StopSignal};
use crate::review::Stopped;

/// Why a drill cannot be set, or a move cannot be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrillError {
    /// The position has this many empty squares, which would take too long to solve.
    #[error("it has {0} empty squares, and a puzzle has at most {most}", most = Drill::MAX_EMPTIES)]
    TooEarly(usize),
    /// The side to move has no move.
    #[error("the side to move has no move")]
    NoMove,
    /// The rules do not allow the move.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The stop signal was set.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// What came of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It keeps the goal, and has been played.
    Right {
        /// The best defence and any passes, which have been played too. Then it is the solver's turn, or the end.
        replies: Vec<Move>,
    },
    /// It gives the goal away, and has not been played.
    Wrong {
        /// What it leads to.
        result: Discs,
        /// Best play, starting with that move.
        refutation: Vec<Move>,
    },
}

/// A position that a person plays out against the best defence. Every move must keep the goal: a win, or a draw
/// if there is no win, or else the least loss.
#[derive(Clone, Debug)]
pub struct Drill {
    game: Game,
    goal: Discs,
    best: Line,
}

impl Drill {
    /// The most empty squares. Such a position takes some seconds to solve.
    pub const MAX_EMPTIES: usize = 26;

    /// Whether a position can be set, which takes no search to tell.
    ///
    /// # Errors
    /// If it has too many empty squares, or no move.
    pub fn check(position: Position) -> Result<(), DrillError> {
        match position.empties() {
            _ if position.legal_moves().is_empty() => Err(DrillError::NoMove),
            empties if empties > Self::MAX_EMPTIES => Err(DrillError::TooEarly(empties)),
            _ => Ok(()),
        }
    }

    /// Solves the position, and sets it for its side to move.
    ///
    /// # Errors
    /// If it has too many empty squares or no move, or `stop` is set meanwhile.
    pub fn new(engine: &mut Engine, position: Position, stop: &StopSignal) -> Result<Self, DrillError> {
        Self::check(position)?;
        let best = search(engine, position, &Limits::solve(), stop)?.best().clone();
        Ok(Self { game: Game::new(position), goal: best.score.nearest_result().min(Discs::new(2)), best })
    }

    /// The side that the person plays.
    pub fn solver(&self) -> Color {
        self.game.start().side_to_move()
    }

    /// The least result that will do: +2 for any win, 0 for a draw, or the least loss.
    pub fn goal(&self) -> Discs {
        self.goal
    }

    /// The position and the moves so far. The drill is done once this game is over.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Best play from the current position, with its score for the solver.
    pub fn best(&self) -> &Line {
        &self.best
    }

    /// Judges the solver's move, and answers it if it is right.
    ///
    /// # Errors
    /// If the move is illegal, or `stop` is set meanwhile. The drill is then as it was.
    pub fn play(&mut self, engine: &mut Engine, mv: Move, stop: &StopSignal) -> Result<Answer, DrillError> {
        let mut game = self.game.clone();
        game.play(mv)?;
        let mut line = search(engine, game.position(), &Limits::solve(), stop)?.best().clone();
        line.score = -line.score;
        let result = line.score.nearest_result();
        if result < self.goal {
            return Ok(Answer::Wrong { result, refutation: [&[mv], &line.pv[..]].concat() });
        }
        let mut replies = Vec::new();
        for &reply in &line.pv {
            if game.position().side_to_move() == self.solver() && reply != Move::Pass {
                break;
            }
            game.play(reply)?;
            replies.push(reply);
        }
        line.pv.drain(..replies.len());
        (self.game, self.best) = (game, line);
        Ok(Answer::Right { replies })
    }
}
