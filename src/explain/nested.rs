//! Trees from exercises, written as nested lists: `[[3,5],[2,9]]`.

use super::tree::Source;
use super::{Place, Player, TooLarge, Tree, Value};
use crate::support::text::quoted;

/// How deep lists may lie within lists.
pub const MAX_NESTING: usize = 64;

/// Why nested lists were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeError {
    /// The text is not a tree.
    #[error("line {line}, column {column}: {cause}")]
    Malformed {
        /// From 1.
        line: usize,
        /// In characters, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The tree has too many nodes.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

impl Tree {
    /// Reads nested lists with numbers as leaves. `first` chooses at the root.
    pub fn parse(text: &str, first: Player) -> Result<Self, TreeError> {
        // Some editors begin a file with a byte order mark.
        let text = text.trim_start_matches('\u{feff}');
        let mut parser = Parser { text, rest: text };
        let root = parser.item(0)?;
        if parser.peek().is_some() {
            return Err(parser.expected("nothing more after the tree"));
        }
        Ok(Self::grow(&&root, first, MAX_NESTING)?)
    }
}

enum Item {
    Leaf(Value),
    /// Never empty.
    List(Vec<Item>),
}

impl Source for &Item {
    fn children(&self) -> impl Iterator<Item = Self> {
        match self {
            Item::Leaf(_) => [].iter(),
            Item::List(items) => items.iter(),
        }
    }

    fn leaf_value(&self) -> Value {
        match self {
            Item::Leaf(value) => *value,
            Item::List(_) => unreachable!("a list is neither empty nor deeper than the tree is grown"),
        }
    }

    fn place(&self) -> Option<Place> {
        None
    }
}

struct Parser<'a> {
    text: &'a str,
    /// The end of `text` that has not been read.
    rest: &'a str,
}

impl Parser<'_> {
    fn item(&mut self, nesting: usize) -> Result<Item, TreeError> {
        match self.peek() {
            Some('[') => self.list(nesting + 1).map(Item::List),
            _ => self.number().map(Item::Leaf),
        }
    }

    fn list(&mut self, nesting: usize) -> Result<Vec<Item>, TreeError> {
        if nesting > MAX_NESTING {
            return Err(self.error(format!("lists are nested too deeply; the limit is {MAX_NESTING} levels")));
        }
        let opening = self.rest;
        self.take('[');
        if self.peek() == Some(']') {
            return Err(self.error_at(opening, "this list is empty; a node needs at least one child".to_owned()));
        }
        let mut items = vec![self.item(nesting)?];
        while self.take(',') {
            items.push(self.item(nesting)?);
        }
        if self.take(']') {
            Ok(items)
        } else if self.rest.is_empty() {
            let (line, column) = self.line_and_column(opening);
            Err(self.error(format!("the text ends, but the \"[\" at line {line}, column {column} has no \"]\"")))
        } else {
            Err(self.expected(r#""," or "]""#))
        }
    }

    fn number(&mut self) -> Result<Value, TreeError> {
        let word = self.word();
        // Exercises pasted from a typeset page have a true minus sign.
        let number = word.replace('\u{2212}', "-").parse::<f64>().ok().filter(|number| !number.is_nan());
        let number = number.ok_or_else(|| self.expected(r#"a number or "[""#))?;
        let value = Value::new(number).ok_or_else(|| {
            self.error(format!("{} is out of range; a leaf lies between -{1:e} and {1:e}", quoted(word), Value::LIMIT))
        })?;
        self.rest = &self.rest[word.len()..];
        Ok(value)
    }

    /// The next character that is not a space.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn take(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.rest = &self.rest[wanted.len_utf8()..];
        }
        found
    }

    /// The next bracket or comma, or else all that comes before one or before a space.
    fn word(&self) -> &str {
        let end = self.rest.find(|next: char| next.is_whitespace() || "[],".contains(next));
        &self.rest[..end.map_or(self.rest.len(), |end| end.max(1))]
    }

    fn expected(&self, wanted: &str) -> TreeError {
        let found = if self.rest.is_empty() { "the end of the text".to_owned() } else { quoted(self.word()) };
        self.error(format!("expected {wanted}, but found {found}"))
    }

    fn error(&self, cause: String) -> TreeError {
        self.error_at(self.rest, cause)
    }

    fn error_at(&self, rest: &str, cause: String) -> TreeError {
        let (line, column) = self.line_and_column(rest);
        TreeError::Malformed { line, column, cause }
    }

    fn line_and_column(&self, rest: &str) -> (usize, usize) {
        let read = &self.text[..self.text.len() - rest.len()];
        (read.matches('\n').count() + 1, read.chars().rev().take_while(|&earlier| earlier != '\n').count() + 1)
    }
}
