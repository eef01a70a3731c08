//! Games in memory, and the scan for those that reach a position.

use std::collections::HashMap;
use std::ops::Range;

use super::date::{Date, Dates};
use super::filter::{Filter, Heading};
use crate::board::{Board, Color, Game, Move, Position, Square, Symmetry};
use crate::notation::{Outcome, Place, Record};
use crate::support::text::quoted;

/// What a scan reads of a game. It is kept apart from the rest, so that a scan reads little memory.
#[derive(Clone, Debug)]
struct ScanData {
    start: Position,
    /// Its part of [`Database::squares`].
    squares: Range<usize>,
    /// No later move implies such a pass.
    ends_with_pass: bool,
    dealt: u8,
    outcome: Option<Outcome>,
}

#[derive(Clone, Debug)]
struct Labels {
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
}

/// Games in memory, at about 350 bytes each. Collect it from records, or [`add`](Self::add) them.
#[derive(Clone, Debug, Default)]
pub struct Database {
    courses: Vec<ScanData>,
    labels: Vec<Labels>,
    dates: Dates,
    /// The moves of one game after another, without passes.
    squares: Vec<Square>,
    /// All but the main line of the games that were added whole and have more than the fields above hold.
    notes: HashMap<usize, Box<Record>>,
}

/// A game at the position that was looked for.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub game: usize,
    /// Takes the game's orientation to the one that was asked.
    pub symmetry: Symmetry,
    /// What was played, in the orientation that was asked, unless the game ends here.
    pub played: Option<Move>,
    pub date: Option<Date>,
    pub outcome: Option<Outcome>,
}

impl Database {
    /// Keeps a game's main line, dealt moves, players, event, date and result. Returns its number, from 0.
    pub fn add(&mut self, record: Record) -> usize {
        let first = self.squares.len();
        self.squares.extend(record.game.moves().iter().filter_map(|mv| mv.square()));
        self.courses.push(ScanData {
            start: record.game.start(),
            squares: first..self.squares.len(),
            ends_with_pass: record.game.moves().last() == Some(&Move::Pass),
            dealt: record.dealt.try_into().unwrap_or(u8::MAX),
            outcome: record.outcome(),
        });
        self.dates.push(record.date.as_deref());
        self.labels.push(Labels { black: record.black, white: record.white, event: record.event, date: record.date });
        self.courses.len() - 1
    }

    /// Like [`add`](Self::add), but also keeps the variations, comments, values and every other tag.
    pub fn add_whole(&mut self, record: Record) -> usize {
        let notes = Record { game: Game::default(), notes: Vec::new(), place: Place::default(), ..record.clone() };
        let game = self.add(record);
        let Record { black, white, event, date, stated, dealt, perfect_play, .. } = notes.clone();
        if notes != (Record { black, white, event, date, stated, dealt, perfect_play, ..Record::default() }) {
            self.notes.insert(game, Box::new(notes));
        }
        game
    }

    /// Learns from a game that is not kept whether its file has the day or the month first.
    pub fn pass_over(&mut self, record: &Record) {
        self.dates.learn_from(record.date.as_deref());
    }

    /// Says that the games since the last call were one file, whose dates have day and month in one order. If they do
    /// not show which, such dates count by their year alone, and the message for the user is returned.
    pub fn end_file(&mut self) -> Option<String> {
        let date = quoted(self.labels[self.dates.end_file()?].date.as_deref()?);
        Some(format!(
            "the dates do not show whether the day or the month comes first in {date}, so such games are put in order \
             by their year alone; write dates as 2024-01-31"
        ))
    }

    /// How many games it holds.
    pub fn len(&self) -> usize {
        self.courses.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.courses.is_empty()
    }

    /// A game by its number, as it was played.
    pub fn record(&self, game: usize) -> Option<Record> {
        let (course, Labels { black, white, event, date }) = (self.courses.get(game)?, self.labels[game].clone());
        let notes = self.notes.get(&game).map_or_else(Record::default, |notes| Record::clone(notes));
        let mut game = Game::new(course.start);
        let moves = self.squares[course.squares.clone()].iter().map(|&square| Move::Play(square));
        moves.chain(course.ends_with_pass.then_some(Move::Pass)).try_for_each(|mv| game.play(mv)).ok()?;
        Some(Record { black, white, event, date, stated: course.outcome, dealt: course.dealt.into(), game, ..notes })
    }

