//! Every file format, and the parsers of typed text. What is read has to survive being written.

#![no_main]

use libfuzzer_sys::fuzz_target;
use outflank::Move;
use outflank::notation::{self, Format, Reader, Record, ggf, sgf};

fuzz_target!(|bytes: &[u8]| {
    Reader::new(bytes).flatten().for_each(|record| check_round_trips(&record));

    let text = String::from_utf8_lossy(bytes);
    Reader::recognizes(&text);
    let _ = ggf::read_move(&text);
    if let Ok(turn) = notation::parse_move(&text) {
        assert_eq!(notation::parse_move(&turn.to_string()), Ok(turn));
    }
    let typed = [notation::parse_position(&text).map(Record::from), notation::parse_game(&text).map(Record::from)];
    typed.iter().chain(&[ggf::read(&text), sgf::read(&text)]).flatten().for_each(check_round_trips);
});

fn check_round_trips(record: &Record) {
    for format in [Format::Transcript, Format::Obf, Format::Ggf, Format::Sgf, Format::Pgn] {
        let text = format.write(record);
        let copies: Vec<_> = Reader::new(text.as_bytes()).collect();
        let [Ok(copy)] = copies.as_slice() else { panic!("{text:?} reads as {copies:?}") };
        assert_eq!(copy.game.position(), record.game.position(), "{text:?}");
        // SGF has no passes, so a game of nothing but a pass comes back as the position after it.
        if format != Format::Obf && record.game.moves() != [Move::Pass] {
            assert_eq!(copy.game, record.game, "{text:?}");
        }
    }
}
