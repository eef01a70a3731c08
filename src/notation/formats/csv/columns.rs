//! Which column of a table holds what.

use super::NO_GAMES;
use crate::board::Color;
use crate::notation::cells::side;
use crate::notation::formats::numbers;
use crate::notation::formats::obf::is_board;
use crate::notation::formats::transcript::{read_bare, read_line};
use crate::notation::moves::{opens_game, play_transcript};
use crate::notation::prose::{has_word, key, names_side_to_move, side_to_move_in, starts_with_square};
use crate::notation::typed::{decimal, fold, label};
use crate::notation::{ErrorKind, NotationError, Record, parse_game, parse_move};
use crate::support::text::quoted;

// Column names in lower case and without spaces or punctuation, the likeliest first.
const BOARD: [&str; 7] = ["board", "position", "start", "startboard", "startposition", "fen", "obf"];
const MOVES: [&str; 6] = ["transcript", "moves", "movelist", "gamemoves", "sequence", "棋譜"];
/// These hold names or numbers as often as moves.
const MAYBE_MOVES: [&str; 4] = ["game", "opening", "line", "record"];
const SIDE: [&str; 7] = ["side", "sidetomove", "tomove", "turn", "color", "colour", "player"];
/// What programs write in the cells after a short game.
const FILLERS: [&str; 5] = ["nan", "na", "n/a", "null", "none"];

pub(super) struct Columns {
    board: Option<usize>,
    side: Option<usize>,
    /// A column that is named like that of the side to move, and holds something else.
    unclear_side: Option<String>,
    moves: Option<usize>,
    /// The further columns of a game that has one move in each.
    more_moves: Spread,
    /// The keys of the columns that hold names, the event or the date.
    fields: Vec<(usize, String)>,
}

enum Spread {
    Columns(Vec<usize>),
    /// With no header, rows may be of any length.
    RestOfRow,
}

/// Whether the cell is the name of a column that holds boards or moves.
pub(super) fn is_heading(cell: &str) -> bool {
    let key = key(cell);
    let singular = key.strip_suffix('s').unwrap_or(&key);
    BOARD.iter().chain(&MOVES).chain(&MAYBE_MOVES).any(|&name| name == key || name == singular)
}

pub(super) fn is_transcript(cell: &str) -> bool {
    opens_game(&fold(cell))
}

/// The name of a column such as `move_2`, without its number.
fn stem(name: &str) -> Option<String> {
    let mut stem = key(name);
    let length = stem.len();
    stem.retain(|letter| !letter.is_ascii_digit());
    (stem.len() < length).then_some(stem)
}

fn is_numbered_move(name: &str) -> bool {
    stem(name).is_some_and(|stem| ["m", "move", "moves", "ply", "mv", "手", "手目"].contains(&stem.as_str()))
}

/// Whether a row is a header such as `m1,m2,m3`, or just counts its columns.
pub(super) fn is_series(cells: &[String]) -> bool {
    cells.iter().filter(|cell| is_numbered_move(cell)).count() > 1
        || cells.windows(3).any(|names| names == ["0", "1", "2"] || names == ["1", "2", "3"])
}

/// The first column of a game that has one move in each, and the others.
fn spread(header: &[String], sample: &[String]) -> Option<(usize, Spread)> {
    let is_move = |column: usize| sample.get(column).is_some_and(|cell| parse_move(cell).is_ok());
    let first = sample.iter().position(|cell| is_transcript(cell)).filter(|&first| is_move(first))?;
    if (first..sample.len()).any(|column| is_transcript(&sample[column]) && !is_move(column)) {
        return None;
    }
    if header.is_empty() {
        return Some((first, Spread::RestOfRow));
    }
    let run = (first..).take_while(|&column| is_move(column)).count();
    // Two stems serve for `black1,white1,black2`.
    let stems: Vec<String> = header.iter().skip(first).take(run.min(2)).filter_map(|name| stem(name)).collect();
    // With no numbers in the names to go by, the empty cells after a short game are for longer ones.
    let blanks = (first + run..header.len())
        .take_while(|&column| sample.get(column).is_none_or(|cell| cell.is_empty() || is_filler(cell)));
    let run = run + if stems.is_empty() { blanks.count() } else { 0 };
    let in_series = |column: usize| stem(&header[column]).is_some_and(|stem| stems.contains(&stem));
    let belongs = |&column: &usize| (first..first + run).contains(&column) || in_series(column);
    let mut columns: Vec<usize> = (0..header.len()).filter(belongs).collect();
    // A program that sorts names as text puts m10 before m2.
    if columns.iter().all(|&column| in_series(column)) {
        columns.sort_by_key(|&column| {
            key(&header[column]).replace(|letter: char| !letter.is_ascii_digit(), "").parse::<u32>().ok()
        });
    }
    (columns.len() > 1).then(|| (columns.remove(0), Spread::Columns(columns)))
}

