//! `outflank puzzles`, and the drill that sets them.

use outflank::Move;
use outflank::notation::Reader;

use crate::{ENDING, games, run};

#[test]
fn puzzles_are_sound_problems_in_order_of_difficulty() {
    let found = run("puzzles - --empties 4-10 --count 6", &games(40).repeat(2));
    let grades: Vec<&str> = found.out.lines().map(|line| &line.split_once("% difficulty ").unwrap().1[..1]).collect();
    assert!(found.status == 0 && grades.len() == 6 && grades.is_sorted(), "{}{}", found.out, found.err);
    for record in Reader::new(found.out.as_bytes()).map(Result::unwrap) {
        assert_eq!(record.scores.len(), record.game.position().legal_moves().len());
    }
    assert!(run("solve - --multipv all", &found.out).err.contains("6 of 6 stored scores confirmed"));
    let all = |input: &str| run("puzzles - --empties 4-8", input).out;
    assert_eq!(all(&games(10).repeat(2)), all(&games(10)));
    assert_eq!(run("puzzles f5 --empties 20-40", "").status, 2);
}

#[test]
fn a_drill_defends_corrects_and_keeps_the_score() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("puzzles.obf");
    // White's only move is h8, which ends the game.
    let last_move = format!("{}X- O", "O".repeat(62));
    std::fs::write(&file, format!("{ENDING}\n{last_move}\n{ENDING}\n{ENDING}\n{}\n", outflank::Position::START))
        .unwrap();
    let drill = run(&format!("play --drill '{}'", file.display()), "a1\nzz\nh2\nH8\nnext\nd1\nquit\n");
    assert!(drill.status == 1 && drill.err.contains("line 5: this is no puzzle"), "{}", drill.err);
    for said in
        ["Puzzle 1 of 4: White to win.", "No, h2 loses by 16", "Solved: White wins by 64.", "Best play wins by 2"]
    {
        assert!(drill.out.contains(said), "{said}: {}", drill.out);
    }
    assert!(drill.out.ends_with("Score: 2 of 4 found, 1 played out to the end.\n"), "{}", drill.out);
    let after_d1 = outflank::notation::parse_game(&format!("{ENDING} d1")).unwrap().position();
    let is_played = |mv: Move| drill.out.contains(&format!("Outflank plays {mv}."));
    let mut defences = after_d1.successors().filter(|&(mv, _)| is_played(mv));
    assert_eq!(defences.next().map(|(_, next)| crate::minimax(next)), Some(2));
}

#[test]
fn a_players_puzzles_are_the_positions_in_which_that_player_went_wrong() {
    let input: String =
        games(30).lines().map(|moves| format!("[Black \"Ann\"]\n[White \"Bo\"]\n{moves}\n\n")).collect();
    let puzzles = |flags: &str| run(&format!("puzzles - --empties 4-8 {flags}"), &input).out;
    let (all, own) = (puzzles(""), puzzles("--player Bo"));
    let is_miss = |line: &&str| {
        let solution = Reader::new(line.as_bytes()).next().unwrap().unwrap().scores[0].turn.unwrap();
        line.contains("White to") && !line.ends_with(&format!("was {solution}"))
    };
    assert!(!own.is_empty() && own != all && own == puzzles("--against Ann"));
    assert_eq!(own.lines().collect::<Vec<_>>(), all.lines().filter(is_miss).collect::<Vec<_>>());

    let with_namesake = run("puzzles - --empties 4-8 --player Bo", &input.replace("Ann", "Bo Junior")).out;
    assert_eq!(with_namesake.replace("Bo Junior", "Ann"), own);
}

#[test]
fn a_repertoire_is_drilled_until_every_line_is_right() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("black.pgn");
    std::fs::write(&file, "[Event \"?\"]\n1. f5 d6 (1... f6 2. e6) 2. c3 {Aim for the \u{1b}Tiger}").unwrap();
    let drill = |flags: &str, moves: &str| run(&format!("play --drill '{}' {flags}", file.display()), moves);
    let done = drill("--color black", "f5\nc5\nc3\nf5\ne6\ne6\nc3\nunread\n");
    let said =
        ["No, the repertoire has c3 (Aim for the Tiger).", "which will come back. 0 of 2", "plays f6.", "plays f4."];
    let places = said.map(|words| done.out.find(words).expect(&done.out));
    assert!(done.status == 0 && places.is_sorted() && done.out.ends_with("2 of 2 lines learned.\n"), "{}", done.out);
    assert!(drill("", "").err.contains("add --color"));
}
