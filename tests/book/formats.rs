//! The files: ours, and those of Edax and Egaroucid built here byte by byte.

use std::fs::File;

use outflank::book::entry::{Value, position};
use outflank::book::{Book, BookError, Format, Graph};
use outflank::book_tools::inconsistencies;
use outflank::engine::Certainty;
use outflank::{Position, Score};

use crate::{FORCED_PASS, Folder, QUICK, WIPEOUT, after, encoded, listed, made_up, named_move, wide};

const ALL: [Format; 4] = [Format::Outflank, Format::Packed, Format::Edax, Format::Egaroucid];

fn read(bytes: &[u8]) -> Graph {
    Format::read(bytes).unwrap().graph
}

fn board(position: Position) -> Vec<u8> {
    let (mover, opponent) = position.bitboards();
    [mover.to_le_bytes(), opponent.to_le_bytes()].concat()
}

fn scored((name, score): (&str, i8)) -> [u8; 2] {
    [
        score as u8,
        if name.is_empty() { 65 } else { named_move(name).square().map_or(64, |square| square.index() as u8) },
    ]
}

/// The last of the moves is the leaf. The board is left as the transcript has it, not normalised.
fn edax_record(moves: &str, value: i16, scores: &[(&str, i8)]) -> Vec<u8> {
    let scores: Vec<u8> = scores.iter().copied().flat_map(scored).collect();
    let links = scores.len() as u8 / 2 - 1;
    [&board(after(moves))[..], &[0; 16], &value.to_le_bytes(), &[0; 4], &[links, 21], &scores].concat()
}

fn edax_file(records: &[Vec<u8>]) -> Vec<u8> {
    [&b"XADEKOOB\x04\x05"[..], &[0; 28], &(records.len() as i32).to_le_bytes(), &records.concat()].concat()
}

/// Every position has level 19.
fn egaroucid_file(records: &[(Position, i8, [u8; 2])], leaf_level: u8) -> Vec<u8> {
    let record = |&(position, value, leaf): &(Position, i8, [u8; 2])| {
        [&board(position)[..], &[value as u8, 19], &[0; 4], &leaf, &[leaf_level]].concat()
    };
    let body: Vec<u8> = records.iter().flat_map(record).collect();
    [&b"DICUORAGE\x03"[..], &(records.len() as i32).to_le_bytes(), &body].concat()
}

#[test]
fn every_format_gives_back_what_it_can_hold() {
    let folder = Folder::new();
    folder.varied_book("book");
    let graph = folder.graph("book");
    assert_eq!(read(&encoded(&graph, Format::Packed)), graph);
    assert!(encoded(&graph, Format::Packed).len() < 10 * graph.len());
    for format in [Format::Edax, Format::Egaroucid] {
        folder.book(&format!("convert book --to {format} --out {format} {QUICK}"));
        let contents = Format::read(&folder.bytes(format.name())[..]).unwrap();
        assert!(contents.format == format && contents.repairs.is_empty());
        let copy = contents.graph;
        assert!(format != Format::Edax || copy.len() == graph.len());
        assert_eq!(inconsistencies(&copy).next(), None, "{format}");
        for (index, entry) in graph.iter().enumerate() {
            let scores = |graph: &Graph, index| {
                graph.branches(index).map(|branch| branch.value.map(Value::whole_discs)).collect::<Vec<_>>()
            };
            let Some(twin) = copy.find(entry.board) else {
                // Egaroucid has the position after a pass in its place.
                assert!(format == Format::Egaroucid && position(entry.board).must_pass());
                continue;
            };
            assert_eq!(scores(&copy, twin), scores(&graph, index), "{format}: {}", position(entry.board));
            assert!(copy[twin].value.unwrap().certainty <= entry.value.unwrap().certainty);
        }
    }
}

