//! The ratings of a field, against closed forms and against simulation.

use outflank::board::random;
use outflank::tournament::stats::ratings::{Anchor, Group, HeadToHead, Rating, rate};
use outflank::tournament::stats::{Estimate, Pentanomial};
use rand::Rng;

use crate::statistics::simulated_pair;

fn meeting(engines: [usize; 2], counts: [u64; 5]) -> HeadToHead {
    HeadToHead { engines, sample: Pentanomial(counts).into() }
}

fn by_engine(group: &Group) -> Vec<Rating> {
    let mut ratings = group.ratings.clone();
    ratings.sort_by_key(|rating| rating.engine);
    ratings
}

#[test]
fn a_gauntlet_is_rated_by_each_result_against_its_host() {
    // The host outscores the field, but not its first opponent.
    let meetings =
        [meeting([0, 1], [25, 3, 17, 0, 5]), meeting([0, 2], [1, 0, 9, 0, 40]), meeting([0, 3], [0, 0, 3, 0, 47])];
    let group = &rate(4, &meetings, Some(Anchor { engine: 0, elo: 100.0 }))[0];
    assert_eq!(Vec::from_iter(group.ratings.iter().map(|rating| rating.engine)), [1, 0, 2, 3]);
    for (rating, meeting) in by_engine(group)[1..].iter().zip(meetings) {
        assert!((rating.elo - 100.0 + Estimate::of(meeting.sample).unwrap().elo).abs() < 1e-3, "{rating:?}");
    }
}

#[test]
fn two_engines_have_the_interval_of_their_match() {
    let meetings = [meeting([0, 1], [3, 1, 9, 2, 12])];
    let (own, estimate) = (&rate(2, &meetings, None)[0], Estimate::of(meetings[0].sample).unwrap());
    assert_eq!([own.ratings[0].low, own.ratings[1].low], [estimate.elo_low / 2.0, -estimate.elo_high / 2.0]);
    assert_eq!(own.leader_los, estimate.los);
}

#[test]
fn winning_or_losing_everything_sets_one_bound_that_rises_with_the_games() {
    let ratings = |pairs| {
        let swept = [[0, 1], [0, 2], [1, 3], [2, 3]].map(|engines| meeting(engines, [0, 0, 0, 0, pairs]));
        by_engine(&rate(4, &[&swept[..], &[meeting([1, 2], [5, 0, 9, 0, 6])]].concat(), None)[0])
    };
    let (few, many) = (ratings(3), ratings(300));
    assert_eq!(Vec::from_iter(few.iter().map(|rating| rating.low.is_finite())), [true, true, true, false]);
    assert_eq!(Vec::from_iter(few.iter().map(|rating| rating.high.is_finite())), [false, true, true, true]);
    assert!(few[0].low < many[0].low && many[0].low < many[0].elo && many[0].elo < 2000.0);
    assert!(many[3].high < few[3].high && many[3].elo < many[1].elo.min(many[2].elo));
}

#[test]
fn any_results_give_finite_ratings_that_explain_the_scores() {
    let mut generator = random::generator(7);
    for _ in 0..300 {
        let engines = generator.random_range(3..9);
        let mut meetings = Vec::new();
        for pairing in round_robin(engines) {
            let counts = [(); 5].map(|()| [0, 0, 0, 0, 0, 1, 3, 200_000][generator.random_range(0..8)]);
            if counts != [0; 5] && generator.random() {
                meetings.push(meeting(pairing, counts));
            }
        }
        for group in rate(engines, &meetings, None) {
            assert!((0.5 - 1e-3..=1.0).contains(&group.leader_los), "{meetings:?} {group:?}");
            assert!(group.ratings.iter().map(|rating| rating.elo).sum::<f64>().abs() < 0.01);
            for own in &group.ratings {
                assert!(own.low < own.elo && own.elo < own.high && own.elo.abs() < 2e4, "{meetings:?} {group:?}");
                assert!(group.has_sweep || surplus(own, &group, &meetings).abs() < 1.0, "{meetings:?} {group:?}");
            }
        }
    }
}

