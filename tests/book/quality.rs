//! Outside checks of the built-in book, or of the one in `OUTFLANK_BOOK`. They are never an input to growing it.

use std::env;
use std::path::Path;

use outflank::book::Book;
use outflank::notation::Reader;

use crate::after;

/// A move's value for the side that plays it, in whole discs, in the book of Othello Sensei (Apache 2.0).
const KNOWN: [(&str, &[&str], i32); 24] = [
    ("f5", &["d6", "f6"], 0),
    ("f5", &["f4"], -8),
    ("f5d6", &["c3", "c4"], 0),
    ("f5d6", &["c5"], -2),
    ("f5d6", &["c6"], -4),
    ("f5d6", &["c7"], -8),
    ("f5d6c3", &["d3"], 0),
    ("f5d6c3", &["f3", "f4"], -4),
    ("f5d6c3", &["g5"], -6),
    ("f5d6c4", &["d3", "g5"], 0),
    ("f5d6c4", &["f4"], -2),
    ("f5d6c4", &["b3"], -4),
    ("f5d6c4", &["f3"], -6),
    ("f5d6c3d3c4", &["f4"], 0),
    ("f5d6c3d3c4", &["b5"], -2),
    ("f5d6c3d3c4", &["b3"], -6),
    ("f5d6c3d3c4f4", &["c5", "f6"], 0),
    ("f5d6c3d3c4f4", &["e3", "e6"], -4),
    ("f5f6", &["e6"], 0),
    ("f5f6", &["c4", "d3"], -8),
    ("f5f6", &["f7"], -14),
    ("f5f6e6f4", &["e3", "g5"], 0),
    ("f5f6e6f4", &["c3", "g6"], -2),
    ("f5f6e6f4", &["d3", "f3", "g3", "g4"], -4),
];

fn book() -> Book {
    env::var_os("OUTFLANK_BOOK").map_or(Book::built_in(), |path| Book::open(path).unwrap())
}

#[test]
#[ignore = "judges the book, not the code"]
fn quality_values_are_within_a_disc_of_the_known_ones() {
    let (book, mut errors, mut asked) = (book(), Vec::new(), 0);
    for (line, turns, discs) in KNOWN {
        let moves = book.moves(after(line)).unwrap();
        let found = moves.iter().filter(|found| turns.contains(&found.turn.to_string().as_str()));
        errors.extend(found.map(|found| (found.score.discs() - f64::from(discs)).abs()));
        asked += turns.len();
    }
    let mean = errors.iter().sum::<f64>() / errors.len() as f64;
    println!("{} of {asked} known moves are in the book, with a mean error of {mean:.2} discs", errors.len());
    assert!(mean <= 1.0 && errors.len() == asked);
}

#[test]
#[ignore = "judges the book, not the code, and needs the WTHOR games in $OUTFLANK_DATA"]
fn quality_most_tournament_games_stay_in_the_book_for_12_moves() {
    let (book, data) = (book(), env::var_os("OUTFLANK_DATA").expect("OUTFLANK_DATA is not set"));
    let games = Reader::open(&Path::new(&data).join("WTH_2004.wtb")).unwrap().map(|record| record.unwrap().game);
    let stays: Vec<bool> = games.map(|game| book.departure(&game).unwrap().is_none_or(|index| index >= 12)).collect();
    let share = 100.0 * stays.iter().filter(|&&stays| stays).count() as f64 / stays.len() as f64;
    println!("{share:.1}% of {} games have 12 book moves", stays.len());
    assert!(share >= 88.6);
}

#[test]
#[ignore = "judges the book, not the code, and needs the drawn lines in $OUTFLANK_DATA"]
fn quality_the_first_choice_keeps_the_draw() {
    let (book, data) = (book(), env::var_os("OUTFLANK_DATA").expect("OUTFLANK_DATA is not set"));
    let text = std::fs::read_to_string(Path::new(&data).join("drawn-lines.txt")).unwrap();
    let lines: Vec<(&str, &str)> =
        text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(';')).collect();
    let first_choice = |&(moves, drawing): &(&str, &str)| {
        let best = *book.moves(after(moves)).unwrap().first()?;
        Some((drawing.contains(&best.turn.to_string()), best.score.discs().abs()))
    };
    let known: Vec<(bool, f64)> = lines.iter().filter_map(first_choice).collect();
    let (kept, distance) =
        (known.iter().filter(|(keeps, _)| *keeps).count(), known.iter().map(|(_, off)| off).sum::<f64>());
    let (count, all) = (known.len(), lines.len());
    let mean = distance / count as f64;
    println!("{count} of {all} are in the book; {kept} keep the draw; {mean:.2} discs from 0");
    assert!(10 * count >= 9 * all && 100 * kept >= 98 * count && mean <= 0.5);
}
