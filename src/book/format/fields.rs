//! The pieces that the formats share. Integers are little-endian.

use std::io::{self, Read};

use crate::board::{Board, Move, Score, Square};
use crate::book::BookError;
use crate::book::entry::{Leaf, Value};
use crate::search::Certainty;

const PASS: u8 = 64;
/// In place of a move.
pub const NO_MOVE: u8 = 65;
/// In place of a score in hundredths of a disc.
const NO_SCORE: i16 = i16::MIN;
pub const REPEATED: &str = "records repeat a position";
pub const ILLEGAL_LEAVES: &str = "leaves are illegal moves, and are dropped";
const CERTAINTIES: [Certainty; 3] = [Certainty::Estimate, Certainty::Probable, Certainty::Exact];

pub fn take<const N: usize>(input: &mut impl Read) -> Result<[u8; N], BookError> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// A book can be larger than the memory, and its header's count cannot be trusted to reserve by.
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), BookError> {
    items.try_reserve(1).map_err(io::Error::from)?;
    items.push(item);
    Ok(())
}

pub fn require_version(program: &'static str, found: u32, known: u32) -> Result<(), BookError> {
    if found == known { Ok(()) } else { Err(BookError::Version { program, found, known }) }
}

/// The number of positions, as Edax and Egaroucid store it.
pub fn take_count(input: &mut impl Read) -> Result<u64, BookError> {
    i32::from_le_bytes(take(input)?).try_into().map_err(|_| BookError::damaged("its count of positions is negative"))
}

pub fn count_bytes(count: usize) -> io::Result<[u8; 4]> {
    i32::try_from(count).map(i32::to_le_bytes).map_err(|_| io::Error::other("too many positions for this format"))
}

pub fn take_board(input: &mut impl Read) -> Result<Board, BookError> {
    let (mover, opponent) = (u64::from_le_bytes(take(input)?), u64::from_le_bytes(take(input)?));
    (mover & opponent == 0).then_some(Board { mover, opponent }).ok_or_else(|| BookError::damaged("discs overlap"))
}

pub fn board_bytes(board: Board) -> [u8; 16] {
    (u128::from(board.opponent) << 64 | u128::from(board.mover)).to_le_bytes()
}

pub fn illegal_move() -> BookError {
    BookError::damaged("a move is illegal")
}

pub fn parse_move(byte: u8) -> Result<Move, BookError> {
    Square::new(byte.into()).map(Move::Play).or((byte == PASS).then_some(Move::Pass)).ok_or_else(illegal_move)
}

pub fn move_byte(mv: Move) -> u8 {
    mv.square().map_or(PASS, |square| square.index() as u8)
}

/// A value in our formats: the score, and a byte for three times the depth plus the certainty.
pub fn take_value(input: &mut impl Read) -> Result<Option<Value>, BookError> {
    let [low, high, grade] = take(input)?;
    let centidiscs = i16::from_le_bytes([low, high]);
    let (score, depth) = (Score::from_centidiscs(centidiscs.into()), grade / 3);
    let value = Value::new(score, depth, CERTAINTIES[usize::from(grade % 3)]);
    match centidiscs {
        NO_SCORE => Ok(None),
        _ if (value.score(), value.depth) == (score, depth) => Ok(Some(value)),
        _ => Err(BookError::damaged("a value is out of range")),
    }
}

pub fn value_bytes(value: Option<Value>) -> [u8; 3] {
    let [low, high] = value.map_or(NO_SCORE, |value| value.score().centidiscs() as i16).to_le_bytes();
    [low, high, value.map_or(0, |value| 3 * value.depth + value.certainty as u8)]
}

/// A leaf in our formats: the move, and its value.
pub fn take_leaf(input: &mut impl Read) -> Result<Option<Leaf>, BookError> {
    let [mv] = take(input)?;
    take_value(input)?.map(|value| Ok(Leaf { turn: parse_move(mv)?, value })).transpose()
}

pub fn leaf_bytes(leaf: Option<Leaf>) -> [u8; 4] {
    let [low, high, grade] = value_bytes(leaf.map(|leaf| leaf.value));
    [leaf.map_or(NO_MOVE, |leaf| move_byte(leaf.turn)), low, high, grade]
}
