//! Othello PGN: tags as in chess, then a numbered transcript with comments and variations.

pub mod write;

use write::{PASS, is_plain_name};

use crate::board::Move;
use crate::notation::board::leading_board;
use crate::notation::builder::Builder;
use crate::notation::error::{MAX_RECORD_BYTES, NotationError};
use crate::notation::lines::{Found, Lines, MAX_LOOK_AHEAD};
use crate::notation::moves::{first_move, first_number, opens_game};
use crate::notation::options::ReadOptions;
use crate::notation::outcome::{Ending, Outcome, split_result};
use crate::notation::record::Record;
use crate::notation::starts::{is_tag, split_tag, starts_root};
use crate::notation::tags::tag_in_comment;
use crate::notation::text::{fold, is_blank, is_comment, split_while};
use crate::support::text::quoted;

/// The name and value of the tag that a text starts with, and what follows it.
fn leading_tag(text: &str) -> Option<(&str, String, &str)> {
    let (name, rest) = split_tag(text)?;
    let mut characters = rest.strip_prefix(['"', '“'])?.chars();
    let is_closing = |quote| quote == '"' || quote == '”' && rest.starts_with('“');
    let mut value = String::new();
    loop {
        match characters.next()? {
            '\\' if characters.as_str().starts_with(['"', '\\']) => value.extend(characters.next()),
            // Writers often leave a quote inside a name unescaped, so only one before the bracket ends it.
            quote if is_closing(quote) => match characters.as_str().trim_start().strip_prefix(']') {
                Some(rest) => return Some((name, value, rest)),
                None => value.push(quote),
            },
            character => value.push(character),
        }
    }
}

/// Whether the current line is a comment on the game that follows.
pub fn heads_game(lines: &mut Lines<'_>) -> bool {
    let is_remark = |line: &str| matches!(line.trim().as_bytes(), [b';', ..] | [b'{', .., b'}']);
    let mut ends = |at| !lines.peek(at).is_some_and(|line| is_remark(line) || at > 0 && is_blank(line));
    (0..MAX_LOOK_AHEAD)
        .find(|&at| ends(at))
        .is_some_and(|end| end > 0 && lines.peek(end).is_some_and(|line| is_tag(line) || opens_game(line)))
}

/// Reads the game that starts in the current line. None if a line that cannot be read cuts it short.
pub fn read(lines: &mut Lines<'_>, options: ReadOptions) -> Found {
    let place = lines.place();
    let (mut game, mut fault, mut bytes) = (Game { options, ..Game::default() }, None, 0);
    while let Some(line) = lines.peek(0).filter(|line| bytes == 0 || game.includes(line)) {
        bytes += line.len() + 1;
        let fed = if bytes > MAX_RECORD_BYTES { Err(NotationError::too_large()) } else { Ok(()) };
        if fault.is_some() || fed.is_err() {
            // Only the extent of the game still matters.
            (game.tree, game.record) = Default::default();
            game.comment.iter_mut().for_each(String::clear);
        }
        let fed = fed.and(game.feed(line));
        fault = fault.or(fed.err().map(|cause| cause.at(lines.place())));
        lines.take();
    }
    let is_whole = game.has_result || game.after_blank && game.has_moves || lines.peek(0).is_some();
    if !is_whole && (lines.peek_part(0).is_some() || lines.fault.is_some()) {
        return None;
    }
    let finish = || game.finish().map(|record| Record { place, ..record }).map_err(|cause| cause.at(place));
    Some(fault.map_or_else(finish, Err))
}

/// One game, read a line at a time.
#[derive(Default)]
struct Game {
    options: ReadOptions,
    record: Record,
    tree: Builder,
    /// The comment in braces that is open.
    comment: Option<String>,
    /// Which of [`Self::ONCE_A_GAME`] have been seen.
    seen: [bool; 3],
    /// Whether the tags are over, and whether the moves are.
    has_moves: bool,
    has_result: bool,
    after_blank: bool,
}

impl Game {
    const ONCE_A_GAME: [&str; 3] = ["Event", "Black", "White"];

    /// Tells the lines of one game from those of the next, though blank lines and closing results are optional.
    fn includes(&self, line: &str) -> bool {
        let is_repeated = |name| Self::ONCE_A_GAME.iter().zip(self.seen).any(|(&once, seen)| seen && once == name);
        match split_tag(line) {
            Some((name, _)) if self.comment.is_some() && !Self::ONCE_A_GAME.contains(&name) => true,
            Some((name, _)) => !self.has_moves && !is_repeated(name),
            _ if self.comment.is_some() => true,
            _ if self.has_result => line.trim_start().starts_with(['{', ';']) && !line.contains("{\""),
            _ if is_blank(line) || is_comment(line) || self.tree.is_in_variation() => true,
            _ if line.trim_start().starts_with(['{', '(', ';']) => !starts_root(line),
            _ => {
                !(self.after_blank && self.has_moves)
                    || first_number(&fold(line)) > Some(1)
                    || first_move(&fold(line)).is_some() && !opens_game(&fold(line))
                    || split_result(line.trim()).0.is_empty()
            }
        }
    }

