//! A game against the engine in the terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use clap::Args;

use super::PlayerArgs;
use super::screen::Style;
use crate::board::{Color, Game, Move, Position};
use crate::cli::Failure;
use crate::cli::shared_args::EngineArgs;
use crate::engine::player::{DEFAULT_MOVE_TIME, Level, Player};
use crate::engine::{Engine, Limits, StopSignal};
use crate::notation::{parse_color, parse_game, parse_move, transcript};
use crate::support::lines::{LineRead, read_line};

const HELP: &str = "\
Type a square such as f5. Legal moves are marked * and the last move [ ].
  hint     the best move and its score
  undo     take back your last move
  level N  change the level, from 1 to 10
  board    show the board again
  quit     stop, and print the moves so far";

#[derive(Args)]
pub struct PlayArgs {
    /// Your colour; Black moves first [default: black; a terminal asks for this and the level]
    #[arg(long, alias = "colour", value_name = "black|white", value_parser = color)]
    color: Option<Color>,
    /// Start after these moves, or from a board string and side
    #[arg(long, value_name = "GAME", allow_hyphen_values = true, value_parser = parse_game)]
    from: Option<Game>,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

fn color(word: &str) -> Result<Color, String> {
    parse_color(word).ok_or_else(|| "a colour is black or white".to_owned())
}

pub fn play(arguments: &PlayArgs) -> Result<(), Failure> {
    let mut table = Table {
        engine: Engine::new(arguments.engine.options()?)?,
        opponent: arguments.player.player(Level::CASUAL),
        person: arguments.color.unwrap_or(Color::Black),
        game: arguments.from.clone().unwrap_or_default(),
        style: Style::of_stdout(),
    };
    if io::stdin().is_terminal() {
        if arguments.color.is_none() {
            let Some(person) = choose("Black or white? Black moves first.", table.person, color)? else {
                return Ok(());
            };
            table.person = person;
        }
        if arguments.player.level.is_none() {
            let question = "Level, from 1 for a beginner to 10?";
            let Some(level) = choose(question, table.opponent.level, str::parse)? else { return Ok(()) };
            table.opponent.level = level;
        }
    }
    Ok(table.play()?)
}

struct Table {
    engine: Engine,
    opponent: Player,
    person: Color,
    game: Game,
    style: Style,
}

impl Table {
    fn play(&mut self) -> io::Result<()> {
        say(format_args!("You play {} against level {}.\n{HELP}", self.person, self.opponent.level))?;
        while !self.game.position().is_over() {
            let position = self.game.position();
            if position.must_pass() {
                let is_person = position.side_to_move() == self.person;
                say(if is_person { "You have no move and pass." } else { "Outflank has no move and passes." })?;
                self.game.play(Move::Pass).map_err(io::Error::other)?;
            } else if position.side_to_move() != self.person {
                self.engine_moves()?;
            } else if self.person_moves()?.is_break() {
                return self.print_transcript();
            }
        }
        self.print_board()?;
        say(self.verdict())?;
        self.print_transcript()
    }

    fn engine_moves(&mut self) -> io::Result<()> {
        let (position, limits) = (self.game.position(), Limits::for_time(DEFAULT_MOVE_TIME));
        let report = self.opponent.choose(&mut self.engine, position, &limits, &StopSignal::new(), |_| {});
        let turn = report.best_move().unwrap_or(Move::Pass);
        self.game.play(turn).map_err(io::Error::other)?;
        say(format_args!("Outflank plays {turn}."))
    }

