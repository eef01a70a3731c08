//! Books in the formats of Outflank, Edax and Egaroucid.
//!
//! A fuzzer cannot guess a checksum, so the input is also tried as the contents of our files with a right one.

#![no_main]

use libfuzzer_sys::fuzz_target;
use outflank::book::entry::position;
use outflank::book::{Book, Format, Graph};
use outflank::book_tools::inconsistencies;

const RECORD_BYTES: usize = 23;
const PAGE_RECORDS: usize = 128;

fuzz_target!(|bytes: &[u8]| {
    let checksum = |bytes: &[u8]| crc32fast::hash(bytes).to_le_bytes();
    let version = 1_u32.to_le_bytes();
    let count = (bytes.len() / RECORD_BYTES).min(PAGE_RECORDS);
    let header = [&b"OUTFLANK-BOOK\0\0\0"[..], &version, &(count as u64).to_le_bytes()].concat();
    let page = &bytes[..count * RECORD_BYTES];
    let paged = [&header[..], &checksum(&header), page, &checksum(page)].concat();
    let packed = [&b"OUTFLANK-PACKED\0"[..], &version, &checksum(bytes), bytes].concat();
    for file in [bytes, &paged, &packed] {
        if let Ok(contents) = Format::read(file) {
            exercise(contents.graph);
        }
    }
});

fn exercise(mut graph: Graph) {
    for format in [Format::Outflank, Format::Packed, Format::Edax, Format::Egaroucid] {
        let mut file = Vec::new();
        format.write(&graph, &mut file).unwrap();
        let copy = Format::read(&file[..]).unwrap().graph;
        assert!(copy == graph || matches!(format, Format::Edax | Format::Egaroucid));
    }
    graph.negamax();
    assert_eq!(inconsistencies(&graph).count(), graph.iter().filter(|entry| entry.value.is_none()).count());
    let book = Book::from(graph.clone());
    for position in graph.iter().map(|entry| position(entry.board)) {
        assert!(book.moves(position).unwrap().iter().all(|found| position.play(found.turn).is_ok()));
    }
}
