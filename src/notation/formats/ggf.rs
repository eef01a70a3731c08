//! GGF, the game format of the GGS server and of NBoard.

use std::fmt::Write;
use std::time::Duration;

use crate::board::{Color, Discs, Move, Score};
use crate::notation::board::leading_board;
use crate::notation::builder::Builder;
use crate::notation::error::NotationError;
use crate::notation::moves::{UpperCaseMove, parse_move};
use crate::notation::options::ReadOptions;
use crate::notation::outcome::{Ending, Outcome};
use crate::notation::properties::Properties;
use crate::notation::record::{Record, TimeControl};
use crate::notation::side::side;
use crate::notation::tags::tag_in_comment;
use crate::notation::text::{duration, fold, one_line, parse_score, seconds, split_while};
use crate::notation::tree::Annotation;
use crate::support::text::quoted;

/// The tags that GGF has properties for.
const TAGS: [(&str, &str); 6] =
    [("PC", "Event"), ("DT", "Date"), ("PB", "Black"), ("PW", "White"), ("RB", "BlackElo"), ("RW", "WhiteElo")];

/// Reads one game, with its names, clocks, and the evaluation and time of each move.
///
/// # Errors
/// If the text is not one valid game of ordinary Othello.
pub fn read(text: &str) -> Result<Record, NotationError> {
    match Properties::leading(text)? {
        (properties, rest) if rest.trim().is_empty() => interpret(&properties, ReadOptions::default()),
        (_, rest) => Err(NotationError::new(format_args!("unexpected {} after the game", quoted(rest.trim())))),
    }
}

/// Reads `F5/evaluation/seconds`. A number that is absent or makes no sense is left out.
///
/// # Errors
/// If the text does not start with a move.
pub fn read_move(text: &str) -> Result<(Move, Annotation), NotationError> {
    let mut parts = text.split('/');
    let mv = parse_move(parts.next().unwrap_or_default())?;
    let score = parts.next().and_then(parse_score);
    Ok((mv, Annotation { score, time: parts.next().and_then(duration) }))
}

pub(in crate::notation) fn interpret(properties: &Properties, options: ReadOptions) -> Result<Record, NotationError> {
    let (mut record, mut tree, mut has_board) = (Record::default(), Builder::default(), false);
    for (name, value) in properties.iter() {
        match name {
            "(" | ")" | ";" => {}
            "B" | "W" => {
                let (before, read) = (tree.game().moves().len(), read_move(value));
                let annotation = read.as_ref().map(|&(_, annotation)| annotation).unwrap_or_default();
                tree.play(side(name), read.map(|(mv, _)| mv))?;
                if tree.game().moves().len() > before {
                    tree.annotate(annotation);
                }
            }
            "GM" if ["othello", "reversi"].contains(&value.trim().to_lowercase().as_str()) => {}
            "GM" => return Err(NotationError::wrong_game()),
            "TY" => check_type(value).and_then(|()| record.set_tag("Type", if value == "8" { "" } else { value }))?,
            "BO" if !tree.game().moves().is_empty() => return Err(NotationError::new("the board comes after a move")),
            "BO" => match leading_board(&fold(value))? {
                (mut setup, "") => {
                    setup.side = setup.side.or_else(|| properties.iter().find_map(|(name, _)| side(name)));
                    tree.start_at(setup.position(options)?);
                    has_board = true;
                }
                (_, extra) => return Err(NotationError::new(format_args!("unexpected {} in BO", quoted(extra)))),
            },
            "RE" => record.set_result(value)?,
            "TI" | "TB" | "TW" => set_clock(&mut record, name, value),
            "CO" if has_board || !tree.game().moves().is_empty() => tree.say(value),
            "CO" => match (value.split_once('='), tag_in_comment(value)) {
                (Some((name @ ("TB" | "TW"), exact)), _) => set_clock(&mut record, name, exact),
                (_, Some((name, value))) => record.set_tag(name, value)?,
                _ => tree.say(value),
            },
            _ => record.set_tag(TAGS.iter().find(|&&(known, _)| known == name).map_or(name, |(_, tag)| tag), value)?,
        }
    }
    record.settle_result();
    tree.finish(record)
}

/// A type is a size with flags around it, as in `s8r20`.
fn check_type(text: &str) -> Result<(), NotationError> {
    let (_, rest) = split_while(text, |character| !character.is_ascii_digit() && character != 'r');
    match split_while(rest, |character| character.is_ascii_digit()) {
        ("8" | "", _) if text.contains(['a', 'A']) => Err(NotationError::variant("anti")),
        ("8" | "", _) => Ok(()),
        _ => Err(NotationError::wrong_size()),
    }
}

/// `TI` is for both sides, and yields to `TB` and `TW`.
fn set_clock(record: &mut Record, name: &str, text: &str) {
    let mut parts = text.split('/').map(duration);
    let Some(main) = parts.next().flatten() else { return };
    let mut next = || parts.next().flatten().unwrap_or_default();
    let clock = Some(TimeControl { main, increment: next(), extra: next() });
    for (own, field) in [("TB", &mut record.black_clock), ("TW", &mut record.white_clock)] {
        *field = clock.filter(|_| name == own || name == "TI" && field.is_none()).or(*field);
    }
}

