//! GGF, SGF, PGN and match records as other programs write them.

use std::time::Duration;

use outflank::notation::{Ending, Outcome, ggf};
use outflank::{Color, Discs, Score};

use crate::{BEFORE_PASS, START, WIPEOUT, only, read};

#[test]
fn ggf_keeps_names_clocks_times_and_a_last_pass() {
    let text = format!(
        "(;GM[Othello]PB[one\\]PW[two]RB[2100]KB[1.5]RE[?]TI[5:00//1:01,5]TY[s8r20]\nBO[8 {}]\n\
         B[F5//1.5]W[F6/0,50]B[d3/-1.00/2.5E-1]W[G5/x/-1]B[H5]W[H4]B[F7]W[H6]B[PA];)",
        START.replace('X', "*")
    );
    let record = ggf::read(&text).unwrap();
    assert_eq!((record.black.as_deref(), record.white.as_deref()), (Some("one\\"), Some("two")));
    assert_eq!(record.game.position().side_to_move(), Color::White);
    assert_eq!(record.clock(Color::White).unwrap().extra, Duration::from_millis(61_500));
    assert_eq!(record.time_used(Color::Black), Duration::from_millis(1750));
    assert_eq!(record.annotations[1].score, Some(Score::from_centidiscs(50)));
    assert_eq!(record.outcome(), None);
    assert_eq!(ggf::read(&ggf::write(&record)).unwrap(), record);
    assert_eq!([record.detail("BlackElo"), record.detail("KB")], [Some("2100"), Some("1.5")]);
    assert_eq!(read(format!("1 {text}\n2 {text}{text}")), vec![format!("{BEFORE_PASS}pa"); 3]);
}

#[test]
fn other_games_are_refused() {
    let refusals = [
        ("(;GM[Othello]BO[10 ---- *];)", "only 8x8 is supported"),
        ("(;GM[Othello]TY[s10r20];)", "only 8x8 is supported"),
        ("(;GM[Othello]TY[8a];)", "anti games are not supported"),
        ("(;GM[Amazons];)", "not an Othello game"),
        ("(;GM[1]SZ[19])", "not an Othello game"),
        ("(;GM[2]SZ[6])", "only 8x8 is supported"),
        ("(;GM[Othello]B[f5]B[d6];)", "move 2: Black plays d6, but it is White's turn"),
        ("(;GM[2];W[fe])", "move 1: White plays f5, but it is Black's turn"),
        ("(;GM[2];B[fe];AB[aa])", "AB changes the board after move 1"),
    ];
    for (text, cause) in refusals {
        assert_eq!(read(text), [format!("line 1: {cause}")]);
    }
}

#[test]
fn reading_resumes_after_a_game_that_is_cut_short() {
    let records = read("(;GM[Othello]PB[on\n(;GM[Othello]B[f5](;GM[Othello]B[d3];)\n(;GM[2];B[fe]");
    assert_eq!(
        records.iter().map(|record| record.contains("cut short")).collect::<Vec<_>>(),
        [true, true, false, true]
    );
}

#[test]
fn both_sgf_dialects_give_the_main_line() {
    let files = [
        "(;GM[2]FF[4]CA[UTF-8]AP[Quarry:0.2.0]SZ[8];B[fe];W[df];B[cc])",
        "(;FF[4]GM[2]AP[edax:4.6]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]RE[Void]B[f5];W[d6];B[c3];)",
        "(\n;GM[2]C[a \\] (;B[aa\\]\n\n)];B[fe]\n(;W[df]\n(;B[cc])(;B[cd]))\n(;W[ff]))",
        "(;GM[2]AB[dd:ee]AW[dd][ee];B[fe];W[df];B[cc])",
    ];
    for file in files {
        assert_eq!(read(file), ["f5d6c3"], "{file}");
    }
}

#[test]
fn the_result_of_a_finished_game_is_recomputed() {
    let record = only("(;GM[2]RE[B+13];B[f5];W[d6];B[c5];W[f6];B[e7];W[f4];B[g5];W[e6];B[e3])");
    assert_eq!(record.outcome().unwrap().to_string(), "Black wins 64-0");
    let resigned = only("(;GM[Othello]RE[-12.000:r]B[f5];)").outcome();
    assert_eq!(resigned, Some(Outcome { ending: Ending::Resignation, ..Outcome::by(Discs::new(-12)) }));
}

#[test]
fn old_sgf_may_have_long_names() {
    let record = only("(;GaMe[2]PlayerBlack[Ann];Black[fe];White[df])");
    assert_eq!(record, only("(;GM[2]PB[Ann];B[fe];W[df])"));
}

#[test]
fn a_result_in_words_may_stand_below_the_moves() {
    for (text, meant) in [("draw", "draw 32-32"), ("Black wins by 12", "Black wins 38-26")] {
        assert_eq!(only(format!("f5d6c3\n{text}\n")).outcome().unwrap().to_string(), meant);
    }
}

