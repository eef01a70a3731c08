//! Every text and file form of a position or a game, in and out.
//!
//! [`parse_position`] and [`parse_game`] read what a person types. A [`Reader`] reads files of any
//! format, one [`Record`] at a time, and [`Format`] writes records. [`diagram`] and [`svg()`] draw them.
//!
//! ```
//! use outflank::notation::{Format, Reader};
//!
//! let file = "(;GM[2]PB[Ann];B[fe];W[df])\n1. F5 f6 2. E6\n";
//! let mut transcripts = Vec::new();
//! for record in Reader::new(file.as_bytes()) {
//!     transcripts.push(Format::Transcript.write(&record?));
//! }
//! assert_eq!(transcripts, ["f5d6", "f5f6e6"]);
//! # Ok::<(), outflank::notation::ReadError>(())
//! ```

mod board;
mod cells;
mod error;
mod fen;
mod format;
mod formats;
mod from_str;
mod moves;
mod outcome;
mod prose;
mod reader;
mod record;
mod svg;
mod typed;
mod words;

pub use error::{ErrorKind, NotationError};
pub use format::Format;
pub use formats::diagram::diagram;
#[doc(hidden)]
pub use formats::{ggf, sgf, wthor};
pub use moves::{parse_move, transcript};
pub use outcome::{Ending, Outcome};
pub use reader::{Encoding, InputFormat, ReadError, ReadOptions, Reader};
pub use record::{Annotation, Comment, KnownScore, PerfectPlay, Place, Record, TimeControl};
pub use svg::svg;

pub(crate) use cells::side as parse_color;
#[cfg(feature = "tools")]
pub(crate) use formats::journal as stored_games;
pub(crate) use formats::json::own::{MATCH_FORMAT, MATCH_VERSION};
pub(crate) use moves::play_words;
pub(crate) use words::{Capitals, color_word, parse_score};

use crate::board::{Game, Position};
use crate::support::text::quoted;

/// Reads a board string: 64 cells from a1 along the rows to h8, then the side to move.
///
/// # Errors
/// If the text is anything else. The side to move is never guessed.
pub fn parse_position(text: &str) -> Result<Position, NotationError> {
    let text = typed::fold(text);
    let (position, rest) = leading_position(&text)?;
    match rest.trim_matches(|character: char| character.is_whitespace() || character == ';') {
        "" => Ok(position),
        extra => Err(NotationError::new(format_args!("unexpected {} after the side to move", quoted(extra)))),
    }
}

/// Reads a transcript, or a board string and any moves after it. Passes may be left out.
///
/// # Errors
/// If the text is anything else, or a move is illegal. The side to move is never guessed.
pub fn parse_game(text: &str) -> Result<Game, NotationError> {
    let text = typed::fold(text);
    let (start, moves) = match board::count_cells(&text) {
        Some(_) => leading_position(&text)?,
        None => (Position::START, &*text),
    };
    let mut game = Game::new(start);
    moves::play_transcript(&mut game, moves, &mut 0)?;
    Ok(game)
}

fn leading_position(text: &str) -> Result<(Position, &str), NotationError> {
    match board::leading_board(text)? {
        (setup, _) if setup.side != cells::Evidence::Given => {
            Err(NotationError::new("no side to move after the 64 squares; add X or O"))
        }
        (setup, rest) => Ok((setup.position, rest)),
    }
}
