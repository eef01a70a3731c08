//! Finding where a GGF, SGF or PGN game ends.

use super::lines::{Lines, is_blank, is_comment};
use super::{ReadError, Syntax};
use crate::notation::moves::first_number;
use crate::notation::properties::{Properties, game_start, starts_root};
use crate::notation::typed::fold;
use crate::notation::{Record, ggf, pgn, sgf};

/// Reads the GGF or SGF game that starts in the current line.
pub(super) fn bracketed(lines: &mut Lines<'_>) -> Result<Record, ReadError> {
    let place = lines.place();
    let number = lines.peek().and_then(|line| Some(line.len() - game_start(line)?.len()));
    lines.consume(number.unwrap_or(0));
    let mut properties = Properties::default();
    loop {
        let Some(line) = lines.peek() else {
            lines.take_fault().map_or(Ok(()), Err)?;
            break;
        };
        let used = properties.feed(line);
        if used < line.len() || properties.is_closed() {
            lines.consume(used);
            break;
        }
        properties.feed("\n");
        lines.take();
        if lines.peek().is_some_and(starts_root) {
            break;
        }
    }
    let interpret = |game: Properties| if game.is_ggf() { ggf::interpret(&game) } else { sgf::interpret(&game) };
    properties.finish().and_then(interpret).map_err(|cause| ReadError { place, cause })
}

/// Reads the PGN game whose first tag is in the current line.
pub(super) fn tagged(lines: &mut Lines<'_>) -> Result<Record, ReadError> {
    let place = lines.place();
    let mut parser = pgn::Parser::default();
    let mut extent = Extent::default();
    let mut fault = None;
    while let Some(line) = lines.peek() {
        if is_blank(line) {
            extent.after_blank = true;
        } else if is_comment(line) && !parser.in_comment() {
            // Comments neither end a game nor belong to it.
        } else if !extent.includes(line, &parser) {
            break;
        } else if let Err(cause) = parser.feed(line) {
            fault.get_or_insert(ReadError { place: lines.place(), cause });
        }
        lines.take();
    }
    if !parser.has_closing_result() && !extent.after_blank {
        fault = fault.or(lines.take_fault());
    }
    fault.map_or_else(|| parser.finish().map_err(|cause| ReadError { place, cause }), Err)
}

/// Tells the lines of one PGN game from those of the next, though blank lines and closing results are optional.
#[derive(Default)]
struct Extent {
    after_blank: bool,
    /// Which of [`Self::ONCE_A_GAME`] have been seen.
    seen: [bool; 3],
}

impl Extent {
    const ONCE_A_GAME: [&str; 3] = ["Event", "Black", "White"];

    fn includes(&mut self, line: &str, parser: &pgn::Parser) -> bool {
        let after_blank = self.after_blank;
        let belongs = match Syntax::of(line) {
            Syntax::Pgn => !parser.has_movetext() && !self.repeats_tag(line),
            _ if parser.in_comment() => true,
            Syntax::Brackets => !starts_root(line),
            Syntax::Json => !line.trim_start().starts_with("{\""),
            Syntax::Plain if parser.has_closing_result() => false,
            Syntax::Plain => !(after_blank && parser.has_movetext()) || first_number(&fold(line)) > Some(1),
        };
        self.after_blank &= !belongs;
        belongs
    }

    fn repeats_tag(&mut self, line: &str) -> bool {
        let tag = pgn::leading_tag(line).and_then(|(name, ..)| Self::ONCE_A_GAME.iter().position(|&once| once == name));
        tag.is_some_and(|tag| std::mem::replace(&mut self.seen[tag], true))
    }
}
