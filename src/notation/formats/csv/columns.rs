//! Which column of a table holds what.

use crate::board::{Color, Game};
use crate::notation::board;
use crate::notation::entry::{self, TextEntry};
use crate::notation::error::{ErrorKind, NotationError};
use crate::notation::moves::{opens_game, parse_move, play_transcript};
use crate::notation::options::ReadOptions;
use crate::notation::record::Record;
use crate::notation::side::{names_side_to_move, side_to_move_in};
use crate::notation::text::{decimal, fold, has_word, key, label};
use crate::notation::typed::parse_game;
use crate::support::text::quoted;

// Column names in lower case and without spaces or punctuation, the likeliest first.
const BOARD: [&str; 7] = ["board", "position", "start", "startboard", "startposition", "fen", "obf"];
const MOVES: [&str; 6] = ["transcript", "moves", "movelist", "gamemoves", "sequence", "棋譜"];
const SIDE: [&str; 7] = ["side", "sidetomove", "tomove", "turn", "color", "colour", "player"];
/// What programs write in the cells after a short game.
const FILLERS: [&str; 5] = ["nan", "na", "n/a", "null", "none"];

pub(super) struct Columns {
    board: Option<usize>,
    side: Option<usize>,
    /// One with a transcript, or several with a move each.
    moves: Vec<usize>,
    /// The other columns that have names.
    tags: Vec<(usize, String)>,
    has_header: bool,
}

/// Whether a row names a column of boards or moves, or is a series such as `m1,m2,m3`. `Moves:` is a label.
pub(super) fn is_header(cells: &[String]) -> bool {
    let is_heading = |cell: &String| {
        let key = key(cell);
        BOARD.iter().chain(&MOVES).any(|&name| key == name || key.strip_suffix('s') == Some(name))
    };
    cells.iter().any(is_heading) && !matches!(cells, [only] if only.ends_with(':'))
        || cells.iter().filter(|cell| is_numbered_move(cell)).count() > 1
        || cells.windows(3).any(|names| names == ["0", "1", "2"] || names == ["1", "2", "3"])
}

pub(super) fn holds_game(cell: &str) -> bool {
    is_board(cell) || is_transcript(cell)
}

fn is_board(cell: &str) -> bool {
    board::is_board(&fold(cell))
}

