//! Tuning the search's constants together by SPSA, on problems whose moves a much longer search has valued.
//!
//! What a search gives away on a few thousand problems tells as much as a match that takes a hundred times as long.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::Deserialize;

use super::TrainError;
use crate::batch::Runner;
use crate::board::{Move, Position, random};
use crate::engine::{Certainty, Engine, EngineError, Limits, Options, Report, StopSignal};
use crate::eval::calibration::full_stretch;
use crate::notation::{parse_move, parse_position};
use crate::search::tuning::Tuning;

/// A move that a problem does not list is taken to be this many discs worse than the worst that it does.
const UNLISTED_DISCS: f64 = 1.0;
/// A search is judged at every moment from this share of its nodes on, which averages out some of its luck.
const FIRST_JUDGED_SHARE: f64 = 0.125;
/// What a disc of error in the score counts beside a disc given away.
const ERROR_WEIGHT: f64 = 0.2;
/// How many problems make a step.
const BATCH: usize = 32;
/// The spreads by which a constant moves in the first step, for each disc by which the two trials' losses differ.
const FIRST_RATE: f64 = 0.6;

/// A position, and the values in discs of its best moves, best first.
pub struct Problem {
    position: Position,
    moves: Vec<(Move, f64)>,
}

/// Reads what `solve` or `analyze` wrote with `--multipv` and `--format json`.
pub fn read_problems(paths: &[PathBuf]) -> Result<Vec<Problem>, TrainError> {
    #[derive(Deserialize)]
    struct Record {
        board: String,
        lines: Vec<Line>,
    }
    #[derive(Deserialize)]
    struct Line {
        r#move: String,
        score: f64,
    }
    let read = |path: &PathBuf, problems: &mut Vec<Problem>| -> Result<(), Box<dyn std::error::Error>> {
        for record in serde_json::Deserializer::from_reader(BufReader::new(File::open(path)?)).into_iter() {
            let Record { board, lines } = record?;
            let moves = lines.iter().map(|line| parse_move(&line.r#move).map(|mv| (mv, line.score)));
            let problem = Problem { position: parse_position(&board)?, moves: moves.collect::<Result<_, _>>()? };
            problems.extend((problem.moves.len() > 1).then_some(problem));
        }
        Ok(())
    };
    let mut problems = Vec::new();
    paths.iter().try_for_each(|path| read(path, &mut problems).map_err(|cause| TrainError::in_file(path, cause)))?;
    if problems.is_empty() {
        return Err(TrainError::Unusable("the files hold no position with two valued moves".to_owned()));
    }
    Ok(problems)
}

/// The value of the best of a problem's moves, and the discs that the chosen one gives away.
pub fn value_and_regret(moves: &[(Move, f64)], chosen: Option<Move>) -> (f64, f64) {
    let values = || moves.iter().map(|&(_, value)| value);
    let (best, worst) = (values().fold(f64::MIN, f64::max), values().fold(f64::MAX, f64::min));
    let listed = moves.iter().find(|&&(mv, _)| Some(mv) == chosen);
    (best, best - listed.map_or(worst - UNLISTED_DISCS, |&(_, value)| value))
}

/// How well searches did, as means over the problems and over the later part of each search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Performance {
    /// The discs that the chosen move gives away.
    pub regret: f64,
    /// How far the score is off, in discs.
    pub error: f64,
    /// The share of best moves.
    pub hits: f64,
    /// The depth reached.
    pub depth: f64,
    /// The two sums of the regression that gives [`missing_stretch`](Self::missing_stretch).
    stretch_sums: [f64; 2],
}

impl Performance {
    /// What tuning lowers.
    pub fn loss(self) -> f64 {
        self.regret + ERROR_WEIGHT * self.error
    }

    /// How much more the weights' stretch should be, for the scores that are estimates to fit the problems' values.
    pub fn missing_stretch(self) -> f64 {
        100.0 * self.stretch_sums[0] / self.stretch_sums[1].max(f64::MIN_POSITIVE)
    }

    fn add(&mut self, other: Self, weight: f64) {
        self.regret += weight * other.regret;
        self.error += weight * other.error;
        self.hits += weight * other.hits;
        self.depth += weight * other.depth;
        self.stretch_sums = [0, 1].map(|index| self.stretch_sums[index] + weight * other.stretch_sums[index]);
    }
}

impl Problem {
    fn judge(&self, report: &Report) -> Performance {
        let (best, regret) = value_and_regret(&self.moves, report.best_move());
        let line = report.best();
        let (shortfall, depth) = (best - line.score.discs(), line.depth.plies() as f64);
        let lever =
            if line.certainty == Certainty::Estimate { f64::from(full_stretch(line.score)) / 100.0 } else { 0.0 };
        let stretch_sums = [lever * shortfall, lever * lever];
        Performance { regret, error: shortfall.abs(), hits: f64::from(regret <= 0.0), depth, stretch_sums }
    }

    /// Each report counts for as long as it is the latest, on a logarithmic scale of nodes.
    fn attempt(&self, engine: &mut Engine, nodes: u64) -> Performance {
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let (mut mean, mut latest, mut moment) = (Performance::default(), None, 1.0);
        engine.clear();
        engine.search_with(self.position, &limits, &StopSignal::new(), |report| {
            let left = (libm::log(report.nodes as f64 / nodes as f64) / libm::log(FIRST_JUDGED_SHARE)).clamp(0.0, 1.0);
            let judged = self.judge(report);
            // The first report also stands for the time before it.
            mean.add(latest.unwrap_or(judged), moment - left);
            (latest, moment) = (Some(judged), left);
        });
        mean.add(latest.unwrap_or_default(), moment);
        mean
    }
}

/// Engines that search problems with a budget of nodes.
pub struct Bench {
    runner: Runner,
    engines: Vec<Engine>,
    nodes: u64,
}

impl Bench {
    /// One engine for each of the options' threads.
    pub fn new(options: &Options, nodes: u64) -> Result<Self, EngineError> {
        let engines = (0..options.threads).map(|_| Engine::new(Options { threads: 1, ..options.clone() }));
        let engines = engines.collect::<Result<_, _>>()?;
        Ok(Self { runner: Runner::new(options.threads, StopSignal::new())?, engines, nodes: nodes.max(1) })
    }

    /// How the search does with these constants.
    pub fn measure(&mut self, problems: &[&Problem], tuning: Tuning) -> Performance {
        self.engines.iter_mut().for_each(|engine| engine.tune(tuning));
        let (nodes, mut mean) = (self.nodes, Performance::default());
        let attempt = |engine: &mut &mut Engine, problem: &&Problem| problem.attempt(engine, nodes);
        let Ok(()) = self.runner.run_in_order(&mut self.engines, problems.iter(), attempt, |performance| {
            mean.add(performance, 1.0 / problems.len() as f64);
            Ok::<(), std::convert::Infallible>(())
        });
        mean
    }

    /// Improves the `chosen` constants. Each step shifts them all at random, tries that shift and its opposite on a
    /// few problems, and moves towards the better. `after_step` sees the steps done and the constants so far.
    pub fn tune(
        &mut self,
        problems: &[Problem],
        start: Tuning,
        chosen: impl Fn(&str) -> bool,
        (steps, seed): (u64, u64),
        mut after_step: impl FnMut(u64, Tuning),
    ) -> Tuning {
        let moved = |offsets: &mut dyn Iterator<Item = f64>| {
            let mut tuning = start;
            for ((name, value, spread), offset) in tuning.constants().zip(offsets) {
                *value += if chosen(name) { (offset * f64::from(spread)).round() as i32 } else { 0 };
            }
            tuning
        };
        let (mut offsets, mut generator) = (vec![0.0; { start }.constants().count()], random::generator(seed));
        for step in 0..steps {
            let batch: Vec<&Problem> = problems.choose_multiple(&mut generator, BATCH).collect();
            let shifts: Vec<f64> = offsets.iter().map(|_| if generator.random() { 1.0 } else { -1.0 }).collect();
            let [up, down] = [1.0, -1.0].map(|sign| {
                let tuning = moved(&mut offsets.iter().zip(&shifts).map(|(offset, shift)| offset + sign * shift));
                self.measure(&batch, tuning).loss()
            });
            let rate = FIRST_RATE * (1.0 - step as f64 / steps as f64);
            offsets.iter_mut().zip(&shifts).for_each(|(offset, shift)| *offset += rate * (down - up) * shift);
            after_step(step + 1, moved(&mut offsets.iter().copied()));
        }
        moved(&mut offsets.into_iter())
    }
}
