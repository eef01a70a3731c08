//! A game against the engine.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::console::{Console, say};
use crate::board::{Color, Game, Move, Position};
use crate::book::{Book, opening_name};
use crate::cli::progress::progress_bar;
use crate::cli::protocol::screen::Style;
use crate::engine::{DEFAULT_MOVE_TIME, Engine, Limits, Skill, StopSignal};
use crate::files::Outputs;
use crate::notation::{Format, Record, parse_move, transcript};
use crate::records::{Output, game_format};
use crate::review::{Settings, review, wording};
use crate::support::text::printable;

const HELP: &str = "\
Type a square such as f5. Legal moves are marked * and the last move [ ].
  hint       the best move and its score
  undo       take back your last move; redo plays it again
  review     your mistakes so far, with better moves
  save FILE  write the game, as GGF, SGF or PGN if the name ends so
  level N    change the level, from 1 to 10
  board      show the board again
  quit       stop, and print the moves so far";

/// What a command leaves to be done.
enum Next {
    AskAgain,
    /// The game has changed.
    PlayOn,
    Leave,
}

pub struct Table {
    engine: Engine,
    opponent: Skill,
    book: Option<Book>,
    person: Color,
    game: Game,
    /// The game as it was before each `undo` since the person's last move.
    undone: Vec<Game>,
    /// Only these may be overwritten.
    saved_files: Vec<PathBuf>,
    style: Style,
    console: Console,
}

impl Table {
    pub fn new(
        engine: Engine,
        opponent: Skill,
        book: Option<Book>,
        person: Color,
        game: Game,
        console: Console,
    ) -> Self {
        let style = Style::of_stdout();
        Self { engine, opponent, book, person, game, undone: Vec::new(), saved_files: Vec::new(), style, console }
    }

    pub fn play(&mut self) -> io::Result<()> {
        say(format_args!("You play {} against level {}.\n{HELP}", self.person, self.opponent.level))?;
        loop {
            self.console.keep(self.transcript());
            let position = self.game.position();
            if position.is_over() {
                self.print_board()?;
                say(format_args!("{}\n{}", self.verdict(), self.transcript()))?;
                if self.after_the_game()?.is_break() {
                    return Ok(());
                }
            } else if position.must_pass() {
                let is_person = position.side_to_move() == self.person;
                say(if is_person { "You have no move and pass." } else { "Outflank has no move and passes." })?;
                self.game.play(Move::Pass).map_err(io::Error::other)?;
            } else if position.side_to_move() != self.person {
                self.engine_moves()?;
            } else if self.person_moves()?.is_break() {
                return say(self.transcript());
            }
        }
    }

    fn engine_moves(&mut self) -> io::Result<()> {
        let (position, limits) = (self.game.position(), Limits::for_time(DEFAULT_MOVE_TIME));
        let Self { engine, opponent, book, .. } = self;
        let stop = StopSignal::new();
        let report =
            match book.as_ref().map(|book| opponent.choose_with_book(engine, book, position, &limits, &stop, |_| {})) {
                None => opponent.choose(engine, position, &limits, &stop, |_| {}),
                Some(Ok(choice)) => choice.report,
                Some(Err(cause)) => {
                    // The game goes on, and so comes back here for the move.
                    self.book = None;
                    return say(format_args!("Going on without the book: {cause}."));
                }
            };
        let turn = report.best_move().unwrap_or(Move::Pass);
        self.game.play(turn).map_err(io::Error::other)?;
        say(format_args!("Outflank plays {turn}."))
    }

    /// Takes commands until the game changes. Breaks if the person leaves.
    fn person_moves(&mut self) -> io::Result<ControlFlow<()>> {
        self.print_board()?;
        while let Some(line) = self.console.ask(format_args!("Your move ({}):", self.game.position().legal_moves()))? {
            match self.command(&line)?.map_or_else(|| self.try_move(&line), Ok)? {
                Next::AskAgain => {}
                Next::PlayOn => return Ok(ControlFlow::Continue(())),
                Next::Leave => break,
            }
        }
        Ok(ControlFlow::Break(()))
    }

