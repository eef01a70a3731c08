//! A match that is resumed with more games or more engines.

use std::collections::BTreeSet;

use outflank::batch::Shard;
use outflank::tournament::schedule::{Dealing, Mode, Schedule, Size};
use serde_json::{Value, json};

use crate::sandbox::{QUICK_MATCH, Sandbox, column};

const THIRD: &str = "--engine name=c depth=3";

/// Who played which moves, whatever the games' numbers.
fn games(sandbox: &Sandbox, records: &[&str]) -> BTreeSet<String> {
    let games = records.iter().flat_map(|record| sandbox.games(record));
    games.map(|game| format!("{} {} {}", game["black"], game["white"], game["moves"])).collect()
}

fn pairings(sandbox: &Sandbox, records: &str) -> Value {
    sandbox.succeed(&format!("report {records} --format json")).json()["pairings"].clone()
}

#[test]
fn only_new_games_are_played_and_every_old_line_stays() {
    let (sandbox, mut old_lines) = (Sandbox::new(), String::new());
    for (step, total) in [("--games 1", 1), ("THIRD --games 1", 3), ("THIRD --games 4", 12), ("THIRD --games 4", 12)] {
        sandbox.succeed(&format!("{QUICK_MATCH} {} --out g --resume --log l", step.replace("THIRD", THIRD)));
        let lines = sandbox.read("g").split_once('\n').unwrap().1.to_owned();
        assert!(lines.starts_with(&old_lines));
        assert_eq!(column(&sandbox.games("g"), "game"), (1..=total).collect::<Value>());
        assert_eq!(sandbox.read("l").matches(" # game ").count(), 2 * total);
        old_lines = lines;
    }
    sandbox.succeed(&format!("{QUICK_MATCH} {THIRD} --games 4 --out new"));
    assert_eq!(games(&sandbox, &["g"]), games(&sandbox, &["new"]));
    assert_eq!(pairings(&sandbox, "g"), pairings(&sandbox, "new"));
    sandbox.expect(&format!("{QUICK_MATCH} {THIRD} --games 2 --out g --resume"), 1, "games was 4 and is now 2");
}

#[test]
fn shards_grow_one_by_one_into_the_whole_match() {
    let sandbox = Sandbox::new();
    let play =
        |size: &str, part| sandbox.succeed(&format!("{QUICK_MATCH} {size} --shard {part}/2 --out {part} --resume"));
    let larger = format!("{THIRD} --games 6");
    for (size, part) in [("--games 4", 1), ("--games 4", 2), (&larger, 1)] {
        play(size, part);
    }
    let totals = sandbox.expect("report 2 1 --format json", 1, "games are missing").json();
    assert_eq!(totals["matches"].as_array().unwrap().len(), 1);
    play(&larger, 2);
    sandbox.succeed(&format!("{QUICK_MATCH} {larger} --out whole"));
    assert_eq!(games(&sandbox, &["1", "2"]), games(&sandbox, &["whole"]));
    assert_eq!(pairings(&sandbox, "1 2"), pairings(&sandbox, "whole"));
}

#[test]
fn a_newcomer_may_stand_anywhere_but_at_the_head_of_a_gauntlet_and_has_to_start() {
    let sandbox = Sandbox::new();
    let command = |names: &str| {
        let engines: String = names.split(' ').map(|name| format!(" --engine name={name}")).collect();
        format!("match --each 'cmd=OUTFLANK --hash 1' depth=1 {engines} --gauntlet --games 2 --out g --resume")
    };
    sandbox.succeed(&command("a b"));
    let record = sandbox.read("g");
    sandbox.expect(&command("c a b"), 1, "the gauntlet's first engine was a and is now c");
    sandbox.expect(&command("b a"), 1, "the order of the engines was a, b and is now b, a");
    sandbox.expect(&command("a b c").replace("name=c", "name=c cmd=./absent"), 1, "cannot start c");
    assert_eq!(sandbox.read("g"), record);
    for _ in 0..2 {
        sandbox.succeed(&command("a c b"));
        assert_eq!(column(&sandbox.games("g"), "black"), json!(["a", "b", "a", "c"]));
    }
}

#[test]
#[cfg(unix)]
fn a_record_of_the_first_release_resumes_and_grows() {
    let (sandbox, record) = (Sandbox::new(), include_str!("../fixtures/match-v1.jsonl"));
    let program = serde_json::to_string(env!("CARGO_BIN_EXE_outflank")).unwrap();
    let record = record.replace("[\"outflank\"]", &format!("[{program}]")).replace("tests/tournament/", "");
    sandbox.write("g", &record);
    sandbox.write("misbehave.sh", include_str!("misbehave.sh"));
    sandbox.write("o", "f5d6c3d3c4f4f6f3");
    let command = "match --engine cmd=OUTFLANK name=deep depth=2 --engine cmd=OUTFLANK name=shallow depth=1 \
                   --engine 'cmd=sh misbehave.sh illegal' name=faulty --openings o --out g --resume";
    sandbox.succeed(&format!("{command} --games 4"));
    assert_eq!(sandbox.read("g"), record);
    sandbox.succeed(&format!("{command} --games 6"));
    assert!(sandbox.read("g").contains(record.split_once('\n').unwrap().1));
    assert_eq!(sandbox.succeed("report g --format json").json()["games"], 18);
}

