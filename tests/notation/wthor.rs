//! WTHOR's binary files.

use std::path::Path;

use outflank::Color;
use outflank::notation::Reader;

use crate::{only, read};

/// A file that promises some games and holds `f5d6c3` some times.
fn games(promised: u8, held: usize) -> Vec<u8> {
    let mut game = vec![0, 0, 1, 0, 0, 0, 40, 33, 56, 64, 33, 92];
    game.resize(68, 0);
    [vec![20, 24, 1, 31, promised, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 24, 0], game.repeat(held)].concat()
}

#[test]
fn names_come_from_the_files_beside_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let mut players = [&[20, 24, 1, 31, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0][..], &[0; 40]].concat();
    players[16..19].copy_from_slice(b"Ann");
    players[36..40].copy_from_slice(b"Ren\xe9");
    std::fs::write(folder.path().join("WTHOR.JOU"), &players).unwrap();
    std::fs::write(folder.path().join("wth_2024.wtb"), games(1, 1)).unwrap();
    let record = Reader::open(&folder.path().join("wth_2024.wtb")).unwrap().next().unwrap().unwrap();
    assert_eq!([record.black, record.white, record.date].map(Option::unwrap), ["René", "Ann", "2024"]);
    assert_eq!(record.perfect_play.map(|known| (known.empties, known.lead.get())), Some((24, 2)));
    assert_eq!(only(games(1, 1)).black.unwrap(), "1");
    assert!(read(players)[0].contains("file of names"));
}

#[test]
fn a_file_that_is_cut_short_gives_its_whole_games() {
    assert_eq!(read(&games(3, 3)[..200]), ["f5d6c3", "f5d6c3", "game 3: header says 3 games, found 2"]);
}

#[test]
#[ignore = "needs the WTHOR files in OUTFLANK_DATA"]
fn external_wthor_results_equal_the_replayed_ones() {
    let folder = std::env::var("OUTFLANK_DATA").unwrap();
    for (name, count) in [("WTH_1990.wtb", 2986), ("WTH_2004.wtb", 9113)] {
        let records: Vec<_> = Reader::open(&Path::new(&folder).join(name)).unwrap().map(Result::unwrap).collect();
        assert_eq!(records.len(), count);
        let finished: Vec<_> = records.iter().filter(|record| record.game.position().is_over()).collect();
        assert!(finished.len() > count * 9 / 10);
        for record in finished {
            assert_eq!(record.stated.unwrap().lead, Some(record.game.position().result_for(Color::Black)));
        }
    }
}
