//! From bytes to numbered lines of text, with a look ahead.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{ErrorKind, NotationError, Place, ReadError};
use super::record::Record;
use super::starts::{game_start, starts_root};
use crate::support::lines::MAX_LINE_BYTES;

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;
pub(super) type Records<'a> = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + 'a>;
/// A parser's next record or error. None where there is no line to read.
pub(super) type Found = Option<Result<Record, ReadError>>;

/// The most lines that a parser looks ahead.
pub(super) const MAX_LOOK_AHEAD: usize = 32;
const BUFFER_BYTES: usize = 64 << 10;

pub(super) struct Lines<'a> {
    /// None once it has ended or failed.
    input: Option<BufReader<Bytes<'a>>>,
    /// Whether the input is a regular file, so that nobody waits for an answer before writing more.
    pub is_stored: bool,
    /// Why the lines end before the input does.
    pub fault: Option<ReadError>,
    /// The encoding of the whole input, from which it is converted already: that of a byte-order mark, or a chosen one
    /// such as UTF-16, in which no line could be found otherwise.
    whole: Option<&'static Encoding>,
    /// The encoding of lines that declare none.
    usual: &'static Encoding,
    /// Whether a game of SGF or GGF has begun.
    has_games: bool,
    /// The encoding that the current game names in `CA`.
    declared: Option<&'static Encoding>,
    /// Between reads it holds what was left over when a line was cut.
    buffer: Vec<u8>,
    after_return: bool,
    /// The current line and those after it. True marks a part, but the last, of a line that is over the limit.
    ahead: VecDeque<(String, bool)>,
    /// How many bytes of the current line are used up.
    used: usize,
    /// The number of the current line.
    number: u64,
}

impl<'a> Lines<'a> {
    /// `head` is the first bytes of the input.
    pub fn new(input: Bytes<'a>, head: &[u8], chosen: Option<&'static Encoding>, is_stored: bool) -> Self {
        let whole = chosen.filter(|chosen| !chosen.is_ascii_compatible());
        let whole = Encoding::for_bom(head).map(|(marked, _)| marked).or(whole);
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(whole.filter(|&whole| whole != UTF_8)).bom_override(true).utf8_passthru(true);
        Self {
            input: Some(BufReader::with_capacity(BUFFER_BYTES, Box::new(decoder.build(input)))),
            is_stored,
            fault: None,
            whole,
            usual: chosen.filter(|_| whole.is_none()).unwrap_or(UTF_8),
            has_games: false,
            declared: None,
            buffer: Vec::new(),
            after_return: false,
            ahead: VecDeque::new(),
            used: 0,
            number: 1,
        }
    }

    pub fn place(&self) -> Place {
        Place::Line(self.number)
    }

    /// The line that comes `distance` after the current one. None at the end, and at a line that is over the limit.
    pub fn peek(&mut self, distance: usize) -> Option<&str> {
        self.peek_part(distance).filter(|&(_, is_cut)| !is_cut).map(|(line, _)| line)
    }

    /// A line or a part of one that is over the limit, and whether it is the latter. Nothing is seen beyond that.
    pub fn peek_part(&mut self, distance: usize) -> Option<(&str, bool)> {
        while self.ahead.len() <= distance && !matches!(self.ahead.back(), Some((_, true))) {
            if let Err(cause) = self.read()? {
                self.buffer.clear();
                (self.input, self.fault) = (None, Some(cause.at(self.place().after(self.ahead.len()))));
            }
        }
        let (line, is_cut) = self.ahead.get(distance)?;
        Some((&line[if distance == 0 { self.used } else { 0 }..], *is_cut))
    }

    /// Uses up the start of the current line.
    pub fn consume(&mut self, bytes: usize) {
        self.used += bytes;
    }

    /// Moves past a line or part that has been looked at, and returns what was left of it.
    pub fn take(&mut self) -> String {
        let (mut line, is_cut) = self.ahead.pop_front().unwrap_or_default();
        self.number += u64::from(!is_cut);
        line.drain(..std::mem::take(&mut self.used));
        line
    }

    pub fn skip(&mut self, count: usize) {
        (0..count).for_each(|_| drop(self.take()));
    }

    /// Moves past the current line if it is over the limit, and says so.
    pub fn skip_long_line(&mut self) -> Option<ReadError> {
        let place = self.place();
        self.peek_part(0).filter(|&(_, is_cut)| is_cut)?;
        while self.peek_part(0).is_some() && self.place() == place {
            self.take();
        }
        let cause = format!("the line is longer than {} MB", MAX_LINE_BYTES >> 20);
        Some(NotationError::of(ErrorKind::TooLarge, cause).at(place))
    }