impl Columns {
    /// Chooses by the names in the header, which may be empty, and by what a row of data holds.
    pub fn choose(header: &[String], sample: &[String]) -> Result<Self, NotationError> {
        let keys: Vec<String> = header.iter().map(|name| key(name)).collect();
        let named = |names: &[&str], fits: &dyn Fn(&str) -> bool| {
            let column = |name: &&str| keys.iter().position(|key| key == name);
            names.iter().filter_map(column).find(|&column| fits(sample.get(column).map_or("", String::as_str)))
        };
        let only = |what: &str, fits: fn(&str) -> bool| {
            let mut found = (0..sample.len()).filter(|&column| fits(&sample[column]));
            match (found.next(), found.next()) {
                (Some(first), Some(second)) => Err(NotationError::new(format_args!(
                    "columns {} and {} could both be the {what}; head the right one \"{what}\"",
                    first + 1,
                    second + 1
                ))),
                (first, _) => Ok(first),
            }
        };
        let mut board = named(&BOARD, &is_board).or(named(&BOARD, &str::is_empty));
        // A count of the moves may have the same name as the moves.
        let mut moves = named(&MOVES, &|cell| cell.parse::<f64>().is_err());
        if board.is_none() {
            board = only("board", is_board)?;
        }
        let mut more_moves = Spread::Columns(Vec::new());
        if board.is_none() && moves.is_none() {
            moves = named(&MAYBE_MOVES, &is_transcript);
        }
        if let Some(first) = moves.filter(|&first| sample.get(first).is_some_and(|cell| parse_move(cell).is_ok())) {
            // One name may head all the columns of single moves, or stand in for the first of a series.
            let goes_on = |name: &str| name.is_empty() || name == header[first] || is_numbered_move(name);
            more_moves =
                Spread::Columns((first + 1..header.len()).take_while(|&next| goes_on(&header[next])).collect());
        }
        if board.is_none() && moves.is_none() {
            match spread(header, sample) {
                Some((first, others)) => (moves, more_moves) = (Some(first), others),
                None => moves = only("moves", is_transcript)?,
            }
        }
        if board.is_none() && moves.is_none() {
            return Err(NotationError::of(ErrorKind::UnknownFormat, NO_GAMES));
        }
        let beside_board =
            board.map(|board| board + 1).filter(|&next| sample.get(next).is_some_and(|cell| is_side(cell)));
        let alike = || (0..keys.len()).filter(|&column| names_side_to_move(&keys[column]));
        let cell = |column: usize| sample.get(column).map_or("", String::as_str);
        let side = named(&SIDE, &is_side).or(beside_board.filter(|_| header.is_empty()));
        let side = side
            .or_else(|| alike().find(|&column| is_side(cell(column))))
            .or_else(|| alike().find(|&column| cell(column).is_empty() && is_surely_side(&keys[column])));
        let unclear_side = alike()
            .find(|&column| side.is_none() && is_surely_side(&keys[column]))
            .map(|column| header[column].clone());
        let mut fields: Vec<_> =
            keys.iter().cloned().enumerate().filter(|(_, key)| Record::default().field(key).is_some()).collect();
        // The plainest name for a field wins.
        fields.sort_by_key(|(_, key)| (key == "year", key.len()));
        Ok(Self { board, side, unclear_side, moves, more_moves, fields })
    }

    /// The column that a record is mainly read from, counted from 1.
    pub fn main(&self) -> usize {
        self.board.or(self.moves).map_or(0, |column| column + 1)
    }

