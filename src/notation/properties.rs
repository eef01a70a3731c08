//! The syntax that GGF and SGF share: `NAME[value]` items, in nodes that start with `;`, between round brackets.

use std::ops::Range;

use super::error::{MAX_DEPTH, MAX_RECORD_BYTES, NotationError, Place};
use super::lines::Lines;
use super::starts::{game_start, starts_root};
use crate::support::text::quoted;

/// An item takes more room than its text, so the size of a game alone would not bound its memory well.
const MAX_ITEMS: usize = 1 << 19;
/// A name is repeated for each value of a list, so a long one would multiply the size of a game.
pub(super) const MAX_NAME_BYTES: usize = 32;

/// The items of one game, gathered from text that arrives in pieces. `(`, `)` and `;` are items with no value.
#[derive(Default)]
pub(super) struct Properties {
    /// The game as it was written, and after that the values without their escapes.
    text: String,
    items: Vec<(Range<usize>, Range<usize>)>,
    /// The latest name. It serves every value of a list.
    name: Range<usize>,
    /// Where the value that is open starts.
    value_start: Option<usize>,
    after_backslash: bool,
    /// Whether a name has small letters or a value has escapes.
    needs_cleaning: bool,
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
        let (base, mut used) = (self.text.len(), text.len());
        for (offset, character) in text.char_indices() {
            if self.closed || character == '(' && self.is_next_game(text, offset) {
                used = offset;
                break;
            }
            match self.value_start {
                Some(start) => self.in_value(character, start..base + offset),
                None if character == '[' => {
                    if self.name.len() == 2 && text[..offset].ends_with("GM") {
                        self.names_othello = text[offset + 1..].trim_start().starts_with(char::is_alphabetic);
                    }
                    self.value_start = Some(base + offset + 1);
                }
                None => self.outside_value(character, base + offset),
            }
        }
        if base + used > MAX_RECORD_BYTES {
            self.fault.get_or_insert_with(NotationError::too_large);
        } else {
            self.text.push_str(&text[..used]);
        }
        used
    }

    /// An SGF comment may quote a game, whose first closing bracket is then escaped or on a later line.
    fn is_next_game(&self, text: &str, offset: usize) -> bool {
        let is_escaped = || text.split_once(']').is_none_or(|(quote, _)| quote.ends_with('\\'));
        let is_quoted = || self.value_start.is_some() && !self.names_othello && (offset > 0 || is_escaped());
        self.depth > 0 && starts_root(&text[offset..]) && !is_quoted()
    }

    fn finish(mut self) -> Result<Self, NotationError> {
        if !self.closed {
            return Err(NotationError::new("the game is cut short: its closing \")\" is missing"));
        }
        self.fault.take().map_or(Ok(()), Err)?;
        for (name, value) in if self.needs_cleaning { &mut self.items[..] } else { &mut [] } {
            if self.text[name.clone()].contains(char::is_lowercase) {
                let short = short_name(&self.text[name.clone()]);
                *name = self.text.len()..self.text.len() + short.len();
                self.text += &short;
            }
            if !self.names_othello {
                let plain = unescaped(&self.text[value.clone()]);
                *value = self.text.len()..self.text.len() + plain.len();
                self.text += &plain;
            }
        }
        Ok(self)
    }

    /// Each name with a value, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.items.iter().map(|(name, value)| (&self.text[name.clone()], &self.text[value.clone()]))
    }

    /// The first value under a name in the first node.
    pub fn get(&self, wanted: &str) -> Option<&str> {
        let mut root =
            self.iter().skip_while(|&(name, _)| name == "(" || name == ";").take_while(|&(name, _)| name != ";");
        root.find(|&(name, _)| name == wanted).map(|(_, value)| value.trim())
    }

    /// SGF numbers its games, where GGF names them. With neither, GGF has a board and no version of the format.
    pub fn is_ggf(&self) -> bool {
        let has_own_board = || self.get("BO").is_some() && self.get("FF").is_none();
        self.get("GM").map_or_else(has_own_board, |game| game.parse::<u32>().is_err())
    }

    fn outside_value(&mut self, character: char, at: usize) {
        match character {
            '(' | ')' | ';' => {
                self.push(at..at + 1, 0..0);
                self.depth = (self.depth + usize::from(character == '(')).saturating_sub(usize::from(character == ')'));
                (self.name, self.closed) = (0..0, self.depth == 0);
                if self.depth > MAX_DEPTH {
                    self.fault.get_or_insert_with(NotationError::too_deep);
                }
            }
            _ if character.is_ascii_alphanumeric() => {
                self.name = if self.name.end == at { self.name.start } else { at }..at + 1;
                self.needs_cleaning |= character.is_ascii_lowercase();
            }
            _ if character.is_whitespace() || self.fault.is_some() => {}
            _ => self.fault = Some(NotationError::new(format!("unexpected {}", quoted(&character.to_string())))),
        }
    }

    fn in_value(&mut self, character: char, value: Range<usize>) {
        match character {
            _ if std::mem::take(&mut self.after_backslash) => {}
            '\\' if !self.names_othello => (self.after_backslash, self.needs_cleaning) = (true, true),
            ']' => {
                if !(1..=MAX_NAME_BYTES).contains(&self.name.len()) {
                    let cause = || format!("a value in brackets needs a name of up to {MAX_NAME_BYTES} letters");
                    self.fault.get_or_insert_with(|| NotationError::new(cause()));
                }
                self.value_start = None;
                self.push(self.name.clone(), value);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn push(&mut self, name: Range<usize>, value: Range<usize>) {
        if self.items.len() < MAX_ITEMS {
            self.items.push((name, value));
        } else {
            self.fault.get_or_insert_with(NotationError::too_large);
        }
    }
}

/// A name in capitals. Up to version 3, SGF allows long names such as `GaMe`, of which only the capitals count.
fn short_name(name: &str) -> String {
    let capitals: String = name.matches(char::is_uppercase).collect();
    if name.len() > 2 && !capitals.is_empty() { capitals } else { name.to_ascii_uppercase() }
}

/// A backslash goes, and takes a line break after it along.
fn unescaped(value: &str) -> String {
    let (mut plain, mut characters) = (String::new(), value.chars());
    while let Some(character) = characters.next() {
        plain.extend(if character == '\\' { characters.next().filter(|&next| next != '\n') } else { Some(character) });
    }
    plain
}