    /// The same once there is no move to play.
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
            ("hint", "") if !self.game.position().is_over() => self.hint()?,
            ("undo", "") if self.undo() => return Ok(Some(Next::PlayOn)),
            ("undo", "") => say("You have no move to take back.")?,
            ("redo", "") if self.redo() => return Ok(Some(Next::PlayOn)),
            ("redo", "") => say("There is no move to play again.")?,
            ("review", "") => self.review()?,
            ("save", "") => say("Name a file, as in: save game.pgn")?,
            ("save", name) => self.save(name)?,
            ("level", "") => say(format_args!("The level is {}.", self.opponent.level))?,
            ("level", number) => self.change_level(number)?,
            _ => return Ok(None),
        }
        Ok(Some(Next::AskAgain))
    }

    fn try_move(&mut self, line: &str) -> io::Result<Next> {
        match parse_move(line).map(|turn| self.game.play(turn)) {
            Ok(Ok(())) => self.undone.clear(),
            Ok(Err(illegal)) => return say(format_args!("{illegal}.")).map(|()| Next::AskAgain),
            Err(cause) => return say(format_args!("{cause}; help lists the commands.")).map(|()| Next::AskAgain),
        }
        // The person wants to see what the move has flipped before the engine flips it back.
        if !self.game.position().legal_moves().is_empty() {
            self.print_board()?;
        }
        Ok(Next::PlayOn)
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
        self.undone.push(self.game.clone());
        while self.game.moves().len() > length {
            self.game.undo();
        }
        true
    }

    /// Takes back the last `undo`, with the reply that the engine gave then.
    fn redo(&mut self) -> bool {
        self.undone.pop().map(|game| self.game = game).is_some()
    }

    fn review(&mut self) -> io::Result<()> {
        let (record, bar) = (Record::from(self.game.clone()), progress_bar(Some(100)));
        let reviewed = review(&mut self.engine, &record, &Settings::default(), &StopSignal::new(), |progress| {
            bar.set_position((100.0 * progress.done) as u64);
        });
        bar.finish_and_clear();
        let reviewed = reviewed.map_err(io::Error::other)?;
        for mistake in reviewed.verdicts.iter().filter(|verdict| verdict.color() == self.person && verdict.is_mistake())
        {
            let (number, comparison) = (mistake.number.unwrap_or(mistake.ply), wording::comparison(mistake));
            say(format_args!(
                "Move {number}, {}: {comparison}. Better: {}",
                mistake.played,
                wording::line(&mistake.line)
            ))?;
        }
        let [own, other] = [self.person, !self.person].map(|color| reviewed.loss(color).discs());
        say(format_args!("Discs lost: about {own:.0} by you, {other:.0} by Outflank."))?;
        if self.game.position().is_over() { say(wording::decision(&reviewed)) } else { Ok(()) }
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
        let mut record = Record::from(self.game.clone());
        let engine = if self.person == Color::Black { &mut record.white } else { &mut record.black };
        *engine = Some(format!("Outflank level {}", self.opponent.level));
        let text = game_format(path).unwrap_or(Format::Transcript).write(&record) + "\n";
        let mut output = Output::whole(&mut Outputs::new(self.saved_files.iter().any(|saved| saved == path)), path)?;
        output.write(&text).and_then(|()| output.finish(true))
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
        let opening = opening_name(&self.game).map(|name| format!("Opening: {name}\n")).unwrap_or_default();
        say(format_args!("\n{}\n{opening}", self.style.board(&self.game)))
    }

    fn transcript(&self) -> String {
        let start = self.game.start();
        let start = if start == Position::START { String::new() } else { format!("{start} ") };
        format!("Transcript: {start}{}", transcript(&self.game))
    }
}
