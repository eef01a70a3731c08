//! Playing training games.
//!
//! A search spends most of its time in positions that follow a mistake, so the games have mistakes all through.
//! In most games the side that is ahead makes more of them, which keeps the positions close enough to matter.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::games::{self, EARLY_EMPTIES, Ply};
use super::jobs::Jobs;
use super::{Progress, TrainError};
use crate::board::{Color, Move, Position, Score, Square, SquareSet};
use crate::engine::{Certainty, Confidence, Depth, Engine, Limits};
use crate::eval::patterns::Patterns;
use crate::with_backend;

/// How many moves open a game before searches choose them.
const OPENING_MOVES: std::ops::RangeInclusive<usize> = 3..=12;
/// The chance that a position among those is searched. There are few of them, so they would otherwise dominate.
const OPENING_SEARCH_CHANCE: f64 = 0.1;
/// The chance of a mistake later on.
const MISTAKE_CHANCE: f64 = 0.05;
/// The chance of a mistake once positions are solved. Along one perfect line, every position has the same label.
const SOLVED_MISTAKE_CHANCE: f64 = 0.15;
/// In a balanced game, what each disc of lead adds to the chance, and the lead at which that stops.
const CHANCE_PER_DISC: f64 = 0.02;
const MAX_COUNTED_LEAD: f64 = 20.0;

/// The kinds of game, each of which shows the model positions of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Mistakes are moves whose evaluation is within about this many discs of the best: what a search has to tell apart.
    Plausible(i32),
    /// Mistakes are any moves, and may be `balanced` by the leader's making more.
    Wild { balanced: bool },
    /// This side takes as many discs as it can, as beginners do, which leads to wipe-outs of either side.
    Greedy(Color),
}

impl Style {
    fn choose(generator: &mut impl Rng) -> Self {
        match generator.random_range(0..100) {
            0..70 => Self::Plausible(generator.random_range(4..=14)),
            70..95 => Self::Wild { balanced: generator.random_bool(0.8) },
            _ => Self::Greedy(if generator.random() { Color::Black } else { Color::White }),
        }
    }

    /// The chance that the side to move, whose score is known, does not play the search's move.
    fn mistake_chance(self, position: Position, score: Score, solved: bool) -> f64 {
        let lead = match self {
            Self::Greedy(side) if side == position.side_to_move() => return 1.0,
            Self::Greedy(_) | Self::Wild { balanced: false } => 0.0,
            _ => score.discs().clamp(0.0, MAX_COUNTED_LEAD),
        };
        lead * CHANCE_PER_DISC + if solved { SOLVED_MISTAKE_CHANCE } else { MISTAKE_CHANCE }
    }

    /// One of `moves`, chosen with no search.
    fn mistake(
        self,
        engine: &Engine,
        position: Position,
        moves: SquareSet,
        generator: &mut impl Rng,
    ) -> Option<Square> {
        let (board, options) = (position.board(), engine.options());
        match self {
            Self::Plausible(discs) => moves.max_by_key(|&square| {
                let next = board.after(square, board.flips(square));
                let value = with_backend!(options.backend, |backend| options.evaluator.value(
                    backend,
                    next,
                    &Patterns::new(next)
                ));
                generator.random_range(0..100 * discs) - value.centidiscs()
            }),
            Self::Greedy(side) if side == position.side_to_move() => {
                moves.max_by_key(|&square| (board.flips(square).len(), generator.random::<u16>()))
            }
            _ => moves.choose(generator),
        }
    }
}

/// How hard the players think.
#[derive(Clone, Copy, Debug)]
pub struct Strength {
    /// The depth of searches in the first half of the game, where one more ply costs most and changes least.
    pub early_depth: Depth,
    /// The depth of later searches.
    pub depth: Depth,
    /// Positions with this many empty squares or fewer are solved.
    pub exact_empties: usize,
}

impl Strength {
    fn limits_at(self, empties: usize) -> Limits {
        let depth = if empties >= EARLY_EMPTIES { self.early_depth } else { self.depth };
        if empties <= self.exact_empties.max(depth.plies()) {
            return Limits::solve();
        }
        Limits { confidence: Confidence::LOWEST, ..Limits::to_depth(depth) }
    }
}

/// Plays the games that the file does not have yet.
pub fn generate(jobs: &Jobs, strength: Strength, progress: Progress) -> Result<(), TrainError> {
    let settings = format!("early={} depth={} exact={}", strength.early_depth, strength.depth, strength.exact_empties);
    jobs.run(games::KIND, &settings, progress, |engine, generator| games::encode(&play(engine, generator, strength)))
}

fn play(engine: &mut Engine, generator: &mut impl Rng, strength: Strength) -> Vec<Ply> {
    let (opening_moves, style) = (generator.random_range(OPENING_MOVES), Style::choose(generator));
    let (mut position, mut game) = (Position::START, Vec::with_capacity(60));
    // The rest of a perfect line, last move first.
    let mut perfect: Vec<Move> = Vec::new();
    loop {
        let in_opening = game.len() < opening_moves;
        let found = match game.last() {
            Some(&Ply { position: earlier, score: Some(score), deviates: false, .. }) if !perfect.is_empty() => {
                let same_side = earlier.side_to_move() == position.side_to_move();
                perfect.pop().map(|best| (if same_side { score } else { -score }, best))
            }
            _ if in_opening && !generator.random_bool(OPENING_SEARCH_CHANCE) => None,
            _ => {
                let report = engine.search(position, &strength.limits_at(position.empties()));
                let line = report.best();
                let rest = line.pv.iter().skip(1).rev();
                perfect = rest.filter(|&&mv| mv != Move::Pass && line.certainty == Certainty::Exact).copied().collect();
                report.best_move().map(|best| (line.score, best))
            }
        };
        let (score, best) = (found.map(|(score, _)| score), found.and_then(|(_, best)| best.square()));
        let solved = position.empties() <= strength.exact_empties;
        let errs = in_opening
            || score.is_none_or(|score| generator.random_bool(style.mistake_chance(position, score, solved)));
        let mut choices = position.legal_moves();
        if let (Style::Plausible(_), Some(best), false) = (style, best, in_opening) {
            choices = choices ^ best.into();
        }
        let mistake = if errs { style.mistake(engine, position, choices, generator) } else { None };
        let Some(square) = mistake.or(best) else { return game };
        game.push(Ply { position, square, score, deviates: Some(square) != best });
        match games::advance(position, square) {
            Some(next) if !next.is_over() => position = next,
            _ => return game,
        }
    }
}
