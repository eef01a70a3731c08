//! JSON from sites, programs and our own referee.

use std::time::Duration;

use outflank::notation::{Format, Reader, parse_game};
use outflank::{Color, Game, Move, Position, Score};
use serde_json::{Value, json};

use crate::{BEFORE_PASS, only, read, refusal};

fn game() -> Game {
    parse_game(&format!("{BEFORE_PASS}e7")).unwrap()
}

fn squares() -> Vec<String> {
    game().moves().iter().filter_map(|mv| Some(mv.square()?.to_string())).collect()
}

fn quest() -> Value {
    let entry = |mv: &Move| json!({"m": mv.square().map_or("-".to_owned(), |square| square.to_string())});
    let moves: Vec<Value> = game().moves().iter().map(entry).chain([json!({"s": "LOSE:RESIGN"})]).collect();
    json!({"gtype": "reversi", "players": [{"name": "Ann \"}"}, {"name": "Bob"}], "position": {"moves": moves}})
}

fn eothello() -> Value {
    json!({"players": ["Ann \"}", "Bob"], "moves": squares(), "status": "Black resigned"})
}

fn egaroucid() -> Value {
    let mut saved = json!({"black_player": "Ann \"}", "white_player": "Bob"});
    let positions: Vec<Position> = game().turns().map(|(position, _)| position).chain([game().position()]).collect();
    for position in positions {
        let (side, bits) = (position.side_to_move(), |color| position.discs(color).bits().reverse_bits());
        saved[(64 - position.empties()).to_string()] =
            json!({"board_player": bits(side), "board_opponent": bits(!side), "player": side as u8});
    }
    saved
}

#[test]
fn each_site_is_read_on_one_line_or_many_and_in_an_array() {
    for value in [quest(), eothello(), egaroucid()] {
        let (list, pretty) = (json!([value, value]), |value| serde_json::to_string_pretty(value).unwrap());
        for file in [format!("{value}\n{value}"), pretty(&value) + &pretty(&value), list.to_string(), pretty(&list)] {
            let records: Vec<_> = Reader::new(file.as_bytes()).map(Result::unwrap).collect();
            assert_eq!(records.len(), 2);
            assert_eq!((&records[1].game, records[1].black.as_deref()), (&game(), Some("Ann \"}")), "{file}");
        }
    }
    for value in [quest(), eothello()] {
        assert_eq!(only(value.to_string()).outcome().unwrap().to_string(), "White wins by resignation");
    }
}

#[test]
fn other_games_are_refused_by_name_and_the_rest_are_read() {
    let typed = |kind: u8| json!({"players": [], "moves": ["f5"], "type": kind});
    let records = read(json!([typed(1), typed(2), typed(3), typed(0)]).to_string());
    let refused = ["anti", "grand (10x10)", "octagon"].map(|name| format!("line 1: {name} games are not supported"));
    assert_eq!((&records[..3], records[3].as_str()), (&refused[..], "f5"));
    assert!(refusal(json!({"players": [], "moves": ["f5"], "type": 1, "score": 2}).to_string()).contains("anti"));
    assert!(refusal(quest().to_string().replace("reversi", "shogi")).contains("\"shogi\" games"));
    let mut spoilt = egaroucid();
    spoilt["6"]["player"] = 1.into();
    assert!(refusal(spoilt.to_string()).contains("6 discs does not follow"));
}

#[test]
fn an_array_may_be_of_any_size_and_an_object_may_not() {
    let long = json!({"moves": "f5d6", "black": "é".repeat(3000)}).to_string();
    let file = format!("[{}]\n{{\"moves\":\"f5\"}}", vec![long; 500].join(","));
    let records: Vec<_> = Reader::new(file.as_bytes()).map(Result::unwrap).collect();
    assert_eq!((records.len(), records[500].place.to_string().as_str()), (501, "line 2"));
    assert!(records[..500].iter().all(|record| record.black == records[0].black));
    let huge = json!({"moves": "f5", "memo": "x".repeat(5 << 20)});
    let deep = format!("{{\"memo\":{}{}}}", "[".repeat(10_000), "]".repeat(10_000));
    let found = read(format!("[{huge},{deep},{{\"moves\":\"f5\"}}]"));
    assert_eq!([&found[0], &found[2]], ["line 1: the record is larger than 4 MB", "f5"]);
    assert!(found[1].contains("recursion limit"), "{found:?}");
}

