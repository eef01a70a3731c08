//! What the writers make of values, comments, clocks and passes, and the pictures.

use std::time::Duration;

use outflank::notation::{Annotation, Comment, Format, Record, TimeControl, Variation, parse_game, svg};
use outflank::{Game, Position, Score, Symmetry};

use crate::{BEFORE_PASS, START, only};

fn record(moves: &str) -> Record {
    parse_game(moves).unwrap().into()
}

/// `f5f6e6`, with a remark and a better line at the second move.
fn annotated() -> Record {
    let mut record = record("f5f6e6");
    let valued = Annotation { score: Some(Score::from_centidiscs(-150)), time: Some(Duration::from_millis(250)) };
    record.annotations = vec![Annotation::default(), valued];
    record.comment = Some("\"a\" {b} [c]".to_owned());
    record.comments = vec![Comment::new(1, "loses ]} 2")];
    let mut better = Game::new(parse_game("f5").unwrap().position());
    ["d6", "c3"].into_iter().for_each(|square| better.play(square.parse().unwrap()).unwrap());
    record.variations = vec![Variation::new(1, better)];
    record
}

#[test]
fn values_remarks_and_better_lines_are_written_as_each_format_does() {
    let endings = [
        (Format::Ggf, "B[F5]W[F6/-1.50/0.25]CO[loses )} 2]CO[Variation: d6c3]B[E6];)"),
        (Format::Sgf, ";B[fe](;W[ff]V[1.50]C[-1.50 0.25s\nloses \\]} 2];B[ef])(;W[df];B[cc]))"),
        (Format::Pgn, "; \"a\" {b} [c]\n1. f5 f6 ; -1.50 0.25s\n; loses ]} 2\n(1... d6 2. c3)\n2. e6 *\n"),
        (Format::EdaxPgn, "{\"a\" (b) [c]} 1. f5 f6 {-1.50 0.25s loses ]) 2 Variation: d6c3}\n2. e6 *\n"),
    ];
    for (format, ending) in endings {
        let text = format.write(&annotated());
        assert!(text.ends_with(ending), "{text}");
        assert_eq!(only(text).game, annotated().game);
    }
}

#[test]
fn each_dialect_has_its_own_squares_and_passes() {
    let game = record(&format!("{BEFORE_PASS}c5"));
    assert!(Format::Sgf.write(&game).ends_with(";B[fg];W[hf];W[ce])"));
    assert!(Format::EdaxSgf.write(&game).ends_with(";B[f7];W[h6];W[c5])"));
    assert!(Format::GoGuiSgf.write(&game).ends_with(";B[fb];W[hc];B[];W[cd])"));
    assert!(Format::Pgn.write(&game).ends_with("4. f7 h6 5. -- c5 *\n"));
}

#[test]
fn a_ggf_clock_has_whole_seconds_and_loses_nothing() {
    let mut game = record("f5");
    let clock =
        TimeControl { main: Duration::from_millis(200), increment: Duration::from_millis(1600), ..Default::default() };
    (game.black_clock, game.white_clock) = (Some(clock), Some(clock));
    let text = Format::Ggf.write(&game);
    assert!(text.contains("TI[0:01/0:02]"), "{text}");
    assert_eq!(only(text), game);
}

#[test]
fn every_opening_rotates_to_f5() {
    for moves in ["f5d6c3", "e6f4c3", "d3c5f6", "c4e3f6"] {
        assert_eq!(record(moves).rotated(), record("f5d6c3"));
    }
    let set_up = record(&format!("{} O e3", &START[..64]));
    assert_eq!(set_up.rotated(), set_up);
    let keeps_start = Symmetry::ALL.into_iter().filter(|&mv| Position::START.transformed(mv) == Position::START);
    assert!(keeps_start.map(|mv| annotated().transformed(mv)).all(|turned| turned.rotated() == annotated()));
}

#[test]
fn a_picture_numbers_the_moves_and_keeps_names_as_text() {
    let mut game = record(&format!("{BEFORE_PASS}c5"));
    game.black = Some("<b>&".to_owned());
    let picture = Format::Svg.write(&game);
    // White plays the ninth disc, on c5, after Black's pass.
    assert!(
        picture
            .contains("cx=\"124\" cy=\"204\" r=\"17\" fill=\"#f7f7f2\"/>\n<text x=\"124\" y=\"209\" fill=\"#111\">9<")
    );
    assert!(picture.contains("Black: &lt;b&gt;&amp;") && !picture.contains("<b>"));
    let start = svg(&Game::default());
    assert_eq!((start.matches("r=\"17\"").count(), start.matches("r=\"4\"").count()), (4, 4));
}
