//! Making balanced openings: random moves, kept if a search finds the position even.

use std::collections::HashSet;

use rand::Rng;

use crate::batch::Runner;
use crate::board::{Game, Move, Position, Score, Square, random};
use crate::engine::{Depth, Engine, EngineError, Limits, StopSignal};

/// Every opening is turned so that it begins with this move, as lists and databases do by custom.
const FIRST_MOVE: Option<Square> = Square::at(5, 4);
/// After this many random games without a keeper, there are taken to be no more.
const MAX_FRUITLESS_DRAWS: u64 = 200_000;
/// A search to this depth cheaply rejects most of the lopsided openings.
const SIEVE_DEPTH: Depth = Depth::new(4);
/// The shallow search rejects an opening only if its score is outside the limit by more than this.
const SIEVE_SLACK: Score = Score::from_discs(3);

/// Which openings to make.
#[derive(Clone, Copy, Debug)]
pub struct OpeningSettings {
    /// How many.
    pub count: usize,
    /// The moves in each.
    pub moves: usize,
    /// The depth of the search that judges them.
    pub depth: Depth,
    /// How far from even they may be.
    pub within: Score,
    /// The seed of the random moves.
    pub seed: u64,
}

/// There were fewer openings than the recipe asks for.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("found only {0} such openings; allow more moves or a wider score")]
pub struct TooFewOpenings(pub usize);

impl OpeningSettings {
    /// Hands openings to `keep`, no two alike under symmetry. Each of the single-threaded engines gets a thread, and
    /// their number makes no difference to the result.
    pub fn generate<E: From<TooFewOpenings> + From<EngineError> + Send>(
        &self,
        engines: Vec<Engine>,
        mut keep: impl FnMut(&Game) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (mut generator, mut seen, stop) = (random::generator(self.seed), HashSet::new(), StopSignal::new());
        let draw = || self.draw(&mut generator).filter(|game| seen.insert(game.position().canonical()));
        let judge =
            |engine: &mut Engine, game: Option<Game>| game.filter(|game| self.is_balanced(game.position(), engine));
        let (mut kept, mut fruitless_draws) = (0, 0);
        let deliver = |keeper: Option<Game>| {
            match keeper {
                Some(game) => (kept, fruitless_draws) = keep(&game).map(|()| (kept + 1, 0))?,
                None if fruitless_draws == MAX_FRUITLESS_DRAWS => return Err(TooFewOpenings(kept).into()),
                None => fruitless_draws += 1,
            }
            if kept == self.count {
                stop.stop();
            }
            Ok(())
        };
        Runner::new(engines.len(), stop.clone())?.run_in_order(engines, std::iter::repeat_with(draw), judge, deliver)
    }

    /// A random game, unless it begins otherwise, has a pass, or leaves the side to move without a move.
    fn draw(&self, generator: &mut impl Rng) -> Option<Game> {
        let game = random::game(generator, Position::START.empties().saturating_sub(self.moves));
        let is_plain = game.moves().first()?.square() == FIRST_MOVE && !game.moves().contains(&Move::Pass);
        (is_plain && !game.position().legal_moves().is_empty()).then_some(game)
    }

    fn is_balanced(&self, position: Position, engine: &mut Engine) -> bool {
        let mut is_within = |depth, limit: Score| {
            engine.clear();
            (-limit..=limit).contains(&engine.search(position, &Limits::to_depth(depth)).best().score)
        };
        is_within(SIEVE_DEPTH.min(self.depth), self.within + SIEVE_SLACK) && is_within(self.depth, self.within)
    }
}
