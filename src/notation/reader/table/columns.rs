//! Which column of a table holds what.

use crate::board::Position;
use crate::notation::board::{CELLS, count_cells, side};
use crate::notation::moves::{first_move, play_transcript};
use crate::notation::reader::plain::read_text;
use crate::notation::typed::{fold, label};
use crate::notation::{NotationError, Record, parse_game};
use crate::support::text::quoted;

// Column names in lower case and without spaces or punctuation, the likeliest first.
const BOARD: [&str; 7] = ["board", "position", "start", "startboard", "startposition", "fen", "obf"];
const MOVES: [&str; 5] = ["transcript", "moves", "movelist", "gamemoves", "sequence"];
/// These hold names or numbers as often as moves.
const MAYBE_MOVES: [&str; 4] = ["game", "opening", "line", "record"];
const SIDE: [&str; 7] = ["side", "sidetomove", "tomove", "turn", "color", "colour", "player"];
const BLACK: [&str; 4] = ["black", "blackplayer", "blackname", "playerblack"];
const WHITE: [&str; 4] = ["white", "whiteplayer", "whitename", "playerwhite"];

pub(super) struct Columns {
    board: Option<usize>,
    side: Option<usize>,
    moves: Option<usize>,
    black: Option<usize>,
    white: Option<usize>,
}

fn key(name: &str) -> String {
    fold(name).chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether the cell is the name of a column that holds boards or moves.
pub(super) fn is_heading(cell: &str) -> bool {
    let key = key(cell);
    let singular = key.strip_suffix('s').unwrap_or(&key);
    BOARD.iter().chain(&MOVES).chain(&MAYBE_MOVES).any(|&name| name == key || name == singular)
}

pub(super) fn is_board(cell: &str) -> bool {
    count_cells(&fold(cell)).is_some_and(|cells| cells > CELLS * 3 / 4)
}

pub(super) fn is_transcript(cell: &str) -> bool {
    first_move(&fold(cell)).is_some_and(|turn| Position::START.play(turn).is_ok())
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
        if board.is_none() && moves.is_none() {
            moves =
                named(&MAYBE_MOVES, &is_transcript).map_or_else(|| only("moves", is_transcript), |at| Ok(Some(at)))?;
        }
        if board.is_none() && moves.is_none() {
            return Err(NotationError::new("no column holds boards or moves"));
        }
        let beside_board =
            board.map(|board| board + 1).filter(|&next| sample.get(next).is_some_and(|cell| is_side(cell)));
        let side = named(&SIDE, &is_side).or(beside_board.filter(|_| header.is_empty()));
        Ok(Self { board, side, moves, black: named(&BLACK, &|_| true), white: named(&WHITE, &|_| true) })
    }

    /// The column that a record is mainly read from, counted from 1.
    pub fn main(&self) -> usize {
        self.board.or(self.moves).map_or(0, |column| column + 1)
    }

    pub fn read(&self, cells: &[String]) -> Result<Record, NotationError> {
        let cell = |column: Option<usize>| cells.get(column?).map(String::as_str).filter(|cell| !cell.is_empty());
        let record = match (cell(self.board), cell(self.moves).map(fold)) {
            (Some(board), moves) => with_moves(read_board(board, cell(self.side))?, moves.as_deref().unwrap_or(""))?,
            (None, Some(moves)) => read_text(&moves, &mut 0)?,
            (None, None) => return Err(NotationError::new(format_args!("column {} is empty", self.main()))),
        };
        Ok(Record { black: cell(self.black).and_then(label), white: cell(self.white).and_then(label), ..record })
    }
}

fn is_side(cell: &str) -> bool {
    side(&fold(cell)).is_some()
}

/// The side to move is the board's own if it has one, and else that of the side column.
fn read_board(board: &str, to_move: Option<&str>) -> Result<Record, NotationError> {
    let record = read_text(&fold(board), &mut 0)?;
    let side_guessed = !record.notes.is_empty();
    match to_move.filter(|_| side_guessed) {
        Some(word) if is_side(word) => read_text(&fold(&format!("{board} {word}")), &mut 0),
        Some(word) => Err(NotationError::new(format_args!("{} is not a side to move", quoted(word)))),
        None => Ok(record),
    }
}

/// The moves beside a board either lead to it from the usual start or are played from it.
fn with_moves(mut record: Record, moves: &str) -> Result<Record, NotationError> {
    match parse_game(moves) {
        Ok(game) if game.position() == record.game.position() => record.game = game,
        _ => play_transcript(&mut record.game, moves, &mut 0)?,
    }
    Ok(record)
}
