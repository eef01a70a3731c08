//! Things to play from and against: balanced openings, puzzles, and the moves that people play.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::StudyError;
use crate::board::{Game, Move, Position, Score, random};
use crate::database::{Continuation, Database, Exploration};
use crate::engine::{Depth, Engine, Limits, Line, StopSignal};
use crate::notation::Record;
use crate::puzzle::{self, Answer, Drill, DrillError, Puzzle};
use crate::review::Stopped;

/// As in XOT, eight random moves make an opening.
const OPENING_EMPTIES: usize = 52;
/// It is balanced if searches of these depths both find it so. The first weeds out most cheaply.
const OPENING_DEPTHS: [Depth; 2] = [Depth::new(4), Depth::new(12)];
const BALANCED: Score = Score::from_discs(2);
/// The real games that are tried for a puzzle, before the engine plays games of its own.
const REAL_GAMES_TRIED: usize = 40;
/// The engine plays its games for puzzles at this depth: well enough to stay close, and badly enough to go wrong.
const SELF_PLAY_DEPTH: Depth = Depth::new(3);
/// With weights that find nothing balanced, or no close game, the hunt ends after this many tries.
const MAX_TRIES: usize = 2000;

/// The stream of random choices. Each call names the seed, and the stream starts again when that changes.
#[derive(Default)]
pub struct Exercises {
    generator: Option<(Option<u64>, ChaCha8Rng)>,
}

impl Exercises {
    fn generator(&mut self, seed: Option<u64>) -> &mut ChaCha8Rng {
        self.generator.take_if(|(earlier, _)| *earlier != seed);
        let start = || (seed, random::generator(seed.unwrap_or_else(|| RandomState::new().hash_one(()))));
        &mut self.generator.get_or_insert_with(start).1
    }

    /// A random opening that leaves the game about even.
    pub fn deal(&mut self, seed: Option<u64>, engine: &mut Engine, stop: &StopSignal) -> Result<Game, StudyError> {
        let generator = self.generator(seed);
        'tries: for _ in 0..MAX_TRIES {
            let game = random::game(generator, OPENING_EMPTIES);
            for depth in OPENING_DEPTHS {
                let score = best_line(engine, game.position(), depth, stop)?.score;
                if score.max(-score) > BALANCED {
                    continue 'tries;
                }
            }
            return Ok(Record::from(game).rotated().game);
        }
        Err(StudyError::NoneFound("balanced opening"))
    }

    /// A puzzle, and its position under the names of its game.
    pub fn puzzle(
        &mut self,
        seed: Option<u64>,
        empties: RangeInclusive<usize>,
        archive: &Database,
        engine: &mut Engine,
        stop: &StopSignal,
    ) -> Result<(Puzzle, Record), StudyError> {
        let generator = self.generator(seed);
        for attempt in 0..MAX_TRIES {
            let is_real = attempt < REAL_GAMES_TRIED && !archive.is_empty();
            let source = match is_real.then(|| archive.record(generator.random_range(0..archive.len()))).flatten() {
                Some(record) => record,
                None => play_out(random::game(generator, OPENING_EMPTIES), engine, stop)?.into(),
            };
            if let Some(puzzle) = puzzle::find(engine, &source.game, empties.clone(), stop, |_| {})?.choose(generator) {
                let Record { black, white, event, date, .. } = source;
                return Ok((puzzle.clone(), Record { black, white, event, date, ..puzzle.position.into() }));
            }
        }
        Err(StudyError::NoneFound("puzzle"))
    }

    /// One of the moves that were played, each as often as it was.
    pub fn sample<'a>(&mut self, seed: Option<u64>, found: &'a Exploration) -> Option<&'a Continuation> {
        found.moves.choose_weighted(self.generator(seed), |played| played.tally.games).ok()
    }
}

fn best_line(engine: &mut Engine, position: Position, depth: Depth, stop: &StopSignal) -> Result<Line, Stopped> {
    let report = engine.search_with(position, &Limits::to_depth(depth), stop, |_| {});
    if stop.is_stopped() { Err(Stopped) } else { Ok(report.best().clone()) }
}

fn play_out(mut game: Game, engine: &mut Engine, stop: &StopSignal) -> Result<Game, StudyError> {
    while let Some(&mv) = best_line(engine, game.position(), SELF_PLAY_DEPTH, stop)?.pv.first() {
        game.play(mv)?;
    }
    Ok(game)
}

/// Whether a move keeps the best outcome of a position.
pub fn judge(engine: &mut Engine, position: Position, mv: Move, stop: &StopSignal) -> Result<Answer, DrillError> {
    Drill::new(engine, position, stop)?.play(engine, mv, stop)
}

/// How a person has done at a run of puzzles.
#[derive(Default)]
pub struct PuzzleScore {
    pub(super) tried: usize,
    /// The first move was right.
    pub(super) found: usize,
    /// So was every later one.
    pub(super) played_out: usize,
}

impl PuzzleScore {
    /// Plays a move in a drill, and counts what comes of it.
    pub fn play(&mut self, drill: &mut Drill, engine: &mut Engine, mv: Move) -> Result<Answer, DrillError> {
        let first = usize::from(drill.game().moves().is_empty());
        let answer = drill.play(engine, mv, &StopSignal::new())?;
        self.tried += first;
        self.found += if matches!(answer, Answer::Right { .. }) { first } else { 0 };
        self.played_out += usize::from(drill.game().position().is_over());
        Ok(answer)
    }

    /// A puzzle that is passed over before a move counts as a miss.
    pub fn pass_over(&mut self, drill: &Drill) {
        self.tried += usize::from(drill.game().moves().is_empty());
    }
}
