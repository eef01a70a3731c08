//! Forms that cannot be told, and the options that settle them.

use outflank::notation::{ReadOptions, Reader};
use outflank::{Color, Discs};

use crate::{START, after_pass, only, option, read, read_with, refusal};

#[test]
fn a_board_with_a_score_needs_a_side() {
    let board = after_pass().to_string();
    let file = format!("{0} -12\n{0} 0\n{0}\t3.5 \n", &board[..64]);
    assert!(refusal(&file).contains("parity is wrong") && refusal(&file).contains("--side X"));
    let mut options = ReadOptions::default();
    options.side = Some(Color::Black);
    assert_eq!(read_with(options, &file), [board.as_str(); 3]);
    assert_eq!(Reader::new(file.as_bytes()).with(options).next().unwrap().unwrap().scores[0].score, Discs::new(-12));
}

#[test]
fn the_chosen_side_is_for_boards_that_name_none() {
    let (mut options, cells) = (ReadOptions::default(), &START[..64]);
    options.side = Some(Color::White);
    let files = [
        cells.to_owned(),
        format!("id,board\n1,{cells}"),
        format!("(;GM[Othello]BO[8 {cells}];)"),
        format!("[FEN \"{cells}\"]"),
    ];
    for file in files {
        assert_eq!(read_with(options, file), [format!("{cells} O")]);
    }
    assert_eq!(read_with(options, START), [START]);
}

#[test]
fn bare_numbers_need_their_numbering() {
    let message = refusal("38 44 19\n38, 46\n");
    assert!(message.contains("three numberings") && message.contains("legal as numbers-1"), "{message}");
    assert!(refusal("id,moves\n1,38 44\n2,38 46").contains("three numberings"));
    for (name, file) in [("numbers-0", "[37, 43, 18]"), ("numbers-1", "38 44 19"), ("numbers-11", "56,64,33")] {
        assert_eq!(read_with(option("format", name), file), ["f5d6c3"]);
    }
    assert_eq!(
        read_with(option("format", "numbers-11"), "56 69"),
        ["line 1: move 2: 69 is not a square in numbers-11"]
    );
}

#[test]
fn a_file_in_no_known_format_gets_one_message() {
    let table = "day,black,white,discs\n".to_owned() + &"2025-01-01,Ann,Bob,30\n".repeat(50);
    assert!(refusal(table).contains("no column holds boards or moves"));
    let prose = "Dear all,\n\nthe a4 paper is\n------\n{ gone }\npassed on.\n".repeat(20);
    for file in [&prose, "<html>\n<p>one</p>\n</html>", &"0x054e7f787e381c04 0x040e1b3000000004\n".repeat(9)] {
        assert!(refusal(file).starts_with("line 1: no known format"));
    }
    refusal("{\"a\":1}\n".repeat(9));
    let records = read(format!("{prose}f5d6c3f5\n\n{START}\nhello"));
    assert_eq!(records, ["line 121: move 4: f5 is occupied", START]);
}

#[test]
fn the_side_to_move_is_asked_unless_the_board_shows_it() {
    let cells = |position: outflank::Position| position.to_string()[..64].to_owned();
    let open = cells(after_pass());
    let files = [
        open.clone(),
        format!("{open}\n{open}"),
        format!("board\n{open}"),
        format!("[FEN \"{open}\"]"),
        format!("(;GM[Othello]BO[8 {open}];)"),
        format!("{{\"board\":\"{open}\"}}"),
    ];
    for file in files {
        assert!(refusal(&file).contains("--side X, O or parity"), "{file}");
        assert_eq!(read_with(option("side", "black"), &file)[0], format!("{open} X"));
        assert_eq!(read_with(option("side", "parity"), &file)[0], format!("{open} O"));
    }
    let game = |moves: &str| outflank::notation::parse_game(moves).unwrap().position();
    let only_white = game(&format!("{}pa", crate::BEFORE_PASS));
    for position in [outflank::Position::START, game(crate::WIPEOUT), only_white] {
        assert_eq!(only(cells(position)).game.position(), position);
    }
    assert_eq!(read_with(option("side", "parity"), cells(only_white)), [only_white.to_string()]);
}

#[test]
fn an_input_has_one_format() {
    let records = [
        "f5d6",
        "(;GM[2];B[fe];W[df])",
        "(;GM[Othello]B[f5]W[d6];)",
        "[Event \"a\"]\n1. f5 d6 *",
        "{\"moves\":\"f5d6\"}",
    ];
    for first in records {
        assert_eq!(read(format!("From: Ann\n\n{first}\n\n{first}\n")), ["f5d6"; 2]);
        for second in records[1..].iter().filter(|&&second| second != first) {
            let found = read(format!("{first}\n{second}\n"));
            assert!(found[0] == "f5d6" && found[1].starts_with("line "), "{found:?}");
        }
    }
}

#[test]
fn rows_counted_from_the_bottom_are_named() {
    for file in ["P@f4 P@d3 P@c3 P@f5", "[Event \"a\"]\n1. f4 d3 *"] {
        assert!(refusal(file).contains("legal with rows counted from the bottom"), "{file}");
    }
    assert!(!refusal("f4 a1").contains("bottom"));
}

#[test]
fn a_chosen_format_overrules_the_guess() {
    assert_eq!(read("f5d6,c3"), ["f5d6c3"]);
    assert_eq!(read_with(option("format", "csv"), "f5d6,c3"), ["f5d6"]);
    assert_eq!(read_with(option("format", "sgf-gogui"), "(;GM[2];B[fd])"), ["f5"]);
    assert!(read_with(option("format", "sgf"), "(;SZ[8];B[fd])")[0].contains("f4 is not legal"));
    assert!(read_with(option("format", "wthor"), "f5d6")[0].contains("WTHOR header"));
}