    /// The latest games, by their dates and then by their numbers.
    pub(crate) fn latest(&self, count: usize) -> Vec<usize> {
        let mut games: Vec<usize> = (0..self.len()).collect();
        games.sort_by_key(|&game| std::cmp::Reverse((self.dates.get(game), game)));
        games.truncate(count);
        games
    }

    /// Whether a game meets the filter's conditions.
    pub(super) fn is_chosen(&self, game: usize, filter: &Filter) -> bool {
        let Labels { black, white, event, .. } = &self.labels[game];
        let heading = Heading { black: black.as_deref(), white: white.as_deref(), event: event.as_deref() };
        filter.matches_heading(heading, || Some(self.dates.get(game)?.year))
            && (filter.through.is_none() || self.record(game).is_some_and(|record| filter.matches_moves(&record.game)))
    }

    /// The games that reach a position in any symmetry, in their order.
    ///
    /// A disc never leaves its square, so a game whose moves go outside the position's discs is out. That takes a
    /// step or two for most, and only the rest are played through.
    pub(super) fn visits(&self, wanted: Position) -> impl Iterator<Item = Visit> {
        let forms = Symmetry::ALL.map(|symmetry| wanted.transformed(symmetry));
        let mut forms_with_disc = [0u8; 64];
        for (bit, form) in forms.iter().enumerate() {
            (!form.board().empty()).for_each(|square| forms_with_disc[square.index()] |= 1 << bit);
        }
        let (must_pass, mut replayer) = (wanted.must_pass(), Replayer::default());
        self.courses.iter().enumerate().filter_map(move |(game, course)| {
            let placed = course.start.empties().checked_sub(wanted.empties())?;
            let (before, after) = self.squares[course.squares.clone()].split_at_checked(placed)?;
            // The latest moves are the likeliest to stray.
            let narrow =
                |forms: u8, square: &Square| Some(forms & forms_with_disc[square.index()]).filter(|&left| left != 0);
            before.iter().rev().try_fold(u8::MAX, narrow)?;

            let (board, side) = replayer.position(course.start, before);
            let find = |board, side| forms.iter().position(|form| form.board() == board && form.side_to_move() == side);
            let next = after.first().map(|&square| Move::Play(square));
            let passes = || next.map_or(course.ends_with_pass, |_| board.moves().is_empty());
            let (form, mv) = match find(board, side) {
                Some(form) => (form, if must_pass && passes() { Some(Move::Pass) } else { next }),
                None => (find(board.passed(), !side).filter(|_| passes())?, next),
            };
            let symmetry = Symmetry::ALL[form].inverse();
            let mv = mv.map(|mv| mv.transformed(symmetry));
            Some(Visit { game, symmetry, played: mv, date: self.dates.get(game), outcome: course.outcome })
        })
    }
}

/// Plays the starts of games. Neighbours often share theirs, which is then played once.
#[derive(Default)]
struct Replayer<'a> {
    last: Option<(Position, &'a [Square], (Board, Color))>,
}

impl<'a> Replayer<'a> {
    /// The discs and the side to move right after the last of these legal moves.
    fn position(&mut self, start: Position, squares: &'a [Square]) -> (Board, Color) {
        if let Some((_, _, known)) = self.last.filter(|last| (last.0, last.1) == (start, squares)) {
            return known;
        }
        let play = |(board, side): (Board, Color), &square: &Square| match board.flips(square) {
            flips if flips.is_empty() => (board.passed().after(square, board.passed().flips(square)), side),
            flips => (board.after(square, flips), !side),
        };
        let reached = squares.iter().fold((start.board(), start.side_to_move()), play);
        self.last = Some((start, squares, reached));
        reached
    }
}

impl FromIterator<Record> for Database {
    fn from_iter<I: IntoIterator<Item = Record>>(records: I) -> Self {
        let mut database = Self::default();
        for record in records {
            database.add(record);
        }
        database
    }
}