/// `C4 club` is a name.
fn is_transcript(cell: &str) -> bool {
    opens_game(&fold(cell)) && TextEntry::find(&fold(cell)).is_some()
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

/// The columns of a game that has one move in each, from the first one on.
fn spread(header: &[String], sample: &[String], first: usize) -> Vec<usize> {
    let cell = |column: usize| sample.get(column).map_or("", String::as_str);
    if header.is_empty() || parse_move(cell(first)).is_err() {
        return vec![first];
    }
    let run = (first..).take_while(|&column| parse_move(cell(column)).is_ok()).count();
    // Two stems serve for `black1,white1,black2`.
    let stems: Vec<String> = header.iter().skip(first).take(run.min(2)).filter_map(|name| stem(name)).collect();
    let in_series = |column: usize| stem(&header[column]).is_some_and(|stem| stems.contains(&stem));
    // With no numbers in the names to go by, the empty cells after a short game are for longer ones.
    let blanks = (first + run..header.len()).take_while(|&column| stems.is_empty() && is_filler(cell(column))).count();
    let belongs = |&column: &usize| (first..first + run + blanks).contains(&column) || in_series(column);
    let mut columns: Vec<usize> = (0..header.len()).filter(belongs).collect();
    // A program that sorts names as text puts m10 before m2.
    if columns.iter().all(|&column| in_series(column)) {
        columns.sort_by_key(|&column| {
            key(&header[column]).replace(|letter: char| !letter.is_ascii_digit(), "").parse::<u32>().ok()
        });
    }
    columns
}

impl Columns {
    /// Chooses by the names in the header, which may be empty, and by what a row of data holds.
    pub fn choose(header: &[String], sample: &[String]) -> Result<Self, NotationError> {
        let keys: Vec<String> = header.iter().map(|name| key(name)).collect();
        let cell = |column: usize| sample.get(column).map_or("", String::as_str);
        let named = |names: &[&str], fits: &dyn Fn(&str) -> bool| {
            names.iter().filter_map(|name| keys.iter().position(|key| key == name)).find(|&column| fits(cell(column)))
        };
        // The first moves of a game that has one in each column are no rivals.
        let only = |what: &str, fits: fn(&str) -> bool| {
            let found: Vec<usize> = (0..sample.len()).filter(|&column| fits(cell(column))).collect();
            match found[..] {
                [first, second, ..] if found.iter().any(|&column| parse_move(cell(column)).is_err()) => {
                    Err(NotationError::new(format_args!(
                        "columns {} and {} could both be the {what}; head the right one \"{what}\"",
                        first + 1,
                        second + 1
                    )))
                }
                _ => Ok(found.first().copied()),
            }
        };
        let board = named(&BOARD, &|cell| is_board(cell) || cell.is_empty())
            .map_or_else(|| only("board", is_board), |named| Ok(Some(named)))?;
        // A count of the moves may have the same name as the moves.
        let mut moves = named(&MOVES, &|cell| cell.parse::<f64>().is_err());
        if board.is_none() && moves.is_none() {
            moves = only("moves", is_transcript)?;
        }
        let moves = moves.map_or(Vec::new(), |first| spread(header, sample, first));
        let is_side = |cell: &str| side_in(cell).is_some();
        let alike = || (0..keys.len()).filter(|&column| names_side_to_move(&keys[column]));
        let side = named(&SIDE, &is_side)
            .or(board.map(|board| board + 1).filter(|&next| header.is_empty() && is_side(cell(next))))
            .or_else(|| alike().find(|&column| is_side(cell(column))))
            .or_else(|| alike().find(|&column| cell(column).is_empty()))
            .filter(|_| board.is_some());
        let is_other =
            |&(column, _): &(usize, String)| ![board, side].contains(&Some(column)) && !moves.contains(&column);
        let tags = header.iter().cloned().enumerate().filter(is_other).collect();
        Ok(Self { board, side, moves, tags, has_header: !header.is_empty() })
    }

    pub fn read(&self, cells: &[String], options: ReadOptions) -> Result<Record, NotationError> {
        let cell = |column: usize| cells.get(column).map(String::as_str).filter(|cell| !cell.is_empty());
        let mut moves: Vec<&str> =
            self.moves.iter().filter_map(|&column| cell(column)).filter(|cell| !is_filler(cell)).collect();
        // With no header, single moves run on to the end of a row, but for the names and numbers there.
        if let (false, [first], [only]) = (self.has_header, &self.moves[..], &moves[..])
            && parse_move(only).is_ok()
        {
            moves = cells[*first..].iter().map(String::as_str).collect();
            while moves.pop_if(|cell| has_word(cell) || !cell.starts_with(char::is_alphabetic)).is_some() {}
        }
        let moves = moves.join(" ");
        let moves = fold(&moves);
        let mut record = match self.board.and_then(cell).map(fold) {
            Some(text) => {
                let named = self.side.and_then(cell);
                let record = TextEntry { label: "", text, is_board: true }.read(named.and_then(side_in), options);
                let unclear = |word| {
                    NotationError::of(ErrorKind::Ambiguous, format_args!("{} is not a side to move", quoted(word)))
                };
                let mut record = record.map_err(|cause| {
                    named
                        .filter(|word| side_in(word).is_none() && cause.kind() == ErrorKind::Ambiguous)
                        .map_or(cause, unclear)
                })?;
                play_beside(&mut record.game, &moves)?;
                record
            }
            None if moves.is_empty() || decimal(&moves).is_some() => {
                let column = self.board.or(self.moves.first().copied()).map_or(0, |column| column + 1);
                return Err(NotationError::new(format_args!("column {column} has no board or moves")));
            }
            None => TextEntry::find(&moves)
                .map_or_else(|| entry::record("", None, &moves, options, &mut 0), |entry| entry.read(None, options))?,
        };
        self.tags.iter().try_for_each(|(column, name)| record.set_tag(name, cell(*column).unwrap_or_default()))?;
        record.settle_result();
        // A list of openings has a name beside each.
        if let ([one, other], [column], None) =
            (cells, &self.moves[..], record.black.as_ref().or(record.white.as_ref()))
        {
            record.title = record.title.or(Some(if *column == 0 { other } else { one })
                .filter(|name| has_word(name))
                .and_then(|name| label(name)));
        }
        Ok(record)
    }
}

/// Whether a cell stands for nothing. People write dashes for that, and Markdown has them below a header.
pub(super) fn is_filler(cell: &str) -> bool {
    cell.chars().all(|character| "-–—:= ".contains(character))
        || FILLERS.iter().any(|filler| cell.eq_ignore_ascii_case(filler))
}

fn side_in(cell: &str) -> Option<Color> {
    side_to_move_in(&fold(cell))
}

/// The moves beside a board either lead to it from the usual start or are played from it.
fn play_beside(game: &mut Game, moves: &str) -> Result<(), NotationError> {
    match parse_game(moves) {
        Ok(whole) if whole.position() == game.position() => *game = whole,
        _ => play_transcript(game, moves, &mut 0)?,
    }
    Ok(())
}