#[test]
fn pgn_needs_neither_blank_lines_nor_closing_results() {
    let file = "[Black \"one\"]\n[Result \"64-0\"]\n1. F5 D6 2. C5 F6\n3. E7 F4 4. G5 E6 5. E3\n\
        [Black \"two\"]\n\n1. f5! {a\n\nremark} d6 $2 (1... f6) ; aside\n\n2. c3 1-0\n{33-31}\n\n\
        [Black \"three\"]\n1. f5 f5\n2. c3\n[Date \"1\"]\n[Date \"2\"]\n\
        [FEN \"8/8/8/3pP3/3Pp3/8/8/8 w - - 0 1\"]\n1... e3 *";
    let from_white = format!("{} O e3", &START[..64]);
    assert_eq!(read(file), [WIPEOUT, "f5d6c3", "line 15: move 2: f5 is occupied", &from_white]);
    assert_eq!(only("[Result \"1-0\"]\n1. f5").outcome().unwrap().winner, Some(Color::Black));
}

#[test]
fn match_records_give_their_games() {
    let header = "{\"format\":\"outflank-match\",\"version\":1,\"engines\":[]}\n";
    let game = r#"{"game":1,"black":"a","white":"b","moves":"f5d6","score":-64,"winner":"b","reason":"crash"}"#;
    let record = only(format!("{header}{game}\n"));
    assert_eq!(record.outcome().unwrap().to_string(), "White wins by forfeit");
    assert!(read(format!("{header}{}", &game[..30]))[0].starts_with("line 2: not a line of a match record"));
    assert_eq!(read(header.replace('1', "2")), ["line 1: only version 1 of match records is supported"]);
}

#[test]
fn a_ggf_game_cut_inside_a_value_does_not_swallow_the_next() {
    let cut = "line 1: the game is cut short: its closing \")\" is missing";
    assert_eq!(read("(;GM[Othello]PB[An(;GM[Othello]B[f5];)"), [cut, "f5"]);
    assert_eq!(read("(;GM[2]C[like (;GM[2\\]];B[fe])"), ["f5"]);
}

#[test]
fn a_name_stays_whole_and_on_one_line() {
    assert_eq!(only("[Black \"René \"R\" \x1b\"]\n1. f5").black.unwrap(), "René \"R\"");
    assert_eq!(only("[Black \"[“Ann”] B\u{2028}C\"]\n1. f5").black.unwrap(), "[“Ann”] B C");
    assert_eq!(only("[Black “Ann”]\n1. f5").black.unwrap(), "Ann");
}

#[test]
fn gogui_counts_rows_from_the_bottom() {
    for root in ["FF[4]AP[GoGui:1.5.1]SZ[8]KM[6.5]", "GM[1]AP[GoGui:1.6.0]SZ[8]", "FF[4]SZ[8]"] {
        assert_eq!(read(format!("(;{root};B[fd];W[dc];B[cf])")), ["f5d6c3"], "{root}");
    }
    assert_eq!(read("(;GM[2]AP[GoGui:1.6.0];B[fe];W[df])"), ["f5d6"]);
    assert!(read("(;AP[GoGui:1.6.0];B[fd];W[aa])")[0].contains("move 2: a8 is not legal"));
}

#[test]
fn dashes_are_a_pass_in_pgn() {
    let moves = "[Black \"a\"]\n1. f5 f6 2. d3 g5 3. h5 h4 4. f7 h6 5. --";
    assert_eq!(read(format!("{moves} e7 *")), [format!("{BEFORE_PASS}e7")]);
    assert_eq!(read(format!("{moves} *")), [format!("{BEFORE_PASS}pa")]);
}

#[test]
fn training_games_come_with_their_scores() {
    use outflank::support::journal::{Kind, frame, header};
    let start = |name| header(Kind { name, record_bytes: (0, 0) }, "seed=1");
    let game = frame(&[37 + 128, 0, 128, 43, 0x6a, 0xff]);
    let record = only([&start("games")[..], &game, &game[..9]].concat());
    assert_eq!(
        record.annotations.iter().map(|note| note.score).collect::<Vec<_>>(),
        [None, Some(Score::from_centidiscs(-150))]
    );
    let damaged = [&game[..13], &[0]].concat();
    let records = read([&start("games")[..], &game, &damaged, &game].concat());
    assert_eq!(records, ["f5d6", "game 2: the record at byte 54 is damaged"]);
    assert_eq!(read(start("proofs")), ["game 1: not an Outflank games file"]);
    let released = read(include_bytes!("../fixtures/train-v1.games"));
    assert!(
        !released.is_empty()
            && released.iter().all(|game| game.parse::<outflank::Game>().unwrap().position().is_over())
    );
}
