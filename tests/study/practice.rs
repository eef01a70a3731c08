//! The library's practice of a repertoire.

use outflank::Color;
use outflank::notation::{Reader, transcript};
use outflank::study::{Attempt, EmptyRepertoire, Practice, Repertoire};

fn repertoire(file: &str, color: Color) -> Result<Repertoire, EmptyRepertoire> {
    Repertoire::new(Reader::new(file.as_bytes()).map(Result::unwrap), color)
}

fn play(practice: &mut Practice, mv: &str) -> Attempt {
    practice.play(mv.parse().unwrap()).unwrap()
}

#[test]
fn a_line_ends_with_the_players_last_move_and_counts_once_in_any_symmetry() {
    let file =
        "[Event \"?\"]\n1. f5 d6 (1... f4) (1... f6 2. e6 f4 (2... d6)) 2. c3 *\n\n[Event \"?\"]\n1. e6 f4 2. c3 *";
    assert_eq!([Color::Black, Color::White].map(|color| repertoire(file, color).unwrap().lines()), [2, 3]);
    assert_eq!(repertoire("f5", Color::White).err(), Some(EmptyRepertoire(Color::White)));
}

#[test]
fn a_missed_line_comes_back_until_it_is_right() {
    let mut practice =
        Practice::new(repertoire("[Event \"?\"]\n1. f5 d6 (1... f6 2. e6) 2. c3 {Tiger}", Color::Black).unwrap());
    let mut replies = Vec::new();
    for tries in [&["c5", "c3"][..], &["e6"], &["c4", "c3"], &["c3"]] {
        replies.push(play(&mut practice, "f5").replies[0].to_string());
        assert!(practice.play("a1".parse().unwrap()).is_err() && !practice.has_missed());
        for attempt in tries.iter().map(|mv| play(&mut practice, mv)).filter(|attempt| !attempt.is_right) {
            assert_eq!(attempt.expected, [("c3".parse().unwrap(), Some("Tiger".to_owned()))]);
        }
        assert!(practice.is_line_over());
        assert_eq!(practice.next_line(), replies.len() < 4);
    }
    assert_eq!((replies.join(" ").as_str(), practice.learned()), ("d6 f6 d6 d6", 2));
}

#[test]
fn any_of_the_files_moves_will_do_and_the_practice_still_ends() {
    let file = "[Event \"?\"]\n1. f5 d6 (1... f6 2. e6 f4) 2. c3 d3";
    let mut practice = Practice::new(repertoire(file, Color::White).unwrap());
    for _ in 0..2 {
        assert!(play(&mut practice, "f6").is_right && play(&mut practice, "f4").is_right);
        assert_eq!(transcript(practice.game()), "f5f6e6f4");
        practice.next_line();
    }
    assert_eq!(practice.learned(), 2);
}

#[test]
fn a_move_that_another_order_of_moves_has_is_right_and_a_pass_is_made() {
    let mut practice = Practice::new(repertoire("f5d6c3d3c4f4c5\n\nf5d6c4d3c3f4f6\n", Color::Black).unwrap());
    assert!(["f5", "c3", "c4", "f6"].iter().all(|mv| play(&mut practice, mv).is_right));
    assert_eq!(transcript(practice.game()), "f5d6c3d3c4f4f6");

    let mut practice = Practice::new(repertoire("d3c3b3b2f5a3a1c1e3", Color::White).unwrap());
    assert!(["c3", "b2", "a3", "c1", "e3"].iter().all(|mv| play(&mut practice, mv).is_right));
    assert_eq!(practice.learned(), 1);
}

#[test]
fn another_of_the_players_own_moves_does_not_clear_a_missed_line() {
    let file = "[Event \"?\"]\n1. f5 d6 (1... f6 2. e6 f4) 2. c3 d3";
    let mut practice = Practice::new(repertoire(file, Color::White).unwrap());
    let mut round = |turns: &[&str]| {
        let attempts: Vec<Attempt> = turns.iter().map(|mv| play(&mut practice, mv)).collect();
        assert!(practice.is_line_over());
        let told = attempts.iter().find_map(|attempt| attempt.missed_line);
        (told.map(|mv| mv.to_string()), practice.learned(), practice.next_line())
    };
    assert_eq!(round(&["d6", "f4", "d3"]), (None, 0, true));
    assert_eq!(round(&["f6", "f4"]), (None, 1, true));
    for _ in 0..2 {
        assert_eq!(round(&["f6", "f4"]), (Some("d6".to_owned()), 1, true));
    }
    // A miss in a line that was learned brings that one back too.
    assert_eq!(round(&["f4", "f6", "f4"]), (Some("d6".to_owned()), 0, true));
    assert_eq!(round(&["d6", "d3"]), (None, 1, true));
    assert_eq!(round(&["f6", "f4"]), (None, 2, false));
}
