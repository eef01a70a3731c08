//! `outflank rate`, its ladder, and the levels that the ladder is made of.

use std::collections::HashMap;

use outflank::board::random;
use outflank::engine::{Engine, Evaluator, Level, Limits, Options, Skill, StopSignal, Variety};
use outflank::notation::parse_position;
use outflank::tournament::ladder::{Goal, Ladder, RatingRun};
use outflank::tournament::openings::Openings;
use outflank::tournament::record::{GameRecord, Header};
use outflank::tournament::results::Results;
use outflank::tournament::settings::{Draft, EngineDraft};
use outflank::tournament::stats::ratings::Rating;
use rand::Rng;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column, replay};

#[test]
fn the_ladder_is_measured_with_these_weights_and_is_the_one_in_the_manual() {
    let (ladder, manual) = (Ladder::built_in(), include_str!("../../docs/rating.md"));
    assert_eq!(ladder.weights, Evaluator::learned().name(), "run `cargo run --release --example ladder`");
    assert!(ladder.rungs.iter().all(|rung| manual.contains(&format!("| {} | {} |", rung.name(), rung.rating))));
}

#[test]
fn the_rungs_lead_from_random_play_past_level_9_in_steps_of_at_most_300_elo() {
    let rungs = Ladder::built_in().rungs;
    assert_eq!((rungs[0].name(), rungs[0].rating), ("level 0".to_owned(), 0));
    assert!((0..=10).all(|number| rungs.iter().any(|rung| Ok(rung.level) == Level::new(number))));
    assert!(rungs.is_sorted_by(|lower, upper| (1..=300).contains(&(upper.rating - lower.rating))), "{rungs:?}");
}

#[test]
fn level_0_plays_every_move_alike_and_a_level_between_mixes_its_neighbours() {
    let position = parse_position("X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O").unwrap();
    let mut engine = Engine::new(Options::default()).unwrap();
    let mut shares = |level: &str| {
        let (mut skill, mut shares) = (Skill::new(level.parse().unwrap(), Variety::NONE, Some(1)), HashMap::new());
        for _ in 0..2000 {
            let report = skill.choose(&mut engine, position, &Limits::default(), &StopSignal::new(), |_| {});
            *shares.entry(report.best_move().unwrap()).or_insert(0.0f64) += 1.0 / 2000.0;
        }
        shares
    };
    let [random, mixed, first] = ["0", "0.3", "1"].map(&mut shares);
    let even = 1.0 / position.legal_moves().len() as f64;
    assert!(random.values().all(|share| (share - even).abs() < 0.04), "{random:?}");
    assert!(first.values().any(|share| share - even > 0.2), "{first:?}");
    for (mv, share) in &mixed {
        assert!((share - 0.7 * even - 0.3 * first.get(mv).unwrap_or(&0.0)).abs() < 0.04, "{mixed:?} {first:?}");
    }
}

#[test]
fn a_level_has_at_most_one_decimal() {
    for text in ["0", "0.1", "2.5", "10"] {
        let level: Level = text.parse().unwrap();
        assert_eq!([level.to_string(), json!(level).to_string()], [text; 2]);
        assert_eq!(serde_json::from_str::<Level>(text).unwrap(), level);
    }
    assert!(
        ["", ".", "2.", ".5", "2.25", "10.1", "11", "-0.5", "1.x"].iter().all(|text| text.parse::<Level>().is_err())
    );
}

/// The rating of an engine whose games are drawn by lot, and how many it took.
fn simulate(ladder: &Ladder, header: &Header, strength: f64, seed: u64) -> (Rating, usize) {
    let (mut results, mut chance, schedule) = (Results::default(), random::generator(seed), header.schedule());
    let id = results.open(header.clone()).unwrap();
    let mut climb = RatingRun::new(ladder, Goal { within: 50.0, games: 1000 }, results.seen_games(id));
    let rating = |results: &Results| ladder.rating(&results.standings().entrants()[0]);
    while let Some(slot) = climb.next(rating(&results)) {
        let lead = strength - f64::from(ladder.rungs[slot.pairing[1] - 1].rating);
        let winner = slot.pairing[usize::from(!chance.random_bool(1.0 / (1.0 + 10f64.powf(-lead / 400.0))))];
        let name = |engine: usize| header.settings.engines[engine].name.clone();
        let ([black, white], game) = (slot.engines().map(name), schedule.find(slot).unwrap().game);
        let score = if winner == slot.engines()[0] { 2 } else { -2 };
        let game = GameRecord { game, black, white, score, winner: Some(name(winner)), ..GameRecord::default() };
        results.add(id, &game).unwrap();
    }
    (rating(&results).unwrap(), results.seen_games(id).played().len())
}

