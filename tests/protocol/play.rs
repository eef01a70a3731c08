//! `outflank play`.

use outflank::notation::parse_game;
use outflank::{Color, Square};

use crate::client::{script, with_prefix};
use crate::{FORCED_PASS, PROBLEM};

fn play(arguments: &str, more: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    let arguments: Vec<&str> = arguments.split(' ').chain(more.iter().copied()).collect();
    script(&arguments, input)
}

#[test]
fn a_whole_game_ends_with_its_result_and_transcript() {
    let every_square: String = Square::all().map(|square| format!("{square}\n")).collect();
    for (color, side) in [("black", Color::Black), ("white", Color::White)] {
        let lines = play("play --level 2 --seed 1 --color", &[color], every_square.repeat(40));
        let end = parse_game(with_prefix(&lines, "Transcript: ")[0]).unwrap().position();
        assert!(end.is_over());
        let verdict = match end.result_for(side).get() {
            0 => "a draw.".to_owned(),
            lead @ 1.. => format!("you win by {lead}."),
            lead => format!("Outflank wins by {}.", -lead),
        };
        assert_eq!(with_prefix(&lines, "Game over: "), [verdict]);
        assert!(lines.iter().all(|line| !line.contains('\x1b')));
    }
}

#[test]
fn the_board_marks_the_legal_moves_and_the_last_one() {
    let lines = play("play --color white --from f5", &[], "");
    let rows = ["4  .  .  .  O  X  *  .  .", "5  .  .  .  X  X [X] .  .", "6  .  .  .  *  .  *  .  ."];
    assert!(lines.windows(3).any(|window| window == rows), "{lines:#?}");
}

#[test]
fn undo_goes_back_to_the_persons_last_move_and_bad_input_changes_nothing() {
    let lines = play("play --level 1", &[], b"undo\nF5\nundo\na1\n\xff\x1b\nlevel 11\nlevel 2\nd3\nquit\n");
    assert!(lines.contains(&"You have no move to take back.".to_owned()));
    assert_eq!(with_prefix(&lines, "a1 is not legal").len(), 1);
    assert_eq!(with_prefix(&lines, "The level is now "), ["2."]);
    let moves = with_prefix(&lines, "Transcript: ")[0];
    assert!(moves.starts_with("d3") && moves.len() == 4);
    assert!(lines.iter().all(|line| !line.contains(char::is_control)));
}

#[test]
fn a_hint_is_at_full_strength_and_a_pass_is_made_for_the_person() {
    assert!(with_prefix(&play("play --level 1 --from", &[PROBLEM], "hint\n"), "Hint: ")[0].starts_with("g8, "));
    assert!(play("play --level 1 --from", &[FORCED_PASS], "").contains(&"You have no move and pass.".to_owned()));
}

#[test]
fn redo_brings_back_the_same_reply_until_another_move_is_played() {
    let transcript =
        |input: &str| with_prefix(&play("play --level 1 --seed 3", &[], input), "Transcript: ")[0].to_owned();
    assert_eq!(transcript("f5\nundo\nredo\n"), transcript("f5\n"));
    assert!(transcript("f5\nundo\nd3\nredo\n").starts_with("d3"));
}

#[test]
fn from_a_board_the_person_has_the_move_and_can_review_and_save_at_the_end() {
    let folder = tempfile::tempdir().unwrap();
    let (new, old) = (folder.path().join("My Game.pgn"), folder.path().join("old.txt"));
    std::fs::write(&old, "kept").unwrap();
    let board = format!("{}X- O", "O".repeat(62));
    let input = format!("save {0}\nh8\nreview\nsave {0}\nsave {1}\n", new.display(), old.display());
    let lines = play("play --from", &[&board], input);
    assert!(lines[0].starts_with("You play White"));
    assert_eq!(with_prefix(&lines, "Discs lost: "), ["about 0 by you, 0 by Outflank."]);
    assert_eq!((with_prefix(&lines, "Saved in ").len(), with_prefix(&lines, "Not saved: ").len()), (2, 1));
    let saved = outflank::notation::Reader::open(&new).unwrap().next().unwrap().unwrap();
    assert!(saved.game.position().is_over() && std::fs::read_to_string(old).unwrap() == "kept");
    assert!(play("play --color black --from", &[&board], "")[0].starts_with("You play Black"));
}
