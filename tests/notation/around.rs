//! Transcripts with words around them.

use outflank::board::random;
use outflank::notation::{Format, Reader, transcript};
use outflank::{Color, Discs};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::{BEFORE_PASS, START, WIPEOUT, after_pass, only, read, refusal};

#[test]
fn a_label_or_a_name_is_the_title() {
    let files = [
        ("Tiger\nf5d6c3", "Tiger"),
        ("Round 2, board 1\n=====\n\nMoves:  f5 d6 c3", "Round 2, board 1"),
        ("Tiger: f5,d6,c3", "Tiger"),
        ("Game #12: 1. f5 d6 2. c3", "Game #12"),
        ("Tiger - f5d6c3", "Tiger"),
        ("f5d6c3 No-Kung", "No-Kung"),
        ("f5 d6 c3 Parallel play (like f6)", "Parallel play (like f6)"),
        ("f5d6c3 = Tiger", "Tiger"),
        ("f5d6c3虎定石", "虎定石"),
        ("f5d6c3 33-31 Ann v Bob", "Ann v Bob"),
        ("f5d6c3\tTiger", "Tiger"),
        ("Tiger | f5d6c3", "Tiger"),
        ("Tiger <f5d6c3>", "Tiger"),
        ("No.12 f5d6c3", "No.12"),
        ("A vs B\n`f5d6c3`", "A vs B"),
        ("虎定石「f5d6c3」", "虎定石"),
        ("f5d6c3. What now?", "What now?"),
    ];
    for (file, title) in files {
        let record = only(file);
        assert_eq!((transcript(&record.game).as_str(), record.title.as_deref()), ("f5d6c3", Some(title)), "{file}");
    }
    assert_eq!(read("Game one\nf5d6\nGame two\nf5f6\n\nThird\nd3 c3\nb3"), ["f5d6", "f5f6", "d3c3b3"]);
    assert_eq!(read("Moves:\nf5 d6\nc3 d3"), ["f5d6c3d3"]);
    assert_eq!(read("1. Tiger: f5d6\n2. Cow: f5f6"), ["f5d6", "f5f6"]);
}

#[test]
fn a_link_gives_its_moves() {
    let links = [
        "https://example.org/view?id=c4&kifu=F5D6C3#end",
        "See http://example.org/games/f5d6/c3/view now",
        "www.example.org/?m=f5%20d6%20c3",
        "[game](https://example.org/f5d6c3.html)",
        "Link: https://example.org/#f5,d6,c3",
        "https://example.org/a1b2c3d4e5f6?moves=f5d6c3",
        "https://example.org/go?to=%2Fview%3Fkifu%3Df5d6c3",
    ];
    for link in links {
        assert_eq!(read(link), ["f5d6c3"], "{link}");
        assert!(Reader::recognizes(link));
    }
    assert!(refusal("https://example.org/?kifu=f5d6x3d3").contains("move 3"));
    assert!(!Reader::recognizes("games/f5d6c3"));
}

#[test]
fn details_go_to_the_right_game() {
    let below = "f5d6\nBlack: Ann\nYear: 2024\nBlack disks: 40\nWhite disks: 24\nNotes: f5d6c3 was\nbetter\n";
    let record = only(below);
    assert_eq!([record.black, record.date, record.comment].map(Option::unwrap), ["Ann", "2024", "f5d6c3 was\nbetter"]);
    assert_eq!(record.stated.unwrap().lead, Some(Discs::new(16)));
    let files = [
        format!("{WIPEOUT}\nBlack: Ann\nf5f6\nBlack: Bob"),
        "Black: Ann\nf5d6\nBlack: Bob\nf5f6".to_owned(),
        "Black: Ann\nMoves: f5d6\nResult: 1-0\n\nBlack: Bob\n\nMoves: f5f6\nResult: 0-1".to_owned(),
    ];
    for file in files {
        let names: Vec<_> = Reader::new(file.as_bytes()).map(|record| record.unwrap().black.unwrap()).collect();
        assert_eq!(names, ["Ann", "Bob"], "{file}");
    }
    assert!(Format::Pgn.write(&only("f5\nRound: 3\nTable no: 4")).contains("[Round \"3\"]\n[Table_no \"4\"]"));
    assert!(refusal("f5\nVariant: anti").contains("anti games"));
}