#[test]
fn an_estimate_does_not_come_back_from_edax_as_exact() {
    let mut game = crate::game(1);
    while game.position().empties() < 12 {
        game.undo();
    }
    let leaf = game.position().successors().next().unwrap().0.to_string();
    let graph = made_up(&[(&outflank::notation::transcript(&game), &leaf, 300)]);
    assert_eq!(read(&encoded(&graph, Format::Edax))[0].value.unwrap().certainty, Certainty::Estimate);
}

#[test]
fn an_edax_book_keeps_its_positions_and_values_whatever_edax_tolerates() {
    let file = edax_file(&[
        edax_record("f5", 3, &[("d6", 1), ("f6", -2), ("f4", -8)]),
        edax_record("f5d6", -127, &[("c3", 4)]),
        edax_record("e6", 9, &[("f4", 9)]),
        edax_record(FORCED_PASS, 7, &[("pass", 7), ("", -127)]),
        edax_record(&format!("{FORCED_PASS} pass"), 7, &[("e3", 7)]),
        edax_record(WIPEOUT, -64, &[("", -64)]),
    ]);
    let book = Book::from_bytes(&file).unwrap();
    assert_eq!(book.value(after("f5")).unwrap(), Some(Score::from_discs(3)));
    assert_eq!(listed(&book, "f5"), "f6 -2, d6 -4, f4 -8");
    assert_eq!(listed(&book, FORCED_PASS), "pass -7");
    assert_eq!(book.value(after(WIPEOUT)).unwrap(), Some(-Score::MAX));
    assert_eq!(book.moves(after("f5d6")).unwrap()[0].depth.plies(), 21);

    let folder = Folder::new();
    folder.write("book.dat", &file);
    let run = folder.run("book check book.dat", "");
    assert_eq!(run.status, 1);
    for fault in ["its value is +3, but its moves give -2", "1 records repeat", "2 links differ", "1 links lead"] {
        assert!(run.out.contains(fault), "{fault}: {}", run.out);
    }
    folder.book("merge book.dat --out mended");
    folder.book("check mended");
    assert_eq!(folder.bytes("book.dat"), file);
}

#[test]
fn an_egaroucid_book_gets_its_passes_and_drops_leaves_that_are_illegal() {
    let unset = [-126_i8 as u8, 125];
    let (mover, opponent) = after(WIPEOUT).bitboards();
    let file = egaroucid_file(
        &[
            (after("f5"), 0, scored(("f4", -8))),
            (after("f5d6"), 0, scored(("a1", 0))),
            (after("d3c3b3b2f5a3a1"), 5, unset),
            (after(&format!("{FORCED_PASS} pass")), 5, unset),
            (after(&WIPEOUT[..16]), 64, unset),
            (Position::from_bitboards(opponent, mover, outflank::Color::Black).unwrap(), 64, unset),
        ],
        19,
    );
    let book = Book::from_bytes(&file).unwrap();
    assert_eq!(listed(&book, "f5"), "d6 +0, f4 -8");
    assert_eq!(listed(&book, "f5d6"), "");
    assert_eq!(listed(&book, "d3c3b3b2f5a3a1"), "c1 +5");
    assert_eq!(listed(&book, &WIPEOUT[..16]), "e3 +64");

    let folder = Folder::new();
    folder.write("book.egbk3", &file);
    folder.book("convert book.egbk3 --to edax --out book.dat --depth 2 --threads 1");
    let (before, completed) = (read(&file), folder.graph("book.dat"));
    assert!((0..completed.len()).all(|index| !completed.lacks_leaf(index)));
    let scores = |graph: &Graph| graph.iter().map(|entry| entry.value.map(Value::score)).collect::<Vec<_>>();
    assert_eq!(scores(&completed), scores(&before));
}

