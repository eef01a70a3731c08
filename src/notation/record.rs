//! A game or a position, with what its file says about it.

use std::fmt;
use std::time::Duration;

use super::cells::{Evidence, Setup};
use super::typed::one_line;
use super::words::seconds;
use super::{Ending, Outcome};
use crate::board::{Color, Discs, Game, Move, Position, Score, Square, Symmetry};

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
    /// A remark on the whole game, for GGF, SGF and PGN to write.
    pub comment: Option<String>,
    /// Remarks on single moves, for the same formats. They are not read back.
    pub comments: Vec<Comment>,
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

    /// The same record on a board that is turned or mirrored. The words of its comments stay as they are.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut record = Self { game: self.game.transformed(symmetry), ..self.clone() };
        let scored = record.scores.iter_mut().filter_map(|known| known.turn.as_mut());
        let better = record.comments.iter_mut().flat_map(|comment| &mut comment.better);
        scored.chain(better).for_each(|turn| *turn = turn.transformed(symmetry));
        record
    }

    /// The same record turned so that it opens with f5, as databases keep games.
    /// One with no moves, or with another start than the usual one, stays as it is.
    #[must_use]
    pub fn rotated(&self) -> Self {
        let first = self.game.moves().first().and_then(|turn| turn.square());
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

    /// The field that files keep under this [key](super::prose::key), be it a tag, a column or a `Key: value` line.
    pub(super) fn field(&mut self, key: &str) -> Option<&mut Option<String>> {
        Some(match key {
            "black" | "blackplayer" | "blackname" | "playerblack" | "黒" | "黒番" => &mut self.black,
            "white" | "whiteplayer" | "whitename" | "playerwhite" | "白" | "白番" => &mut self.white,
            "event" | "tournament" | "大会" => &mut self.event,
            "date" | "year" | "日付" => &mut self.date,
            _ => return None,
        })
    }

    /// Each move with the position before it, and what is known and said of it.
    pub(super) fn plies(&self) -> impl Iterator<Item = Ply<'_>> {
        self.game.turns().enumerate().map(|(ply, (position, turn))| Ply {
            position,
            turn,
            annotation: self.annotations.get(ply).copied().unwrap_or_default(),
            comment: self.comments.iter().find(|comment| comment.ply == ply),
        })
    }

    /// Says something of the move just played.
    pub(super) fn annotate_last(&mut self, annotation: Annotation) {
        if let Some(ply) = self.game.moves().len().checked_sub(1).filter(|_| annotation != Annotation::default()) {
            self.annotations.resize(ply, Annotation::default());
            self.annotations.push(annotation);
        }
    }

    /// The day and the time of day, if the date is a moment in UTC such as `2026-01-31T09:00:00Z`.
    pub(super) fn moment(&self) -> Option<(&str, &str)> {
        let (day, time) = self.date.as_deref()?.strip_suffix('Z')?.split_once('T')?;
        let is_numbers = |text: &str, mark| text.split(mark).filter(|part| part.parse::<u16>().is_ok()).count() == 3;
        (is_numbers(day, '-') && is_numbers(time, ':')).then_some((day, time))
    }

    /// Sets the start position, before any move is played. It replaces an earlier one, and the guess made for that.
    pub(super) fn set_up(&mut self, setup: Setup) {
        self.game = Game::new(setup.position);
        self.notes.clear();
        if setup.side == Evidence::Parity {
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

/// A remark on one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comment {
    /// The move's index in [`Game::moves`], where passes count. A move has one comment at most.
    pub ply: usize,
    /// What is said of it, if anything.
    pub text: String,
    /// A line to be played in its place, if any. Passes may be left out, and the line is cut at an illegal move.
    pub better: Vec<Move>,
}

impl Comment {
    /// A remark on the move with this index.
    pub fn new(ply: usize, text: impl Into<String>, better: Vec<Move>) -> Self {
        Self { ply, text: text.into(), better }
    }
}

/// One move, as the writers need it.
pub(super) struct Ply<'a> {
    pub position: Position,
    pub turn: Move,
    pub annotation: Annotation,
    comment: Option<&'a Comment>,
}

impl Ply<'_> {
    /// The words of the comment, on one line.
    pub fn remark(&self) -> Option<String> {
        self.comment.map(|comment| one_line(&comment.text)).filter(|text| !text.is_empty())
    }

    /// The value, the time and the remark, as in `+1.50 0.25s a blunder`.
    pub fn summary(&self) -> Option<String> {
        let score = self.annotation.score.map(|score| format!("{:+.2}", score.discs()));
        let time = self.annotation.time.map(|time| format!("{}s", seconds(time)));
        [score, time, self.remark()].into_iter().flatten().reduce(|all, part| all + " " + &part)
    }

    /// The better line, as a game from the position before the move. A pass has no alternative.
    pub fn variation(&self) -> Option<Game> {
        let mut game = Game::new(self.position);
        let _cut_short = self.comment?.better.iter().try_for_each(|&turn| game.play(turn));
        Some(game).filter(|game| self.turn != Move::Pass && !game.moves().is_empty())
    }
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
