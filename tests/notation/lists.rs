//! Files of boards and transcripts.

use outflank::notation::{KnownScore, parse_move};
use outflank::{Color, Discs};

use crate::{START, WIPEOUT, only, read};

#[test]
fn windows_and_old_mac_files_read_as_clean_ones() {
    let clean = "f5d6c3\n\n% remark\nf5f6\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let files = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        clean.replace('\n', "\r").into_bytes(),
        clean.trim_end().into(),
        "f5\u{a0}d6\tc3\nf5f6\n\x1a".into(),
    ];
    for file in files {
        assert_eq!(read(&file), ["f5d6c3", "f5f6"], "{file:?}");
    }
}

#[test]
fn a_line_continues_the_game_above_unless_it_opens_one() {
    assert_eq!(read("f5 d6\nc3 d3\nf5 f6"), ["f5d6c3d3", "f5f6"]);
    assert_eq!(read("1. f5 d6\n2. c4 d3\n1. f5"), ["f5d6c4d3", "f5"]);
    assert_eq!(read("1 f5 d6\n3 c4 d3"), ["f5d6c4d3"]);
    assert_eq!(read("1. f5d6c3\n2. f5f6"), ["f5d6c3", "f5f6"]);
    assert_eq!(read("f5d6c3\nd3c4"), ["f5d6c3d3c4"]);
    assert!(read("f5d6\n\nc3")[1].starts_with("line 3: move 1: c3 is not legal"));
}

#[test]
fn a_line_that_is_legal_both_ways_starts_a_game_and_says_so() {
    let records: Vec<_> = outflank::notation::Reader::new(&b"f5d6\nc4"[..]).map(Result::unwrap).collect();
    assert_eq!(records.len(), 2);
    assert_eq!(records[0].notes, ["line 2 could continue this game, but is read as a new one"]);
}

#[test]
fn a_bad_record_costs_only_itself() {
    let long = "x".repeat(2 << 20);
    let file = format!("f5d6\nhello\nf5f5\nc3d3\n{WIPEOUT}\n{long}\n{}\n\0\nf5", &START[1..]);
    let expected = [
        "f5d6",
        "line 3: move 2: f5 is occupied",
        WIPEOUT,
        "line 6: the line is longer than 1 MB",
        "line 7: 63 squares before the side to move, expected 64",
        "f5",
    ];
    assert_eq!(read(file), expected);
}

#[test]
fn a_board_may_take_several_lines() {
    let rows: Vec<&str> = (0..8).map(|row| &START[row * 8..][..8]).collect();
    let spaced: Vec<String> = rows.iter().map(|row| row.chars().flat_map(|cell| [cell, ' ']).collect()).collect();
    for board in [rows.join("\n"), spaced.join("\n"), format!("[8\n{}", rows.join("\n"))] {
        assert_eq!(read(format!("{board}\nX\n{board} X\n{board}\n{START}")), [START; 4], "{board}");
        assert_eq!(only(format!("{board}\nO")).game.position().side_to_move(), Color::White);
    }
    let ragged = rows.join("\n").replace("OX---\n", "OX--\n-");
    assert!(crate::refusal(ragged).starts_with("line 4: row 4 of the diagram is not 8 squares"));
}

#[test]
fn problem_lines_keep_their_scores() {
    let known =
        |mv: Option<&str>, score| KnownScore { turn: mv.map(|mv| parse_move(mv).unwrap()), score: Discs::new(score) };
    let listed = only(format!("% set\n{START}; D3:+0; F5:-2; --:-127;\n\n"));
    assert_eq!(listed.scores, [known(Some("d3"), 0), known(Some("f5"), -2)]);
    assert_eq!(only(format!("{START}; +2;")).scores, [known(None, 2)]);
    assert_eq!(read(format!("{START};\n{START}; f5 d6")), [START, "f5d6"]);
    assert_eq!(read(format!("{START}; D3:+99;")), ["line 1: \"+99\" is not a score from -64 to +64"]);
}

#[test]
fn a_failing_input_is_the_last_error() {
    struct Broken;
    impl std::io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("unplugged"))
        }
    }
    let file = format!("{START}\n");
    let items: Vec<_> = outflank::notation::Reader::new(std::io::Read::chain(file.as_bytes(), Broken)).collect();
    assert_eq!(items.len(), 2);
    assert_eq!(items[1].as_ref().unwrap_err().to_string(), "line 2: cannot read on: unplugged");
}
