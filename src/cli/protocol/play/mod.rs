//! The `play` command: a game against the engine in the terminal, a drill of puzzles, or the practice of a repertoire.

mod console;
mod drill;
mod game;
mod practice;

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::Args;

use super::PlayerArgs;
use crate::board::{Color, Game, Position};
use crate::cli::book_args::BookArgs;
use crate::cli::shared_args::EngineArgs;
use crate::cli::{Failure, input};
use crate::engine::{Engine, Level};
use crate::notation::parse_color;
use crate::study::GameWithEngine;
use console::Console;
use game::TerminalGame;

#[derive(Args)]
pub struct PlayArgs {
    /// Your colour; on a terminal you are asked if it is omitted [default: black, or the side to move of a --from board]
    #[arg(long, alias = "colour", value_name = "black|white", value_parser = color)]
    color: Option<Color>,
    /// Start from this transcript, named opening, or board string with its side to move
    #[arg(long, value_name = "GAME", allow_hyphen_values = true, value_parser = input::game)]
    from: Option<Game>,
    /// Solve the puzzles in this file; with --color, practise its variations as an opening repertoire
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "level", "variety"])]
    drill: Option<OsString>,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

fn color(word: &str) -> Result<Color, String> {
    parse_color(word).ok_or_else(|| "a colour is black or white".to_owned())
}

pub fn play(arguments: &PlayArgs) -> Result<(), Failure> {
    let (engine, mut console) = (Engine::new(arguments.engine.options()?)?, Console::new()?);
    if let Some(file) = &arguments.drill {
        if file == "-" {
            return Err(Failure::usage("the moves of a drill come from stdin, so what it sets needs a file"));
        }
        return match arguments.color {
            Some(color) => practice::run(input::open(file, &[])?, color, console),
            None => drill::run(input::open(file, &[])?, engine, console),
        };
    }
    let book = arguments.book.open()?;
    let (game, mut opponent) = (arguments.from.clone().unwrap_or_default(), arguments.player.player(Level::CASUAL));
    let mut person = arguments.color.or((game.start() != Position::START).then(|| game.position().side_to_move()));
    if io::stdin().is_terminal() {
        if person.is_none() {
            let Some(chosen) = console.choose("Black or white? Black moves first.", Color::Black, color)? else {
                return Ok(());
            };
            person = Some(chosen);
        }
        if arguments.player.level.is_none() {
            let question = "Level, from 1 for a beginner to 10?";
            let Some(level) = console.choose(question, opponent.level, str::parse)? else { return Ok(()) };
            opponent.level = level;
        }
    }
    let sparring = GameWithEngine::new(engine, opponent, book, person.unwrap_or(Color::Black), game);
    Ok(TerminalGame::new(sparring, console).play()?)
}
