//! The files of `train games`: a journal with three bytes for each move but passes.

use std::io::{self, BufReader};
use std::path::Path;

use crate::board::{Move, Score, Square};
use crate::notation::reader::{Bytes, Records};
use crate::notation::{Annotation, Comment, ErrorKind, NotationError, Place, ReadError, Record};
use crate::support::journal::{Kind, MAGIC, Reader};

/// The kind of journal that holds games.
pub const KIND: Kind = Kind { name: "games", record_bytes: (3, 3 * 60) };
/// Added to the index of a square that was chosen at random.
pub const RANDOM_MOVE: u8 = 0x80;
/// The score of a position that was not searched.
pub const UNSEARCHED: i16 = i16::MIN;

pub fn is_mine(head: &[u8]) -> bool {
    head == MAGIC
}

/// A torn last game is dropped, as it is in training. A damaged one ends the file, since the next cannot be found.
pub fn open<'a>(input: Bytes<'a>, _: Option<&Path>) -> Result<Records<'a>, ReadError> {
    let failure = |place, error: io::Error| {
        let kind = if error.kind() == io::ErrorKind::InvalidData { ErrorKind::Syntax } else { ErrorKind::Input };
        ReadError { place, cause: NotationError::of(kind, error) }
    };
    let mut journal = Some(Reader::new(BufReader::new(input), KIND).map_err(|error| failure(Place::Game(1), error))?);
    let games = (1..).map(Place::Game).map_while(move |place| match journal.as_mut()?.next_record() {
        Ok(bytes) => Some(game(bytes?, place).map_err(|cause| ReadError { place, cause })),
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
    let mut record = Record { place, ..Record::default() };
    for (number, &[code, low, high]) in (1..).zip(plies) {
        let no_square = || NotationError::in_move(number, NotationError::new(format_args!("{code} is not a square")));
        let square = Square::new(usize::from(code & !RANDOM_MOVE)).ok_or_else(no_square)?;
        record.game.play(Move::Play(square)).map_err(|cause| NotationError::in_move(number, cause))?;
        let score = Some(i16::from_le_bytes([low, high])).filter(|&score| score != UNSEARCHED);
        let score = score.map(|score| Score::from_centidiscs(score.into()).clamp(-Score::MAX, Score::MAX));
        record.annotate_last(Annotation { score, time: None });
        if code & RANDOM_MOVE != 0 {
            record.comments.push(Comment::new(record.game.moves().len() - 1, "random move", Vec::new()));
        }
    }
    Ok(record)
}
