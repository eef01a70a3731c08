//! Talking with the person: through a line editor on a terminal, and line by line through pipes.

use std::fmt::Display;
use std::io::{self, BufReader, IsTerminal, Stdin, Write};
use std::sync::{Arc, Mutex, PoisonError};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::board::{Move, Position};
use crate::cli::{Failure, interrupt};
use crate::notation::parse_move;
use crate::support::lines::{LineRead, read_line};

pub fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// What a person can ask for in a drill.
pub enum Request {
    Move(Move),
    Next,
    Board,
    Quit,
}

enum Keyboard {
    Editor(Box<DefaultEditor>),
    Plain(BufReader<Stdin>),
}

pub struct Console {
    keyboard: Keyboard,
    /// What is printed if Ctrl-C comes anywhere but at the editor's prompt, where it only ends the input.
    last_words: Arc<Mutex<String>>,
}

impl Console {
    pub fn new() -> Result<Self, Failure> {
        let last_words = Arc::new(Mutex::new(String::new()));
        let shared = Arc::clone(&last_words);
        interrupt::exit_after(move || {
            let _ = say(format_args!("\n{}", shared.lock().unwrap_or_else(PoisonError::into_inner)));
        })?;
        let keyboard = if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let editor = DefaultEditor::with_config(Config::builder().auto_add_history(true).build());
            Keyboard::Editor(Box::new(editor.map_err(Failure::run)?))
        } else {
            Keyboard::Plain(BufReader::new(io::stdin()))
        };
        Ok(Self { keyboard, last_words })
    }

    /// Sets what must not be lost if the program is interrupted.
    pub fn keep(&self, last_words: String) {
        *self.last_words.lock().unwrap_or_else(PoisonError::into_inner) = last_words;
    }

    /// Whether a person is typing, or a script has sent more already. Any other script may be waiting for us to end.
    pub fn may_say_more(&self) -> bool {
        io::stdin().is_terminal() || matches!(&self.keyboard, Keyboard::Plain(input) if !input.buffer().is_empty())
    }

    /// The answer without the spaces around it, or nothing at the end of the input.
    pub fn ask(&mut self, prompt: impl Display) -> io::Result<Option<String>> {
        let prompt = format!("{prompt} ");
        let answer = match &mut self.keyboard {
            Keyboard::Editor(editor) => edit_line(editor, &prompt),
            Keyboard::Plain(input) => plain_line(input, &prompt),
        };
        Ok(answer?.map(|line| line.trim().to_owned()))
    }

    /// Asks until the answer is a move or a drill's command. The end of the input counts as `quit`.
    pub fn ask_move(&mut self, position: Position, help: &str) -> io::Result<Request> {
        while let Some(line) = self.ask(format_args!("Your move ({}):", position.legal_moves()))? {
            match line.to_lowercase().as_str() {
                "quit" | "q" | "exit" => break,
                "next" | "skip" => return Ok(Request::Next),
                "board" => return Ok(Request::Board),
                "" => {}
                "help" | "?" => say(help)?,
                text => match parse_move(text) {
                    Ok(mv) => return Ok(Request::Move(mv)),
                    Err(cause) => say(format_args!("{cause}; help lists the commands."))?,
                },
            }
        }
        Ok(Request::Quit)
    }

    /// Asks until the answer is empty or makes sense. There is none if the person leaves.
    pub fn choose<T: Display, E: Display>(
        &mut self,
        question: &str,
        default: T,
        parse: fn(&str) -> Result<T, E>,
    ) -> io::Result<Option<T>> {
        loop {
            match self.ask(format_args!("{question} [{default}]"))?.map(|answer| answer.to_lowercase()).as_deref() {
                None | Some("quit" | "q") => return Ok(None),
                Some("") => return Ok(Some(default)),
                Some(answer) => match parse(answer) {
                    Ok(choice) => return Ok(Some(choice)),
                    Err(cause) => say(format_args!("{cause}."))?,
                },
            }
        }
    }
}

fn edit_line(editor: &mut DefaultEditor, prompt: &str) -> io::Result<Option<String>> {
    loop {
        match editor.readline(prompt) {
            Ok(line) => return Ok(Some(line)),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => say("That was not UTF-8.")?,
            // A terminal that fails ends the input as Ctrl-C and Ctrl-D do, so that the transcript is still printed.
            Err(_) => return Ok(None),
        }
    }
}

fn plain_line(input: &mut BufReader<Stdin>, prompt: &str) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    loop {
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
        let found = read_line(input, &mut line)?;
        // Only a terminal echoes the line feed that ends the prompt's line.
        if found == LineRead::End || !io::stdin().is_terminal() {
            say("")?;
        }
        match found {
            LineRead::Line => return Ok(Some(String::from_utf8_lossy(&line).into_owned())),
            LineRead::TooLong => say("That line is too long.")?,
            LineRead::End => return Ok(None),
        }
    }
}
