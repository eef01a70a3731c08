//! The syntax that GGF and SGF share: `NAME[value]` items, in nodes that start with `;`, between round brackets.

use std::ops::Range;

use super::error::{MAX_DEPTH, MAX_RECORD_BYTES, NotationError, Place};
use super::lines::Lines;
use super::starts::{game_start, starts_root};
use crate::support::text::quoted;

/// An item takes more room than its text, so the size of a game alone would not bound its memory well.
const MAX_ITEMS: usize = 1 << 19;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Between,
    Name,
    Value,
    Escape,
}

/// The items of one game, gathered from text that arrives in pieces. `(`, `)` and `;` are items with no value.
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

    /// Reads the game that starts in the current line. None if a fault of the input cuts it short.
    pub fn take(lines: &mut Lines<'_>) -> Option<(Place, Result<Self, NotationError>)> {
        let (place, mut properties) = (lines.place(), Self::default());
        let number = lines.peek_part(0).and_then(|(line, _)| Some(line.len() - game_start(line)?.len()));
        lines.consume(number.unwrap_or(0));
        while let Some((line, is_cut)) = lines.peek_part(0) {
            let used = properties.feed(line);
            if used < line.len() || properties.closed {
                lines.consume(used);
                break;
            }
            properties.feed(if is_cut { "" } else { "\n" });
            lines.take();
        }
        (properties.closed || lines.peek_part(0).is_some() || lines.fault.is_none())
            .then(|| (place, properties.finish()))
    }

    /// Takes in text up to the end of the game, or the start of another, and returns how many bytes that was.
    fn feed(&mut self, text: &str) -> usize {
        for (offset, character) in text.char_indices() {
            let is_in_value = matches!(self.state, State::Value | State::Escape);
            if character == '(' && self.depth > 0 && starts_root(&text[offset..]) {
                // An SGF comment may quote a game, whose first closing bracket is then escaped or on a later line.
                let is_escaped = || text.split_once(']').is_none_or(|(quote, _)| quote.ends_with('\\'));
                if !is_in_value || self.names_othello || offset == 0 && !is_escaped() {
                    return offset;
                }
            }
            if is_in_value {
                self.in_value(character)
            } else {
                self.outside_value(character)
            }
            if self.closed {
                return offset + 1;
            }
        }
        text.len()
    }

    fn finish(mut self) -> Result<Self, NotationError> {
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
        let start = if in_name && character.is_ascii_alphanumeric() { self.name.start } else { self.text.len() };
        match character {
            '[' => (self.state, self.value_start) = (State::Value, start),
            _ if character.is_ascii_alphanumeric() => {
                self.keep(character.to_ascii_uppercase());
                (self.state, self.name) = (State::Name, start..self.text.len());
            }
            '(' | ')' | ';' => {
                self.keep(character);
                self.push(start..self.text.len(), 0..0);
                self.depth = (self.depth + usize::from(character == '(')).saturating_sub(usize::from(character == ')'));
                (self.name, self.closed) = (0..0, self.depth == 0);
                if self.depth > MAX_DEPTH {
                    self.fault.get_or_insert_with(NotationError::too_deep);
                }
            }
            _ if character.is_whitespace() => {}
            _ => drop(self.fault.get_or_insert_with(|| {
                NotationError::new(format_args!("unexpected {}", quoted(&character.to_string())))
            })),
        }
    }

    fn in_value(&mut self, character: char) {
        let escaped = std::mem::replace(&mut self.state, State::Value) == State::Escape;
        match character {
            '\n' if escaped => {}
            _ if escaped => self.keep(character),
            '\\' if !self.names_othello => self.state = State::Escape,
            ']' => {
                let value = self.value_start..self.text.len();
                if self.name.is_empty() {
                    self.fault.get_or_insert_with(|| NotationError::new("a value in brackets has no name before it"));
                } else if &self.text[self.name.clone()] == "GM" {
                    self.names_othello = self.text[value.clone()].trim().parse::<u32>().is_err();
                }
                self.state = State::Between;
                self.push(self.name.clone(), value);
            }
            _ => self.keep(character),
        }
    }

    fn push(&mut self, name: Range<usize>, value: Range<usize>) {
        if self.fault.is_none() {
            self.items.push((name, value));
        }
        if self.items.len() > MAX_ITEMS {
            self.fault.get_or_insert_with(NotationError::too_large);
        }
    }

    fn keep(&mut self, character: char) {
        if self.text.len() < MAX_RECORD_BYTES {
            self.text.push(character);
        } else {
            self.fault.get_or_insert_with(NotationError::too_large);
        }
    }
}
