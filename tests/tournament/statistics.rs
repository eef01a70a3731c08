//! The statistics, against values computed elsewhere and against simulation.

use outflank::board::random;
use outflank::tournament::stats::{Estimate, HalfPoints, Pentanomial, Sprt, SprtRun, Verdict};
use rand::Rng;

#[track_caller]
fn assert_close<const N: usize>(found: [f64; N], expected: [f64; N]) {
    let is_close = |(found, expected): (&f64, f64)| *found == expected || (found - expected).abs() < 1e-5;
    assert!(found.iter().zip(expected).all(is_close), "{found:?} is not {expected:?}");
}

fn figures(counts: [u64; 5]) -> [f64; 4] {
    let Estimate { elo, elo_low, elo_high, los } = Estimate::of(Pentanomial(counts)).unwrap();
    [elo, elo_low, elo_high, los]
}

/// The expected values come from Python's mpmath at 30 digits. It found the intervals with its own incomplete beta
/// function, and the ratio by another method: Newton's, on the five probabilities and two Lagrange multipliers.
#[test]
fn elo_and_the_likelihood_ratio_match_independent_values() {
    assert_close(figures([5, 20, 40, 25, 10]), [26.10669261, -9.634618916, 61.56850854, 0.9233727284]);
    assert_close(figures([30, 9, 41, 7, 13]), [-63.22726197, -110.2747912, -16.0226343, 0.004201353603]);
    let ratios = [[5, 20, 40, 25, 10], [30, 9, 41, 7, 13]].map(|counts| Sprt::default().llr(Pentanomial(counts)));
    assert_close(ratios, [0.6715799173, -1.187751944]);
}

#[test]
fn pairs_that_all_end_alike_do_not_give_certainty() {
    assert_eq!(Estimate::of(Pentanomial::default()), None);
    // A pair is won with a chance of one in twenty at the bound, and the mid-p method counts half of that.
    let low = -400.0 * 19f64.log10();
    assert_close(figures([0, 0, 0, 0, 1]), [f64::INFINITY, low, f64::INFINITY, 0.75]);
    assert_close(figures([1, 0, 0, 0, 0]), [f64::NEG_INFINITY, f64::NEG_INFINITY, -low, 0.25]);
    let [elo, low, high, los] = figures([0, 0, 50, 0, 0]);
    assert!(elo == 0.0 && los == 0.5 && (low + high).abs() < 1e-5 && (15.0..30.0).contains(&high));
}

#[test]
fn a_better_result_is_never_less_sure_and_the_interval_agrees() {
    let all = (0..6u64.pow(5)).map(|code| [0, 1, 2, 3, 4].map(|digit| code / 6u64.pow(digit) % 6));
    for counts in all.skip(1) {
        let [elo, low, high, los] = figures(counts);
        assert!(low <= elo && elo <= high && 0.0 < los && los < 1.0, "{counts:?}");
        assert_eq!([low > 0.0, high < 0.0], [los > 0.975, los < 0.025], "{counts:?}");
        for kind in (0..4).filter(|&kind| counts[kind] > 0) {
            let mut better = counts;
            (better[kind], better[kind + 1]) = (counts[kind] - 1, counts[kind + 1] + 1);
            assert!(figures(better)[3] > los - 1e-9, "{counts:?} {better:?}");
        }
    }
}

#[test]
fn a_test_ends_even_if_every_pair_is_the_same() {
    use HalfPoints as Points;
    for (pair, verdict) in [([Points::WIN; 2], Verdict::H1), ([Points::WIN, Points::LOSS], Verdict::H0)] {
        let mut run = SprtRun::new(Sprt::default());
        (0..500).for_each(|_| run.add(pair));
        assert_eq!(run.verdict, Some(verdict));
        assert!((90..120).contains(&run.counts.pairs()), "{run:?}");
    }
}

/// A pair between engines this far apart, from an opening that favours one colour and so ties the games together.
pub fn simulated_pair(generator: &mut impl Rng, elo: f64) -> [HalfPoints; 2] {
    const DRAWS: f64 = 0.08;
    let score = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    // Lopsided games have less room for either.
    let room = (score.min(1.0 - score) / 0.35).min(1.0);
    let (bias, draws) = (room * generator.random_range(0.0..0.3), room * DRAWS);
    [score + bias, score - bias].map(|score| match generator.random::<f64>() {
        roll if roll < score - draws / 2.0 => HalfPoints::WIN,
        roll if roll < score + draws / 2.0 => HalfPoints::DRAW,
        _ => HalfPoints::LOSS,
    })
}

/// Checks both error rates to within three standard errors above, and that the test is not needlessly strict.
fn assert_error_rates(test: Sprt, runs: u32) {
    let mut generator = random::generator(4);
    for (elo, error, promised) in [(test.elo0, Verdict::H1, test.alpha), (test.elo1, Verdict::H0, test.beta)] {
        let verdicts = (0..runs).map(|_| {
            let mut run = SprtRun::new(test);
            while run.verdict.is_none() {
                run.add(simulated_pair(&mut generator, elo));
            }
            run.verdict
        });
        let rate = verdicts.filter(|&verdict| verdict == Some(error)).count() as f64 / f64::from(runs);
        let noise = 3.0 * (promised * (1.0 - promised) / f64::from(runs)).sqrt();
        assert!((promised / 2.0..promised + noise).contains(&rate), "{error:?} wrongly at a rate of {rate}");
    }
}

#[test]
fn the_sprt_keeps_its_error_rates() {
    assert_error_rates(Sprt { elo0: 0.0, elo1: 60.0, alpha: 0.05, beta: 0.1 }, 1000);
}

#[test]
#[ignore = "takes a while"]
fn soak_the_default_sprt_keeps_its_error_rates() {
    assert_error_rates(Sprt::default(), 2000);
}

#[test]
fn the_interval_holds_the_truth_19_times_in_20() {
    let mut generator = random::generator(5);
    let covers = (0..4000).filter(|_| {
        let mut counts = Pentanomial::default();
        (0..100).for_each(|_| counts.add(simulated_pair(&mut generator, 40.0)));
        Estimate::of(counts).is_some_and(|estimate| (estimate.elo_low..estimate.elo_high).contains(&40.0))
    });
    assert!((3740..3850).contains(&covers.count()));
}
