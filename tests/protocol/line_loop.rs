//! What holds in every dialect: detection, floods, junk, and clients that go away.

use std::io::{self, Cursor, Write};
use std::thread;
use std::time::Duration;

use outflank::board::random::generator;
use outflank::engine::{Engine, Options};
use outflank::protocol::{Protocol, Settings, serve};
use outflank::{Position, support::lines::MAX_LINE_BYTES};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::PROBLEM;
use crate::client::{Client, lines_of, next_line, program, script, with_prefix};

#[test]
fn the_first_telling_line_chooses_the_dialect() {
    let cases = [
        ("isready", "readyok"),
        ("NBoard 2", "set myname Outflank"),
        ("set depth 4\nping 3", "pong 3"),
        ("game (;GM[Othello];)\nping 3", "pong 3"),
        ("ping 1", "pong 1"),
        ("engine-protocol init", "ready."),
        ("NAME", "= Outflank"),
        ("clear_board", "= "),
        ("play b f5", "= "),
        ("7 frobnicate", "?7 unknown command"),
        ("gogui-interrupt", "? unknown command"),
        ("\u{feff}\r\n# a comment\nlist_games", "= Othello"),
        ("play f5d6", "info string error: unknown command \"play\"; try help"),
        ("position startpos\nname", "info string error: unknown command \"name\"; try help"),
    ];
    for (input, first) in cases {
        assert_eq!(script(&[], input)[0], first, "{input}");
    }
    assert_eq!(script(&[], ""), [""; 0]);
}

#[test]
fn a_flag_overrules_detection() {
    for flag in [&["--protocol", "GTP"][..], &["--gtp"], &["-gtp"]] {
        assert_eq!(script(flag, "ugi\n"), ["? unknown command", ""]);
    }
    assert_eq!(script(&["-cassio"], "\n"), ["ready."]);
    assert_eq!(script(&["-nboard"], "learn\n"), ["learned"]);
    assert!(script(&["-ugi"], "name\n")[0].starts_with("info string error"));
}

#[test]
fn an_over_long_line_gets_the_dialects_error() {
    let filler = "x".repeat(MAX_LINE_BYTES);
    for (start, error) in [("5 name", "?5"), ("set game", "status error:"), ("ENGINE-PROTOCOL init", "ERROR:")] {
        let lines = script(&[], format!("{start} {filler}\n"));
        assert_eq!(lines[0], format!("{error} the line is longer than {MAX_LINE_BYTES} bytes"));
    }
}

#[test]
fn a_flood_behind_an_endless_search_neither_fills_memory_nor_hangs() {
    let mut client = Client::start(&["--hash", "1"]);
    client.send("go infinite");
    let comment = format!("#{}", "x".repeat(1 << 16));
    (0..2400).for_each(|_| client.send(&comment));
    client.send("query gameover");
    assert_eq!(with_prefix(&client.until("response"), "bestmove").len(), 1);
    assert!(client.peak_megabytes().unwrap_or(0) < 120);
}

/// For each dialect, a search that would take years and what the client sees once it is under way.
fn endless_searches() -> [(String, &'static str); 4] {
    [
        ("go infinite".to_owned(), "info"),
        ("set depth 60\nhint 4".to_owned(), "search"),
        ("time_settings 9999999 0 0\ngenmove b".to_owned(), "="),
        (format!("ENGINE-PROTOCOL endgame-search {} -64 64 100\n", Position::START), "ok."),
    ]
}

#[test]
fn the_engine_exits_in_mid_search_when_its_input_closes() {
    for (request, sign) in endless_searches() {
        let mut client = Client::start(&["--threads", "1"]);
        client.send(request);
        client.until(sign);
        thread::sleep(Duration::from_millis(50));
        assert!(!client.close().is_empty());
    }
}

#[test]
fn a_request_that_cannot_finish_is_cut_short_when_the_input_ends_with_it() {
    let scripts = endless_searches().map(|(request, _)| thread::spawn(|| script(&["--threads", "1"], request)));
    let last_lines = scripts.map(|script| script.join().unwrap().into_iter().rfind(|line| !line.is_empty()).unwrap());
    for (line, start) in last_lines.iter().zip(["bestmove ", "status", "= ", "ready."]) {
        assert!(line.starts_with(start), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn the_engine_exits_quietly_when_nobody_reads_it() {
    for (request, _) in endless_searches() {
        let mut child = program(&["--threads", "1"]).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        writeln!(input, "{request}").unwrap();
        drop(child.stdout.take());
        assert_eq!(next_line(&lines_of(child.stderr.take().unwrap())), None);
        assert!(child.wait().unwrap().success());
    }
}

fn serve_in_memory(protocol: Protocol, input: Vec<u8>, output: impl Write + Send + 'static) -> io::Result<()> {
    let mut options = Options::default();
    options.hash_mb = 1;
    let settings = Settings { protocol: Some(protocol), most_nodes: Some(200), ..Settings::default() };
    serve(Engine::new(options).unwrap(), settings, Cursor::new(input), output)
}

#[test]
fn a_full_disk_is_an_error() {
    let outcome = serve_in_memory(Protocol::Ugi, b"go infinite\n".to_vec(), Cursor::new([0; 10]));
    assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::WriteZero);
}

#[test]
fn junk_never_panics_or_puts_control_characters_in_the_output() {
    const VALUES: &str =
        "0 1 -1 8 64 100 1e308 NaN 4294967295 18446744073709551615 f5 d6 pass b w é \0 \x1b (;B[F5];) #";
    let search = format!("ENGINE-PROTOCOL midgame-search {PROBLEM}|ENGINE-PROTOCOL endgame-search {PROBLEM}");
    let cassio = format!("{search}|ENGINE-PROTOCOL feed-hash {PROBLEM} 0 0 1|ENGINE-PROTOCOL stop|");
    let dialects = [
        (
            Protocol::Ugi,
            "go|go depth|go p1time|go p1time 1 p1inc|go movetime|position fen|position startpos moves|stop",
        ),
        (Protocol::Nboard, "set game|set depth|move|hint|go|analyze|ping|"),
        (
            Protocol::Gtp,
            "play|genmove|undo|time_settings|time_left|kgs-time_settings byoyomi|boardsize|outflank-position|",
        ),
        (Protocol::Cassio, &cassio),
    ];
    let (values, mut random) = (VALUES.split(' ').collect::<Vec<_>>(), generator(1));
    for (protocol, commands) in dialects {
        let (commands, mut input) = (commands.split('|').collect::<Vec<_>>(), String::new());
        for _ in 0..3000 {
            input += commands.choose(&mut random).unwrap();
            (0..random.random_range(0..5)).for_each(|_| input.extend([" ", values.choose(&mut random).unwrap()]));
            input.push('\n');
        }
        let (replies, output) = io::pipe().unwrap();
        let replies = lines_of(replies);
        serve_in_memory(protocol, input.into_bytes(), output).unwrap();
        assert!(replies.iter().inspect(|line| assert!(!line.contains(char::is_control), "{line:?}")).count() > 0);
    }
}
