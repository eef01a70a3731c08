//! The journal of a run that was killed.

use std::sync::atomic::{AtomicU64, Ordering};

use outflank::batch::Shard;
use outflank::book::Graph;
use outflank::book_tools::{Growth, Journal, Searches, ToEnd, ToolError};
use outflank::engine::{Evaluator, Options};
use outflank::files::Outputs;

use crate::Folder;

fn small_growth() -> Growth {
    let (lines, shard) = (vec![outflank::Game::default()], Shard::WHOLE);
    Growth { lines, positions: 4, depth: 2, moves_per_disc: 2, deepen: false, main_lines: None, to_end: None, shard }
}

/// Grows a book with the journal that is there, and leaves the journal as a kill at the very end would.
/// The number is that of the searches made.
fn run(folder: &Folder, growth: &Growth) -> Result<(Graph, u64), ToolError> {
    let mut options = Options::default();
    (options.hash_mb, options.evaluator) = (1, Evaluator::squares());
    let (journal, made) = (Journal::claim(&mut Outputs::default(), &folder.path("book"))?, AtomicU64::new(0));
    let (count, mut graph) = (|_| _ = made.fetch_add(1, Ordering::Relaxed), Graph::default());
    growth.run(&mut graph, &mut Searches::new(&options, journal.as_ref(), &count)?)?;
    Ok((graph, made.into_inner()))
}

fn grow(folder: &Folder) -> Result<(Graph, u64), ToolError> {
    run(folder, &small_growth())
}

#[test]
fn a_run_that_tests_bounds_is_taken_up_without_a_search() {
    let (folder, root) = (Folder::new(), outflank::board::random::position(2, 17));
    let to_end = Some(ToEnd { empties: 13, effort: 10_000, moves: u8::MAX, searches: u64::MAX });
    let growth = Growth { lines: vec![outflank::Game::new(root)], positions: 500, to_end, ..small_growth() };
    let (book, _) = run(&folder, &growth).unwrap();
    let journal = String::from_utf8_lossy(&folder.bytes("book.journal")).into_owned();
    assert!(journal.contains("probable <=") && journal.contains("probable >="));
    assert!(run(&folder, &growth).unwrap() == (book, 0));
}

#[test]
fn no_flipped_bit_changes_the_book() {
    let folder = Folder::new();
    let ((book, made), journal) = (grow(&folder).unwrap(), folder.bytes("book.journal"));
    assert!(made > 0 && grow(&folder).unwrap() == (book.clone(), 0));
    for place in 0..journal.len() {
        let mut damaged = journal.clone();
        damaged[place] ^= 1 << (place % 8);
        folder.write("book.journal", &damaged);
        match grow(&folder) {
            // A last record that seems longer than the file counts as torn.
            Ok((again, made)) => assert!(again == book && made > 0, "byte {place}"),
            Err(_) => assert_eq!(folder.bytes("book.journal"), damaged),
        }
    }
}

/// Release 0.1.0 wrote the fixture, in a run of the command below that was killed.
#[test]
fn a_journal_of_the_first_release_is_taken_up() {
    let (folder, journal) = (Folder::new(), include_str!("../fixtures/book-v1.journal"));
    let line = "book grow --out book --positions 300 --depth 4 --threads 1 --hash 1";
    folder.write("book.journal", journal);
    assert!(folder.run(line, "").err.contains("other settings"));
    assert_eq!(folder.bytes("book.journal"), journal.as_bytes());

    let run = folder.run(&format!("{line} --eval squares"), "");
    assert!(run.status == 0 && run.err.contains("from the earlier run"), "{}", run.err);
    assert!(folder.graph("book").len() == 300 && !folder.path("book.journal").exists());

    // However today's search differs from that release's, the first search of a run is that of the start.
    let first: Vec<&str> = journal.lines().nth(1).unwrap().split(' ').collect();
    folder.write("start.journal", journal);
    let run = folder.book("grow --out start --positions 1 --depth 4 --eval squares");
    assert!(run.err.contains("\n0 searches"), "{}", run.err);
    assert_eq!(folder.graph("start")[0].leaf.unwrap().value.score().centidiscs().to_string(), first[5]);
}
