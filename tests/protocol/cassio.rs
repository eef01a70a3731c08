//! Cassio's protocol.

use outflank::Position;
use outflank::notation::parse_game;

use crate::client::{Client, script};
use crate::{FORCED_PASS, PROBLEM, WIPE_OUT};

/// The fields of the result line of the last of these commands.
fn result(commands: &[String]) -> Vec<String> {
    let input: String = commands.iter().map(|command| format!("ENGINE-PROTOCOL {command}\n")).collect();
    let lines = script(&["--threads", "2"], input);
    assert!(lines.len() == 2 && lines[1] == "ready.", "{lines:?}");
    lines[0].split(", ").map(str::to_owned).collect()
}

fn bounds(fields: &[String]) -> (f64, f64) {
    let (lower, upper) = fields[4].split_once(" <= v <= ").unwrap();
    (lower[1..].parse().unwrap(), upper[1..].parse().unwrap())
}

#[test]
fn a_window_gives_the_value_or_a_true_bound() {
    let solve = |window| bounds(&result(&[format!("endgame-search {PROBLEM} {window} 100")]));
    assert_eq!([solve("17 19"), solve("17.999 18.001"), solve("-1e9 1e9")], [(18.0, 18.0); 3]);
    assert_eq!([solve("17 18"), solve("18 19")], [(18.0, 64.0), (-64.0, 18.0)]);
    assert_eq!(solve("18 18"), (18.0, 18.0));
    assert!(solve("16 16").0 > 16.0 && solve("20 20").1 < 20.0);
    let (lower, upper) = solve("30 31");
    assert!(lower == -64.0 && (18.0..=30.0).contains(&upper));
}

#[test]
fn searches_reach_the_depth_and_the_precision_asked_for() {
    let white = parse_game("f5").unwrap().position();
    for (midgame, percent) in [(73, 73), (95, 90), (100, 100)] {
        let fields = result(&[format!("midgame-search {white} -64 64 6 {percent}")]);
        assert!(["move d6", "move f4", "move f6"].contains(&fields[1].as_str()) && fields[4].starts_with('W'));
        let solved = result(&[format!("endgame-search {PROBLEM} -64 64 {percent}")]);
        assert_eq!([&fields[2], &solved[2]], ["depth 6", "depth 14"]);
        assert_eq!(fields[3], format!("@{midgame}%"));
        assert!(solved[3].trim_matches(['@', '%']).parse::<u8>().unwrap() >= percent, "{solved:?}");
    }
}

#[test]
fn a_forced_pass_and_a_wipe_out_have_a_result() {
    let search = |moves| result(&[format!("midgame-search {} -64 64 2 100", parse_game(moves).unwrap().position())]);
    assert_eq!(search(FORCED_PASS)[1], "move PA");
    let over = search(WIPE_OUT);
    assert_eq!((over[1].as_str(), bounds(&over)), ("move --", (-64.0, -64.0)));
}

#[test]
fn depth_0_has_a_result() {
    assert_eq!(result(&[format!("midgame-search {PROBLEM} -64 64 0 100")])[2], "depth 1");
}

#[test]
fn a_false_hash_entry_cannot_spoil_a_solve() {
    let feed = format!("feed-hash {PROBLEM} 40 40 14 100 G2h1");
    let fields = result(&["empty-hash".to_owned(), feed, format!("endgame-search {PROBLEM} -64 64 100")]);
    assert_eq!((fields[1].as_str(), bounds(&fields)), ("move G8", (18.0, 18.0)));
}

#[test]
fn a_search_answers_probes_and_stop_drops_what_waits_behind_it() {
    let mut client = Client::start(&["--threads", "2"]);
    let search = format!("ENGINE-PROTOCOL endgame-search {} -64 64 100", Position::START);
    client.send(format!("ENGINE-PROTOCOL new-position\n{search}\n{search}\nENGINE-PROTOCOL get-version\n"));
    assert_eq!([client.line(), client.line()], ["ready.", "ok."]);
    client.send("ENGINE-PROTOCOL get-search-infos");
    assert!(client.line().starts_with("node "));
    client.send("ENGINE-PROTOCOL stop");
    assert!(client.line().contains(", move "));
    assert_eq!(client.line(), "ready.");
    client.send("\nENGINE-PROTOCOL get-search-infos\nENGINE-PROTOCOL stop");
    assert_eq!(client.close(), ["ready."; 3]);
}
