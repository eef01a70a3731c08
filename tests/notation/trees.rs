//! Variations, comments, values, times, tags and results.

use std::time::Duration;

use outflank::board::random;
use outflank::notation::{
    Annotation, Comment, Ending, Format, Outcome, Reader, Record, TimeControl, Variation, transcript,
};
use outflank::{Color, Discs, Game, Move, Position, Score};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::{BEFORE_PASS, only, read, refusal};

fn text(generator: &mut impl Rng) -> String {
    let pieces = [
        "a",
        "}",
        "{",
        "]",
        "[",
        "\\",
        ";",
        "(",
        ")",
        "\"",
        "\n",
        "\n\n",
        " ",
        "é",
        "虎",
        "%",
        "#",
        "1-0",
        "f5",
        "\n[Event \"x\"]",
        "\n(;GM[2]",
        "Round: 3",
    ];
    let middle: String = (0..generator.random_range(0..6)).map(|_| *pieces.choose(generator).unwrap()).collect();
    format!("<{middle}>")
}

/// A line in place of the move with this index, with variations down to this depth.
fn line(generator: &mut impl Rng, ply: usize, start: Position, depth: usize) -> Variation {
    let mut line = Variation::new(ply, Game::new(start));
    for _ in 0..generator.random_range(1..if depth == 3 { 70 } else { 12 }) {
        let Some((mv, _)) = line.game.position().successors().choose(generator) else { break };
        line.game.play(mv).unwrap();
    }
    line.comment = generator.random_bool(0.2).then(|| text(generator));
    for (ply, (position, mv)) in line.game.clone().turns().enumerate() {
        let score = generator.random_bool(0.3).then(|| Score::from_centidiscs(generator.random_range(-6400..=6400)));
        let time = generator.random_bool(0.3).then(|| Duration::from_millis(generator.random_range(0..90_000)));
        line.annotations.push(Annotation { score, time });
        line.comments.extend(generator.random_bool(0.3).then(|| Comment::new(ply, text(generator))));
        while depth > 0 && mv != Move::Pass && (ply > 0 || depth == 3) && generator.random_bool(0.12) {
            line.variations.push(self::line(generator, ply, position, depth - 1));
        }
    }
    while line.annotations.pop_if(|last| *last == Annotation::default()).is_some() {}
    line
}

fn tree(seed: u64) -> Record {
    let generator = &mut random::generator(seed);
    let start = if seed.is_multiple_of(3) { random::position(seed, 14) } else { Position::START };
    let Variation { game, annotations, comment, comments, variations, .. } = line(generator, 0, start, 3);
    let mut record = Record::from(game);
    (record.annotations, record.comment, record.comments, record.variations) =
        (annotations, comment, comments, variations);
    (record.black, record.title, record.date) =
        (Some("Zoë \"]\\".into()), Some("a; b".into()), Some("1 May 2024".into()));
    record.details =
        [("Round", "3"), ("KM", "0"), ("Table", "4; 5")].map(|(name, value)| (name.into(), value.into())).into();
    record.dealt = generator.random_range(0..3);
    let clock = |main| TimeControl {
        main: Duration::from_secs(main),
        increment: Duration::from_millis(500),
        extra: Duration::from_secs(seed % 2),
    };
    (record.black_clock, record.white_clock) = (Some(clock(300)), Some(clock(300 + seed % 3)));
    let ending = *[Ending::Normal, Ending::Resignation, Ending::Time, Ending::Agreement, Ending::Forfeit]
        .choose(generator)
        .unwrap();
    let stated = Outcome { ending, ..Outcome::by(Discs::new(generator.random_range(-9..9))) };
    record.stated =
        Some(Outcome { lead: stated.lead.filter(|_| stated.winner.is_none() || !seed.is_multiple_of(5)), ..stated });
    record.stated = record.outcome();
    record
}