#[test]
fn logistello_gives_a_result_after_its_signs() {
    let record = only("+f5-d6+c3: -12 10");
    assert_eq!((record.game.moves().len(), record.stated.unwrap().winner), (3, Some(Color::White)));
}

#[test]
fn a_pos_file_has_a_side_and_a_title() {
    let (board, folder) = (after_pass().to_string(), tempfile::tempdir().unwrap());
    let bits = "01100100".repeat(8);
    for (side, title) in [("Black", "Problem 3 (g8 wins)"), ("Black to move", "end40"), ("黒の手番", "A1 is a trap")]
    {
        let path = folder.path().join("end.pos");
        std::fs::write(&path, format!("{}\n{side}\n{title}\n\n{bits}\n{bits}\n", &board[..64])).unwrap();
        let found = Reader::open(&path)
            .unwrap()
            .map(Result::unwrap)
            .map(|record| (record.game.position(), record.title.unwrap()));
        assert_eq!(found.collect::<Vec<_>>(), [(after_pass(), title.to_owned())]);
    }
    assert_eq!(read(format!("{0}\nBlack\n{0}\nBlack\nf5d6", &START[..64])), [START, START, "f5d6"]);
}

#[test]
fn a_mistyped_move_never_passes_for_a_remark() {
    let mut generator = random::generator(5);
    for _ in 0..3000 {
        let game = transcript(&random::game(&mut generator, 40));
        let mut moves: Vec<String> =
            game.as_bytes().chunks(2).map(|pair| String::from_utf8_lossy(pair).into()).collect();
        let at = generator.random_range(0..moves.len());
        let (column, row) = moves[at].split_at(1);
        let slips = [
            column.to_owned(),
            format!("{column}9"),
            format!("{column}t"),
            format!("z{row}"),
            format!("{column}{column}{row}"),
            format!("{column}{row}x"),
            format!("{column} {row}x"),
            format!("с{row}"),
            format!("{column}three"),
            "pas".to_owned(),
            "??".to_owned(),
        ];
        moves[at] = slips.choose(&mut generator).unwrap().clone();
        let mut pick = |choices: &[&'static str]| *choices.choose(&mut generator).unwrap();
        let line = [
            pick(&["", "Moves: ", "Tiger "]),
            &moves.join(pick(&["", " ", "-", "/"])),
            pick(&["", " Tiger", " (rare)"]),
        ];
        refusal(line.concat());
    }
    assert_eq!(read("f5 d6 c3\nz3 c4 e3").len(), 2);
    assert!(read("f5 d6 c3\nz3 c4 e3")[1].contains("\"z3\" is not a square"));
    refusal("f5 d6 good c3");
    assert_eq!(refusal("1. f5 d6\n2. zz d3"), "line 2: move 3: \"zz\" is not a square");
    for slip in ["d", "de", "ddee3", "x3 d3"] {
        assert!(refusal(format!("f5d6c3 {slip}")).contains("move 4"), "{slip}");
    }
    refusal("abc d3 c3");
    refusal("ffive d3 c3");
}

#[test]
fn a_name_after_an_unfinished_game_has_to_look_unlike_its_moves() {
    for name in ["Abe", "cow", "(cow)", "FAT", "A game", "tiger line"] {
        assert_eq!(only(format!("f5d6c3 {name}")).title.unwrap(), name);
    }
    assert_eq!(only("f5 d6 c3: cow").title.unwrap(), "cow");
    for line in ["f5 d6 c3 asdf", "f5,d6,c3,asdf", "F5 D6 C3 ASDF", "f5 d6 c3 asdf Tiger"] {
        assert!(refusal(line).ends_with("is not a square; if it is a name, put it in brackets"), "{line}");
    }
    // No move can follow a finished game, so nothing is lost.
    assert_eq!(only(format!("{WIPEOUT} asdf")).title.unwrap(), "asdf");
}

#[test]
fn marks_between_moves_are_passed_over() {
    for line in
        ["f5 -> d6 -> c3", "f5d6 | c3", "f5_d6_c3", "f5・d6・c3。", "●f5 ○d6 ●c3", "黒f5 白d6 黒c3", "f5 d6! c3…"]
    {
        assert_eq!(read(line), ["f5d6c3"], "{line}");
    }
    for pass in ["(pass)", "パス", "●パス"] {
        assert_eq!(only(format!("{BEFORE_PASS} {pass} e7")).game.position(), after_pass());
    }
    assert_eq!(read("f5\nd6\nc3\nd3\nc4\nf5f6"), ["f5d6c3d3c4", "f5f6"]);
}

#[test]
fn a_board_may_have_a_label_and_its_side_in_words() {
    let board = after_pass().to_string();
    let cells = &board[..64];
    for file in
        [format!("Problem 3: {board}"), format!("Board: {cells}\nSide: Black"), format!("{cells} Black to move")]
    {
        assert_eq!(read(&file), [board.as_str()], "{file}");
    }
    assert_eq!(only(format!("Problem 3: {board}")).title.unwrap(), "Problem 3");
}

#[test]
fn one_line_never_harms_another() {
    let names = [
        "Plain line = f5d6c3",
        "G5 line = f5d6c3g5",
        "E3型=f5f6e6f4e3",
        "Last line (c5 kind) = f5f4e3",
        "f5d6c5 = C5 line",
        "G5 line f5d6c3g5",
    ];
    let found =
        Reader::new(names.join("\n").as_bytes()).map(|record| record.unwrap().title.unwrap()).collect::<Vec<_>>();
    assert_eq!(found, ["Plain line", "G5 line", "E3型", "Last line (c5 kind)", "C5 line", "G5 line"]);
    let remarks = [
        "2",
        "Sent from my phone",
        "Ann  (B)  22:42  (W)  Bo",
        "G5 line",
        "c4 is better",
        "----------------",
        "\0",
        "Last move: f5",
        "PS see you",
        "Your move (d3 c4 f5 e6):",
    ];
    for record in ["f5d6c3", WIPEOUT, START] {
        for remark in remarks {
            assert_eq!(read(format!("{remark}\n{record}\n{remark}\n{record}\n\n{remark}")), [record; 2], "{remark}");
        }
    }
    let preamble = "# An id, a board, a side; then scores.\n".repeat(200);
    assert_eq!(read(format!("{preamble}p-01;{};w; E3:+0.;", &START[..64])), [format!("{} O", &START[..64])]);
    assert_eq!(read(format!("{START} 63 -26\n{WIPEOUT}PP")), [START, WIPEOUT]);
    assert!(matches!(&read("f5d6c3\na1b2")[..], [first, second] if first == "f5d6c3" && second.starts_with("line 2")));
}

#[test]
fn words_that_only_begin_as_a_result_does_are_a_name() {
    for name in ["Black wins the corner", "White loses a tempo", "Black time 5:00", "= Draw line"] {
        let record = only(format!("f5d6c3 {name}"));
        assert_eq!((record.outcome(), record.title.as_deref()), (None, Some(name.trim_start_matches("= "))));
    }
    assert_eq!(only("f5d6c3\n10:30").outcome(), None);
    for (text, result) in [
        ("f5d6\nResult: 33:31", "Black wins 33-31"),
        ("f5d6\nResult: 33-31 (timeout)", "Black wins on time"),
        ("f5d6\nResult: Black 30 White 34", "White wins 34-30"),
        ("f5d6\nResult: White wins by 12 discs", "White wins 38-26"),
        ("f5d6\nBlack resigns", "White wins by resignation"),
        ("[Black \"a\"]\n1. f5 d6 B+R", "Black wins by resignation"),
        ("[Black \"a\"]\n1. f5 d6 resigns 0-1", "White wins by resignation"),
    ] {
        assert_eq!(only(text).outcome().map(|outcome| outcome.to_string()).as_deref(), Some(result), "{text}");
    }
}

#[test]
fn a_remark_on_something_else_does_not_give_the_side_to_move() {
    let cells = after_pass().to_string();
    let diagram: String = (0..8).map(|row| format!("{}\n", cells[8 * row..][..8].replace("", " "))).collect();
    let side = |above: &str, below: &str| only(format!("{above}\n{diagram}{below}")).game.position().side_to_move();
    for (above, below) in [
        ("Solution 1: then it is Black's move.\n\nProblem 2", "White to move"),
        ("After Black's move c3, White to play", ""),
        ("", "Black's move c3 was a mistake. White to move."),
        ("White to move\n", ""),
    ] {
        assert_eq!(side(above, below), Color::White, "{above} {below}");
    }
    assert!(refusal(format!("Black to move\n\n{diagram}White to move")).contains("different sides"));
    assert!(refusal(format!("Black to move, or White to move?\n{diagram}")).contains("--side"));
}

#[test]
fn tags_between_two_games_go_to_the_one_that_they_touch() {
    let tags = |text: &str| -> Vec<_> {
        let records = Reader::new(text.as_bytes()).map(Result::unwrap);
        records.map(|record| (record.outcome().is_some(), record.white.or(record.event))).collect()
    };
    let named = |name: &str| (false, Some(name.to_owned()));
    assert_eq!(tags("Source: a\n\nf5d6\nSource: b\nWhite: Bob\n\nf5f6"), [named("Bob"), (false, None)]);
    assert_eq!(tags("Date: 2024\nf5d6\nEvent: Final\nf5f6"), [(false, None), named("Final")]);
    assert_eq!(tags("White: A\nf5d6\nResult: 1-0\nWhite: B\nf5f6"), [(true, Some("A".to_owned())), named("B")]);
}

#[test]
fn what_is_meant_as_a_game_is_read_or_reported() {
    for text in ["Game 1: (;GM[2];B[fe])\n(;GM[2];B[dc])", "moves\nf5d6\nf 5 f 6", "f5d6\n\nDiagonal: f5f9"] {
        let items: Vec<bool> = Reader::new(text.as_bytes()).map(|item| item.is_ok()).collect();
        assert!(items.len() == 2 && items[0] != items[1], "{text}: {:?}", read(text));
    }
    for text in [
        "[Type \"Atlantic Cup\"]\n1. f5 d6",
        "[Black \"a\"]\n1. f5 {c}\n\n1... d6",
        "\u{feff}f5d6 Ann\u{fffd}",
        "(;GM[2];B[fe];W[df])\nSee [1] for more",
    ] {
        assert_eq!(read(text), ["f5d6"], "{text}");
    }
}

#[test]
fn marks_stay_on_their_squares_in_each_dialect_of_sgf() {
    let record = only("(;FF[4]AP[GoGui:1]SZ[8];B[fd]TR[fd]LB[aa:bb];C[next])");
    let (standard, gogui) = (Format::Sgf.write(&record), Format::GoGuiSgf.write(&record));
    assert!(standard.contains("B[fe]C[next]TR[fe]LB[ah:bb]"), "{standard}");
    assert!(gogui.contains("B[fd]C[next]TR[fd]LB[aa:bb]"), "{gogui}");
}

#[test]
fn moves_after_a_bracket_are_never_taken_for_a_name() {
    let record = only("1. f5 (1. d3 c5) d6 {a comment}");
    assert_eq!((transcript(&record.game), record.variations.len()), ("f5d6".to_owned(), 1));
    refusal("f5 (or else) d6 {a comment}");
}

#[test]
fn a_line_that_needs_no_search_for_a_label_reads_as_one_that_does() {
    let mut generator = random::generator(6);
    for gap in ["", " ", ",", "-", ", "].repeat(40) {
        let game = random::game(&mut generator, 50);
        let squares = game.moves().iter().filter_map(|mv| mv.square());
        let moves: Vec<String> = squares.map(|square| square.to_string()).collect();
        let line = ["", "1. "].choose(&mut generator).unwrap().to_string() + &moves.join(gap);
        assert_eq!([read(&line), read(format!("{line} = Tiger"))], [[transcript(&game)], [transcript(&game)]]);
    }
}

#[test]
fn a_line_with_the_next_number_and_a_move_is_never_dropped() {
    for text in
        ["1. f5 d6\n2. c3 (Tiger)\n", "1. f5 d6\n2. c3 resigns", "1. f5 {note} d6 2. c3 *", "1. f5 d6 2. c3 {note} *"]
    {
        assert_eq!(read(text), ["f5d6c3"], "{text}");
    }
    assert_eq!(read("1. f5\n2. d6\n3. c3 (Tiger)\n4. d3\n5. c4"), ["f5d6c3d3c4"]);
    assert!(refusal("1. f5 d6\n2. c3 good d3").contains("move 4"));
    assert!(read("f5\nd6\nc33\nd3")[1].starts_with("line 3"));
    assert_eq!(read("1. f5 d6\n7. c3 is the usual reply"), ["f5d6"]);
}

#[test]
fn a_sentence_about_a_side_does_not_give_it_the_move() {
    let cells = &after_pass().to_string()[..64];
    for words in ["White passed", "White just played e7", "White wins"] {
        assert!(refusal(format!("{cells} {words}")).contains("--side"), "{words}");
    }
    for words in ["Black to move", "White passed, Black to move", "black", "Black Problem 3"] {
        assert_eq!(only(format!("{cells} {words}")).game.position(), after_pass(), "{words}");
    }
}

#[test]
fn keys_between_games_go_to_their_own_game_or_are_reported() {
    let records = |text: &str| Reader::new(text.as_bytes()).flatten().collect::<Vec<_>>();
    let loose = "Black: Ann\n\nf5d6\n\nResult: 0-1\n\nBlack: Cy\n\nf5f6\n\nResult: 1-0";
    assert!(records(loose).iter().all(|record| record.stated.is_none()));
    assert_eq!(read(loose).iter().filter(|item| item.contains("put it right below its moves")).count(), 2);
    assert_eq!(read(format!("{WIPEOUT}\n\nResult: 1-0\n\nf5f6\n")), [WIPEOUT, "f5f6"]);
    assert!(records("Result: 1-0\n\nf5d6\n\nResult: 0-1\n\nf5f6").iter().all(|record| record.stated.is_some()));
    let close = records("Event: Cup\nf5d6\nDate: 2024-01-01\nEvent: Cup\nf5f6\nDate: 2024-02-02");
    assert_eq!(
        close.iter().map(|record| record.date.as_deref().unwrap()).collect::<Vec<_>>(),
        ["2024-01-01", "2024-02-02"]
    );
    assert!(close[0].notes[0].contains("could head the next game") && close[1].notes.is_empty());
}

#[test]
fn the_heading_of_the_next_problem_is_not_this_ones_side() {
    let rows: String =
        after_pass().to_string().as_bytes()[..64].chunks(8).map(|row| String::from_utf8_lossy(row) + "\n").collect();
    let sheet = format!("Problem 1: Black to move\n\n{rows}\nProblem 2: White to move\n\n{rows}");
    let sides = Reader::new(sheet.as_bytes()).map(|record| record.unwrap().game.start().side_to_move());
    assert_eq!(sides.collect::<Vec<_>>(), [Color::Black, Color::White]);
    assert!(read(format!("Problem 1\n{rows}\nProblem 2: White to move\nHint: corner\n{rows}"))[0].contains("--side"));
}

#[test]
fn results_are_told_from_names() {
    for name in ["Problem 1-5", "Chapter 2-1", "see pages 10-12"] {
        let record = only(format!("f5d6c3 {name}"));
        assert_eq!((record.title.as_deref(), record.stated), (Some(name), None));
    }
    for (text, result) in [
        ("f5d6c3 Tiger 1-0", "Black wins"),
        ("f5d6c3 1-0 on time", "Black wins on time"),
        ("moves,result\nf5d6,white", "White wins"),
        ("White: Ann\nf5d6\nResult: Ann won 40-24", "White wins 40-24"),
        ("(;GM[Othello]PB[Ann]RE[Ann won]TY[8]B[F5];)", "Black wins"),
    ] {
        assert_eq!(only(text).stated.unwrap().to_string(), result, "{text}");
    }
}
