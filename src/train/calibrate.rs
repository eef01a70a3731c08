//! Measuring how far deep searches land from shallow ones, which sets the margins of forward pruning.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

use rand::seq::IndexedRandom;

use super::games;
use super::jobs::Jobs;
use super::regression::least_squares;
use super::{Progress, TrainError, journal};
use crate::board::{Position, Score};
use crate::engine::{Depth, Engine, EngineError, Evaluator, Limits, StopSignal};
use crate::eval::calibration::Calibration;
use crate::eval::weights::{Model, Weights};
use crate::search::probe_depth;
use crate::search::tuning::Tuning;

const KIND: journal::Kind = journal::Kind { name: "depths", record_bytes: (1, 1 + 3 * 65) };
/// Positions with fewer empty squares are never pruned, and those with more are all alike.
const EMPTIES: std::ops::RangeInclusive<usize> = 8..=54;

/// How far each position is searched.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// Every depth up to this one.
    pub depth: Depth,
    /// And to the end, if it has no more empty squares than this.
    pub exact_empties: usize,
}

/// The same model with no stretch, which is how training sees it: a fit learns values as they are before the stretch.
pub fn unstretched(evaluator: Evaluator) -> Result<Evaluator, EngineError> {
    evaluator.load().map_err(EngineError::Weights)?;
    let Some(weights) = evaluator.weights().filter(|weights| weights.calibration.stretch > 0) else {
        return Ok(evaluator);
    };
    let (mut copy, checksum) = Weights::from_bytes(&weights.to_bytes()).map_err(EngineError::Weights)?;
    copy.calibration.stretch = 0;
    // Another checksum, since engines tell models apart by it.
    Ok(Evaluator::from_weights((copy, !checksum)))
}

/// Searches held-out positions at every depth. The jobs' engines should have selectivity off, and be [`unstretched`].
pub fn measure(jobs: &Jobs, game_files: &[PathBuf], reach: Reach, progress: Progress) -> Result<(), TrainError> {
    let positions = games::held_out_positions(game_files, EMPTIES)?;
    jobs.options.evaluator.load().map_err(EngineError::Weights)?;
    let model = jobs.options.evaluator.weights().map_or("squares".to_owned(), |weights| fingerprint(&weights.model));
    let settings =
        format!("depth={} exact={} positions={} model={model}", reach.depth, reach.exact_empties, positions.len());
    jobs.run(KIND, &settings, progress, |engine, generator| {
        positions.choose(generator).map_or_else(Vec::new, |&position| scores_by_depth(engine, position, reach))
    })
}

/// Tells models apart. Unlike the checksum of a weights file, it stays the same when the file is calibrated.
fn fingerprint(model: &Model) -> String {
    format!("{:08x}", crc32fast::hash(&model.row_bytes()))
}

/// The number of empty squares, then a depth and a 16-bit score for each search.
fn scores_by_depth(engine: &mut Engine, position: Position, reach: Reach) -> Vec<u8> {
    let empties = position.empties();
    let mut scores = vec![(Depth::new(0), engine.options().evaluator.evaluate(position))];
    let limits = Limits::to_depth(reach.depth.min(Depth::new(empties - 1)));
    engine.search_with(position, &limits, &StopSignal::new(), |report| {
        scores.push((report.best().depth, report.best().score))
    });
    if empties <= reach.exact_empties {
        scores.push((Depth::new(empties), engine.search(position, &Limits::solve()).best().score));
    }
    let items = scores.into_iter().flat_map(|(depth, score)| {
        let [low, high] = (score.centidiscs() as i16).to_le_bytes();
        [depth.plies() as u8, low, high]
    });
    [empties as u8].into_iter().chain(items).collect()
}

/// The weights with this stretch, and margins fitted to the measurements, none of which may name another model.
pub fn calibrated(weights: Weights, measurements: &[PathBuf], stretch: u32) -> Result<Weights, TrainError> {
    let own = fingerprint(&weights.model);
    for path in measurements {
        let journal = File::open(path).and_then(|file| journal::Reader::new(file, KIND));
        let settings = journal.map_err(|cause| TrainError::in_file(path, cause))?.settings;
        if settings.split(' ').filter_map(|setting| setting.strip_prefix("model=")).any(|model| model != own) {
            return Err(TrainError::in_file(path, "it was measured with other weights; measure again with these"));
        }
    }
    Ok(Weights { calibration: fit(measurements, stretch)?, ..weights })
}

/// Fits the formulas to the measurements, for the pairs of depths that pruning compares.
pub fn fit(measurements: &[PathBuf], stretch: u32) -> Result<Calibration, TrainError> {
    let scale = Calibration { stretch, ..Calibration::UNCALIBRATED };
    // By empty squares, shallow depth and deep depth: a count and a sum of squared differences.
    let mut cells = BTreeMap::<(usize, usize, usize), (f64, f64)>::new();
    for path in measurements {
        journal::read_each(path, KIND, |_, record| {
            let Some((&empties, items)) = record.split_first() else { return false };
            let item = |&[depth, low, high]: &[u8; 3]| {
                // Stretching keeps the order of leaves, so it may as well come after the search.
                let score = Score::from_centidiscs(i16::from_le_bytes([low, high]).into());
                (usize::from(depth), if depth < empties { scale.stretched(score) } else { score }.discs())
            };
            let (empties, scores) =
                (usize::from(empties), items.as_chunks().0.iter().map(item).collect::<BTreeMap<_, _>>());
            for (&deep, deep_score) in scores.range(2..) {
                // Solves are few, so every shallow depth helps to pin their formula down.
                let compared = |shallow| {
                    shallow == 0
                        || shallow == probe_depth(empties, deep, &Tuning::SHIPPED)
                        || (deep == empties && 2 * shallow <= deep)
                };
                let pairs = scores.range(..deep).filter(|&(&shallow, _)| compared(shallow));
                for (&shallow, shallow_score) in pairs {
                    let cell = cells.entry((empties, shallow, deep)).or_default();
                    *cell = (cell.0 + 1.0, cell.1 + (deep_score - shallow_score).powi(2));
                }
            }
            true
        })?;
    }
    let formula = |to_end: bool, what: &str| {
        let mut chosen = cells.iter().filter(|&(&(empties, _, deep), _)| (deep >= empties) == to_end).peekable();
        chosen.peek().ok_or_else(|| TrainError::Unusable(format!("no {what} was measured; measure more positions")))?;
        Ok::<_, TrainError>(least_squares(chosen.map(|(&(empties, shallow, deep), &(count, squares))| {
            (Calibration::terms(empties, shallow, deep), (squares / count).sqrt(), count)
        })))
    };
    Ok(Calibration { midgame: formula(false, "midgame search")?, endgame: formula(true, "solve")?, stretch })
}
