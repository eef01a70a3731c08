//! Files of each format version, which every later release has to open and read alike.

use std::fs;
use std::path::{Path, PathBuf};

use outflank::engine::Evaluator;
use outflank::eval::weights::Weights;
use outflank::train::games::{self, Part};
use outflank::train::{calibrate, ordering};

use crate::{Folder, games_in};

/// A model has megabytes of numbers. Those of the fixtures repeat after this many bytes, and are stored only once.
const PERIOD: usize = 4 * 251;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Writes the whole file of which a fixture is the start. The checksum in its header is that of the whole.
fn complete(name: &str, length: usize, path: &Path) {
    let mut bytes = fs::read(fixture(name)).unwrap();
    while bytes.len() < length {
        bytes.extend_from_within(bytes.len() - PERIOD..);
    }
    fs::write(path, &bytes[..length]).unwrap();
}

/// For each game of the fixture, the sum of its positions' values in hundredths of a disc.
fn values_by_game(weights: &Path) -> Vec<i32> {
    let (evaluator, mut sums) = (Evaluator::from_file(weights).unwrap(), Vec::new());
    games::read_each(&[fixture("train-v1.games")], Part::All, |game| {
        sums.push(game.iter().map(|ply| evaluator.evaluate(ply.position).centidiscs()).sum());
    })
    .unwrap();
    sums
}

#[test]
fn weights_of_both_kinds_give_the_same_values() {
    let folder = Folder::new();
    let path = folder.path("weights");
    for (name, length, values) in [
        ("tables-v1.weights.start", 5_639_056, [16722, 14317, 15379, 19268, 13750]),
        ("network-v1.weights.start", 6_075_916, [17048, 16709, 17626, 15957, 16785]),
        ("network-v2.weights.start", 6_915_740, [21157, 20320, 19771, 19218, 19455]),
        ("network-v3.weights.start", 6_915_744, [28952, 27953, 26953, 26054, 26344]),
        ("network-v4.weights.start", 6_917_536, [31339, 32612, 32069, 31838, 34816]),
        ("network-v5.weights.start", 6_917_540, [159411, 154317, 148440, 154037, 137898]),
    ] {
        complete(name, length, &path);
        assert_eq!(values_by_game(&path), values, "{name}");
        let calibration = Weights::read(&path).unwrap().0.calibration;
        assert_eq!(calibration.midgame, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
        assert_eq!(calibration.endgame, [7.0, 8.0, 9.0, 10.0, 11.0, 12.0]);
    }
}

#[test]
fn a_fit_ends_from_a_checkpoint() {
    let folder = Folder::new();
    fs::copy(fixture("train-v1.games"), folder.path("a.games")).unwrap();
    complete("train-v1.checkpoint.start", 24_790_544, &folder.path("out.checkpoint"));
    folder.train("fit a.games --new network --epochs 1 --rate 1 --lambda 1 --seed 1 --out out");
    assert_eq!(values_by_game(&folder.path("out")), [-591, -903, -594, -571, -551]);
}

#[test]
fn games_measurements_and_proofs_open() {
    assert_eq!(games_in(&[fixture("train-v1.games")]).len(), 5);
    let calibration = calibrate::fit(&[fixture("train-v1.depths")], 0).unwrap();
    assert!((1.0..16.0).contains(&calibration.deviation(30, 0, 2).discs()), "{calibration:?}");
    assert!(ordering::fit(&[fixture("train-v1.proofs")]).unwrap().contains("    ["));
}
