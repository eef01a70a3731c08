//! Scores every move of a position, as a front end's hint would: `cargo run --example analyze f5d6c3`.

use std::error::Error;
use std::time::Duration;

use outflank::engine::{ALL_LINES, Engine, Limits, Options, StopSignal};
use outflank::notation::{diagram, parse_game};

fn main() -> Result<(), Box<dyn Error>> {
    let position = parse_game(&std::env::args().skip(1).collect::<Vec<_>>().join(" "))?.position();
    println!("{}", diagram(position));

    let mut limits = Limits::for_time(Duration::from_millis(500));
    limits.lines = ALL_LINES;
    let report = Engine::new(Options::default())?.search_with(position, &limits, &StopSignal::new(), |report| {
        eprintln!("depth {} after {} nodes", report.best().depth, report.nodes);
    });
    for line in &report.lines {
        let mv = line.pv.first().map_or("none".to_owned(), ToString::to_string);
        println!("{mv:<4} {:>6} {}", line.score, line.certainty);
    }
    Ok(())
}
