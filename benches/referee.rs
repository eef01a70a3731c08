//! What the referee costs for one game, with its pipes, record and totals.
//!
//! The engines are copies of this program that play their first legal move at once. Their own time is included,
//! so the figure is an upper bound.

#[expect(dead_code, reason = "a match measures its own time")]
mod timing;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use outflank::batch::Shard;
use outflank::engine::StopSignal;
use outflank::files::{Outputs, Purpose};
use outflank::notation::parse_move;
use outflank::tournament::MatchError;
use outflank::tournament::dialect::Handshake;
use outflank::tournament::openings::Openings;
use outflank::tournament::record::{GameRecord, Header, Writer};
use outflank::tournament::results::{MatchId, Results};
use outflank::tournament::runner::{Match, Observer};
use outflank::tournament::settings::{Draft, EngineDraft, Settings};
use outflank::{Game, Move};

const GAMES: u64 = 200;
const ENGINE_FLAG: &str = "--instant-engine";

fn main() -> io::Result<()> {
    if std::env::args().any(|argument| argument == ENGINE_FLAG) {
        return instant_engine();
    }
    timing::report_measured("game", GAMES, || play(GAMES));
    Ok(())
}

fn instant_engine() -> io::Result<()> {
    let (mut game, mut out) = (Game::default(), io::stdout().lock());
    for line in io::stdin().lines() {
        match line?.split(' ').collect::<Vec<_>>()[..] {
            ["ugi"] => writeln!(out, "ugiok")?,
            ["isready"] => writeln!(out, "readyok")?,
            ["uginewgame"] => game = Game::default(),
            ["position", "startpos", "moves", ref moves @ ..] => {
                moves[game.moves().len()..].iter().for_each(|word| game.play(parse_move(word).unwrap()).unwrap());
            }
            ["go", ..] => {
                let mv = game.position().legal_moves().next().map_or(Move::Pass, Move::Play);
                out.write_all(format!("info depth 1 score cp 0 pv {mv}\nbestmove {mv}\n").as_bytes())?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn settings(games: u64) -> Settings {
    let program = std::env::current_exe().unwrap();
    let mut draft = Draft::default();
    draft.engines = vec![EngineDraft::default(); 2];
    draft.each.set_all(&[format!("cmd={}", shell_words::join([program.to_str().unwrap(), ENGINE_FLAG]))]).unwrap();
    draft.set("tc", "60+1").unwrap();
    draft.set("games", &games.to_string()).unwrap();
    draft.settings().unwrap()
}

/// The time from the start of the first game to the end of the last.
fn play(games: u64) -> Duration {
    let (settings, openings, folder) = (settings(games), Openings::built_in(), tempfile::tempdir().unwrap());
    let header = Header::new(settings.clone(), openings.fingerprint(), Shard::WHOLE);
    let writer = Outputs::default()
        .claim(&folder.path().join("games.jsonl"), Purpose::Create)
        .and_then(|out| Writer::create(&out))
        .and_then(|writer| writer.with_header(&header))
        .unwrap();
    let mut results = Results::default();
    let id = results.open(header.clone()).unwrap();
    let mut scorer = Scorer { writer, results, id, began: Instant::now(), taken: Duration::ZERO };
    let contest = Match {
        settings: &settings,
        openings: &openings,
        concurrency: 1,
        alive: 2,
        log: None,
        stop: StopSignal::new(),
    };
    contest.run(&[0, 1], header.schedule().fixtures(), &mut scorer).unwrap();
    scorer.taken
}

struct Scorer {
    writer: Writer,
    results: Results,
    id: MatchId,
    began: Instant,
    taken: Duration,
}

impl Observer for Scorer {
    fn started(&mut self, _greetings: &BTreeMap<usize, Handshake>) -> Result<(), MatchError> {
        self.began = Instant::now();
        Ok(())
    }

    fn played(&mut self, game: GameRecord) -> Result<(), MatchError> {
        assert_eq!(game.detail, None, "a forfeit would cut the game short");
        self.writer.append(&game)?;
        self.results.add(self.id, &game)?;
        self.taken = self.began.elapsed();
        Ok(())
    }

    fn has_seen_enough(&self) -> bool {
        false
    }
}