    /// Takes commands until the game changes. Breaks if the person leaves.
    fn person_moves(&mut self) -> io::Result<ControlFlow<()>> {
        self.print_board()?;
        while let Some(line) = ask(format_args!("Your move ({}):", self.game.position().legal_moves()))? {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                ["quit" | "q" | "exit" | "resign"] => break,
                ["help" | "?"] => say(HELP)?,
                ["board"] => self.print_board()?,
                ["hint"] => self.hint()?,
                ["undo"] if self.undo() => return Ok(ControlFlow::Continue(())),
                ["undo"] => say("You have no move to take back.")?,
                ["level"] => say(format_args!("The level is {}.", self.opponent.level))?,
                ["level", number] => self.change_level(number)?,
                _ => match parse_move(&line).map(|turn| self.game.play(turn)) {
                    Ok(Ok(())) if self.game.position().legal_moves().is_empty() => {
                        return Ok(ControlFlow::Continue(()));
                    }
                    // The person wants to see what the move has flipped before the engine flips it back.
                    Ok(Ok(())) => return self.print_board().map(ControlFlow::Continue),
                    Ok(Err(illegal)) => say(format_args!("{illegal}."))?,
                    Err(cause) => say(format_args!("{cause}; help lists the commands."))?,
                },
            }
        }
        Ok(ControlFlow::Break(()))
    }

    fn hint(&mut self) -> io::Result<()> {
        let report = self.engine.search(self.game.position(), &Limits::for_time(DEFAULT_MOVE_TIME));
        let (turn, line) = (report.best_move().unwrap_or(Move::Pass), report.best());
        say(format_args!("Hint: {turn}, {} discs for you ({}).", line.score, line.certainty))
    }

    /// Goes back to before the person's last move, if there is one.
    fn undo(&mut self) -> bool {
        let is_own = |(position, turn): (Position, Move)| position.side_to_move() == self.person && turn != Move::Pass;
        let Some(length) = self.game.turns().rposition(is_own) else { return false };
        while self.game.moves().len() > length {
            self.game.undo();
        }
        true
    }

    fn change_level(&mut self, number: &str) -> io::Result<()> {
        match number.parse() {
            Ok(level) => self.opponent.level = level,
            Err(cause) => return say(format_args!("{cause}.")),
        }
        say(format_args!("The level is now {}.", self.opponent.level))
    }

    fn verdict(&self) -> String {
        match self.game.position().result_for(self.person).get() {
            0 => "Game over: a draw.".to_owned(),
            lead @ 1.. => format!("Game over: you win by {lead}."),
            lead => format!("Game over: Outflank wins by {}.", -lead),
        }
    }

    fn print_board(&self) -> io::Result<()> {
        say(format_args!("\n{}\n", self.style.board(&self.game)))
    }

    fn print_transcript(&self) -> io::Result<()> {
        let start = self.game.start();
        let start = if start == Position::START { String::new() } else { format!("{start} ") };
        say(format_args!("Transcript: {start}{}", transcript(&self.game)))
    }
}

fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// The answer in lower case, or nothing at the end of the input.
fn ask(prompt: impl Display) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    loop {
        write!(io::stdout(), "{prompt} ")?;
        io::stdout().flush()?;
        let found = read_line(&mut io::stdin().lock(), &mut line)?;
        // Only a terminal echoes the line feed that ends the prompt's line.
        if found == LineRead::End || !io::stdin().is_terminal() {
            say("")?;
        }
        match found {
            LineRead::Line => return Ok(Some(String::from_utf8_lossy(&line).trim().to_lowercase())),
            LineRead::TooLong => say("That line is too long.")?,
            LineRead::End => return Ok(None),
        }
    }
}

/// Asks until the answer is empty or makes sense. There is none if the person leaves.
fn choose<T: Display, E: Display>(
    question: &str,
    default: T,
    parse: fn(&str) -> Result<T, E>,
) -> io::Result<Option<T>> {
    loop {
        match ask(format_args!("{question} [{default}]"))?.as_deref() {
            None | Some("quit" | "q") => return Ok(None),
            Some("") => return Ok(Some(default)),
            Some(answer) => match parse(answer) {
                Ok(choice) => return Ok(Some(choice)),
                Err(cause) => say(format_args!("{cause}."))?,
            },
        }
    }
}