#[test]
fn an_egaroucid_leaf_of_a_lower_level_is_neither_played_nor_backed_up() {
    let file = egaroucid_file(&[(after("f5"), 0, scored(("f4", 1))), (after("f5d6"), 0, scored(("c3", -1)))], 5);
    assert_eq!(listed(&Book::from_bytes(&file).unwrap(), "f5"), "d6 +0");
    let folder = Folder::new();
    folder.write("book.egbk3", &file);
    for format in ALL {
        folder.book(&format!("convert book.egbk3 --to {format} --out {format} {QUICK}"));
        assert!(
            folder.graph(format.name()).iter().all(|entry| entry.value.unwrap().score() == Score::ZERO),
            "{format}"
        );
    }
}

#[test]
fn egaroucids_older_formats_are_named_with_what_to_do() {
    let folder = Folder::new();
    folder.write("book.egbk", [1, 0, 0, 0, 8, 16, 64]);
    folder.write("book.egbk2", b"DICUORAGE\x02\0\0\0\0");
    for line in ["check book.egbk", "show --book book.egbk", "stats book.egbk2"] {
        assert!(folder.run(&format!("book {line}"), "").err.contains("save it as .egbk3"), "{line}");
    }
}

#[test]
fn an_illegal_leaf_costs_an_edax_book_only_that_leaf() {
    let file = edax_file(&[edax_record("f5", 0, &[("d6", 0), ("a1", 5)]), edax_record("f5d6", 0, &[("c3", 0)])]);
    assert_eq!(listed(&Book::from_bytes(&file).unwrap(), "f5"), "d6 +0");
    let folder = Folder::new();
    folder.write("book.dat", &file);
    assert!(folder.book("convert book.dat --to outflank --out copy").err.contains("1 leaves are illegal"));
}

#[test]
fn edaxs_text_export_is_read_however_it_was_saved() {
    let line = |moves: &str, rest: &str| format!("{},{rest}", position(after(moves).board()));
    let lines = [line("f5", "4,F4,-8"), line("f5d6", "4,C3,1"), line(FORCED_PASS, "4,PA,7"), line(WIPEOUT, "4,--,-64")];
    for text in [lines.join("\n"), format!("\u{feff}{}\r\n\r\n", lines.join("\r\n"))] {
        let book = Book::from_bytes(text.as_bytes()).unwrap();
        assert_eq!((listed(&book, "f5"), listed(&book, FORCED_PASS)), ("d6 -1, f4 -8".into(), "pass +7".into()));
        assert_eq!((book.positions(), book.value(after("f5")).unwrap()), (4, Some(Score::from_discs(-1))));
    }
    assert!(Book::from_bytes(format!("{}\nf5d6", lines[0]).as_bytes()).unwrap_err().to_string().contains("line 2"));
    assert!(matches!(Book::from_bytes(after("f5").to_string().as_bytes()), Err(BookError::Foreign)));
}

fn converted_for_egaroucid(graph: &Graph) -> Book {
    let folder = Folder::new();
    folder.write("book", encoded(graph, Format::Outflank));
    folder.book(&format!("convert book --to egaroucid --out copy {QUICK}"));
    folder.book("check copy");
    Book::from_bytes(&folder.bytes("copy")).unwrap()
}

#[test]
fn egaroucid_gets_a_position_for_a_leaf_that_beats_the_links() {
    let copy = converted_for_egaroucid(&made_up(&[("f5", "f6", 0), ("f5f4", "e3", 800)]));
    assert_eq!((copy.positions(), copy.value(after("f5f6")).unwrap()), (3, Some(Score::ZERO)));
}

#[test]
fn a_position_added_for_egaroucid_leaves_it_no_worse_move_to_take_for_the_best() {
    // The first needs the Tiger, which the third also leads to, and which leads to the fourth.
    let copy = converted_for_egaroucid(&made_up(&[
        ("f5d6c3d3", "c4", 0),
        ("f5d6c3d3c2", "f4", 800),
        ("f5d6c4d3", "c5", 200),
        ("f5d6c3d3c4b3", "c6", 600),
    ]));
    assert_eq!(listed(&copy, "f5d6c4d3"), "c5 +2, c3 +0");
    for (moves, discs) in [("f5d6c3d3", 0), ("f5d6c4d3", 2), ("f5d6c3d3c4", 0)] {
        let best = after(moves).play(copy.moves(after(moves)).unwrap()[0].turn).unwrap();
        assert_eq!(copy.value(best).unwrap(), Some(Score::from_discs(-discs)), "{moves}");
    }
}

