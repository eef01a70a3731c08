//! Reading SGF.

use std::time::Duration;

use super::dialect::{Dialect, TAGS, is_basic, is_tag};
use crate::board::{Color, Move, Position, Square, SquareSet};
use crate::notation::builder::Builder;
use crate::notation::error::NotationError;
use crate::notation::moves::{not_a_square, parse_move};
use crate::notation::options::{InputFormat, ReadOptions};
use crate::notation::properties::Properties;
use crate::notation::record::Record;
use crate::notation::setup::Setup;
use crate::notation::side::side;
use crate::notation::tags::tag_in_comment;
use crate::notation::text::{after_prefix, duration, one_line, parse_score};
use crate::notation::tree::{Annotation, tidy};
use crate::support::text::quoted;

/// How far into a node the two parts of a time control are looked for.
const MAX_ROOT_ITEMS: usize = 256;

type Item<'a> = (&'a str, &'a str);

/// Reads the first game in the text, in any dialect.
///
/// # Errors
/// If that is not a valid game of Othello.
pub fn read(text: &str) -> Result<Record, NotationError> {
    interpret(&Properties::leading(text)?.0, ReadOptions::default())
}

/// Reads the game in the dialect that was chosen, or else in the one that it shows.
pub fn interpret(properties: &Properties, options: ReadOptions) -> Result<Record, NotationError> {
    use Dialect::{GoGui, Standard};
    let by_gogui = properties.get("AP").is_some_and(|program| after_prefix(program, "gogui").is_some());
    let dialects: &[Dialect] = match (properties.get("GM"), options.format) {
        // GoGui takes every game for Go.
        (None | Some("1" | "2"), Some(InputFormat::GoGuiSgf)) => &[GoGui],
        (Some(game), _) if game != "2" && !(game == "1" && by_gogui) => return Err(NotationError::wrong_game()),
        (_, Some(_)) => &[Standard],
        (Some("2"), _) if !by_gogui => &[Standard],
        (None | Some("1"), _) if by_gogui => &[GoGui, Standard],
        _ => &[Standard, GoGui],
    };
    if properties.get("SZ").is_some_and(|size| size != "8" && size != "8:8") {
        return Err(NotationError::wrong_size());
    }
    let items: Vec<Item<'_>> = properties.iter().collect();
    let read = |&dialect| {
        Game { dialect, record: Record::default(), tree: Builder::default(), left: [None; 2] }.read(&items, options)
    };
    // No first move is legal both ways up, so a second try cannot misread a game from the usual start.
    read(&dialects[0]).or_else(|cause| dialects.get(1).and_then(|other| read(other).ok()).ok_or(cause))
}

struct Game {
    dialect: Dialect,
    record: Record,
    tree: Builder,
    /// What each side has on its clock, once it has moved.
    left: [Option<Duration>; 2],
}

/// A bracket that is open.
struct Branch {
    is_variation: bool,
    /// The index of the move with which the branches inside it start, once there is one.
    fork: Option<usize>,
}

