//! Every text and file form of a position or a game, in and out.
//!
//! [`parse_position`] and [`parse_game`] read what a person types. A [`Reader`] reads files of any
//! format, one [`Record`] at a time, and [`Format`] writes records. [`diagram`] and [`svg()`] draw them.
//!
//! ```
//! use outflank::notation::{Format, Reader};
//!
//! let file = "(;GM[2]PB[Ann];B[fe](;W[df])(;W[ff]C[the diagonal]))";
//! let record = Reader::new(file.as_bytes()).next().unwrap()?;
//! assert_eq!(Format::Transcript.write(&record), "f5d6");
//! assert!(Format::Pgn.write(&record).contains("(1... f6 {the diagonal})"));
//! # Ok::<(), outflank::notation::ReadError>(())
//! ```

mod board;
mod builder;
mod entry;
mod error;
mod first_errors;
mod folder;
mod format;
mod formats;
mod lines;
mod moves;
mod options;
mod outcome;
mod properties;
mod reader;
mod record;
mod setup;
mod side;
mod starts;
mod tags;
mod text;
mod tree;
mod typed;

pub use error::{ErrorKind, NotationError, Place, ReadError};
pub use folder::game_files;
pub use format::Format;
pub use formats::plain::write::diagram;
pub use formats::svg::svg;
#[doc(hidden)]
pub use formats::{ggf, sgf, wthor};
pub use moves::{parse_move, transcript};
pub use options::{Encoding, InputFormat, ReadOptions};
pub use outcome::{Ending, Outcome};
pub use reader::Reader;
pub use record::{KnownScore, PerfectPlay, Record, TimeControl};
pub use tree::{Annotation, Comment, Line, Ply, Variation};
pub use typed::{parse_game, parse_position};

#[cfg(feature = "tools")]
pub(crate) use formats::journal as stored_games;
#[doc(hidden)]
pub use formats::json::match_game::{GameRecord, Reason};
pub(crate) use formats::json::own::{MATCH_FORMAT, MATCH_VERSION};
pub(crate) use moves::{UpperCaseMove, play_words};
pub(crate) use side::color_word;
#[cfg(feature = "tools")]
pub(crate) use side::side as parse_color;
pub(crate) use text::parse_score;
