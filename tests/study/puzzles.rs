//! The library's puzzles and drills.

use outflank::engine::StopSignal;
use outflank::notation::{parse_move, parse_position};
use outflank::puzzle::{Answer, Drill, DrillError, find};
use outflank::{Color, Discs, Move, Position};

use crate::{ENDING, engine, minimax, random_game};

fn scores(position: Position) -> Vec<(Move, i32)> {
    let mut scores: Vec<_> = position.successors().map(|(mv, next)| (mv, -minimax(next))).collect();
    scores.sort_by_key(|&(mv, score)| (-score, mv));
    scores
}

#[test]
fn puzzles_are_the_missed_only_moves_by_plain_minimax() {
    let (mut engine, mut missed) = (engine(), 0);
    for game in (0..30).map(|seed| random_game(seed, 0)) {
        let puzzles = find(&mut engine, &game, 3..=7, &StopSignal::new(), |_| {}).unwrap();
        for (position, played) in game.turns() {
            let puzzle = puzzles.iter().find(|puzzle| puzzle.position == position);
            let scores = if (3..=7).contains(&position.empties()) { scores(position) } else { Vec::new() };
            let has_only_move = scores.len() > 1 && scores[0].1.signum() > scores[1].1.signum();
            assert!(has_only_move || puzzle.is_none());
            if has_only_move && played != scores[0].0 {
                let puzzle = puzzle.unwrap();
                let mut found: Vec<_> = puzzle.scores.iter().map(|&(mv, score)| (mv, score.get())).collect();
                found.sort_by_key(|&(mv, score)| (-score, mv));
                assert_eq!(
                    (found, puzzle.solution(), puzzle.number),
                    (scores.clone(), scores[0].0, 61 - position.empties())
                );
                missed += 1;
            } else {
                assert!(puzzle.is_none_or(|puzzle| puzzle.difficulty > 1));
            }
        }
    }
    assert!(missed >= 5);
}

#[test]
fn a_drill_refuses_a_wrong_move_and_defends_against_right_ones() {
    let (mut engine, stop, position) = (engine(), StopSignal::new(), parse_position(ENDING).unwrap());
    let mut drill = Drill::new(&mut engine, position, &stop).unwrap();
    let answer = drill.play(&mut engine, parse_move("h2").unwrap(), &stop).unwrap();
    assert!(matches!(answer, Answer::Wrong { result, .. } if result == Discs::new(-16)));
    assert!(matches!(drill.play(&mut engine, parse_move("a1").unwrap(), &stop), Err(DrillError::Illegal(_))));
    assert_eq!(drill.game().position(), position);
    while let Some(&mv) = drill.best().pv.first() {
        assert!(drill.game().position().side_to_move() == Color::White && mv != Move::Pass);
        assert!(matches!(drill.play(&mut engine, mv, &stop), Ok(Answer::Right { .. })));
    }
    assert_eq!(drill.game().position().result_for(Color::White), Discs::new(2));
    assert_eq!(Drill::new(&mut engine, Position::START, &stop).err(), Some(DrillError::TooEarly(60)));
}
