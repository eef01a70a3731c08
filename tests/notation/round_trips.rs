//! What is written reads back the same, and damaged files never cause a panic.

use outflank::board::random;
use outflank::notation::{Ending, Format, Outcome, Reader, Record};
use outflank::{Discs, Game, Move};
use rand::Rng;
use rand::seq::IndexedRandom;

const FORMATS: [Format; 9] = [
    Format::EdaxPgn,
    Format::Transcript,
    Format::Obf,
    Format::Ggf,
    Format::Sgf,
    Format::EdaxSgf,
    Format::GoGuiSgf,
    Format::Pgn,
    Format::Diagram,
];

/// Parts of random games. Some start from a set-up board, and some start or end with a pass.
fn records(seed: u64, count: usize) -> Vec<Record> {
    let mut generator = random::generator(seed);
    let record = |number: usize| {
        let turns: Vec<_> = random::game(&mut generator, 0).turns().collect();
        let pass = turns.iter().position(|&(_, mv)| mv == Move::Pass).unwrap_or(5);
        let part = [0..turns.len(), 0..pass + 1, pass..turns.len(), 3..8][number % 4].clone();
        let mut game = Game::new(turns[part.start].0);
        turns[part].iter().for_each(|&(_, mv)| game.play(mv).unwrap());
        let mut record = Record::from(game);
        record.black = Some("Zoë \"<b>\" (;) \\".to_owned());
        record.stated = [None, Some(Outcome::by(Discs::new(-6))), Some(Outcome::by(Discs::new(0)))][number % 3];
        record
    };
    (0..count).map(record).collect()
}

fn file(format: Format, records: &[Record]) -> String {
    records.iter().map(|record| format.write(record) + "\n").collect()
}

#[test]
fn every_format_keeps_what_it_can_hold() {
    let records = records(1, 240);
    for format in FORMATS {
        let read: Vec<Record> = Reader::new(file(format, &records).as_bytes()).map(Result::unwrap).collect();
        assert_eq!(read.len(), records.len());
        for (read, written) in read.iter().zip(&records) {
            assert_eq!(read.game.position(), written.game.position());
            if ![Format::Obf, Format::Diagram].contains(&format) {
                assert_eq!(read.game, written.game, "{format:?}");
            }
            if ![Format::Obf, Format::Diagram, Format::Transcript].contains(&format) {
                assert_eq!((&read.black, &read.white), (&written.black, &None), "{format:?}");
                assert_eq!(read.outcome(), written.outcome(), "{format:?}");
            }
        }
    }
}

#[test]
fn a_loss_on_time_stays_one() {
    let mut record = Record::default();
    record.stated = Some(Outcome { ending: Ending::Time, ..Outcome::by(Discs::new(-64)) });
    for format in [Format::Ggf, Format::Sgf, Format::Pgn] {
        assert_eq!(crate::only(format.write(&record)).outcome().unwrap().to_string(), "White wins on time");
    }
}

#[test]
fn whatever_is_read_from_a_damaged_file_can_be_written_and_read_again() {
    let mut generator = random::generator(2);
    let mut samples = FORMATS.map(|format| file(format, &records(3, 4))).to_vec();
    samples.push(format!("id,board,moves\n1,\"{0}\",f5d6\n2,{0},\n", crate::START));
    let splinters =
        ["(", ")", "[", "]", ";", "\"", "\\", "\n", "\r", "{", "é", "●", "\0", "9999999999999999999999", ":", ","];
    for _ in 0..4000 {
        let mut bytes = samples.choose(&mut generator).unwrap().clone().into_bytes();
        for _ in 0..generator.random_range(1..6) {
            let start = generator.random_range(0..bytes.len());
            let end = bytes.len().min(start + generator.random_range(0..9));
            bytes.splice(start..end, splinters.choose(&mut generator).unwrap().bytes());
        }
        for record in Reader::new(&bytes[..]).flatten() {
            let format = FORMATS.choose(&mut generator).unwrap();
            assert_eq!(crate::only(format.write(&record)).game.position(), record.game.position());
        }
    }
}
