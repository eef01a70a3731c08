//! Records a second: converting games, and searching batches of positions.

mod timing;

use std::error::Error;
use std::hint::black_box;

use outflank::analysis::{Done, PositionTask, Printer, Scheduler};
use outflank::board::random;
use outflank::engine::{Depth, Limits, Options, StopSignal};
use outflank::notation::{Format, Reader, Record};
use outflank::records::{Input, Style};

const GAMES: u64 = 2000;

/// Reads each format and writes it again.
fn convert() {
    let mut generator = random::generator(1);
    let records: Vec<Record> = (0..GAMES).map(|_| random::game(&mut generator, 0).into()).collect();
    for format in [Format::Transcript, Format::Obf, Format::Ggf, Format::Sgf, Format::Pgn] {
        let file: String = records.iter().map(|record| format.write(record) + "\n").collect();
        let rewrite = || Reader::new(file.as_bytes()).map(|record| format.write(&record.unwrap()).len()).sum::<usize>();
        timing::report(&format!("convert {format:?}"), GAMES, rewrite);
    }
}

/// Depth 1 shows what a record costs apart from its search, and depth 8 what a second thread gains.
fn batch() {
    for (depth, positions, threads) in [(1, 20_000, 1), (8, 200, 1), (8, 200, 2)] {
        let boards: String = (0..positions).map(|seed| format!("{}\n", random::position(seed, 36))).collect();
        let input = Input::from_arguments(&[boards.into()]).unwrap();
        let limits = Limits::to_depth(Depth::new(depth));
        let task = PositionTask { limits, every_position: false, check: false };
        let layout = task.layout(Style::Json);
        let mut options = Options::default();
        options.threads = threads;
        let mut scheduler = Scheduler::new(options, StopSignal::new());
        let print = |done: Done<'_, _>| {
            let (record, finding) = done.outcome.unwrap();
            black_box(layout.text(&task.rows(done.entry.index, record, &finding)));
            Ok(())
        };
        timing::report(&format!("depth {depth}, threads {threads}"), positions, || {
            scheduler.run::<_, Box<dyn Error>>(&task, input.clone().entries(), true, &|_, _| {}, print).unwrap()
        });
    }
}

fn main() {
    convert();
    batch();
}
