//! GTP, as Quarry, GoGui and match scripts use it.

use outflank::notation::{parse_game, parse_move, sgf};
use outflank::{Color, Move};

use crate::client::{Client, script};
use crate::{FORCED_PASS, PROBLEM, WIPE_OUT};

struct Gtp(Client);

impl Gtp {
    fn start(arguments: &[&str]) -> Self {
        Self(Client::start(arguments))
    }

    /// The whole reply, without the empty line that closes it.
    fn ask(&mut self, command: &str) -> String {
        self.0.send(command);
        std::iter::repeat_with(|| self.0.line()).take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn ok(&mut self, command: &str) -> String {
        let reply = self.ask(command);
        reply.strip_prefix("= ").unwrap_or_else(|| panic!("{command}: {reply}")).to_owned()
    }

    fn replay(&mut self, moves: &str) {
        self.ok("clear_board");
        for (position, mv) in parse_game(moves).unwrap().turns() {
            self.ok(&format!("play {} {mv}", position.side_to_move()));
        }
    }
}

#[test]
fn whole_games_with_passes_sent_or_left_out() {
    for sends_passes in [false, true] {
        let mut engines = ["2", "5"].map(|level| Gtp::start(&["--level", level, "--seed", "1"]));
        let mut game = parse_game(FORCED_PASS).unwrap();
        engines.iter_mut().for_each(|engine| engine.replay(FORCED_PASS));
        while !game.position().is_over() {
            let (side, mut mv) = (game.position().side_to_move(), Move::Pass);
            if sends_passes || !game.position().must_pass() {
                mv = parse_move(&engines[side as usize].ok(&format!("genmove {side}"))).unwrap();
                engines[!side as usize].ok(&format!("play {side} {mv}"));
            }
            game.position().play(mv).unwrap();
            game.play(mv).unwrap();
        }
        let lead = game.position().result_for(Color::Black).get();
        let score = [format!("W+{}", -lead), "0".to_owned(), format!("B+{lead}")];
        for engine in &mut engines {
            assert_eq!(engine.ok("final_score"), score[(lead.signum() + 1) as usize]);
        }
    }
}

#[test]
fn lines_are_framed_as_the_standard_says() {
    let lines = script(&[], "1 name\r\n\n  # only a comment\n22\tknown_command\tundo # why\nna\x01me\n3\nquit\nname\n");
    assert_eq!(lines.join("\n"), "=1 Outflank\n\n=22 true\n\n= Outflank\n\n?3 unknown command\n\n= \n");
}

#[test]
fn a_refused_command_has_the_standard_text_and_changes_nothing() {
    let mut gtp = Gtp::start(&[]);
    gtp.replay(FORCED_PASS);
    let board = gtp.ok("showboard");
    let cases = [
        ("boardsize 10", "unacceptable size"),
        ("boardsize x", "syntax error"),
        ("set_game Go", "unsupported game"),
        ("play black e3", "illegal move"),
        ("play white a1", "illegal move"),
        ("play white pass", "illegal move"),
        ("play red e3", "syntax error"),
        ("play white", "syntax error"),
        ("komi NaN", "syntax error"),
        ("time_settings -1 0 0", "syntax error"),
        ("final_score", "cannot score"),
        ("loadsgf .", "cannot load file: not a regular file"),
    ];
    for (command, text) in cases {
        assert_eq!(gtp.ask(command), format!("? {text}"));
    }
    assert_eq!((gtp.ok("showboard"), gtp.ok("gogui-rules_side_to_move")), (board, "black".to_owned()));
    gtp.replay("f5");
    assert_eq!(gtp.ask("genmove black"), "? illegal move");
}

#[test]
fn undo_takes_back_one_command_whether_or_not_passes_are_sent() {
    let mut gtp = Gtp::start(&[]);
    for commands in [&["play w e3"][..], &["play b pass", "play w e3"], &["genmove b", "play b pass"]] {
        gtp.replay(FORCED_PASS);
        let board = gtp.ok("showboard");
        commands.iter().for_each(|command| drop(gtp.ok(command)));
        commands.iter().for_each(|_| drop(gtp.ok("undo")));
        assert_eq!(gtp.ok("showboard"), board);
        (0..8).for_each(|_| drop(gtp.ok("undo")));
        assert_eq!(gtp.ask("undo"), "? cannot undo");
    }
}

#[test]
fn goguis_own_sgf_loads_the_right_way_up() {
    let (folder, mut gtp) = (tempfile::tempdir().unwrap(), Gtp::start(&[]));
    let file = folder.path().join("gogui.sgf");
    std::fs::write(&file, "(;FF[4]AP[GoGui:1.6.0]SZ[8];B[fd];W[fc])").unwrap();
    gtp.replay("f5 f6");
    let board = gtp.ok("showboard");
    gtp.ok("clear_board");
    gtp.ok(&format!("loadsgf {}", file.display()));
    assert_eq!(gtp.ok("showboard"), board);
}

#[test]
fn a_wipe_out_is_scored_and_takes_further_passes() {
    let mut gtp = Gtp::start(&[]);
    gtp.replay(WIPE_OUT);
    let replies = ["play w pass", "play b pass", "genmove w", "genmove b", "final_score", "gogui-rules_legal_moves"];
    assert_eq!(replies.map(|command| gtp.ok(command)), ["", "", "pass", "pass", "B+64", ""]);
    assert!(gtp.ok("gogui-rules_final_result").starts_with("Black wins, B+64."));
    let board = gtp.ok("gogui-rules_board");
    assert_eq!(board.lines().nth(7), Some(". . . . X . . ."));
}

#[test]
fn a_position_is_set_up_from_text_or_from_a_file() {
    let mut gtp = Gtp::start(&[]);
    gtp.ok(&format!("outflank-position {PROBLEM}"));
    gtp.ok("time_settings 0 9999 1");
    let board = gtp.ok("showboard");
    assert_eq!((gtp.ok("reg_genmove b"), gtp.ok("showboard")), ("G8".to_owned(), board.clone()));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a game.sgf");
    std::fs::write(&file, sgf::write(&parse_game(&format!("{PROBLEM} g8 h7")).unwrap().into())).unwrap();
    gtp.ok(&format!("loadsgf {} 2", file.display()));
    assert_eq!(gtp.ok("gogui-rules_side_to_move"), "white");
    gtp.ok(&format!("loadsgf {}", file.display()));
    (0..2).for_each(|_| drop(gtp.ok("undo")));
    assert_eq!(gtp.ok("showboard"), board);
}

#[test]
fn every_kind_of_clock_is_taken_and_kept_to() {
    let mut gtp = Gtp::start(&[]);
    let kgs = ["none", "absolute 99999", "byoyomi 99999 1 3", "canadian 99999 0 0"];
    let plain = ["99999 0 0", "0 1 1", "99999 1 5", "0 99999 0", "99999 1 0"];
    let settings = kgs.map(|kind| format!("kgs-time_settings {kind}")).into_iter();
    for settings in settings.chain(plain.map(|numbers| format!("time_settings {numbers}"))) {
        for left in ["0 0", "0 1"] {
            for command in [&settings, "clear_board", &format!("time_left black {left}")] {
                gtp.ok(command);
            }
            assert!(parse_game(&gtp.ok("genmove black")).is_ok());
        }
    }
}
