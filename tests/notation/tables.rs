//! CSV exports.

use outflank::Color;

use crate::{START, only, read};

#[test]
fn the_column_of_transcripts_is_found() {
    let files = [
        "id,moves,black\n1,f5d6c3,Ann\n2,f5f6,Bob\n",
        "sep=;\nOur games\n\nNr;Züge;Ort\n1;f5d6c3;\"a;\nb\"\n;;\n2;f5 f6;c\n",
        "Moves\tTranscript\n3\tf5d6c3\n2\tf5f6\n",
        "\"moves\"\n\"f5,d6,c3\"\n\"f5,f6\"\n",
        "moves\nf5d6c3\nf5f6\n",
        "#, opening, moves\n1, f5, \"f5d6c3\"\n#, opening, moves\n2, f5, f5f6\n",
        "Ann,f5d6c3\nf5,f6\n",
    ];
    for file in files {
        assert_eq!(read(file), ["f5d6c3", "f5f6"], "{file}");
    }
}

#[test]
fn a_board_goes_with_its_side_and_its_moves() {
    let cells = &START[..64];
    assert_eq!(only(format!("Board,To move\n'{cells},White")).game.position().side_to_move(), Color::White);
    assert_eq!(only(format!("7,{cells},O")).game.position().side_to_move(), Color::White);
    assert_eq!(read(format!("index,board,move,pv\n1,{START},f5,f5 d6")), [START]);
    assert_eq!(read(format!("board,moves\n{START},f5d6\n,f5f6")), ["f5d6", "f5f6"]);
    assert_eq!(only("black,moves\n'=1+1,f5").black.unwrap(), "=1+1");
}

#[test]
fn doubtful_rows_are_refused() {
    let expected = [
        "line 2: move 1: \"zz\" is not a square",
        "line 3: a quote is not closed",
        "f5d6",
        "line 5: column 2 is empty",
        "line 6: the row has more cells than the header; put text in quotes",
    ];
    assert_eq!(read("id,moves\n1,zz\n\"2,f5\n3,f5d6\n4,\n5,f5,d6"), expected);
    assert!(read("a,b\nf5d6,f5f6")[0].contains("columns 1 and 2 could both be the moves"));
    assert_eq!(read("id,moves\n1,zz"), [expected[0]]);
    assert_eq!(read("f5,d6,zz"), ["line 1: move 3: \"zz\" is not a square"]);
}

#[test]
fn a_board_that_a_spreadsheet_has_spoilt_is_an_error_and_no_comment() {
    let spoilt =
        |line, error| format!("line {line}: a spreadsheet has saved {error:?} here; format the column as text");
    for error in ["#NAME?", "#¿NOMBRE?", "#VALUE!", "#N/A"] {
        let expected = [spoilt(2, error), START.to_owned(), spoilt(4, error)];
        assert_eq!(read(format!("board,score\n{error},1\n{START},2\n{error},3\n# The end!")), expected);
        assert_eq!(read(format!("# Boards\n{error}\n{START}\n{error}")), expected);
        assert_eq!(read(format!("\n{error},1\n{START},2\n{error},3")), expected);
    }
}
