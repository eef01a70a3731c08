//! The core by itself, through its public interface. There is no test harness, so that it also runs on
//! `wasm32-unknown-unknown`, under `run.mjs`.

use std::io::{self, Write};
use std::sync::mpsc::{Sender, channel};

use outflank::engine::{Certainty, Depth, Engine, Evaluator, Level, Limits, Options, Skill, StopSignal, Variety};
use outflank::notation::{parse_game, parse_move, parse_position};
use outflank::protocol::{Settings, serve};
use outflank::{Color, Position, Score};

/// White to move wins by 2, and loses by 16 with h2.
const ENDING: &str = "X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O";

fn engine() -> Engine {
    Engine::new(Options::default()).unwrap()
}

fn searches_and_solves() {
    let position = parse_game("f5d6c3").unwrap().position();
    let report = engine().search(position, &Limits::to_depth(Depth::new(8)));
    assert_eq!(report.best().depth, Depth::new(8));
    assert!(position.play(report.best_move().unwrap()).is_ok());

    let (ending, mut limits) = (parse_position(ENDING).unwrap(), Limits::solve());
    let report = engine().search(ending, &limits);
    assert_eq!((report.best().score, report.best().certainty), (Score::from_discs(2), Certainty::Exact));
    limits.moves = parse_move("h2").unwrap().square().unwrap().into();
    assert_eq!(engine().search(ending, &limits).best().score, Score::from_discs(-16));
}

fn plays_a_whole_game_at_a_level() {
    let (mut engine, mut position) = (engine(), Position::START);
    let mut skill = Skill::new(Level::new(4).unwrap(), Variety::USUAL, Some(1));
    while let Some(mv) = skill.choose(&mut engine, position, &Limits::solve(), &StopSignal::new(), |_| {}).best_move() {
        position = position.play(mv).unwrap();
        let ((mover, opponent), (form, symmetry)) = (position.bitboards(), position.canonical_with_symmetry());
        assert_eq!(Position::from_bitboards(mover, opponent, position.side_to_move()), Ok(position));
        assert_eq!(form.transformed(symmetry.inverse()), position);
    }
    assert!(position.is_over() && Position::from_bitboards(3, 2, Color::Black).is_err());
    assert_eq!(Evaluator::learned().evaluate(position), position.result_for(position.side_to_move()).into());
}

struct Replies(Sender<u8>);

impl Write for Replies {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        bytes.iter().try_for_each(|&byte| self.0.send(byte)).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn speaks_ugi() {
    let (sender, bytes) = channel();
    let script = io::Cursor::new(format!("position fen {ENDING}\ngo depth 20 searchmoves h2\n"));
    serve(engine(), Settings::default(), script, Replies(sender)).unwrap();
    let replies = String::from_utf8(bytes.try_iter().collect()).unwrap();
    assert!(replies.contains("score cp -1600 certainty exact") && replies.ends_with("bestmove h2\n"), "{replies}");
}

fn main() {
    // Test runners such as nextest ask for the names first.
    if std::env::args().any(|argument| argument == "--list") {
        if !std::env::args().any(|argument| argument == "--ignored") {
            println!("embedded: test");
        }
        return;
    }
    searches_and_solves();
    plays_a_whole_game_at_a_level();
    speaks_ugi();
}
