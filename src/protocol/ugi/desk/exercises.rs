//! Positions to play from: balanced openings, and puzzles.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use serde_json::json;

use crate::board::{Game, Move, Position, Score, random};
use crate::database::Database;
use crate::engine::{Depth, Engine, Limits, Line, StopSignal};
use crate::notation::Record;
use crate::protocol::session::Session;
use crate::puzzle::{self, Answer, Drill};
use crate::review::Stopped;

/// As in XOT, eight random moves make an opening.
const OPENING_EMPTIES: usize = 52;
/// It is balanced if searches of these depths both find it so. The first weeds out most cheaply.
const OPENING_DEPTHS: [Depth; 2] = [Depth::new(4), Depth::new(12)];
const BALANCED: Score = Score::from_discs(2);
/// The real games that are tried for a puzzle, before the engine plays games of its own.
const REAL_GAMES_TRIED: usize = 40;
/// Those are played at this depth: well enough to stay close, and badly enough to go wrong.
const SPARRING_DEPTH: Depth = Depth::new(3);
/// With weights that find nothing balanced, or no close game, the hunt ends after this many tries.
const MOST_TRIES: usize = 2000;

#[derive(Default)]
pub struct Exercises {
    /// With the seed that it follows from.
    generator: Option<(Option<u64>, ChaCha8Rng)>,
}

impl Exercises {
    fn generator(&mut self, session: &Session) -> &mut ChaCha8Rng {
        let seed = session.settings.skill.seed();
        self.generator.take_if(|(earlier, _)| *earlier != seed);
        let start = || (seed, random::generator(seed.unwrap_or_else(|| RandomState::new().hash_one(()))));
        &mut self.generator.get_or_insert_with(start).1
    }

    /// A random opening that leaves the game about even.
    pub fn deal(&mut self, session: &mut Session) -> Result<Game, String> {
        let (stop, generator) = (session.stop_signal(), self.generator(session));
        'tries: for _ in 0..MOST_TRIES {
            let game = random::game(generator, OPENING_EMPTIES);
            for depth in OPENING_DEPTHS {
                let score = best_line(&mut session.engine, game.position(), depth, &stop)?.score;
                if score.max(-score) > BALANCED {
                    continue 'tries;
                }
            }
            return Ok(Record::from(game).rotated().game);
        }
        Err("no balanced opening was found".to_owned())
    }

    /// A puzzle's position under the names of its game, and what else is told of it.
    pub fn puzzle(
        &mut self,
        empties: RangeInclusive<usize>,
        archive: &Database,
        session: &mut Session,
    ) -> Result<(Record, serde_json::Value), String> {
        let (stop, generator) = (session.stop_signal(), self.generator(session));
        let engine = &mut session.engine;
        for attempt in 0..MOST_TRIES {
            let is_real = attempt < REAL_GAMES_TRIED && !archive.is_empty();
            let source = match is_real.then(|| archive.record(generator.random_range(0..archive.len()))).flatten() {
                Some(record) => record,
                None => spar(random::game(generator, OPENING_EMPTIES), engine, &stop)?.into(),
            };
            let puzzles = puzzle::find(engine, &source.game, empties.clone(), &stop, |_| {});
            if let Some(puzzle) = puzzles.map_err(|cause| cause.to_string())?.choose(generator) {
                let goal = if puzzle.result().get() > 0 { "win" } else { "draw" };
                let told = json!({ "board": puzzle.position, "goal": goal, "difficulty": puzzle.difficulty });
                return Ok((Record { game: Game::new(puzzle.position), stated: None, ..source }, told));
            }
        }
        Err("no puzzle was found".to_owned())
    }
}

fn best_line(engine: &mut Engine, position: Position, depth: Depth, stop: &StopSignal) -> Result<Line, String> {
    let report = engine.search_with(position, &Limits::to_depth(depth), stop, |_| {});
    if stop.is_stopped() { Err(Stopped.to_string()) } else { Ok(report.best().clone()) }
}

/// Plays a game out.
fn spar(mut game: Game, engine: &mut Engine, stop: &StopSignal) -> Result<Game, String> {
    while let Some(&turn) = best_line(engine, game.position(), SPARRING_DEPTH, stop)?.pv.first() {
        game.play(turn).map_err(|cause| cause.to_string())?;
    }
    Ok(game)
}

/// Whether a move keeps the best outcome of the session's position. It is not played.
pub fn judge(turn: Move, session: &mut Session) -> Result<impl Serialize + use<>, String> {
    let (stop, position, engine) = (session.stop_signal(), session.game.position(), &mut session.engine);
    let answer = Drill::new(engine, position, &stop).and_then(|mut drill| drill.play(engine, turn, &stop));
    Ok(match answer.map_err(|cause| cause.to_string())? {
        Answer::Right { replies } => json!({ "right": true, "replies": replies }),
        Answer::Wrong { result, refutation } => {
            json!({ "right": false, "result": result.get(), "refutation": refutation })
        }
    })
}
