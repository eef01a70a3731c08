//! The files of `train games`: a journal with three bytes for each move but passes.

use std::io::{self, BufReader};

use crate::board::{Move, Score, Square};
use crate::notation::builder::Builder;
use crate::notation::error::{ErrorKind, NotationError, Place, ReadError};
use crate::notation::lines::{Bytes, Records};
use crate::notation::record::Record;
use crate::notation::tree::Annotation;
use crate::support::journal::{Kind, Reader};

/// The kind of journal that holds games.
pub const KIND: Kind = Kind { name: "games", record_bytes: (3, 3 * 60) };
/// Added to the index of a square that was chosen at random.
pub const RANDOM_MOVE: u8 = 0x80;
/// The score of a position that was not searched.
pub const UNSEARCHED: i16 = i16::MIN;

/// A torn last game is dropped, as it is in training. A damaged one ends the file, since the next cannot be found.
pub(in crate::notation) fn open(input: Bytes<'_>) -> Result<Records<'_>, ReadError> {
    let failure = |place, error: io::Error| {
        let kind = if error.kind() == io::ErrorKind::InvalidData { ErrorKind::Syntax } else { ErrorKind::Input };
        NotationError::of(kind, error).at(place)
    };
    let mut journal = Some(Reader::new(BufReader::new(input), KIND).map_err(|error| failure(Place::Game(1), error))?);
    let games = (1..).map(Place::Game).map_while(move |place| match journal.as_mut()?.next_record() {
        Ok(bytes) => Some(game(bytes?, place).map_err(|cause| cause.at(place))),
        Err(error) => {
            journal = None;
            Some(Err(failure(place, error)))
        }
    });
    Ok(Box::new(games.fuse()))
}

/// Each move gets the score of the position before it, for the mover.
fn game(bytes: &[u8], place: Place) -> Result<Record, NotationError> {
    let (plies, []) = bytes.as_chunks() else { return Err(NotationError::new("the game ends inside a move")) };
    let mut tree = Builder::default();
    for &[code, low, high] in plies {
        let mv = Square::new(usize::from(code & !RANDOM_MOVE)).map(Move::Play);
        tree.play(None, mv.ok_or_else(|| NotationError::new(format_args!("{code} is not a square"))))?;
        let score = Some(i16::from_le_bytes([low, high])).filter(|&score| score != UNSEARCHED);
        let score = score.map(|score| Score::from_centidiscs(score.into()).clamp(-Score::MAX, Score::MAX));
        tree.annotate(Annotation { score, time: None });
        if code & RANDOM_MOVE != 0 {
            tree.say("random move");
        }
    }
    tree.finish(Record { place, ..Record::default() })
}
