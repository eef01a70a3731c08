//! A game or a position, with what its file says about it.

use std::fmt;
use std::time::Duration;

use super::board::Setup;
use super::{Ending, Outcome};
use crate::board::{Color, Discs, Game, Move, Position, Score};

/// A game with what its file says about it. A position is a game with no moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The start and the moves.
    pub game: Game,
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// The tournament or place.
    pub event: Option<String>,
    /// The date, as it was written.
    pub date: Option<String>,
    /// The result that the file states. [`outcome`](Self::outcome) is the one to trust.
    pub stated: Option<Outcome>,
    /// Black's clock at the start.
    pub black_clock: Option<TimeControl>,
    /// White's clock at the start.
    pub white_clock: Option<TimeControl>,
    /// One for each of the game's moves, passes included. The list may stop short.
    pub annotations: Vec<Annotation>,
    /// What a problem file says that the last position is worth.
    pub scores: Vec<KnownScore>,
    /// What a WTHOR file says that best play would have led to.
    pub perfect_play: Option<PerfectPlay>,
    /// Guesses made in reading, which the user should hear of.
    pub notes: Vec<String>,
    /// Where the record starts in its file.
    pub place: Place,
}

impl Record {
    /// The result by the rules if the game was played out, or else the one stated, if any.
    pub fn outcome(&self) -> Option<Outcome> {
        let end = self.game.position();
        let off_the_board = self.stated.is_some_and(|stated| stated.ending != Ending::Normal);
        if end.is_over() && !off_the_board { Some(Outcome::by(end.result_for(Color::Black))) } else { self.stated }
    }

    /// A side's clock at the start.
    pub fn clock(&self, color: Color) -> Option<TimeControl> {
        if color == Color::Black { self.black_clock } else { self.white_clock }
    }

    /// The sum of a side's move times.
    pub fn time_used(&self, color: Color) -> Duration {
        let turns = self.game.turns().zip(&self.annotations);
        let own = turns.filter(|((position, _), _)| position.side_to_move() == color);
        own.filter_map(|(_, annotation)| annotation.time).fold(Duration::ZERO, Duration::saturating_add)
    }

    /// Sets the start position, before any move is played. It replaces an earlier one, and the guess made for that.
    pub(super) fn set_up(&mut self, setup: &Setup) {
        self.game = Game::new(setup.position);
        self.notes.clear();
        if setup.side_guessed {
            let side = setup.position.side_to_move();
            self.notes.push(format!("no side to move is given; taking {side} from the parity of the discs"));
        }
    }
}

/// A record with nothing but the game.
impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, ..Self::default() }
    }
}

/// A record with nothing but the position.
impl From<Position> for Record {
    fn from(position: Position) -> Self {
        Game::new(position).into()
    }
}

/// The time that a side has for a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    /// On the clock at the start.
    pub main: Duration,
    /// Added after each move.
    pub increment: Duration,
    /// Granted once, when the main time has run out.
    pub extra: Duration,
}

/// What a file says about one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// The mover's own evaluation.
    pub score: Option<Score>,
    /// The time taken.
    pub time: Option<Duration>,
}

/// An exact value from a problem file, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownScore {
    /// The move that has the value, or none if it is the value of the position.
    pub turn: Option<Move>,
    /// The final difference under best play.
    pub score: Discs,
}

/// The result of best play from one point of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerfectPlay {
    /// The empty squares at that point.
    pub empties: usize,
    /// Black's lead at the end.
    pub lead: Discs,
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of a text file, counted from 1.
    Line(u64),
    /// A game of a binary file, counted from 1.
    Game(u64),
}

/// The first line.
impl Default for Place {
    fn default() -> Self {
        Self::Line(1)
    }
}

/// `line 3` or `game 3`.
impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(out, "line {line}"),
            Self::Game(game) => write!(out, "game {game}"),
        }
    }
}
