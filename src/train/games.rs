//! Training games as they are stored: three bytes a move.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::{TrainError, journal};
use crate::board::{Move, Position, Score, Square};
use crate::notation::stored_games::{self, RANDOM_MOVE, UNSEARCHED};

/// The kind of journal that holds games.
pub const KIND: journal::Kind =
    journal::Kind { name: stored_games::KIND.name, record_bytes: stored_games::KIND.record_bytes };

/// From this many empty squares up, a game is in its first half.
pub const EARLY_EMPTIES: usize = 29;

/// One game in this many is never fitted, so that errors can be measured on it.
const HOLD_OUT_EVERY: u64 = 50;

/// A position in which a disc was placed. Passes are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// Before the move.
    pub position: Position,
    /// The move played.
    pub square: Square,
    /// What a search made of the position, if there was one.
    pub score: Option<Score>,
    /// Whether the move was chosen at random, so that what follows says nothing of this position's value.
    pub deviates: bool,
}

/// The record of a game from the usual start.
pub fn encode(game: &[Ply]) -> Vec<u8> {
    let bytes = |ply: &Ply| {
        let [low, high] = ply.score.map_or(UNSEARCHED, |score| score.centidiscs() as i16).to_le_bytes();
        [ply.square.index() as u8 | if ply.deviates { RANDOM_MOVE } else { 0 }, low, high]
    };
    game.iter().flat_map(bytes).collect()
}

/// The position after a move and any pass that it forces, if the move is legal.
pub fn advance(position: Position, square: Square) -> Option<Position> {
    let next = position.play(Move::Play(square)).ok()?;
    Some(if next.must_pass() { next.play(Move::Pass).ok()? } else { next })
}

/// The game in a record, if it is a legal one.
pub fn decode(record: &[u8]) -> Option<Vec<Ply>> {
    let (plies, []) = record.as_chunks() else { return None };
    let (mut position, mut game) = (Position::START, Vec::with_capacity(plies.len().min(60)));
    for &[flags, low, high] in plies {
        let square = Square::new(usize::from(flags & !RANDOM_MOVE))?;
        let score = Some(i16::from_le_bytes([low, high])).filter(|&score| score != UNSEARCHED);
        let score = score.map(|score| Score::from_centidiscs(score.into()).clamp(-Score::MAX, Score::MAX));
        game.push(Ply { position, square, score, deviates: flags & RANDOM_MOVE != 0 });
        position = advance(position, square)?;
    }
    Some(game)
}

/// Which games of a file to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Those that weights are fitted to.
    Fitted,
    /// The others.
    HeldOut,
    /// Both.
    All,
}

/// Calls `visit` with each game of that part of the files.
pub fn read_each(paths: &[PathBuf], part: Part, mut visit: impl FnMut(&[Ply])) -> Result<(), TrainError> {
    paths.iter().try_for_each(|path| {
        journal::read_each(path, KIND, |number, record| {
            let own = if number % HOLD_OUT_EVERY == HOLD_OUT_EVERY - 1 { Part::HeldOut } else { Part::Fitted };
            (part != own && part != Part::All) || decode(record).inspect(|game| visit(game)).is_some()
        })
    })
}

/// The positions of the held-out games that have a number of empty squares in a range. There is at least one.
pub fn held_out_positions(paths: &[PathBuf], empties: RangeInclusive<usize>) -> Result<Vec<Position>, TrainError> {
    let mut positions = Vec::new();
    read_each(paths, Part::HeldOut, |game| {
        positions.extend(game.iter().map(|ply| ply.position).filter(|position| empties.contains(&position.empties())));
    })?;
    if positions.is_empty() { Err(TrainError::TooFewGames) } else { Ok(positions) }
}
