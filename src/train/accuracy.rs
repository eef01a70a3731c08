//! An evaluation's error on labelled positions, by phase of the game.

use super::TrainError;
use super::samples::{Sample, Samples};
use crate::batch::Runner;
use crate::engine::{EngineError, Options, StopSignal};
use crate::eval::patterns::Patterns;
use crate::with_backend;

/// How many counts of empty squares make a phase.
pub const PHASE_WIDTH: usize = 5;
/// How many games make a job.
const CHUNK: usize = 256;
const PHASES: usize = 64 / PHASE_WIDTH + 1;

/// Sums of errors in hundredths of a disc. They are integers, so that they combine in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Errors {
    /// How many positions were measured.
    pub positions: u64,
    absolute: u64,
    squared: u64,
}

impl Errors {
    /// The errors of all phases as one.
    pub fn total(phases: &[Self]) -> Self {
        phases.iter().copied().fold(Self::default(), Self::with)
    }

    fn with(self, other: Self) -> Self {
        Self {
            positions: self.positions + other.positions,
            absolute: self.absolute + other.absolute,
            squared: self.squared + other.squared,
        }
    }

    /// In discs.
    pub fn mean_absolute(self) -> f64 {
        self.absolute as f64 / self.positions as f64 / 100.0
    }

    /// In discs.
    pub fn root_mean_square(self) -> f64 {
        (self.squared as f64 / self.positions as f64).sqrt() / 100.0
    }
}

/// The errors of the options' evaluator for 1-5 empty squares, 6-10 and so on, on the first `games` games.
pub fn by_phase(samples: &Samples, games: usize, options: &Options) -> Result<[Errors; PHASES], TrainError> {
    options.evaluator.load().map_err(EngineError::Weights)?;
    let games = games.min(samples.games());
    let none = || [Errors::default(); PHASES];
    let add = |mut phases: [Errors; PHASES], &Sample { board, label, .. }: &Sample| {
        let value =
            with_backend!(options.backend, |backend| options.evaluator.value(backend, board, &Patterns::new(board)));
        let absolute = u64::from((value - label).centidiscs().unsigned_abs());
        let phase = &mut phases[(board.empty().len() - 1) / PHASE_WIDTH];
        *phase = phase.with(Errors { positions: 1, absolute, squared: absolute * absolute });
        phases
    };
    let (mut all, threads) = (none(), options.threads);
    let work = |(): &mut (), first: usize| samples.of_games(first..games.min(first + CHUNK)).iter().fold(none(), add);
    Runner::new(threads, StopSignal::new())?.run(vec![(); threads], (0..games).step_by(CHUNK), work, |phases| {
        all = std::array::from_fn(|phase| all[phase].with(phases[phase]));
        Ok::<(), TrainError>(())
    })?;
    Ok(all)
}