#[test]
fn a_torn_value_costs_only_itself() {
    for torn in ["{\"game\":1,\"evals\":[1,", "{\"game\":1,\"bla", "{\n  \"moves\": \"f5\n}"] {
        assert_eq!(read(format!("{torn}\n{{\"moves\":\"d3\"}}"))[1..], ["d3"], "{torn}");
    }
    assert!(read("{\n\"moves\": \"f5\",\n\"black\" 1\n}")[0].starts_with("line 3: not valid JSON"));
    assert!(read("[{\"moves\":\"f5\"},")[1].contains("cut short"));
}

#[test]
fn a_match_record_keeps_values_times_the_clock_the_date_and_versions() {
    let engines = json!([{"name": "a", "tc": {"base_ms": 10_000, "increment_ms": 100}}, {"name": "b", "tc": {"base_ms": 10_000, "increment_ms": 100}}]);
    let header = json!({"format": "outflank-match", "version": 1, "settings": {"engines": engines}});
    let game = json!({
        "game": 1, "black": "a", "white": "b", "moves": squares().concat(), "opening_moves": 7.0, "times_ms": [0.085, 1500],
        "evals": [null, -2.5], "date": "2026-01-31T09:00:00Z", "black_version": "A 1.2", "white_ms": "n/a",
    });
    let record = only(format!("{header}\n{game}"));
    assert_eq!(record.annotations[9].score, Some(Score::from_centidiscs(-250)));
    assert_eq!(record.time_used(Color::White), Duration::from_micros(1_500_085));
    let parts = [
        (Format::Ggf, ["DT[2026-01-31 09:00:00 GMT]", "TI[0:10]", "W[H6//0.000085]B[PA]W[E7/-2.50/1.5]"]),
        (Format::Sgf, ["DT[2026-01-31]", "TM[10]OT[0.1 fischer]", "V[2.50]WL[8.699915]"]),
        (Format::Pgn, ["[Date \"2026.01.31\"]", "[TimeControl \"10+0.1\"]", "e7 {-2.50 1.5s}"]),
    ];
    for (format, parts) in parts {
        let text = format.write(&record);
        assert!(parts.iter().all(|part| text.contains(part)) && text.contains("A 1.2"), "{text}");
    }
}

#[test]
fn our_own_lines_read_alike_alone_and_in_an_array() {
    let board = format!("{{\"index\":1,\"board\":\"{}\",\"score\":2}}", game().position());
    let lines: Vec<&str> = include_str!("../fixtures/match-v1.jsonl").lines().chain([board.as_str()]).collect();
    let records = |file: String| Reader::new(file.as_bytes()).map(Result::unwrap).collect::<Vec<_>>();
    let alone = records(lines.join("\n"));
    assert_eq!(alone.len(), lines.len() - 1);
    assert_eq!(alone, records(format!("[{}]", lines.join(",\n"))));
}

#[test]
fn a_number_may_be_in_quotes() {
    let timed = only(r#"{"position": {"moves": [{"m": "f5", "t": "900"}]}}"#);
    assert_eq!(timed.time_used(Color::Black), Duration::from_millis(900));
    let scored = only("{\"format\":\"outflank-match\",\"version\":\"1\"}\n{\"moves\":\"f5\",\"score\":\"-4\"}");
    assert_eq!(scored.outcome().unwrap().to_string(), "White wins 34-30");
}
