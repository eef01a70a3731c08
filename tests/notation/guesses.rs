//! Forms that cannot be told, and the options that settle them.

use outflank::notation::{ReadOptions, Reader};
use outflank::{Color, Discs};

use crate::{START, after_pass, read, read_with, refusal};

fn format(name: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.format = Some(name.parse().unwrap());
    options
}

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
fn the_chosen_side_replaces_parity_and_nothing_else() {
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
    assert!(message.contains("three numberings") && message.contains("legal as numbers-1 "), "{message}");
    assert!(refusal("id,moves\n1,38 44\n2,38 46").contains("three numberings"));
    for (name, file) in [("numbers-0", "[37, 43, 18]"), ("numbers-1", "38 44 19"), ("numbers-11", "56,64,33")] {
        assert_eq!(read_with(format(name), file), ["f5d6c3"]);
    }
    assert_eq!(read_with(format("numbers-11"), "56 69"), ["line 1: move 2: 69 is not a square in numbers-11"]);
}

#[test]
fn a_file_in_no_known_format_gets_one_message() {
    let table = "day,black,white,discs\n".to_owned() + &"2025-01-01,Ann,Bob,30\n".repeat(50);
    assert!(refusal(table).contains("no column holds boards or moves"));
    let prose = "Dear all,\n\nthe a4 paper is\n------\n{ gone }\npassed on.\n".repeat(20);
    let noise: Vec<u8> = (0..20_000u32).map(|seed| (seed.wrapping_mul(2_654_435_761) >> 13) as u8 | 0x80).collect();
    for file in [prose.as_bytes(), &noise, b"<html>\n<p>one</p>\n</html>"] {
        assert!(refusal(file).starts_with("line 1: no known format"));
    }
    refusal("{\"a\":1}\n".repeat(9));
    let records = read(format!("{prose}f5d6c3f5\n\n{START}\nhello"));
    assert_eq!(
        records[1..],
        ["line 121: move 4: f5 is occupied", START, "line 124: move 1: \"hello\" is not a square"]
    );
}

#[test]
fn a_chosen_format_overrules_the_guess() {
    assert_eq!(read("f5d6,c3"), ["f5d6c3"]);
    assert_eq!(read_with(format("csv"), "f5d6,c3"), ["f5d6"]);
    assert_eq!(read_with(format("sgf-gogui"), "(;GM[2];B[fd])"), ["f5"]);
    assert!(read_with(format("sgf"), "(;SZ[8];B[fd])")[0].contains("f4 is not legal"));
    assert_eq!(read_with(format("PGN"), "f5d6\nf5f6").len(), 1);
    assert!(read_with(format("wthor"), "f5d6")[0].contains("WTHOR header"));
}
