//! CSV exports.

use outflank::Color;
use outflank::notation::Reader;

use crate::{START, after_pass, only, read};

#[test]
fn the_column_of_transcripts_is_found() {
    let files = [
        "id,moves,black\n1,f5d6c3,Ann\n2,f5f6,Bob\n",
        "sep=;\nOur games\n\nNr;Züge;Ort\n1;f5d6c3;\"a;\nb\"\n;;\n2;f5 f6;c\n",
        "Moves\tTranscript\n3\tf5d6c3\n2\tf5f6\n",
        "\"moves\"\n\"f5,d6,c3\"\n\"f5,f6\"\n",
        "moves\nf5d6c3\nf5f6\n",
        "name,opening\nTiger,f5d6c3\nDiagonal,f5f6\n",
        "id,moves,score\n1,f5d6c3,2\n2,f5f6,4\nTotal,,6\n",
        "| id | moves |\n|---|:---|\n| 1 | f5d6c3 |\n| 2 | f5f6 |\n",
        "game\nf5d6c3\nf5f6\n",
        "#, opening, moves\n1, f5, \"f5d6c3\"\n#, opening, moves\n2, f5, f5f6\n",
        "m1,m2,m3\nf5,d6,c3\nf5,f6,-\nGrand totals,2,1\n",
        "Ann,f5d6c3\nBob,f5f6\nTwo games in all\n",
    ];
    for file in files {
        assert_eq!(read(file), ["f5d6c3", "f5f6"], "{file}");
    }
}

#[test]
fn a_row_with_no_game_is_reported() {
    for row in ["Cy,Di,-", "Cy,Di,--", "Total wipeout,Di,XXXX"] {
        let found = read(format!("black,white,moves\nAnn,Bob,f5d6\n{row}\n"));
        assert!(found[0] == "f5d6" && found[1].starts_with("line 3: "), "{found:?}");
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
        "line 5: column 2 has no board or moves",
        "line 6: the row has more cells than the header; put text in quotes",
    ];
    assert_eq!(read("id,moves\n1,zz\n\"2,f5\n3,f5d6\n4,\n5,f5,d6"), expected);
    assert!(read("a,b\nf5d6,f5f6")[0].contains("columns 1 and 2 could both be the moves"));
    assert!(crate::refusal("id,moves\n1,zz").contains("no column holds"));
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

#[test]
fn a_game_may_have_one_move_in_each_column() {
    let files = [
        "id,move 1,move 2,move 3,score\n1,f5,d6,c3,12\n2,f5,,,-4\n",
        "m1;m2;m3\nf5;d6;c3\nf5\n",
        "0,1,2\nf5,d6,c3\nf5,,\n",
        "black1,white1,black2,white2\nf5,d6,c3,\nf5,,,\n",
        "m1,eval1,m2,eval2,m3,eval3\nf5,0,d6,1,c3,2\nf5,0,,,,\n",
        "by,first,second,third\nAnn,f5,d6,c3\nBob,f5,,\n",
        "m1,m2,m3\nf5,d6,c3\nf5,NaN,NA\n",
        "m10,m2,m1,id\nc3,d6,f5,1\n,,f5,2\n",
        "7,f5,d6,c3,Ann,33-31\n8,f5,12\n",
    ];
    for file in files {
        assert_eq!(read(file), ["f5d6c3", "f5"], "{file}");
    }
    for header in
        ["id,first,second,third", "id,moves,,", "id,moves,moves,moves", "id,moves,moves.1,moves.2", "id,line,m2,m3"]
    {
        assert_eq!(read(format!("{header}\n1,f5,,\n2,f5,d6,c3")), ["f5", "f5d6c3"], "{header}");
    }
    assert!(read("1,f5,d6,c3x9z")[0].contains("is not a square"));
    assert_eq!(read("id,m1,m2,m3\n1,f5,,\n2,f5,dd,c3"), ["f5", "line 3: move 2: \"dd\" is not a square"]);
}

#[test]
fn the_side_column_goes_by_many_names() {
    let (position, cells) = (after_pass(), after_pass().to_string()[..64].to_owned());
    for name in ["next_player", "current_player", "Player to move", "activeColor", "手番"] {
        let record = only(format!("winner,board,{name}\nwhite,{cells},Black"));
        assert_eq!((record.game.position(), record.notes.len()), (position, 0), "{name}");
    }
    assert!(crate::refusal(format!("board,winner\n{cells},black")).contains("--side"));
    assert!(crate::refusal(format!("board,next_player\n{cells},1")).contains("--side"));
}

#[test]
fn the_event_and_the_date_are_kept_with_the_names() {
    for header in ["year,date,tournament,black_name,white,moves", "年,日付,大会,黒,白番,棋譜"] {
        let record = only(format!("{header}\n2024,2024-03-01,Open,Ann,Bob,f5"));
        let fields = [record.date, record.event, record.black, record.white];
        assert_eq!(fields.map(Option::unwrap), ["2024-03-01", "Open", "Ann", "Bob"]);
    }
}

#[test]
fn a_count_of_moves_is_refused_once() {
    assert!(crate::refusal("black,moves\nAnn,60\nBob,58\n").contains("no column holds boards or moves"));
}

#[test]
fn quotes_are_read_as_people_write_them() {
    let names = |file: &str| Reader::new(file.as_bytes()).map(|row| row.ok()?.black).collect::<Vec<_>>();
    let file = "black,moves\n \"a, \"\"b\"\"\" , \"f5,d6\"\nO\"Neil,f5\n\"stray,f5\n\"c\",f5\n\"two\nlines\",f5";
    let expected = [Some("a, \"b\""), Some("O\"Neil"), None, Some("c"), Some("two lines")];
    assert_eq!(names(file), expected.map(|name| name.map(str::to_owned)));
}
