//! Records a second: converting games, and searching batches of positions.

use std::error::Error;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use outflank::analysis::{Done, Input, PositionPrinter, PositionTask, Printer, Scheduler, Style};
use outflank::board::random;
use outflank::engine::{Depth, Limits, Options, StopSignal};
use outflank::notation::{Format, Reader, Record};

const GAMES: u64 = 2000;

/// Reads each format and writes it again.
fn convert(criterion: &mut Criterion) {
    let mut generator = random::generator(1);
    let records: Vec<Record> = (0..GAMES).map(|_| random::game(&mut generator, 0).into()).collect();
    let mut group = criterion.benchmark_group("convert");
    group.throughput(Throughput::Elements(GAMES));
    for format in [Format::Transcript, Format::Obf, Format::Ggf, Format::Sgf, Format::Pgn] {
        let file: String = records.iter().map(|record| format.write(record) + "\n").collect();
        let rewrite = || Reader::new(file.as_bytes()).map(|record| format.write(&record.unwrap()).len()).sum::<usize>();
        group.bench_function(format!("{format:?}"), |bencher| bencher.iter(rewrite));
    }
}

/// Depth 1 shows what a record costs apart from its search, and depth 8 what a second thread gains.
fn batch(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("batch");
    group.sampling_mode(SamplingMode::Flat);
    for (depth, positions, threads) in [(1, 20_000, 1), (8, 200, 1), (8, 200, 2)] {
        let boards: String = (0..positions).map(|seed| format!("{}\n", random::position(seed, 36))).collect();
        let input = Input::from_arguments(&[boards.into()]).unwrap();
        let limits = Limits::to_depth(Depth::new(depth));
        let task = PositionTask { limits, every_position: false, check: false };
        let printer = PositionPrinter { task: &task, style: Style::Json };
        let mut options = Options::default();
        options.threads = threads;
        let mut scheduler = Scheduler::new(options, StopSignal::new());
        let print = |done: Done<'_, _>| {
            black_box(done.outcome.map(|(record, finding)| printer.text(done.entry.index, record, &finding)).unwrap());
            Ok(())
        };
        group.throughput(Throughput::Elements(positions));
        group.bench_function(format!("depth {depth}, threads {threads}"), |bencher| {
            bencher.iter(|| {
                scheduler.run::<_, Box<dyn Error>>(&task, input.clone().entries(), true, &|_, _| {}, print).unwrap()
            });
        });
    }
}

fn quick() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
}

criterion_group!(name = benches; config = quick(); targets = convert, batch);
criterion_main!(benches);
