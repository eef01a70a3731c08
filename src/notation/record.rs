//! A game or a position, with what its file says about it.

use std::time::Duration;

use super::error::Place;
use super::outcome::{Ending, Outcome};
use super::tree::{Annotation, Comment, Line, Variation};
use crate::board::{Color, Discs, Game, Move, Position, Square, Symmetry};

/// A game with what its file says about it. A position is a game with no moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The start and the moves of the main line.
    pub game: Game,
    /// How many of the first moves, not counting passes, were dealt to the players.
    pub dealt: usize,
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// The tournament or place.
    pub event: Option<String>,
    /// The date, as it was written.
    pub date: Option<String>,
    /// The name of the game, opening or problem.
    pub title: Option<String>,
    /// Whatever else is known of the game, as names and values: `Round`, `BlackElo`, `WhiteVersion` and so on.
    pub details: Vec<(String, String)>,
    /// The result that the file states. [`outcome`](Self::outcome) is the one to trust.
    pub stated: Option<Outcome>,
    /// Black's clock at the start.
    pub black_clock: Option<TimeControl>,
    /// White's clock at the start.
    pub white_clock: Option<TimeControl>,
    /// One for each of the game's moves, passes included. The list may stop short.
    pub annotations: Vec<Annotation>,
    /// A remark on the whole game.
    pub comment: Option<String>,
    /// Remarks on single moves of the main line.
    pub comments: Vec<Comment>,
    /// Other ways to go on from the positions of the main line.
    pub variations: Vec<Variation>,
    /// What a problem file says that the last position is worth.
    pub scores: Vec<KnownScore>,
    /// What a WTHOR file says that best play would have led to.
    pub perfect_play: Option<PerfectPlay>,
    /// What the user should hear of the reading, such as a variation that was cut short.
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

    /// The name of a side's player.
    pub fn player(&self, color: Color) -> Option<&str> {
        if color == Color::Black { &self.black } else { &self.white }.as_deref()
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

    /// The same record on a board that is turned or mirrored. The words of its comments stay as they are.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut record = Self { game: self.game.transformed(symmetry), ..self.clone() };
        let scored = record.scores.iter_mut().filter_map(|known| known.turn.as_mut());
        scored.for_each(|mv| *mv = mv.transformed(symmetry));
        record.variations.iter_mut().for_each(|variation| variation.transform(symmetry));
        record
    }

    /// The same record turned so that it opens with f5, as databases keep games.
    /// One with no moves, or with another start than the usual one, stays as it is.
    #[must_use]
    pub fn rotated(&self) -> Self {
        let first = self.game.moves().first().and_then(|mv| mv.square());
        let opens_with_f5 = |&symmetry: &Symmetry| {
            Position::START.transformed(symmetry) == Position::START
                && first.map(|square| symmetry.square(square)) == Square::at(5, 4)
        };
        let symmetry = Symmetry::ALL.into_iter().find(opens_with_f5).filter(|_| self.game.start() == Position::START);
        symmetry.map_or_else(|| self.clone(), |symmetry| self.transformed(symmetry))
    }

    /// The value of the first of the [`details`](Self::details) with this name.
    pub fn detail(&self, name: &str) -> Option<&str> {
        self.details.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// The main line, from which the variations branch.
    pub fn line(&self) -> Line<'_> {
        let Self { game, annotations, comment, comments, variations, .. } = self;
        Line { game, annotations, comment: comment.as_deref(), comments, variations }
    }

    /// Adds a line to the comment on the whole game.
    pub(super) fn add_comment(&mut self, text: &str) {
        self.comment = Some(self.comment.take().map_or_else(|| text.to_owned(), |earlier| earlier + "\n" + text));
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
