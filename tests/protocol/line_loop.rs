//! What holds in every dialect: detection, floods, junk, and clients that go away.

use std::io::{self, Cursor, Write};
use std::thread;

use outflank::board::random::generator;
use outflank::engine::{Engine, Options};
use outflank::protocol::{Protocol, Settings, serve};
use outflank::{Position, support::lines::MAX_LINE_BYTES};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::PROBLEM;
use crate::client::{Client, lines_of, script, with_prefix};

#[test]
fn the_first_telling_line_chooses_the_dialect() {
    let cases = [
        ("isready", "readyok"),
        ("NBoard 2", "set myname Outflank"),
        ("set depth 4\nping 3", "pong 3"),
        ("game (;GM[Othello];)\nping 3", "pong 3"),
        ("ping 1", "pong 1"),
        ("engine-protocol init", "ready."),
        ("xboard\nping 2\nprotover 2", "pong 2"),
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
    for flag in
        [&["--protocol", "GTP"][..], &["-protocol", "gtp"], &["--hash", "1", "-protocol=gtp"], &["--gtp"], &["-gtp"]]
    {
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

#[cfg(target_os = "linux")]
#[test]
fn a_table_or_threads_that_the_system_refuses_leave_the_engine_running() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let mut client = Client::start(&["--hash", "8"]);
    let settings = |client: &mut Client| {
        client.send("ugi");
        client.until("ugiok")
    };
    let before = settings(&mut client);
    // As `ulimit -v` does. The stacks of 512 threads alone need four times as much.
    let limit = Rlimit { current: Some(512 << 20), maximum: Some(512 << 20) };
    prlimit(Some(Pid::from_child(&client.child)), Resource::As, limit).unwrap();
    for (option, cause) in [("hash value 4096", "cannot allocate"), ("threads value 512", "cannot start")] {
        client.send(format!("setoption name {option}"));
        assert!(client.after("info string error: ").contains(cause), "{option}");
        assert_eq!(settings(&mut client), before);
        client.send(format!("position fen {PROBLEM}\ngo depth 14"));
        assert!(client.after("bestmove ").starts_with("g8"), "{option}");
    }
    client.close();
}

/// For each dialect, a search that would take years and what the client sees once it is under way.
fn endless_searches() -> [(String, &'static str); 4] {
    [
        ("go infinite".to_owned(), "info"),
        ("set depth 60\nhint 4".to_owned(), "search"),
        ("time_settings 9999999 0 0\noutflank-ownbook false\ngenmove b".to_owned(), "="),
        (format!("ENGINE-PROTOCOL endgame-search {} -64 64 100\n", Position::START), "ok."),
    ]
}

#[test]
fn the_engine_exits_in_mid_search_when_its_input_closes() {
    for (request, sign) in endless_searches() {
        let mut client = Client::start(&["--threads", "1"]);
        client.send(request);
        client.until(sign);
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

#[test]
fn a_late_quit_or_end_of_input_cuts_no_piled_up_search_short() {
    let finish = |requests: &str, first_answer: &str, end: &str| {
        let mut client = Client::start(&["--threads", "1"]);
        client.send(requests);
        client.until(first_answer);
        client.write(end.as_bytes());
        client.close()
    };
    let lines = finish("go movetime 100\ngo movetime 300\nmoves\ngo depth 7", "bestmove", "quit\n");
    let mut last_search = lines.iter().skip_while(|line| !line.starts_with("moves"));
    assert!(last_search.any(|line| line.starts_with("info depth 7 ")), "{lines:?}");
    let lines = finish("set game (;TI[9];)\ngo\ngo\nset depth 1\nset game (;B[F5];)\nanalyze", "===", "");
    assert_eq!(with_prefix(&lines, "analysis ").len(), 2);
}

#[test]
fn quit_does_not_wait_for_a_depth_that_will_never_be_reached() {
    let mut client = Client::start(&[]);
    client.send("go depth 60\nquit");
    client.until("bestmove");
    assert_eq!(client.close(), [""; 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_table_is_warmed_up_before_a_clock_starts_and_not_for_a_lone_search() {
    let is_warm = |hash: usize, steps: &[(&str, &str)]| {
        let mut client = Client::start(&["--threads", "1", "--hash", &hash.to_string()]);
        for (request, reply) in steps {
            client.send(request);
            client.until(reply);
        }
        client.peak_megabytes().unwrap() >= 64
    };
    let new_game = ("uginewgame\nisready", "readyok");
    assert!(is_warm(64, &[new_game]));
    assert!(is_warm(64, &[("uginewgame\nquery p1turn", "response")]));
    assert!(is_warm(1, &[new_game, ("setoption name hash value 64\nisready", "readyok")]));
    assert!(is_warm(64, &[("time_settings 60 0 0", "=")]));
    assert!(is_warm(64, &[("set game (;GM[Othello]TI[1:00];)\nping 1", "pong")]));
    assert!(!is_warm(64, &[("ugi\nisready", "readyok"), ("position startpos\ngo depth 1", "bestmove")]));
    assert!(!is_warm(1025, &[new_game]));
}

#[cfg(unix)]
#[test]
fn the_engine_exits_quietly_when_nobody_reads_it() {
    use crate::client::{next_line, program};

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
            "play|genmove|undo|time_settings|time_left|kgs-time_settings byoyomi|boardsize|outflank-position|outflank-depth|outflank-nodes|",
        ),
        (Protocol::Cassio, &cassio),
        (Protocol::Xboard, "new|setboard|usermove|go|hint|force|undo|remove|sd|st|level 1|time|post|?|analyze|exit|"),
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