#[test]
fn known_strengths_all_along_the_ladder_are_found_within_the_interval() {
    let (ladder, mut draft) = (Ladder::built_in(), Draft::default());
    draft.engines.push(EngineDraft::running(["simulated"]));
    let header =
        Header::new(ladder.gauntlet(&draft).unwrap(), Openings::built_in().fingerprint(), "1/1".parse().unwrap());
    let top = f64::from(ladder.rungs.last().unwrap().rating);
    let (runs, mut held, mut games) = (300, 0, 0);
    for run in 0..runs {
        let strength = (top + 200.0) * run as f64 / runs as f64 - 100.0;
        let (Rating { elo, low, high, .. }, played) = simulate(&ladder, &header, strength, run);
        assert!(high - elo <= 50.0 && elo - low <= 50.0, "{strength}: {low} {elo} {high}");
        (held, games) = (held + u64::from((low..=high).contains(&strength)), games + played as u64);
    }
    println!("{held} of {runs} intervals held the truth, after {} games on average", games / runs);
    assert!((275..=295).contains(&held) && games / runs < 300, "{held} {games}");
    for (strength, is_high_open) in [(top + 3000.0, true), (-3000.0, false)] {
        let (rating, played) = simulate(&ladder, &header, strength, 1);
        assert!(ladder.is_out_of_reach(rating) && played < 100, "{rating:?} {played}");
        assert_eq!([rating.high.is_infinite(), rating.low.is_infinite()], [is_high_open, !is_high_open]);
    }
}

const LEVEL_2: &str = "rate --engine cmd=OUTFLANK name=mine option.level=2 option.seed=9 option.hash=1 --depth 9";

#[test]
fn a_level_is_rated_near_its_rung_and_starts_once() {
    let sandbox = Sandbox::new();
    let verdict = sandbox.succeed(&format!("{LEVEL_2} --within 100 --out g --log l --format json")).json();
    let figure = |field: &str| verdict[field].as_i64().unwrap();
    let rung = Ladder::built_in().rungs.into_iter().find(|rung| rung.name() == "level 2").unwrap();
    assert!(figure("rating").abs_diff(rung.rating.into()) < 200, "{verdict}");
    assert!(figure("rating_high") - figure("rating") <= 100 && figure("rating") - figure("rating_low") <= 100);
    assert!((figure("below_rating")..figure("above_rating")).contains(&figure("rating")));
    assert_eq!(sandbox.games("g").iter().map(replay).count() as i64, figure("games"));
    assert_eq!(sandbox.read("l").matches("/mine > ugi\n").count(), 1);
    assert!(sandbox.read("l").lines().all(|line| line.contains("/mine ") || !line.ends_with("go depth 9")));
    assert_eq!(sandbox.succeed("report g --format json").json()["games"], verdict["games"]);
}

#[test]
fn a_rating_resumes_in_the_middle_of_a_pair_and_only_on_its_own_ladder() {
    let (sandbox, command) = (Sandbox::new(), format!("{LEVEL_2} --out g --resume"));
    let table = sandbox.succeed(&format!("{command} --games 4")).stdout;
    assert!(table.starts_with("mine is rated ") && table.contains("warning: after 4 games the interval"), "{table}");
    let record = sandbox.read("g");
    assert_eq!(sandbox.succeed(&format!("{command} --games 4")).stdout, table);
    assert_eq!(sandbox.read("g"), record);

    sandbox.write("g", &record[..record.len() - 9]);
    let rows = sandbox.succeed(&format!("{command} --games 8 --concurrency 2 --format csv")).stdout;
    assert!(rows.starts_with("name,rating,rating_low,rating_high,") && rows.lines().count() == 2);
    let games = sandbox.games("g");
    assert_eq!(
        column(&games, "black").as_array().unwrap().iter().step_by(2).collect::<Vec<_>>(),
        [&Value::from("mine"); 4]
    );
    assert_eq!(games.len(), 8);

    sandbox.write("g", record.replace(&Ladder::built_in().name(), "other"));
    sandbox.expect(&command, 1, "the rating ladder was other and is now");
    sandbox.expect("rate --engine cmd=OUTFLANK option.hsah=1", 1, "lists no option");
}

#[test]
#[cfg(unix)]
fn an_engine_that_always_forfeits_is_below_the_ladder() {
    let sandbox = Sandbox::new();
    sandbox.write("misbehave.sh", include_str!("misbehave.sh"));
    let verdict =
        sandbox.expect("rate --engine 'cmd=sh misbehave.sh illegal' --format json", 0, "count as losses").json();
    assert_eq!(
        [&verdict["rating_low"], &verdict["below"], &verdict["above"]],
        [&Value::Null, &Value::Null, &json!("level 0")]
    );
    assert_eq!(verdict["forfeits"], verdict["games"]);
}
