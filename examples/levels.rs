//! Plays a game between two levels and prints it as SGF: `cargo run --example levels 3 6`.

use std::error::Error;

use outflank::engine::{DEFAULT_MOVE_TIME, Engine, Limits, Options, Skill, StopSignal, Variety};
use outflank::notation::{Format, Record};
use outflank::{Color, Game};

fn main() -> Result<(), Box<dyn Error>> {
    let mut levels = std::env::args().skip(1);
    let mut next_skill = || -> Result<Skill, Box<dyn Error>> {
        Ok(Skill::new(levels.next().ok_or("give two levels from 0 to 10")?.parse()?, Variety::USUAL, None))
    };
    let (mut black, mut white) = (next_skill()?, next_skill()?);

    let (mut engine, limits) = (Engine::new(Options::default())?, Limits::for_time(DEFAULT_MOVE_TIME));
    let mut game = Game::default();
    loop {
        let skill = if game.position().side_to_move() == Color::Black { &mut black } else { &mut white };
        // A forced pass is a move like any other, so there is none only once the game is over.
        match skill.choose(&mut engine, game.position(), &limits, &StopSignal::new(), |_| {}).best_move() {
            Some(mv) => game.play(mv)?,
            None => break,
        }
    }

    let mut record = Record::from(game);
    (record.black, record.white) = (Some(format!("level {}", black.level)), Some(format!("level {}", white.level)));
    println!("{}", Format::Sgf.write(&record));
    Ok(())
}
