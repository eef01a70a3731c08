//! A game against the engine.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::console::{Console, say};
use crate::board::{Move, Position};
use crate::book::opening_name;
use crate::cli::progress::progress_bar;
use crate::cli::protocol::screen::Style;
use crate::files::Outputs;
use crate::notation::{Format, parse_move, transcript};
use crate::records::{Output, game_format};
use crate::review::wording;
use crate::study::GameWithEngine;
use crate::study::wording::{game_over, reply};
use crate::support::text::printable;

const HELP: &str = "\
Type a square such as f5. Legal moves are marked * and the last move [ ].
  hint       the best move and its score
  undo       take back your last move; redo plays it again
  review     your mistakes so far, with better moves
  save FILE  write the game; the extension may select GGF, SGF or PGN
  level N    change the level, from 0 to 10
  board      show the board again
  quit       stop, and print the moves so far";

/// What a command leaves to be done.
enum Next {
    AskAgain,
    /// The game has changed.
    PlayOn,
    Leave,
}

pub struct TerminalGame {
    sparring: GameWithEngine,
    /// Only these may be overwritten.
    saved_files: Vec<PathBuf>,
    style: Style,
    console: Console,
}

impl TerminalGame {
    pub fn new(sparring: GameWithEngine, console: Console) -> Self {
        Self { sparring, saved_files: Vec::new(), style: Style::of_stdout(), console }
    }

    pub fn play(&mut self) -> io::Result<()> {
        let person = self.sparring.person;
        say(format_args!("You play {person} against level {}.\n{HELP}", self.sparring.opponent.level))?;
        loop {
            self.console.keep(self.transcript());
            let position = self.sparring.game().position();
            match self.sparring.reply() {
                Ok(Some(mv)) => say(reply(mv, position.side_to_move() == person))?,
                Err(cause) => say(format_args!("Going on without the book: {cause}."))?,
                Ok(None) if position.is_over() => {
                    self.print_board()?;
                    say(format_args!("{}\n{}", game_over(position, person), self.transcript()))?;
                    if self.after_the_game()?.is_break() {
                        return Ok(());
                    }
                }
                Ok(None) if self.person_moves()?.is_break() => return say(self.transcript()),
                Ok(None) => {}
            }
        }
    }

    /// Takes commands until the game changes. Breaks if the person leaves.
    fn person_moves(&mut self) -> io::Result<ControlFlow<()>> {
        self.print_board()?;
        while let Some(line) =
            self.console.ask(format_args!("Your move ({}):", self.sparring.game().position().legal_moves()))?
        {
            match self.command(&line)?.map_or_else(|| self.try_move(&line), Ok)? {
                Next::AskAgain => {}
                Next::PlayOn => return Ok(ControlFlow::Continue(())),
                Next::Leave => break,
            }
        }
        Ok(ControlFlow::Break(()))
    }

    /// Takes commands after the end of the game, until the game changes. Breaks if the person leaves.
    fn after_the_game(&mut self) -> io::Result<ControlFlow<()>> {
        while self.console.may_say_more()
            && let Some(line) = self.console.ask("Type review, save FILE, undo or quit:")?
        {
            match self.command(&line)? {
                Some(Next::PlayOn) => return Ok(ControlFlow::Continue(())),
                Some(Next::Leave) => break,
                Some(Next::AskAgain) | None => {}
            }
        }
        Ok(ControlFlow::Break(()))
    }