    /// Adds to the lines ahead. None at the end of the input.
    fn read(&mut self) -> Option<Result<(), NotationError>> {
        let unreadable = |error| NotationError::of(ErrorKind::Input, format_args!("cannot read on: {error}"));
        match self.fill() {
            Ok(has_line) => (has_line || !self.buffer.is_empty()).then(|| self.decode()),
            Err(error) => Some(Err(unreadable(error))),
        }
    }

    /// Adds a line to the buffer, up to the limit. False at the end of the input.
    fn fill(&mut self) -> io::Result<bool> {
        while let Some(input) = self.input.as_mut().filter(|_| self.buffer.len() <= MAX_LINE_BYTES) {
            let bytes = input.fill_buf()?;
            if bytes.is_empty() {
                self.input = None;
                break;
            }
            let start = usize::from(self.after_return && bytes[0] == b'\n');
            let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |end| start + end);
            self.buffer.extend_from_slice(&bytes[start..end]);
            let is_whole = end < bytes.len() && self.buffer.len() <= MAX_LINE_BYTES;
            self.after_return = is_whole && bytes[end] == b'\r';
            input.consume(end + usize::from(is_whole));
            if is_whole {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn decode(&mut self) -> Result<(), NotationError> {
        let is_cut = self.buffer.len() > MAX_LINE_BYTES;
        if self.whole.is_none() {
            self.follow_declaration();
        }
        // In no encoding is a byte below `0` a part of a longer character.
        let end =
            self.buffer.iter().rposition(|&byte| !is_cut || byte < b'0').map_or(self.buffer.len(), |last| last + 1);
        let text = self
            .declared
            .unwrap_or(self.usual)
            .decode_without_bom_handling_and_without_replacement(&self.buffer[..end]);
        // UTF-16 with no mark would pass for UTF-8 with a NUL beside each letter.
        let is_first = self.number == 1 && self.ahead.is_empty() && self.buffer.len() > 1;
        // A conversion has left U+FFFD for what did not decode.
        let is_converted = self.whole.is_some_and(|whole| whole != UTF_8);
        let text = text.filter(|text| !(is_first && text.contains('\0') || is_converted && text.contains('\u{fffd}')));
        let text = text.ok_or_else(|| self.undecoded())?;
        // Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        // Only the search for a declaration gathers several lines.
        let most = if self.has_games { usize::MAX } else { 1 };
        self.ahead.extend(text.splitn(most, '\n').map(|line| (line.to_owned(), is_cut)));
        self.buffer.drain(..end);
        Ok(())
    }

    fn undecoded(&self) -> NotationError {
        let Some(name) = self.declared.map(Encoding::name) else {
            let cause = "the text is not in the encoding expected, and is read no further; give --encoding, such as \
                windows-1252 (Western), windows-1250 (Central European), shift_jis, gbk, euc-kr or utf-16le";
            return NotationError::of(ErrorKind::Ambiguous, cause);
        };
        NotationError::new(format_args!(
            "the game says CA[{name}] but is in another encoding, and the file is read no further; \
            correct CA, or remove it and give --encoding"
        ))
    }

    /// An SGF game names its encoding in its first node, perhaps some lines after the first name.
    fn follow_declaration(&mut self) {
        if !self.has_games && !self.buffer.trim_ascii_start().starts_with(b"(") {
            return;
        }
        let start = String::from_utf8_lossy(&self.buffer[..self.buffer.len().min(MAX_LOOK_AHEAD)]);
        if starts_root(&start) || !self.has_games && game_start(&start).is_some() {
            (self.has_games, self.declared) = (true, None);
        } else if !self.has_games {
            return;
        }
        for _ in 0..MAX_LOOK_AHEAD {
            let label = memchr::memmem::find(&self.buffer, b"CA[")
                .and_then(|at| self.buffer[at + 3..].split(|&byte| byte == b']').next());
            let named = label.and_then(Encoding::for_label_no_replacement).filter(|named| named.is_ascii_compatible());
            self.declared = named.or(self.declared);
            let is_settled = self.declared.is_some() || self.buffer.ends_with(b")");
            let is_clear =
                if self.usual == UTF_8 { str::from_utf8(&self.buffer).is_ok() } else { self.buffer.is_ascii() };
            if is_settled || is_clear || self.buffer.len() > BUFFER_BYTES {
                return;
            }
            self.buffer.push(b'\n');
            let length = self.buffer.len();
            if !self.fill().unwrap_or(false) && self.buffer.len() == length {
                return;
            }
        }
    }
}