impl Game {
    fn read(mut self, items: &[Item<'_>], options: ReadOptions) -> Result<Record, NotationError> {
        let (start, set_up) = self.setup(items, options)?;
        self.tree.start_at(start);
        let (mut branches, mut index) = (Vec::<Branch>::new(), 0);
        for node in items.split_inclusive(|(name, _)| matches!(*name, "(" | ")" | ";")) {
            let Some(((mark, _), own)) = node.split_last() else { continue };
            self.node(own, set_up.saturating_sub(index))?;
            index += node.len();
            let count = self.tree.game().moves().len();
            match *mark {
                // The first branch that has a move goes on with its line, and each other one is a variation.
                "(" => {
                    let fork = branches.last_mut().map_or(count, |outer| *outer.fork.get_or_insert(count));
                    let mut ahead = items[index..].iter().map(|&(name, _)| name);
                    let has_no_move = ahead.find(|name| matches!(*name, "(" | ")" | "B" | "W" | "PL")) == Some(")");
                    let is_variation = fork < count || has_no_move && !branches.is_empty();
                    branches.push(Branch { is_variation, fork: None });
                    if is_variation {
                        self.tree.open(fork)?;
                    }
                }
                ")" if branches.pop().is_some_and(|branch| branch.is_variation) => self.tree.close(),
                _ => {}
            }
        }
        self.record.settle_result();
        self.tree.finish(self.record)
    }

    /// The items before `set_up` have had their say on the board already.
    fn node(&mut self, items: &[Item<'_>], set_up: usize) -> Result<(), NotationError> {
        for (index, &(name, value)) in items.iter().enumerate() {
            let position = self.tree.game().position();
            match name {
                "AB" | "AW" | "AE" | "PL" if index < set_up => {}
                "AB" | "AW" | "AE" => {
                    let played = self.tree.game().moves().len();
                    self.tree.fail(NotationError::new(format_args!("{name} changes the board after move {played}")))?;
                }
                "B" => self.tree.play(Some(Color::Black), self.read_move(value))?,
                "W" => self.tree.play(Some(Color::White), self.read_move(value))?,
                "PL" if player(value)? == position.side_to_move() => {}
                "PL" => self.tree.play(Some(position.side_to_move()), Ok(Move::Pass))?,
                _ => {}
            }
        }
        // These speak of the node's move, wherever in the node they stand.
        items.iter().filter(|(name, _)| *name == "C").for_each(|(_, text)| self.tree.remark(text));
        for &(name, value) in items.iter().filter(|(name, _)| !is_basic(name)) {
            if is_tag(name) && !self.tree.is_in_variation() {
                self.tag(name, value, &items[..items.len().min(MAX_ROOT_ITEMS)])?;
            } else if self.number(name, value).is_none() {
                self.tree.say(&format!("[%{name} {}]", self.dialect.mark(name, &one_line(value))));
            }
        }
        Ok(())
    }

    fn tag(&mut self, name: &str, value: &str, node: &[Item<'_>]) -> Result<(), NotationError> {
        let find = |wanted| node.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.trim());
        let main = || find("TM").filter(|main| duration(main).is_some());
        let increment = || find("OT")?.strip_suffix(" fischer");
        match name {
            "RE" if ["Void", "?"].contains(&value.trim()) => Ok(()),
            "RE" => self.record.set_result(value),
            "TM" | "OT" if main().is_some() && (name == "TM" || increment().is_some()) => {
                self.record.set_tag("TimeControl", &[main(), increment()].map(|time| time.unwrap_or("0")).join("+"))
            }
            // Further tags stand here on a line each, or all on one between semicolons.
            "GC" => {
                let parts = value.trim().split(if value.contains('\n') { "\n" } else { "; " });
                let Some(tags) = parts.map(tag_in_comment).collect::<Option<Vec<_>>>() else {
                    tidy(value).iter().for_each(|text| self.record.add_comment(text));
                    return Ok(());
                };
                tags.into_iter().try_for_each(|(name, value)| self.record.set_tag(name, value))
            }
            _ => {
                self.record.set_tag(TAGS.iter().find(|&&(known, _)| known == name).map_or(name, |(_, tag)| tag), value)
            }
        }
    }

    /// Takes Black's value, or the time left, as the value or the time of the last move, if that can be done.
    fn number(&mut self, name: &str, value: &str) -> Option<()> {
        let mover = self.tree.game().turns().next_back()?.0.side_to_move();
        let annotation = match name {
            "V" => Annotation {
                score: Some(parse_score(value).map(|score| if mover == Color::Black { score } else { -score })?),
                time: None,
            },
            "BL" | "WL" if side(&name[..1]) == Some(mover) && !self.tree.is_in_variation() => {
                let (clock, left) = (self.record.clock(mover)?, duration(value)?);
                let before =
                    self.left[mover as usize].replace(left).unwrap_or(clock.main).saturating_add(clock.increment);
                Annotation { score: None, time: Some(self.tree.annotation().time.or(before.checked_sub(left))?) }
            }
            _ => return None,
        };
        self.tree.annotate(annotation);
        Some(())
    }

    /// The position before the first move, and how many items it takes to give it. Added discs replace the usual four.
    fn setup(&self, items: &[Item<'_>], options: ReadOptions) -> Result<(Position, usize), NotationError> {
        let before = items.split(|(name, _)| matches!(*name, "B" | "W" | ")")).next().unwrap_or_default();
        let is_set_up = before.iter().any(|(name, _)| matches!(*name, "AB" | "AW"));
        let usual = [Color::Black, Color::White].map(|color| Position::START.discs(color));
        let ([mut black, mut white], mut to_move, mut end) =
            (if is_set_up { Default::default() } else { usual }, None, 0);
        for (index, &(name, value)) in before.iter().enumerate() {
            match name {
                "AB" | "AW" | "AE" => {
                    let squares = self.rectangle(value)?;
                    black = if name == "AB" { black | squares } else { black & !squares };
                    white = if name == "AW" { white | squares } else { white & !squares };
                }
                // A second one in a later node stands for a pass.
                "PL" if to_move.is_none() || items[end - 1].0 != "PL" => to_move = Some(player(value)?),
                _ => continue,
            }
            end = index + 1;
        }
        // In the usual start a first move by White is a mistake, unless PL says otherwise.
        let first_mover = if [black, white] == usual {
            Some(Color::Black)
        } else {
            items.get(before.len()).and_then(|(name, _)| side(name))
        };
        Ok((Setup::new(black, white, to_move.or(first_mover)).position(options)?, end))
    }

    /// One square, or all those between two corners: `aa:cb`.
    fn rectangle(&self, text: &str) -> Result<SquareSet, NotationError> {
        if text.trim().is_empty() {
            return Ok(SquareSet::EMPTY);
        }
        let corner = |name| self.read_move(name)?.square().ok_or_else(|| not_a_square(name));
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        let (first, last) = (corner(first)?, corner(last)?);
        let spans = |axis: fn(Square) -> usize, square| {
            (axis(first).min(axis(last))..=axis(first).max(axis(last))).contains(&axis(square))
        };
        Ok(Square::all().filter(|&square| spans(Square::column, square) && spans(Square::row, square)).collect())
    }

    fn read_move(&self, text: &str) -> Result<Move, NotationError> {
        let lettered = match *text.as_bytes().trim_ascii() {
            [] | [b't', b't'] => return Ok(Move::Pass),
            [column @ b'a'..=b'h', row @ b'a'..=b'h'] => {
                Square::at(usize::from(column - b'a'), self.dialect.row(usize::from(row - b'a')))
            }
            _ => None,
        };
        lettered.map_or_else(|| parse_move(text), |square| Ok(Move::Play(square)))
    }
}

fn player(value: &str) -> Result<Color, NotationError> {
    side(value.trim()).ok_or_else(|| NotationError::new(format_args!("PL is {}, not B or W", quoted(value))))
}