    /// Carries out the line, if it is a command.
    fn command(&mut self, line: &str) -> io::Result<Option<Next>> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => {}
            ("quit" | "q" | "exit" | "resign", "") => return Ok(Some(Next::Leave)),
            ("help" | "?", "") => say(HELP)?,
            ("board", "") => self.print_board()?,
            ("hint", "") if !self.sparring.game().position().is_over() => self.hint()?,
            ("undo", "") if self.sparring.undo() => return Ok(Some(Next::PlayOn)),
            ("undo", "") => say("You have no move to take back.")?,
            ("redo", "") if self.sparring.redo() => return Ok(Some(Next::PlayOn)),
            ("redo", "") => say("There is no move to play again.")?,
            ("review", "") => self.review()?,
            ("save", "") => say("Name a file, as in: save game.pgn")?,
            ("save", name) => self.save(name)?,
            ("level", "") => say(format_args!("The level is {}.", self.sparring.opponent.level))?,
            ("level", number) => self.change_level(number)?,
            _ => return Ok(None),
        }
        Ok(Some(Next::AskAgain))
    }

    fn try_move(&mut self, line: &str) -> io::Result<Next> {
        match parse_move(line).map(|mv| self.sparring.play(mv)) {
            Ok(Ok(())) => {}
            Ok(Err(illegal)) => return say(format_args!("{illegal}.")).map(|()| Next::AskAgain),
            Err(cause) => return say(format_args!("{cause}; help lists the commands.")).map(|()| Next::AskAgain),
        }
        // The person wants to see what the move has flipped before the engine flips it back.
        if !self.sparring.game().position().legal_moves().is_empty() {
            self.print_board()?;
        }
        Ok(Next::PlayOn)
    }

    fn hint(&mut self) -> io::Result<()> {
        let line = self.sparring.hint();
        let mv = line.pv.first().unwrap_or(&Move::Pass);
        say(format_args!("Hint: {mv}, {} discs for you ({}).", line.score, line.certainty))
    }

    fn review(&self) -> io::Result<()> {
        let (person, bar) = (self.sparring.person, progress_bar(Some(100)));
        let reviewed = self.sparring.review(|progress| bar.set_position((100.0 * progress.done) as u64));
        bar.finish_and_clear();
        let reviewed = match reviewed {
            Ok(reviewed) => reviewed,
            Err(cause) => return say(format_args!("No review: {cause}.")),
        };
        for mistake in reviewed.verdicts.iter().filter(|verdict| verdict.color() == person && verdict.is_mistake()) {
            let (number, comparison) = (mistake.number.unwrap_or(mistake.ply), wording::comparison(mistake));
            say(format_args!(
                "Move {number}, {}: {comparison}. Better: {}",
                mistake.played,
                wording::line(&mistake.line)
            ))?;
        }
        let [own, other] = [person, !person].map(|color| reviewed.loss(color).discs());
        say(format_args!("Discs lost: about {own:.0} by you, {other:.0} by Outflank."))?;
        if self.sparring.game().position().is_over() { say(wording::decision(&reviewed)) } else { Ok(()) }
    }

    fn save(&mut self, name: &str) -> io::Result<()> {
        // No shell stands between the person and us.
        let name = name.trim_matches(['"', '\'']);
        let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path = in_home.unwrap_or_else(|| name.into());
        match self.write_game(&path) {
            Ok(()) => self.saved_files.push(path),
            // The rule's own message names a flag, which cannot be given here.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                return say(format_args!("Not saved: {} exists.", printable(name)));
            }
            Err(error) => return say(format_args!("Not saved: {}.", printable(&error.to_string()))),
        }
        say(format_args!("Saved in {}.", printable(name)))
    }

    fn write_game(&self, path: &Path) -> io::Result<()> {
        let text = game_format(path).unwrap_or(Format::Transcript).write(&self.sparring.record()) + "\n";
        let mut output = Output::whole(&mut Outputs::new(self.saved_files.iter().any(|saved| saved == path)), path)?;
        output.write(&text).and_then(|()| output.finish(true))
    }

    fn change_level(&mut self, number: &str) -> io::Result<()> {
        match number.parse() {
            Ok(level) => self.sparring.opponent.level = level,
            Err(cause) => return say(format_args!("{cause}.")),
        }
        say(format_args!("The level is now {}.", self.sparring.opponent.level))
    }

    fn print_board(&self) -> io::Result<()> {
        let opening = opening_name(self.sparring.game()).map(|name| format!("Opening: {name}\n")).unwrap_or_default();
        say(format_args!("\n{}\n{opening}", self.style.board(self.sparring.game())))
    }

    fn transcript(&self) -> String {
        let start = self.sparring.game().start();
        let start = if start == Position::START { String::new() } else { format!("{start} ") };
        format!("Transcript: {start}{}", transcript(self.sparring.game()))
    }
}
