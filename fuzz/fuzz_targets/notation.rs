//! Every file format, and the parsers of typed text. What is read has to survive being written.
//!
//! With `INPUT_FORMAT` set to a name that `--input-format` takes, all the time goes to that format's parser.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use outflank::notation::{self, Format, InputFormat, Line, ReadOptions, Reader, Record, ggf, sgf};
use outflank::support::journal;
use outflank::{Color, Move};

static CHOSEN: LazyLock<Option<InputFormat>> =
    LazyLock::new(|| std::env::var("INPUT_FORMAT").ok().map(|name| name.parse().unwrap()));

fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default();
    options.format = *CHOSEN;
    options.side = [None, Some(Color::White)][bytes.len() % 2];
    options.parity = bytes.len().is_multiple_of(3);
    let read = |bytes: &[u8]| Reader::new(bytes).with(options).flatten().for_each(|record| check_round_trips(&record));
    read(bytes);
    match *CHOSEN {
        // The fuzzer cannot find a checksum.
        Some(InputFormat::Journal) => {
            let kind = journal::Kind { name: "games", record_bytes: (0, 0) };
            read(&[journal::header(kind, ""), journal::frame(bytes)].concat());
        }
        Some(_) => {}
        None => read_typed(&String::from_utf8_lossy(bytes)),
    }
});

fn read_typed(text: &str) {
    Reader::recognizes(text);
    let _ = ggf::read_move(text);
    if let Ok(mv) = notation::parse_move(text) {
        assert_eq!(notation::parse_move(&mv.to_string()), Ok(mv));
    }
    let typed = [notation::parse_position(text).map(Record::from), notation::parse_game(text).map(Record::from)];
    typed.iter().chain(&[ggf::read(text), sgf::read(text)]).flatten().for_each(check_round_trips);
}

fn check_round_trips(record: &Record) {
    use Format::*;
    Svg.write(&record.rotated());
    for format in [Transcript, Obf, Ggf, Sgf, EdaxSgf, GoGuiSgf, Pgn, EdaxPgn, Diagram] {
        let text = format.write(record);
        let copies: Vec<_> = Reader::new(text.as_bytes()).collect();
        let [Ok(copy)] = copies.as_slice() else { panic!("{text:?} reads as {copies:?}") };
        assert_eq!(copy.game.position(), record.game.position(), "{text:?}");
        // SGF has no passes, so a game of nothing but a pass comes back as the position after it.
        if ![Obf, Diagram].contains(&format) && record.game.moves() != [Move::Pass] {
            assert_eq!(copy.game, record.game, "{text:?}");
        }
        if [Sgf, GoGuiSgf, Pgn].contains(&format) {
            assert_eq!(count_discs(copy.line()), count_discs(record.line()), "{text:?}");
        }
        format.losses(record);
    }
}

/// The discs that are placed in a line and in all its variations.
fn count_discs(line: Line<'_>) -> usize {
    let below = line.plies().flat_map(|ply| ply.variations).map(count_discs).sum::<usize>();
    below + line.game.start().empties() - line.game.position().empties()
}
