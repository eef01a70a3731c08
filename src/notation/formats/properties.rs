//! The syntax that GGF and SGF share: `NAME[value]` items between `(;` and `)`.

use std::ops::Range;

use crate::notation::error::{MAX_RECORD_BYTES, NotationError};
use crate::notation::typed::split_while;
use crate::support::text::quoted;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Between,
    Name,
    Value,
    Escape,
}

/// The items of one game's main line, gathered from text that arrives in pieces.
/// Variations are only counted, so they may nest to any depth.
#[derive(Default)]
pub(super) struct Properties {
    /// Names and values, one after another.
    text: String,
    items: Vec<(Range<usize>, Range<usize>)>,
    /// The latest name. It serves every value of a list.
    name: Range<usize>,
    value_start: usize,
    state: State,
    depth: usize,
    /// The main line takes each first branch, so it ends at the first closing bracket.
    past_main_line: bool,
    /// GGF has no escapes, so there a name may end in a backslash.
    names_othello: bool,
    closed: bool,
    fault: Option<NotationError>,
}

impl Properties {
    /// Reads the first game of a text, and returns what follows it too.
    pub fn leading(text: &str) -> Result<(Self, &str), NotationError> {
        let start = game_start(text.trim_start_matches('\u{feff}'));
        let start = start.ok_or_else(|| NotationError::new("a game starts with \"(;\""))?;
        let mut properties = Self::default();
        let used = properties.feed(start);
        Ok((properties.finish()?, &start[used..]))
    }

    /// Takes in text up to the end of the game, or the start of another, and returns how many bytes that was.
    pub fn feed(&mut self, text: &str) -> usize {
        for (offset, character) in text.char_indices() {
            match self.state {
                // An SGF comment may quote a game, but a GGF value has no way to hold one.
                State::Value | State::Escape if !self.names_othello => self.in_value(character),
                _ if character == '(' && self.depth > 0 && starts_root(&text[offset..]) => return offset,
                State::Value | State::Escape => self.in_value(character),
                _ => self.outside_value(character),
            }
            if self.closed {
                return offset + 1;
            }
        }
        text.len()
    }

    /// Whether the game's last bracket has been read.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Checks that the game was whole and sound.
    pub fn finish(mut self) -> Result<Self, NotationError> {
        match self.fault.take() {
            _ if !self.closed => Err(NotationError::new("the game is cut short: its closing \")\" is missing")),
            Some(fault) => Err(fault),
            None => Ok(self),
        }
    }

    /// Each name with a value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.items.iter().map(|(name, value)| (&self.text[name.clone()], &self.text[value.clone()]))
    }

    /// The first value under a name.
    pub fn get(&self, wanted: &str) -> Option<&str> {
        self.iter().find(|&(name, _)| name == wanted).map(|(_, value)| value.trim())
    }

    /// SGF numbers its games, where GGF names them.
    pub fn is_ggf(&self) -> bool {
        self.get("GM").map_or_else(|| self.get("BO").is_some(), |game| game.parse::<u32>().is_err())
    }

    fn outside_value(&mut self, character: char) {
        let in_name = std::mem::take(&mut self.state) == State::Name;
        match character {
            '[' => (self.state, self.value_start) = (State::Value, self.text.len()),
            _ if character.is_ascii_alphanumeric() => {
                let start = if in_name { self.name.start } else { self.text.len() };
                self.keep(character.to_ascii_uppercase());
                (self.state, self.name) = (State::Name, start..self.text.len());
            }
            '(' => self.depth += 1,
            ')' => {
                self.depth = self.depth.saturating_sub(1);
                (self.past_main_line, self.closed) = (true, self.depth == 0);
            }
            ';' => self.name = 0..0,
            _ if character.is_whitespace() => {}
            _ => self.fail(|| NotationError::new(format_args!("unexpected {}", quoted(&character.to_string())))),
        }
    }

    fn in_value(&mut self, character: char) {
        let escaped = std::mem::replace(&mut self.state, State::Value) == State::Escape;
        match character {
            '\n' if escaped => {}
            _ if escaped => self.keep(character),
            '\\' if !self.names_othello => self.state = State::Escape,
            ']' => self.end_value(),
            _ => self.keep(character),
        }
    }

    fn end_value(&mut self) {
        self.state = State::Between;
        if !self.is_keeping() {
            return;
        }
        let value = self.value_start..self.text.len();
        match &self.text[self.name.clone()] {
            "GM" => self.names_othello = self.text[value.clone()].eq_ignore_ascii_case("othello"),
            "" => self.fail(|| NotationError::new("a value in brackets has no name before it")),
            _ => {}
        }
        self.items.push((self.name.clone(), value));
        // The brackets take no room, so a list of empty values would otherwise have no limit.
        self.keep(']');
    }

    fn is_keeping(&self) -> bool {
        !self.past_main_line && self.fault.is_none()
    }

    fn keep(&mut self, character: char) {
        if self.text.len() >= MAX_RECORD_BYTES {
            self.fail(NotationError::too_large);
        } else if self.is_keeping() {
            self.text.push(character);
        }
    }

    fn fail(&mut self, fault: impl FnOnce() -> NotationError) {
        self.fault.get_or_insert_with(fault);
    }
}

/// The text from its opening bracket on, if it starts a game. Archives put a number before that.
pub(super) fn game_start(text: &str) -> Option<&str> {
    let (_, start) = split_while(text, |character| character.is_ascii_digit() || character.is_whitespace());
    let inside = start.strip_prefix('(')?.trim_start();
    (inside.is_empty() || inside.starts_with(';')).then_some(start)
}

/// Whether the text starts a game and not a variation. After a game that was cut short, reading resumes there.
pub(super) fn starts_root(text: &str) -> bool {
    let first = game_start(text).and_then(|start| start.strip_prefix("(;"));
    first.is_some_and(|first| ["GM[", "FF[", "CA[", "AP[", "SZ["].iter().any(|name| first.starts_with(name)))
}