#[test]
fn a_cut_or_longer_file_is_refused_and_in_our_formats_so_is_any_changed_byte() {
    let graph = made_up(&[("", "", 0), ("f5", "f6", 0), ("f5d6", "c3", 25)]);
    for format in ALL {
        let bytes = encoded(&graph, format);
        for length in 0..bytes.len() {
            assert!(Book::from_bytes(&bytes[..length]).is_err(), "{format} cut at {length}");
            let mut changed = bytes.clone();
            changed[length] ^= 0x50;
            let is_read = Book::from_bytes(&changed).is_ok();
            assert!(!is_read || matches!(format, Format::Edax | Format::Egaroucid), "{format} changed at {length}");
        }
        assert!(matches!(Book::from_bytes(&[&bytes[..], &[0]].concat()), Err(BookError::Damaged(_))));
    }
    let mut newer = encoded(&graph, Format::Outflank);
    newer[16] = 2;
    assert!(matches!(Book::from_bytes(&newer), Err(BookError::Version { found: 2, .. })));
    let mut boastful = edax_file(&[]);
    boastful[38..].copy_from_slice(&i32::MAX.to_le_bytes());
    assert!(Book::from_bytes(&boastful).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn a_large_book_answers_from_its_file_as_from_memory_and_notices_damage_there() {
    let (folder, graph) = (Folder::new(), wide(7));
    let mut bytes = encoded(&graph, Format::Outflank);
    folder.write("book", &bytes);
    let (in_file, in_memory) = (Book::open(folder.path("book")).unwrap(), Book::from(graph.clone()));
    let page_ends = (0..graph.len()).filter(|index| index % 128 == 0 || index % 128 == 127).chain([graph.len() - 1]);
    for position in page_ends.map(|index| position(graph[index].board)).chain([crate::game(0).position()]) {
        assert_eq!(in_file.moves(position).unwrap(), in_memory.moves(position).unwrap());
        assert_eq!(in_file.value(position).unwrap(), in_memory.value(position).unwrap());
    }

    *bytes.last_mut().unwrap() ^= 1;
    folder.write("book", &bytes);
    let damaged = Book::open(folder.path("book")).unwrap();
    assert_eq!(damaged.moves(Position::START).unwrap().len(), 4);
    assert!(matches!(damaged.value(position(graph[graph.len() - 1].board)), Err(BookError::Damaged(_))));
    assert!(folder.run("book check book", "").err.contains("checksum"));

    File::options().write(true).open(folder.path("book")).unwrap().set_len(bytes.len() as u64 - 1).unwrap();
    assert!(Book::open(folder.path("book")).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn version_1_of_our_formats_opens_whole() {
    let files: [&[u8]; 2] = [include_bytes!("../fixtures/book-v1.book"), include_bytes!("../fixtures/book-v1.packed")];
    assert_eq!(read(files[0]), read(files[1]));
    assert_eq!(inconsistencies(&read(files[0])).next(), None);
    let book = Book::from_bytes(files[0]).unwrap();
    assert_eq!(book.positions(), 144);
    assert_eq!(listed(&book, "f5d6"), "c3 -0.35, c4 -0.35, c5 -0.43, c6 -4.03, c7 -9.63");
    assert_eq!(listed(&book, FORCED_PASS), "pass +36.63");
    let wipeout = book.moves(after(&WIPEOUT[..16])).unwrap()[0];
    assert_eq!((wipeout.turn, wipeout.score, wipeout.certainty), (named_move("e3"), Score::MAX, Certainty::Exact));
    assert_eq!(book.moves(after("f5d6")).unwrap()[0].depth.plies(), 6);
}