    pub fn read(&self, cells: &[String], side: Option<Color>) -> Result<Record, NotationError> {
        let cell = |column: Option<usize>| cells.get(column?).map(String::as_str).filter(|cell| !cell.is_empty());
        let mut record = match (cell(self.board), cell(self.moves)) {
            (Some(board), moves) => {
                with_moves(self.read_board(board, cell(self.side), side)?, &fold(moves.unwrap_or("")))?
            }
            (None, Some(moves)) if numbers::is_list(&fold(moves)) => return Err(numbers::in_table()),
            (None, Some(count)) if decimal(count).is_some() => {
                let cause = format!("{} is a number, where moves such as f5d6c3... are needed", quoted(count));
                return Err(NotationError::of(ErrorKind::UnknownFormat, cause));
            }
            (None, Some(first)) => match &self.more_moves {
                Spread::Columns(columns) if columns.is_empty() => read_line(first, side, &mut 0)?,
                Spread::Columns(columns) => {
                    let later = columns.iter().filter_map(|&column| cell(Some(column))).filter(|cell| !is_filler(cell));
                    read_bare(&fold(&later.fold(first.to_owned(), |moves, next| moves + " " + next)), side)?
                }
                Spread::RestOfRow if parse_move(first).is_ok() => {
                    let rest = &cells[self.main() - 1..];
                    let is_text = |cell: &str| has_word(cell) || cell.len() > 4 && !starts_with_square(cell);
                    let is_other = |cell: &&String| cell.is_empty() || decimal(cell).is_some() || is_text(cell);
                    let moves = rest.len() - rest[1..].iter().rev().take_while(is_other).count();
                    read_bare(&fold(&rest[..moves].join(" ")), side)?
                }
                Spread::RestOfRow => read_line(first, side, &mut 0)?,
            },
            (None, None) => return Err(NotationError::new(format_args!("column {} is empty", self.main()))),
        };
        for (column, key) in &self.fields {
            if let Some(field @ None) = record.field(key) {
                *field = cell(Some(*column)).and_then(label);
            }
        }
        // A list of openings has a name beside each.
        if let [one, other] = cells
            && self.fields.is_empty()
            && self.board.is_none()
            && record.title.is_none()
        {
            record.title = Some(if self.main() == 1 { other } else { one })
                .filter(|name| has_word(name))
                .and_then(|name| label(name));
        }
        Ok(record)
    }

    /// The side to move is the board's own if it has one, then that of the side column, then the one chosen.
    fn read_board(&self, board: &str, to_move: Option<&str>, chosen: Option<Color>) -> Result<Record, NotationError> {
        let mut record = read_bare(&fold(board), to_move.and_then(side_in_cell).or(chosen))?;
        let Some(guess) = record.notes.first_mut() else { return Ok(record) };
        if let Some(word) = to_move {
            return Err(NotationError::new(format_args!("{} is not a side to move", quoted(word))));
        }
        if let Some(name) = &self.unclear_side {
            *guess += &format!(", since column {} is not black or white, X or O", quoted(name));
        }
        Ok(record)
    }
}

fn is_filler(cell: &str) -> bool {
    FILLERS.iter().any(|filler| cell.eq_ignore_ascii_case(filler))
}

fn side_in_cell(cell: &str) -> Option<Color> {
    let text = fold(cell);
    side(text.trim().trim_end_matches('.')).or_else(|| side_to_move_in(&text))
}

fn is_side(cell: &str) -> bool {
    side_in_cell(cell).is_some()
}

/// `turn` may as well hold a number, and `player` a name.
fn is_surely_side(key: &str) -> bool {
    ["side", "tomove", "toplay", "nextplayer", "currentplayer"].iter().any(|sign| key.ends_with(sign))
}

/// The moves beside a board either lead to it from the usual start or are played from it.
fn with_moves(mut record: Record, moves: &str) -> Result<Record, NotationError> {
    match parse_game(moves) {
        Ok(game) if game.position() == record.game.position() => record.game = game,
        _ => play_transcript(&mut record.game, moves, &mut 0)?,
    }
    Ok(record)
}
