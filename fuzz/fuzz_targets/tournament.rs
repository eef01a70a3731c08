//! All that the referee reads: match records, settings files and the replies of engines.

#![no_main]

use std::io;

use libfuzzer_sys::fuzz_target;
use outflank::Move;
use outflank::notation::parse_game;
use outflank::records::Style;
use outflank::tournament::dialect::{self, Fault, GameState, Script};
use outflank::tournament::report::{self, Report};
use outflank::tournament::results::Results;
use outflank::tournament::settings::{Draft, EngineSettings, Protocol};

fuzz_target!(|bytes: &[u8]| {
    let mut results = Results::default();
    if results.read(bytes, |_, _| {}).is_ok() {
        write_reports(&results).unwrap();
    }
    let _ = Draft::from_toml(bytes).and_then(|draft| draft.settings());
    for proto in [Protocol::Ugi, Protocol::Gtp, Protocol::NBoard] {
        let _ = converse(proto, &mut Script::new(&String::from_utf8_lossy(bytes)));
    }
});

fn write_reports(results: &Results) -> io::Result<()> {
    report::status(results);
    report::problems(results);
    let report = Report::new(results, None);
    for style in [Style::Table, Style::Json, Style::Csv] {
        report.text(style);
    }
    report.write_html(&mut io::sink())
}

/// Asks for a move after a pass, game after game, until the replies fail or run out.
fn converse(proto: Protocol, script: &mut Script) -> Result<(), Fault> {
    let options = [("hash".to_owned(), "16".to_owned())].into();
    let engine = EngineSettings { proto, depth: Some(4), options, ..EngineSettings::default() };
    let mut game = parse_game("f5f6d3g5h5h4f7h6").unwrap();
    game.play(Move::Pass).unwrap();
    let situation = GameState { times: vec![None; game.moves().len()], game, clocks: [None; 2] };
    let mut dialect = dialect::for_engine(&engine);
    dialect.greet(script, false)?;
    loop {
        dialect.new_game(script, &situation)?;
        dialect.catch_up(script, &situation)?;
        dialect.think(script, &situation)?;
    }
}