/// Writes one game on one line. GGF cannot hold `]` in a value, so square brackets become round ones.
/// Tags that it has no place for go into comments before the board, and remarks into comments after it.
pub fn write(record: &Record) -> String {
    let mut text = "(;GM[Othello]".to_owned();
    let mut add = |name: &str, value: &str| text.extend([name, "[", value, "]"]);
    let date = record.moment().map(|(day, time)| format!("{day} {time} GMT")).or(record.date.clone());
    for ((name, _), value) in TAGS.iter().zip([&record.event, &date, &record.black, &record.white]) {
        value.iter().for_each(|value| add(name, &escaped(value)));
    }
    let result = record.outcome().map_or("?".to_owned(), outcome_text);
    for (tag, value) in record.further_tags(&result) {
        match TAGS[4..].iter().find(|&&(_, known)| known == tag && value.parse::<f64>().is_ok()) {
            Some((name, _)) => add(name, &value),
            None if tag.ends_with("TimeControl") && record.detail(&tag).is_none()
                || tag == "UTCTime" && record.moment().is_some() => {}
            None => add("CO", &escaped(&format!("{tag}: {value}"))),
        }
    }
    add("RE", &result);
    let clocks = match (record.black_clock, record.white_clock) {
        (black, white) if black == white => [("TI", black), ("", None)],
        (black, white) => [("TB", black), ("TW", white)],
    };
    for (name, clock) in clocks.into_iter().filter_map(|(name, clock)| Some((name, clock?))) {
        add(name, &time_control_text(in_whole_seconds(clock)));
    }
    for (name, clock) in [("TB", record.black_clock), ("TW", record.white_clock)] {
        if let Some(clock) = clock.filter(|&clock| clock != in_whole_seconds(clock)) {
            add("CO", &format!("{name}={}", time_control_text(clock)));
        }
    }
    add("TY", "8");
    add("BO", &format!("8 {}", record.game.start()).replace('X', "*"));
    record.comment.iter().flat_map(|comment| comment.lines()).for_each(|line| add("CO", &escaped(line)));
    let mut value = String::new();
    for ply in record.line().plies() {
        set_move_text(&mut value, ply.turn, ply.annotation);
        add(if ply.position.side_to_move() == Color::Black { "B" } else { "W" }, &value);
        ply.comment.iter().flat_map(|comment| comment.lines()).for_each(|line| add("CO", &escaped(line)));
        ply.variations_in_words().for_each(|line| add("CO", &escaped(&line)));
    }
    text + ";)"
}

fn escaped(value: &str) -> String {
    one_line(value).replace('[', "(").replace(']', ")")
}

/// NBoard and NTest refuse a game with a fraction in its clock. A main time never becomes none at all.
fn in_whole_seconds(clock: TimeControl) -> TimeControl {
    let whole = |time: Duration, up_from| {
        Duration::from_secs(time.as_secs().saturating_add((time.subsec_millis() >= up_from).into()))
    };
    TimeControl { main: whole(clock.main, 1), increment: whole(clock.increment, 500), extra: whole(clock.extra, 500) }
}

fn set_move_text(text: &mut String, mv: Move, annotation: Annotation) {
    text.clear();
    let mv = UpperCaseMove(mv);
    // Writing to a string cannot fail.
    let _ = match (annotation.score.map(Score::discs), annotation.time.map(seconds)) {
        (Some(score), Some(seconds)) => write!(text, "{mv}/{score:.2}/{seconds}"),
        (Some(score), None) => write!(text, "{mv}/{score:.2}"),
        (None, Some(seconds)) => write!(text, "{mv}//{seconds}"),
        (None, None) => write!(text, "{mv}"),
    };
}

/// GGF always has a margin, and gives the whole board for a game that was given up.
fn outcome_text(outcome: Outcome) -> String {
    let lead = outcome.lead.unwrap_or(match outcome.winner {
        Some(Color::Black) => Discs::MAX,
        Some(Color::White) => -Discs::MAX,
        None => Discs::new(0),
    });
    let suffix = match outcome.ending {
        Ending::Normal if outcome.lead.is_some() => "",
        Ending::Time => ":t",
        Ending::Agreement => ":s",
        _ => ":r",
    };
    format!("{lead}.000{suffix}")
}

fn time_control_text(clock: TimeControl) -> String {
    let part = |time: Duration| match (time.as_secs(), time.subsec_millis()) {
        (seconds, 0) => format!("{}:{:02}", seconds / 60, seconds % 60),
        (seconds, millis) => format!("{}:{:02}.{millis:03}", seconds / 60, seconds % 60),
    };
    let optional = |time: Duration| if time.is_zero() { String::new() } else { part(time) };
    let text = [part(clock.main), optional(clock.increment), optional(clock.extra)].join("/");
    text.trim_end_matches('/').to_owned()
}
