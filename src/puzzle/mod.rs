//! Endgame puzzles: finding them in games, and setting them to a person.
//!
//! ```
//! use outflank::engine::{Engine, Options, StopSignal};
//! use outflank::notation::parse_game;
//! use outflank::puzzle::{Answer, Drill, find};
//!
//! let game = parse_game(
//!     "f5d6c4f3f4d3e6f6e7c5g5e3c3f8g4g3b6b5e2b3d2f2h3h6c7d7c8g6h5d8\
//!      c6a6a3b2c2b1d1e1a4h4h7a5h2b4e8b8a1f7c1g7f1g2h1a2a7g1h8g8a8b7",
//! )?;
//! let (mut engine, stop) = (Engine::new(Options::default())?, StopSignal::new());
//! for puzzle in find(&mut engine, &game, 4..=16, &stop, |_| {})? {
//!     let mut drill = Drill::new(&mut engine, puzzle.position, &stop)?;
//!     assert!(matches!(drill.play(&mut engine, puzzle.solution(), &stop)?, Answer::Right { .. }));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drill;

use std::ops::RangeInclusive;

pub use drill::{Answer, Drill, DrillError};

use crate::board::{Discs, Game, Move, Position, Score};
use crate::engine::{ALL_LINES, Depth, Engine, Limits, Report, StopSignal};
use crate::notation::{KnownScore, Record};
use crate::review::Stopped;

/// A search that is this deep and still takes a wrong move makes a puzzle, whatever the player did.
const SHALLOW_PLIES: usize = 2;
/// A puzzle counts as harder if a search of this depth also takes a wrong move.
const DEEP_PLIES: usize = 6;
/// So does each of these numbers of empty squares.
const LONG_ENDINGS: [usize; 2] = [10, 16];

/// A position in which exactly one move keeps the win, or the draw if there is no win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position.
    pub position: Position,
    /// Every legal move with its exact score, best first. There are at least two.
    pub scores: Vec<(Move, Discs)>,
    /// What was played in the game.
    pub played: Move,
    /// That move's number, without passes.
    pub number: usize,
    /// From 1 to 5. It is one more for each of these: 10 or more empty squares, 16 or more, a search of 2 plies or
    /// more takes a wrong move, and one of 6 plies does.
    pub difficulty: u8,
}

impl Puzzle {
    /// The one right move.
    pub fn solution(&self) -> Move {
        self.scores[0].0
    }

    /// What it leads to: a win, or 0 for a draw.
    pub fn result(&self) -> Discs {
        self.scores[0].1
    }

    /// The position with its scores, which [`Format::Obf`](crate::notation::Format::Obf) writes as a problem.
    pub fn record(&self) -> Record {
        let scores = self.scores.iter().map(|&(mv, score)| KnownScore { turn: Some(mv), score }).collect();
        Record { scores, ..self.position.into() }
    }
}

/// The puzzles of a game that the player or a shallow search missed, in the game's order. It looks at the positions
/// with a number of empty squares in the range, and calls `progress` with each before it solves it.
///
/// # Errors
/// If `stop` is set meanwhile.
pub fn find(
    engine: &mut Engine,
    game: &Game,
    empties: RangeInclusive<usize>,
    stop: &StopSignal,
    mut progress: impl FnMut(Position),
) -> Result<Vec<Puzzle>, Stopped> {
    let mut puzzles = Vec::new();
    for (number, (position, played)) in (1..).zip(game.turns().filter(|&(_, mv)| mv != Move::Pass)) {
        if empties.contains(&position.empties()) && position.legal_moves().len() > 1 {
            progress(position);
            puzzles.extend(examine(engine, position, played, number, stop)?);
        }
    }
    Ok(puzzles)
}

fn search(engine: &mut Engine, position: Position, limits: &Limits, stop: &StopSignal) -> Result<Report, Stopped> {
    let report = engine.search_with(position, limits, stop, |_| {});
    if stop.is_stopped() { Err(Stopped) } else { Ok(report) }
}

fn examine(
    engine: &mut Engine,
    position: Position,
    played: Move,
    number: usize,
    stop: &StopSignal,
) -> Result<Option<Puzzle>, Stopped> {
    // The shallow searches come first and on an empty table, or they would be told the answer.
    engine.clear();
    let mut choices = Vec::new();
    for plies in SHALLOW_PLIES..=DEEP_PLIES.min(position.empties() - 1) {
        choices.push((plies, search(engine, position, &Limits::to_depth(Depth::new(plies)), stop)?.best_move()));
    }
    let outcomes = search(engine, position, &Limits { lines: 2, ..Limits::win_draw_loss() }, stop)?;
    let [first, second] = [0, 1].map(|rank| outcomes.lines[rank].score.cmp(&Score::ZERO));
    let solution = outcomes.best_move();
    let wrong_at = choices.iter().filter(|&&(_, choice)| choice != solution).map(|&(plies, _)| plies).max();
    if first == second || wrong_at.is_none() && Some(played) == solution {
        return Ok(None);
    }
    let lines = search(engine, position, &Limits { lines: ALL_LINES, ..Limits::solve() }, stop)?.lines;
    let scores = lines.iter().map(|line| (line.pv[0], line.score.nearest_result())).collect();
    let by_length = LONG_ENDINGS.iter().filter(|&&empties| position.empties() >= empties).count() as u8;
    let difficulty = 1 + by_length + u8::from(wrong_at.is_some()) + u8::from(wrong_at == Some(DEEP_PLIES));
    Ok(Some(Puzzle { position, scores, played, number, difficulty }))
}