/// The pairs' worth of points that an engine made beyond what the ratings expect.
fn surplus(own: &Rating, group: &Group, meetings: &[HeadToHead]) -> f64 {
    let of_meeting = |meeting: &HeadToHead| {
        let side = meeting.engines.iter().position(|&engine| engine == own.engine)?;
        let other = group.ratings.iter().find(|rating| rating.engine == meeting.engines[1 - side])?;
        let expected = 1.0 / (1.0 + 10f64.powf((other.elo - own.elo) / 400.0));
        let scores = [0.0, 0.25, 0.5, 0.75, 1.0].map(|score| if side == 0 { score } else { 1.0 - score });
        Some(
            meeting
                .sample
                .counts
                .0
                .iter()
                .zip(scores)
                .map(|(&pairs, score)| pairs as f64 * (score - expected))
                .sum::<f64>(),
        )
    };
    meetings.iter().filter_map(of_meeting).sum()
}

fn round_robin(engines: usize) -> Vec<[usize; 2]> {
    (0..engines).flat_map(|one| (one + 1..engines).map(move |other| [one, other])).collect()
}

/// The share of the intervals that hold the truth, and the largest mean error of any engine's rating.
fn simulate(strengths: &[f64], pairings: &[[usize; 2]], pairs: usize, anchor: Option<Anchor>, runs: usize) -> [f64; 2] {
    let mut generator = random::generator(6);
    let origin =
        anchor.map_or(strengths.iter().sum::<f64>() / strengths.len() as f64, |anchor| strengths[anchor.engine]);
    let (mut covered, mut intervals, mut errors) = (0.0, 0.0, vec![0.0; strengths.len()]);
    for _ in 0..runs {
        let meetings = pairings.iter().map(|&[one, other]| {
            let mut counts = Pentanomial::default();
            (0..pairs).for_each(|_| counts.add(simulated_pair(&mut generator, strengths[one] - strengths[other])));
            meeting([one, other], counts.0)
        });
        let group = rate(strengths.len(), &Vec::from_iter(meetings), anchor).remove(0);
        for rating in group.ratings.iter().filter(|rating| anchor.is_none_or(|anchor| anchor.engine != rating.engine)) {
            let truth = strengths[rating.engine] - origin;
            covered += f64::from((rating.low..=rating.high).contains(&truth));
            intervals += 1.0;
            errors[rating.engine] += (rating.elo - truth) / runs as f64;
        }
    }
    [covered / intervals, errors.iter().fold(0.0, |worst, error| error.abs().max(worst))]
}

/// `--nocapture` shows the figures.
#[test]
fn known_strengths_come_back_and_the_intervals_hold_them_19_times_in_20() {
    let six = [0.0, 40.0, 150.0, -90.0, 300.0, -200.0];
    let twenty = Vec::from_iter((0..20).map(|rank| 20.0 * f64::from(rank)));
    let gauntlet = Vec::from_iter((1..6).map(|guest| [0, guest]));
    let chain = Vec::from_iter((1..6).map(|guest| [guest - 1, guest]));
    let anchor = Some(Anchor { engine: 1, elo: 0.0 });
    for (name, [coverage, bias], most, worst) in [
        ("round robin", simulate(&six, &round_robin(6), 50, None, 1000), 0.962, 3.0),
        ("gauntlet", simulate(&six, &gauntlet, 50, None, 1000), 0.965, 8.0),
        ("anchored chain", simulate(&six, &chain, 100, anchor, 1000), 0.965, 20.0),
        ("one pair each", simulate(&twenty, &round_robin(20), 1, None, 200), 0.975, 25.0),
        ("short gauntlet", simulate(&six, &gauntlet, 5, None, 1000), 0.995, 60.0),
    ] {
        println!("{name}: coverage {coverage:.3}, largest bias {bias:.1} Elo");
        assert!((0.94..most).contains(&coverage) && bias < worst, "{name}: {coverage} {bias}");
    }
}
