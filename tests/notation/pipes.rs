//! When a record is answered, and that the answer never depends on how its bytes arrive.

use std::io::{self, Read};

use outflank::notation::{Format, Reader};

use crate::{START, WIPEOUT, after_pass, read};

/// A pipe whose writer waits for an answer.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for more")
    }
}

/// A pipe that gives one byte at a time.
struct Slow<'a>(&'a [u8]);

impl Read for Slow<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

#[test]
fn a_whole_record_is_given_without_waiting_for_what_may_follow() {
    let diagram = Format::Diagram.write(&after_pass().into());
    let files = [
        format!("{START}\n"),
        format!("{}\r\n", START.to_lowercase()),
        format!("{}\nBlack\n", &START[..64]),
        diagram,
        format!("{WIPEOUT}\n\n"),
        "f5d6\n\n".into(),
        "f5 d6\nf5f6\n".into(),
        "{\"moves\":\"f5\"}\n".into(),
        "(;GM[2];B[fe])\n".into(),
        format!("id,board\n1,{START}\n"),
    ];
    for file in files {
        assert!(Reader::new(file.as_bytes().chain(Waiting)).next().unwrap().is_ok(), "{file}");
    }
    let mistyped = format!("{0}\n{0}\n", &START[1..]);
    assert!(Reader::new(mistyped.as_bytes().chain(Waiting)).take(2).all(|record| record.is_err()));
}

#[test]
fn lines_that_come_late_are_not_lost() {
    let files = [
        format!("{WIPEOUT}\r\nBlack: Ann\r\nRound: 3\r\n"),
        "Club\nBlack: Ann\nf5 d6\nc3\nRound: 3".into(),
        "black,round,moves\nAnn,3,f5\n".into(),
    ];
    for file in files {
        let slow: Vec<_> = Reader::new(Slow(file.as_bytes())).map(Result::unwrap).collect();
        assert_eq!(slow, Reader::new(file.as_bytes()).map(Result::unwrap).collect::<Vec<_>>());
        assert_eq!((slow[0].black.as_deref(), slow.len()), (Some("Ann"), 1), "{file}");
    }
}

#[test]
fn a_file_with_no_sound_record_gets_one_message() {
    let folder = tempfile::tempdir().unwrap();
    let stored = |text: String| {
        let path = folder.path().join("games");
        std::fs::write(&path, text).unwrap();
        Reader::open(&path)
            .unwrap()
            .map(|record| record.map(drop).map_err(|error| error.to_string()))
            .collect::<Vec<_>>()
    };
    let illegal = "line 1: move 2: f5 is occupied";
    assert_eq!(stored("f5f5\n".repeat(50)), [Err(format!("{illegal} (none of the 50 records can be read)"))]);
    assert_eq!(
        stored("f5f5\n".repeat(20_000)),
        [Err(format!("{illegal} (given up after 10000 errors and no valid record)"))]
    );
    assert_eq!(stored("f5f5\n".repeat(2) + "f5d6").iter().map(Result::is_ok).collect::<Vec<_>>(), [false, false, true]);
    assert_eq!(read("[Event \"chess\"]\n1. e4 e5 *\n\n".repeat(50)).len(), 1);
}
