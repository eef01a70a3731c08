//! Measures the rungs of `outflank rate`, and writes their ratings into the crate's table and into the manual.
//!
//! `cargo run --release --example ladder [SHARE]` plays that share of the usual games, and by default all of them.
//! It uses parts of the library that are not for other programs.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use outflank::batch::Shard;
use outflank::engine::{Evaluator, Options, StopSignal};
use outflank::tournament::MatchError;
use outflank::tournament::dialect::Handshake;
use outflank::tournament::ladder::{Ladder, RUNG_ARGUMENTS, Rung};
use outflank::tournament::openings::Openings;
use outflank::tournament::record::{GameRecord, Header};
use outflank::tournament::results::{MatchId, Results};
use outflank::tournament::runner::{Match, Observer};
use outflank::tournament::settings::Draft;
use outflank::tournament::stats::ratings::{Anchor, Rating};

/// Each rung plays this many of those below it.
const NEIGHBOURS: usize = 2;
/// The first line of the manual's table. The table ends at the next blank line.
const HEADINGS: &str = "| Rung | Rating | 95% interval | Games |\n";

fn main() -> Result<ExitCode, Box<dyn Error>> {
    // The rungs are copies of the running program.
    if std::env::args().skip(1).eq(RUNG_ARGUMENTS) {
        return Ok(outflank::cli::main());
    }
    let share: f64 = std::env::args().nth(1).map_or(Ok(1.0), |share| share.parse())?;
    let (mut ladder, mut results) = (Ladder::built_in(), Results::default());
    let rungs = &ladder.rungs;
    let pairings =
        (1..rungs.len()).flat_map(|upper| (upper.saturating_sub(NEIGHBOURS)..upper).map(move |lower| [lower, upper]));
    for (pairing, seed) in pairings.zip(1..) {
        let [lower, upper] = pairing.map(|index| rungs[index]);
        let pairs = (usual_pairs(upper) * share).ceil().max(1.0) as u64;
        eprintln!("{} against {}: {} games", upper.name(), lower.name(), 2 * pairs);
        play([lower, upper], 2 * pairs, seed, &mut results)?;
    }

    let mut ratings = results.standings().ratings(Some(Anchor { engine: 0, elo: 0.0 })).remove(0).ratings;
    ratings.sort_by_key(|rating| rating.engine);
    let mut table = format!("{HEADINGS}|---|--:|--:|--:|\n");
    for (rung, Rating { engine, elo, low, high }) in ladder.rungs.iter_mut().zip(ratings) {
        rung.rating = elo.round() as i32;
        let games = results.standings().entrants()[engine].total().games();
        table += &format!("| {} | {} | {low:.0} to {high:.0} | {games} |\n", rung.name(), rung.rating);
    }
    ladder.weights = Evaluator::learned().name().to_string();
    print!("{table}");

    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::write(root.join("src/tournament/ladder/rungs.csv"), ladder.table())?;
    let manual = fs::read_to_string(root.join("docs/rating.md"))?;
    let (before, rest) = manual.split_once(HEADINGS).ok_or("docs/rating.md has no table of the rungs")?;
    let (_, after) = rest.split_once("\n\n").ok_or("nothing follows the table of the rungs in docs/rating.md")?;
    fs::write(root.join("docs/rating.md"), format!("{before}{table}\n{after}"))?;
    Ok(ExitCode::SUCCESS)
}

/// The pairs that a rung plays against each neighbour below it. The slower it is, the fewer.
fn usual_pairs(rung: Rung) -> f64 {
    match (rung.level.get(), rung.nodes) {
        (_, Some(nodes)) => 3e6 / nodes as f64,
        (..=6, None) => 200.0,
        (_, None) => 125.0,
    }
}

fn play(rungs: [Rung; 2], games: u64, seed: u64, results: &mut Results) -> Result<(), Box<dyn Error>> {
    let mut draft = Draft::default();
    draft.engines = vec![rungs[0].engine(2 * seed)?, rungs[1].engine(2 * seed + 1)?];
    draft.set("games", &games.to_string())?;
    draft.set("seed", &seed.to_string())?;
    let (settings, openings) = (draft.settings()?, Openings::built_in().shuffled(seed));
    let header = Header::new(settings.clone(), openings.fingerprint(), Shard::WHOLE);
    let (schedule, id) = (header.schedule(), results.open(header)?);
    // No rung has a clock, and the quick ones spend much of a game waiting for their pipes.
    let (concurrency, stop) = (2 * Options::every_core(), StopSignal::new());
    let contest = Match { settings: &settings, openings: &openings, concurrency, alive: 2, log: None, stop };
    Ok(contest.run(&[0, 1], schedule.fixtures(), &mut Scorer { results, id })?)
}

struct Scorer<'a> {
    results: &'a mut Results,
    id: MatchId,
}

impl Observer for Scorer<'_> {
    fn started(&mut self, greetings: &BTreeMap<usize, Handshake>) -> Result<(), MatchError> {
        let rejections = Vec::from_iter(greetings.values().flat_map(|handshake| handshake.rejections.clone()));
        if rejections.is_empty() { Ok(()) } else { Err(MatchError::Options(rejections)) }
    }

    fn played(&mut self, game: GameRecord) -> Result<(), MatchError> {
        assert_eq!(game.detail, None, "a forfeit would spoil the ratings");
        self.results.add(self.id, &game)?;
        Ok(())
    }

    fn has_seen_enough(&self) -> bool {
        false
    }
}
