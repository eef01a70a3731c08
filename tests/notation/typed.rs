//! Moves and boards as people type them.

use outflank::notation::{ErrorKind, diagram, parse_game, parse_move, parse_position, transcript};
use outflank::{Color, Game, IllegalMove, Move, Position, Square};

use crate::{BEFORE_PASS, START, WIPEOUT};

fn refusal(text: &str) -> String {
    parse_game(text).unwrap_err().to_string()
}

#[test]
fn transcripts_may_be_spelled_in_many_ways() {
    let spellings = [
        "F5D6C3",
        "F5d6C3",
        "f5 d6 c3",
        "f5,d6,c3",
        "f5-d6-c3",
        "f5d6/c3",
        "+f5-d6+c3",
        "P@f5 P@d6 p@c3",
        "1. F5 d6 2. C3",
        "1.f5d62.c3",
        "1 f5 d6 3 c3",
        "ｆ５ｄ６\u{3000}ｃ３",
        "\u{feff}f5\td6\u{a0}c3\r\n",
    ];
    for text in spellings {
        assert_eq!(transcript(&parse_game(text).unwrap()), "f5d6c3", "{text}");
    }
}

#[test]
fn passes_may_be_written_or_left_out() {
    let silent = parse_game(&format!("{BEFORE_PASS}c5")).unwrap();
    for pass in ["PA", "ps", "PP", "pass", "@@@@"] {
        assert_eq!(parse_move(pass), Ok(Move::Pass));
        assert_eq!(parse_game(&format!("{BEFORE_PASS}{pass}c5")).unwrap(), silent);
    }
}

#[test]
fn a_bad_move_is_named() {
    assert_eq!(refusal("f5pa"), "move 2: White cannot pass; legal moves are f4 d6 f6");
    assert_eq!(refusal("a1"), "move 1: a1 is not legal for Black; legal moves are d3 c4 f5 e6");
    assert_eq!(refusal("f5d6a1"), "move 3: a1 is not legal for Black; legal moves are c3 c4 c5 c6 c7");
    assert_eq!(refusal("f5f5"), "move 2: f5 is occupied");
    assert_eq!(refusal("f5i9"), "move 2: \"i9\" is not a square");
    assert_eq!(refusal("f5d"), "move 2: \"d\" is not a square");
    assert_eq!(refusal("f5d66"), "move 2: \"d66\" is not a square");
    assert_eq!(refusal(&format!("{WIPEOUT}a1")), "move 10: the game is already over");
}

#[test]
fn boards_may_be_spelled_in_many_ways() {
    let rows: Vec<&str> = (0..8).map(|row| &START[row * 8..][..8]).collect();
    let spellings = [
        START.replace('X', "*").replace('-', "."),
        START.replace('X', "b").replace('O', "w").replace('-', "_"),
        START.replace('X', "●").replace('O', "○"),
        START.replace(' ', ""),
        START.replace(" X", " Black;"),
        format!("{}\nX", rows.join("\n")),
        format!("[8 {} *]", rows.join(" ")),
        START.chars().flat_map(|cell| [cell, ' ']).collect(),
        START.replace('X', "●").replace('O', "○").replace('-', "+"),
        START.replace('-', "+"),
        "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1".to_owned(),
        "8/8/8/3OX3/3XO3/8/8/8 X".to_owned(),
        "8/8/8/3ox3/3xo3/8/8/8 x".to_owned(),
        format!("{} X", rows.join("/")),
    ];
    for text in spellings {
        assert_eq!(parse_position(&text), Ok(Position::START), "{text}");
        assert_eq!(parse_game(&format!("{text} f5 d6")), parse_game("f5d6"), "{text}");
    }
}

#[test]
fn a_bad_board_is_never_guessed_at() {
    assert_eq!(refusal(&START[1..]), "63 squares before the side to move, expected 64");
    assert_eq!(refusal(&format!("-{START}")), "65 squares before the side to move, expected 64");
    assert_eq!(refusal(&START.replacen('-', "0", 1)), "square a1: \"0\" is ambiguous, use X or O");
    assert_eq!(refusal(&START.replacen("--", "—", 1)), "square a1: unexpected \"—\"");
    assert_eq!(refusal(&START[..64]), "no side to move after the 64 squares; add X or O");
}

#[test]
fn a_diagram_marks_the_legal_moves() {
    assert_eq!(diagram(Position::START).lines().nth(4), Some("4 - - . O X - - -"));
}

#[test]
fn the_types_parse_from_strings_and_errors_have_kinds() {
    assert_eq!("F5".parse::<Square>().ok(), Square::at(5, 4));
    assert!("pass".parse::<Square>().is_err());
    assert_eq!(
        ("pass".parse(), "White".parse(), START.parse()),
        (Ok(Move::Pass), Ok(Color::White), Ok(Position::START))
    );
    let kind = |text: &str| text.parse::<Game>().unwrap_err().kind();
    assert_eq!(kind("f5f5"), ErrorKind::IllegalMove(IllegalMove::Occupied(Square::at(5, 4).unwrap())));
    assert_eq!(kind("f5z"), ErrorKind::Syntax);
}

#[test]
fn the_usual_spelling_of_a_board_reads_as_any_other() {
    for seed in 0..100 {
        let position = outflank::board::random::position(seed, seed as usize % 50 + 5);
        let usual = position.to_string();
        assert_eq!((parse_position(&usual), parse_position(&usual.to_lowercase())), (Ok(position), Ok(position)));
    }
}
