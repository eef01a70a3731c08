//! The commands that play: the protocol loop, and the game in the terminal.

mod play;
mod screen;
mod serve;

use clap::Args;

use super::Failure;
use crate::engine::{Level, Skill, Variety};
pub use serve::{ServeArgs, serve, with_two_dashes};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a game against the engine in the terminal
    #[command(after_help = "Examples:\n  outflank play\n  outflank play --color white --level 6 --variety")]
    Play(play::PlayArgs),
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Play(arguments) => play::play(&arguments),
    }
}

/// How the engine chooses its moves.
#[derive(Args)]
struct PlayerArgs {
    /// Playing strength: 0 is random, 1 suits a beginner, 10 is full strength; 2.5 mixes levels 2 and 3 [default: 10, but 3 in `play`]
    #[arg(long, value_name = "0..10")]
    level: Option<Level>,
    /// Vary the opening, giving up at most this many discs: in the whole game with a book, or on each move without one [default: off, or 2 with no number]
    #[arg(long, value_name = "DISCS")]
    variety: Option<Option<Variety>>,
    /// Random seed, which makes the choices of --level and --variety repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl PlayerArgs {
    fn player(&self, default_level: Level) -> Skill {
        let variety = self.variety.map_or(Variety::NONE, |discs| discs.unwrap_or(Variety::USUAL));
        Skill::new(self.level.unwrap_or(default_level), variety, self.seed)
    }
}
