//! GGF and SGF in a file. They look alike, and only a whole game shows which of the two it is.

use super::properties::{Properties, game_start, starts_root};
use super::sgf::Dialect;
use super::{Found, ggf, sgf};
use crate::notation::reader::lines::Lines;
use crate::notation::reader::text::Text;
use crate::notation::{InputFormat, ReadError};

pub fn is_mine(lines: &mut Lines<'_>, at: usize) -> bool {
    lines.peek_at(at).and_then(game_start).is_some()
}

/// Reads the GGF or SGF game that starts in the current line.
pub fn read(text: &mut Text<'_>) -> Found {
    let (lines, options) = (&mut text.lines, text.options);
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
    let interpret = |game: Properties| match options.format {
        Some(InputFormat::Sgf) => sgf::interpret(&game, Some(Dialect::Standard), options.side),
        Some(InputFormat::GoGuiSgf) => sgf::interpret(&game, Some(Dialect::GoGui), options.side),
        None if !game.is_ggf() => sgf::interpret(&game, None, options.side),
        _ => ggf::interpret(&game, options.side),
    };
    properties.finish().and_then(interpret).map(Some).map_err(|cause| ReadError { place, cause })
}
