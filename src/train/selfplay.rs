//! Playing training games.
//!
//! A search spends most of its time in positions that follow a mistake, so the games have random moves all through.
//! In most games the side that is ahead makes more of them, which keeps the positions close enough to matter.

use rand::Rng;
use rand::seq::IteratorRandom;

use super::games::{self, EARLY_EMPTIES, Ply};
use super::jobs::Jobs;
use super::{Progress, TrainError};
use crate::board::{Move, Position, Score};
use crate::engine::{Certainty, Depth, Engine, Limits};

/// How many random moves open a game.
const OPENING_MOVES: std::ops::RangeInclusive<usize> = 3..=12;
/// The chance that a position among those is searched. There are few of them, so they would otherwise dominate.
const OPENING_SEARCH_CHANCE: f64 = 0.1;
/// The chance of a random move later on.
const DEVIATION_CHANCE: f64 = 0.04;
/// The same once positions are solved. Along one perfect line, every position has the same label.
const SOLVED_DEVIATION_CHANCE: f64 = 0.15;
/// In a balanced game, what each disc of lead adds to the chance, and the lead at which that stops.
const CHANCE_PER_DISC: f64 = 0.015;
const MAX_COUNTED_LEAD: f64 = 20.0;
const BALANCED_GAME_CHANCE: f64 = 0.8;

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
    fn depth_at(self, empties: usize) -> Depth {
        match empties {
            _ if empties <= self.exact_empties => Depth::MAX,
            EARLY_EMPTIES.. => self.early_depth,
            _ => self.depth,
        }
    }
}

/// Plays the games that the file does not have yet.
pub fn generate(jobs: &Jobs, strength: Strength, progress: Progress) -> Result<(), TrainError> {
    let settings = format!("early={} depth={} exact={}", strength.early_depth, strength.depth, strength.exact_empties);
    jobs.run(games::KIND, &settings, progress, |engine, generator| games::encode(&play(engine, generator, strength)))
}

fn play(engine: &mut Engine, generator: &mut impl Rng, strength: Strength) -> Vec<Ply> {
    let (opening_moves, balanced) =
        (generator.random_range(OPENING_MOVES), generator.random_bool(BALANCED_GAME_CHANCE));
    let (mut position, mut game) = (Position::START, Vec::with_capacity(60));
    // The rest of a perfect line, last move first.
    let mut perfect: Vec<Move> = Vec::new();
    while let Some(random) = position.legal_moves().choose(generator) {
        let in_opening = game.len() < opening_moves;
        let solved = position.empties() <= strength.exact_empties;
        let found = match game.last() {
            Some(&Ply { position: earlier, score: Some(score), deviates: false, .. }) if !perfect.is_empty() => {
                let same_side = earlier.side_to_move() == position.side_to_move();
                perfect.pop().map(|best| (if same_side { score } else { -score }, best))
            }
            _ if in_opening && !generator.random_bool(OPENING_SEARCH_CHANCE) => None,
            _ => {
                let report = engine.search(position, &Limits::to_depth(strength.depth_at(position.empties())));
                let line = report.best();
                let rest = line
                    .pv
                    .iter()
                    .skip(1)
                    .rev()
                    .filter(|&&turn| turn != Move::Pass && line.certainty == Certainty::Exact);
                perfect = rest.copied().collect();
                report.best_move().map(|best| (line.score, best))
            }
        };
        let (score, best) = (found.map(|(score, _)| score), found.and_then(|(_, best)| best.square()));
        let lead = if balanced { score.map_or(0.0, Score::discs).clamp(0.0, MAX_COUNTED_LEAD) } else { 0.0 };
        let chance = lead * CHANCE_PER_DISC + if solved { SOLVED_DEVIATION_CHANCE } else { DEVIATION_CHANCE };
        let square = best.filter(|_| !in_opening && !generator.random_bool(chance)).unwrap_or(random);
        game.push(Ply { position, square, score, deviates: Some(square) != best });
        let Some(next) = games::advance(position, square) else { break };
        position = next;
    }
    game
}