#[test]
fn a_games_shard_does_not_depend_on_how_the_match_grew_and_the_shards_are_even() {
    let sizes = [(2, 1), (3, 1), (3, 2), (4, 5), (4, 9), (10, 10)].map(|(engines, games)| Size { engines, games });
    for (mode, parts) in [(Mode::RoundRobin, 3), (Mode::RoundRobin, 40), (Mode::Gauntlet, 7)] {
        let (grown, fresh) = (Schedule::new(mode, sizes), Schedule::new(mode, [sizes[5]]));
        assert!(grown.fixtures().all(|fixture| grown.find(fixture.slot) == Some(fixture)));
        let (mut total, even_share) = (0, (fresh.games() / parts) as usize);
        for shard in (1..=parts).map(|part| Shard::new(part, parts).unwrap()) {
            let [grown, fresh] = [&grown, &fresh].map(|schedule| {
                let own = schedule.fixtures().filter(|&fixture| Dealing::ByPairing.gives(fixture, shard, mode));
                BTreeSet::from_iter(own.map(|fixture| fixture.slot))
            });
            assert_eq!(grown, fresh);
            assert!(fresh.len().abs_diff(even_share) <= 4, "{shard}: {}", fresh.len());
            total += fresh.len() as u64;
        }
        assert_eq!(total, fresh.games());
    }
}

#[test]
fn shards_that_grew_in_other_steps_or_started_afresh_make_the_whole_match() {
    let sandbox = Sandbox::new();
    let play =
        |size: &str, part| sandbox.succeed(&format!("{QUICK_MATCH} {size} --shard {part}/3 --out {part} --resume"));
    let (wider, last) = (format!("{THIRD} --games 3"), format!("{THIRD} --games 6"));
    for (size, part) in [("--games 2", 1), (&wider, 1), ("--games 4", 2), ("--games 5", 2)] {
        play(size, part);
    }
    // Neither of the two holds the other, so the match has three engines and five games for each pairing.
    let totals = sandbox.expect("report 1 2 --format json", 1, "games are missing").json();
    assert_eq!(totals["games"].as_u64().unwrap() + totals["missing"].as_u64().unwrap(), 15);
    (1..=3).for_each(|part| drop(play(&last, part)));
    sandbox.succeed(&format!("{QUICK_MATCH} {last} --out whole"));
    assert_eq!(games(&sandbox, &["1", "2", "3"]), games(&sandbox, &["whole"]));
    for records in ["1 2 3", "3 2 1"] {
        assert_eq!(pairings(&sandbox, records), pairings(&sandbox, "whole"));
    }
    let misplaced = format!("{QUICK_MATCH} --engine name=d {last} --shard 1/3 --out 1 --resume");
    sandbox.expect(&misplaced, 1, "engine d now stands before c; a shard takes new engines last");
}

/// The two shards of a match that grew from two engines to three, and the command that goes on with them.
fn released_shards() -> (Sandbox, &'static str) {
    let (sandbox, program) = (Sandbox::new(), serde_json::to_string(env!("CARGO_BIN_EXE_outflank")).unwrap());
    let shards =
        [include_str!("../fixtures/match-v1-shard-1.jsonl"), include_str!("../fixtures/match-v1-shard-2.jsonl")];
    for (name, record) in ["1", "2"].into_iter().zip(shards) {
        let record = record.replace("Outflank 0.1.0", concat!("Outflank ", env!("CARGO_PKG_VERSION")));
        sandbox.write(name, record.replace("[\"outflank\"]", &format!("[{program}]")));
    }
    sandbox.write("o", "f5d6c3d3c4f4f6f3\nf5f6e6f4e3c5c4e7\n");
    let command = "match --each cmd=OUTFLANK option.hash=1 --openings o --engine name=a depth=1 --engine name=b depth=2 \
                   --engine name=c depth=3 --resume --format json";
    (sandbox, command)
}

#[test]
fn released_shards_keep_their_share_of_the_games() {
    let (sandbox, command) = released_shards();
    assert_eq!(sandbox.succeed("report 1 2 --format json").json()["games"], 12);
    for part in ["1", "2"] {
        let record = sandbox.read(part);
        sandbox.succeed(&format!("{command} --games 4 --shard {part}/2 --out {part}"));
        assert_eq!(sandbox.read(part), record);
        sandbox.succeed(&format!("{command} --games 6 --shard {part}/2 --out {part}"));
    }
    assert_eq!(sandbox.succeed("report 1 2 --format json").json()["games"], 18);
}

#[test]
fn joined_shards_go_on_as_the_whole_match() {
    let (sandbox, command) = released_shards();
    let joined = sandbox.read("1") + sandbox.read("2").lines().next().unwrap() + "\n";
    sandbox.write("g", &joined);
    sandbox.expect("report g", 1, "games are missing");
    for games in [4, 4, 6] {
        sandbox.succeed(&format!("{command} --games {games} --out g"));
        assert_eq!(sandbox.succeed("report g --format json").json()["games"], 3 * games);
    }
    assert!(sandbox.read("g").starts_with(&joined));
}