    /// After a fault it still follows the comments, to find where the game ends.
    fn feed(&mut self, mut line: &str) -> Result<(), NotationError> {
        if self.comment.is_none() && (is_blank(line) || is_comment(line)) {
            self.after_blank |= is_blank(line);
            return Ok(());
        }
        self.after_blank = false;
        while !self.has_moves && self.comment.is_none() && is_tag(line) {
            let unclosed = || NotationError::new(format_args!("the tag {} is not closed", quoted(line.trim())));
            let (name, value, rest) = leading_tag(line).ok_or_else(unclosed)?;
            self.tag(name, &value)?;
            line = rest;
        }
        let mut result = Ok(());
        loop {
            if let Some(mut comment) = self.comment.take() {
                let Some((end, rest)) = line.split_once('}') else {
                    self.comment = Some(comment + line + "\n");
                    return result;
                };
                comment.push_str(end);
                self.remark(comment.trim());
                line = rest;
            }
            let (moves, rest) = split_while(line, |mark| !matches!(mark, '{' | ';' | '(' | ')' | '!' | '?' | '$'));
            result = result.and(self.moves(&fold(moves)));
            let (glyph, after_glyph) = split_while(rest, |mark| {
                matches!(mark, '!' | '?' | '$') || rest.starts_with('$') && mark.is_ascii_digit()
            });
            match rest.chars().next() {
                None => return result,
                Some(';') => {
                    self.remark(rest[1..].strip_prefix(' ').unwrap_or(&rest[1..]));
                    return result;
                }
                Some('{') => self.comment = Some(String::new()),
                Some('(') => result = result.and(self.tree.open(self.tree.game().moves().len().saturating_sub(1))),
                Some(')') if self.tree.is_in_variation() => self.tree.close(),
                Some(')') => result = result.and(Err(NotationError::new("a \")\" closes no variation"))),
                Some(_) => self.tree.say(glyph),
            }
            line = if glyph.is_empty() { &rest[1..] } else { after_glyph };
        }
    }

    fn moves(&mut self, text: &str) -> Result<(), NotationError> {
        self.has_moves |= !text.trim().is_empty();
        let (moves, result) = split_result(text);
        if let Some(result) = result.filter(|_| !self.tree.is_in_variation()) {
            self.has_result = true;
            self.refine_result(Outcome::read(result));
        }
        let resigned = moves.trim_end().strip_suffix("resigns").filter(|_| !self.tree.is_in_variation());
        self.tree.play_text(resigned.unwrap_or(moves))?;
        if resigned.is_some() {
            let winner = self.record.stated.and_then(|stated| stated.winner);
            let winner = winner.unwrap_or(!self.tree.game().position().side_to_move());
            self.record.stated = Some(Outcome::won_by(winner, Ending::Resignation));
        }
        // Dashes also part moves, and a pass is implied by the move after it. Only the last one has to be played.
        if moves.trim_end().ends_with(PASS) && self.tree.game().position().must_pass() {
            self.tree.play(None, Ok(Move::Pass))?;
        }
        Ok(())
    }

    /// Edax gives the discs in a comment after the result.
    fn remark(&mut self, text: &str) {
        if !(self.has_result && self.refine_result(Outcome::read(text))) {
            self.tree.remark(text);
        }
    }

    /// Takes a result that is the first, or that adds to the one that is known.
    fn refine_result(&mut self, found: Option<Outcome>) -> bool {
        let adds = |found: &Outcome| {
            self.record.stated.is_none_or(|known| known.lead.is_none() && known.winner == found.winner)
        };
        let ending = self.record.stated.map(|known| known.ending).filter(|&ending| ending != Ending::Normal);
        let with_ending = |found: Outcome| Outcome { ending: ending.unwrap_or(found.ending), ..found };
        found.filter(adds).map(with_ending).map(|found| self.record.stated = Some(found)).is_some()
    }

    fn tag(&mut self, name: &str, value: &str) -> Result<(), NotationError> {
        Self::ONCE_A_GAME.iter().zip(&mut self.seen).for_each(|(&once, seen)| *seen |= once == name);
        match tag_in_comment(value).filter(|(inner, _)| name == "Note" && !is_plain_name(inner)) {
            Some((name, value)) => self.record.set_tag(name, value)?,
            None if name.eq_ignore_ascii_case("fen") => {
                self.tree.start_at(leading_board(&fold(value))?.0.position(self.options)?)
            }
            None if name.eq_ignore_ascii_case("setup") => {}
            None if name.eq_ignore_ascii_case("result") => self.record.set_result(value)?,
            None => self.record.set_tag(name, value)?,
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Record, NotationError> {
        if self.comment.is_some() {
            return Err(NotationError::new("a comment is not closed"));
        }
        self.record.settle_result();
        self.tree.finish(self.record)
    }
}