#[test]
fn a_tree_survives_each_format_as_far_as_that_holds_it() {
    for seed in 0..200 {
        let record = tree(seed);
        for format in [Format::Sgf, Format::GoGuiSgf, Format::Pgn] {
            assert_eq!(only(format.write(&record)), record, "{format}: {}", format.write(&record));
            assert_eq!(format.losses(&record), [""; 0]);
        }
        for format in [Format::Ggf, Format::EdaxPgn, Format::EdaxSgf] {
            let flat = only(format.write(&record));
            assert_eq!(
                (&flat.game, flat.dealt, flat.stated, &flat.title),
                (&record.game, record.dealt, record.stated, &record.title),
                "{format}"
            );
            assert!(flat.variations.is_empty());
            assert_eq!(format.losses(&record).contains(&"variations"), !record.variations.is_empty());
        }
        let ggf = only(Format::Ggf.write(&record));
        assert_eq!(
            (ggf.annotations, ggf.details, ggf.white_clock),
            (record.annotations, record.details, record.white_clock)
        );
    }
}

#[test]
fn sgf_to_pgn_to_sgf_loses_nothing() {
    let sgf = "(;GM[2]FF[4]CA[UTF-8]SZ[8]PB[Ann]RE[B+R]TM[60]PC[Oslo]KM[0]C[root\nnote];B[fe]BL[58.5]C[1.5s\nmy {note}]TR[aa][bb]\
        (;W[df]V[1.50]C[-1.50\nsecond];B[cc])(;W[ff]C[side line](;B[ef])(;B[dc]TE[1])))";
    let pgn = Format::Pgn.write(&only(sgf));
    assert!(pgn.contains("(1... f6 {side line}\n2. e6\n(2. d3 {[%TE 1]}))"), "{pgn}");
    assert_eq!(Format::Sgf.write(&only(pgn)), sgf);
    assert_eq!(only("(;GM[2]TM[60];B[fe]BL[58.5])").annotations[0].time, Some(Duration::from_millis(1500)));
}

#[test]
fn variations_of_one_move_stand_side_by_side() {
    let files = ["[Event \"?\"]\n1. f5 d6 (1... f6 (1... f4)) 2. c3", "(;GM[2];B[fe](;W[df];B[cc])((;W[ff])(;W[fd])))"];
    for file in files {
        let record = only(file);
        let second = record.line().plies().nth(1).unwrap();
        assert_eq!(second.variations.iter().map(|line| transcript(line.game)).collect::<Vec<_>>(), ["f6", "f4"]);
    }
    let moves: String = BEFORE_PASS
        .as_bytes()
        .chunks(2)
        .zip(["B", "W"].iter().cycle())
        .map(|(square, side)| format!(";{side}[{}]", String::from_utf8_lossy(square)))
        .collect();
    for pass in ["", ";B[]"] {
        let record = only(format!("(;GM[2]{moves}({pass};W[c5])({pass};W[e7]))"));
        assert_eq!((record.variations[0].ply, record.variations[0].game.moves().len()), (9, 1));
    }
}

#[test]
fn a_fault_in_a_variation_costs_only_the_rest_of_it() {
    let record = only("[Event \"?\"]\n1. f5 d6 (1... f6 2. a1 (2. e6) f4) (1... f4) 2. c3");
    assert_eq!(record.variations.iter().map(|line| transcript(&line.game)).collect::<Vec<_>>(), ["f6", "f4"]);
    assert!(record.notes[0].starts_with("a variation is cut short: a1 is not legal"), "{:?}", record.notes);
    assert_eq!(transcript(&record.game), "f5d6c3");
}

#[test]
fn a_tree_has_limits_and_the_next_game_is_read() {
    let sgf = |inside: String| read(format!("(;GM[2];B[fe]{inside})\n(;GM[2];B[dc])"));
    let pgn = |inside: String| read(format!("[Event \"a\"]\n1. f5 d6\n{inside} *\n[Event \"b\"]\n1. d3"));
    let cases = [
        (sgf("(;".repeat(100_000) + &")".repeat(100_000)), "more than 256 deep"),
        (pgn("(f6 ".repeat(100_000) + &")".repeat(100_000)), "more than 256 deep"),
        (sgf("(;W[df])".repeat(100_002)), "more than 100000 moves"),
        (pgn("(f6)\n".repeat(100_001)), "more than 100000 moves"),
        (sgf(format!("C[{}]", "a b".repeat(2 << 20))), "larger than 4 MB"),
        (pgn(format!("{{{}}}", "a b c d e f g\n".repeat(400_000))), "larger than 4 MB"),
    ];
    for (found, limit) in cases {
        assert!(matches!(&found[..], [error, next] if error.contains(limit) && next == "d3"), "{found:?}");
    }
    assert!(refusal("[Event \"a\"]\n1. f5 (1. d3").contains("not closed"));
}

#[test]
fn dealt_moves_are_part_of_the_record() {
    let xot = only("[Variant \"xot\"]\n1. f5 d6 2. c6 f4 3. f3 b6 4. d3 d2 5. c4 *");
    let quest = only(r#"{"position": {"startPos": "f5d6c6f4f3b6d3d2", "moves": [{"t": 900, "m": "c4"}]}}"#);
    let played = only(r#"{"game":1,"moves":"f5d6c6f4f3b6d3d2c4","opening_moves":8}"#);
    for record in [&xot, &quest, &played] {
        assert_eq!((record.dealt, &record.game), (8, &xot.game));
        assert!([Format::Sgf, Format::Ggf, Format::Pgn].iter().all(|format| only(format.write(record)).dealt == 8));
    }
    assert!(Format::Pgn.write(&only(Format::Sgf.write(&xot))).contains("[Variant \"xot\"]"));
}

#[test]
fn a_result_is_read_however_it_is_stated() {
    let results = [
        ("1-0", "Black wins"),
        ("½-½", "draw 32-32"),
        ("Draw", "draw 32-32"),
        ("24 - 40", "White wins 40-24"),
        ("40:24", "Black wins 40-24"),
        ("W+12", "White wins 38-26"),
        ("B+Resign", "Black wins by resignation"),
        ("W+T", "White wins on time"),
        ("White resigned", "Black wins by resignation"),
        ("Black lost on time", "White wins on time"),
        ("Black wins by 4", "Black wins 34-30"),
    ];
    for (text, meant) in results {
        let files = [
            format!("(;GM[2]RE[{text}];B[fe])"),
            format!("(;GM[Othello]RE[{text}]B[f5];)"),
            format!("[Result \"{text}\"]\n1. f5"),
            format!("f5d6\nResult: {text}"),
            format!("moves,result\nf5d6,{text}"),
        ];
        for file in files {
            assert_eq!(only(&file).outcome().map(|outcome| outcome.to_string()).as_deref(), Some(meant), "{file}");
        }
    }
    let quest = |status| format!(r#"{{"position": {{"moves": [{{"m": "f5"}}, {{"s": "{status}"}}]}}}}"#);
    let files = [
        (quest("WIN:DISCONNECT"), "White wins by forfeit"),
        (quest("LOSE:TIMEUP"), "Black wins on time"),
        ("[Result \"0-1\"]\n[Termination \"abandoned\"]\n1. f5".into(), "White wins by forfeit"),
        ("[Result \"1-0\"]\n1. f5 1-0\n{40-24}".into(), "Black wins 40-24"),
        ("moves,black_discs,white_discs\nf5d6,30,34".into(), "White wins 34-30"),
        ("moves,black,winner\nf5d6,Ann,Ann".into(), "Black wins"),
        ("f5 d6 resigns".into(), "White wins by resignation"),
    ];
    for (file, meant) in files {
        assert_eq!(only(&file).outcome().map(|outcome| outcome.to_string()).as_deref(), Some(meant), "{file}");
    }
    assert_eq!(only("moves,result\nf5d6,-1").stated, None);
    assert_eq!(only("f5d6\n33-31").stated.unwrap().winner, Some(Color::Black));
}

#[test]
fn a_property_that_is_not_known_stays_with_its_node() {
    let sgf = "(;GM[2]FF[4]CA[UTF-8]SZ[8]PB[Ann]XR[1];B[fe]XA[a][b\\]](;W[df]Y2[])(;W[ff]XC[c]))";
    let record = only(sgf);
    assert_eq!((record.details.len(), &*record.comments[0].text), (0, "[%XA a]\n[%XA b]]"));
    assert_eq!(Format::Sgf.write(&only(Format::Pgn.write(&record))), sgf);

    let record = only("(;GM[2];B[fe]PB[Ann](;W[df])(;W[ff]RE[B+R]))");
    assert_eq!((record.black.as_deref(), record.stated), (Some("Ann"), None));
    assert_eq!(record.variations[0].comments[0].text, "[%RE B+R]");
    let record = only("[Event \"a\"]\n1. f5 {[%W df]\n[%RE B+R]\n[%clk 0:01]}");
    assert_eq!(only(Format::Sgf.write(&record)), record);
    let record = only("(;GM[2]BO[as in GGF];B[fe])");
    assert_eq!(only(Format::GoGuiSgf.write(&record)), record);
    assert!(refusal(format!("(;GM[2];B[fe]{}[a][b])", "X".repeat(33))).contains("up to 32 letters"));
}

#[test]
fn a_branch_with_no_move_keeps_its_words_to_itself() {
    let files = [
        "(;GM[2];B[fe](;W[df];B[cc])(;C[why not f6?]))",
        "(;GM[2];B[fe](;C[why not f6?])(;W[df];B[cc])(;))",
        "[Event \"?\"]\n1. f5 d6 ({why not f6?}) () 2. c3",
    ];
    for file in files {
        let record = only(file);
        assert_eq!((transcript(&record.game).as_str(), record.comments.len()), ("f5d6c3", 0), "{file}");
        let [branch] = &record.variations[..] else { panic!("{record:?}") };
        assert_eq!((branch.ply, branch.comment.as_deref()), (1, Some("why not f6?")));
        for format in [Format::Sgf, Format::GoGuiSgf, Format::Pgn] {
            assert_eq!(only(format.write(&record)), record, "{format}");
        }
        assert!(Format::Ggf.write(&record).contains("CO[Variation: why not f6?]"));
    }
    assert_eq!(only("(;GM[2];B[fe](;C[a])(;C[b]))").comments, [Comment::new(0, "a\nb")]);
    assert!(refusal(format!("[Event \"a\"]\n1. f5\n{}", "({a})\n".repeat(100_002))).contains("100000 moves"));
}

#[test]
fn a_comment_keeps_its_words_wherever_it_stands() {
    for above in ["{My repertoire}", "; My repertoire\n"] {
        assert_eq!(only(format!("{above}\n[Black \"Ann\"]\n1. f5")).comment.as_deref(), Some("My repertoire"));
    }
    let second = Reader::new(&b"[Black \"Ann\"]\n1. f5 *\n\n{Intro}\n1. d3 *"[..]).nth(1).unwrap().unwrap();
    assert_eq!(second.comment.as_deref(), Some("Intro"));
    for words in ["+2.00 Black is better", "see\n[Source \"Rose\"]\nfor more"] {
        assert_eq!(only(format!("[Black \"Ann\"]\n1. f5 d6 {{{words}}} 2. c3")).comments[0].text, words);
    }
}

#[test]
fn a_comment_that_quotes_sgf_survives_sgf() {
    for words in ["Dvořák\n(;GM[2", "Dvořák\nCA[Shift_JIS", "(;GM[2]CA[latin1];B[fe])"] {
        let mut record = only("f5");
        record.comment = Some(words.to_owned());
        assert_eq!(only(Format::Sgf.write(&record)).comment, record.comment);
    }
}

#[test]
fn a_pgn_comment_with_moves_in_it_does_not_hold_up_the_reader() {
    let file = "[Black \"Ann\"]\n1. f5 *\n\n; Tiger: f5d6c3\n1. d3 *";
    assert_eq!(Reader::new(file.as_bytes()).take(3).map(|item| item.is_ok()).collect::<Vec<_>>(), [true; 2]);
}
