//! GGF, the game format of the GGS server and of NBoard.

use std::fmt::Write;
use std::time::Duration;

use super::properties::Properties;
use crate::board::{Color, Discs, Move, Score};
use crate::notation::board::leading_board;
use crate::notation::moves::{play_as, transcript};
use crate::notation::typed::{decimal, fold, label, one_line, split_while};
use crate::notation::words::seconds;
use crate::notation::{
    Annotation, Capitals, Ending, NotationError, Outcome, Record, TimeControl, parse_move, parse_score,
};
use crate::support::text::quoted;

/// Reads one game, with its names, clocks, and the evaluation and time of each move.
///
/// # Errors
/// If the text is not one sound game of ordinary Othello.
pub fn read(text: &str) -> Result<Record, NotationError> {
    match Properties::leading(text)? {
        (properties, rest) if rest.trim().is_empty() => interpret(&properties, None),
        (_, rest) => Err(NotationError::new(format_args!("unexpected {} after the game", quoted(rest.trim())))),
    }
}

/// Reads `F5/evaluation/seconds`. A number that is absent or makes no sense is left out.
///
/// # Errors
/// If the text does not start with a move.
pub fn read_move(text: &str) -> Result<(Move, Annotation), NotationError> {
    let mut parts = text.split('/');
    let turn = parse_move(parts.next().unwrap_or_default())?;
    let score = parts.next().and_then(parse_score);
    Ok((turn, Annotation { score, time: parts.next().and_then(duration) }))
}

pub(super) fn interpret(properties: &Properties, side: Option<Color>) -> Result<Record, NotationError> {
    let mut record = Record::default();
    let mut written = 0;
    for (name, value) in properties.iter() {
        match name {
            "B" | "W" => {
                written += 1;
                let color = if name == "B" { Color::Black } else { Color::White };
                add_move(&mut record, color, value).map_err(|cause| NotationError::in_move(written, cause))?;
            }
            "GM" if !["othello", "reversi"].contains(&value.trim().to_lowercase().as_str()) => {
                return Err(NotationError::wrong_game());
            }
            "TY" => check_type(value)?,
            "BO" if written > 0 => return Err(NotationError::new("the board comes after a move")),
            "BO" => match leading_board(&fold(value))? {
                (setup, "") => record.set_up(setup.or_side(side)),
                (_, extra) => return Err(NotationError::new(format_args!("unexpected {} in BO", quoted(extra)))),
            },
            "PB" => record.black = label(value),
            "PW" => record.white = label(value),
            "PC" => record.event = label(value),
            "DT" => record.date = label(value),
            "RE" => record.stated = outcome(value),
            "TI" => {
                record.black_clock = record.black_clock.or(time_control(value));
                record.white_clock = record.white_clock.or(time_control(value));
            }
            "TB" => record.black_clock = time_control(value),
            "TW" => record.white_clock = time_control(value),
            "CO" => match value.split_once('=') {
                Some(("TB", exact)) => record.black_clock = time_control(exact).or(record.black_clock),
                Some(("TW", exact)) => record.white_clock = time_control(exact).or(record.white_clock),
                _ => {}
            },
            _ => {}
        }
    }
    Ok(record)
}

fn add_move(record: &mut Record, color: Color, text: &str) -> Result<(), NotationError> {
    let (turn, annotation) = read_move(text)?;
    let before = record.game.moves().len();
    play_as(&mut record.game, color, turn)?;
    if record.game.moves().len() > before {
        record.annotate_last(annotation);
    }
    Ok(())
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

fn outcome(text: &str) -> Option<Outcome> {
    let (lead, suffix) = text.split_once(':').unwrap_or((text, ""));
    let ending = match suffix.trim() {
        "r" => Ending::Resignation,
        "t" => Ending::Time,
        "s" => Ending::Agreement,
        _ => Ending::Normal,
    };
    Some(Outcome { ending, ..Outcome::stated(decimal(lead)?)? })
}

fn time_control(text: &str) -> Option<TimeControl> {
    let mut parts = text.split('/').map(duration);
    let main = parts.next()??;
    let mut next = || parts.next().flatten().unwrap_or_default();
    Some(TimeControl { main, increment: next(), extra: next() })
}

/// Seconds, after any minutes and hours: `30`, `1:01.5` or `24:00:00`.
fn duration(text: &str) -> Option<Duration> {
    let seconds = text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + decimal(part)?))?;
    Duration::try_from_secs_f64(seconds).ok()
}

/// Writes one game on one line. GGF cannot hold `]` in a value, so square brackets become round ones.
/// What it has no tag for goes into comments, `CO`.
pub fn write(record: &Record) -> String {
    let mut text = "(;GM[Othello]".to_owned();
    let mut add = |name: &str, value: &str| text.extend([name, "[", value, "]"]);
    let date = record.moment().map(|(day, time)| format!("{day} {time} GMT")).or(record.date.clone());
    for (name, value) in [("PC", &record.event), ("DT", &date), ("PB", &record.black), ("PW", &record.white)] {
        if let Some(value) = value {
            add(name, &escaped(value));
        }
    }
    for remark in [&record.title, &record.comment].into_iter().flatten() {
        add("CO", &escaped(remark));
    }
    for (name, value) in &record.details {
        match name.as_str() {
            "BlackElo" if value.parse::<f64>().is_ok() => add("RB", value),
            "WhiteElo" if value.parse::<f64>().is_ok() => add("RW", value),
            _ => add("CO", &escaped(&format!("{name}: {value}"))),
        }
    }
    add("RE", &record.outcome().map_or("?".to_owned(), outcome_text));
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
    let mut value = String::new();
    for ply in record.plies() {
        set_move_text(&mut value, ply.turn, ply.annotation);
        add(if ply.position.side_to_move() == Color::Black { "B" } else { "W" }, &value);
        let better = ply.variation().map(|line| format!("Better: {}", transcript(&line)));
        for remark in [ply.remark(), better].into_iter().flatten() {
            add("CO", &escaped(&remark));
        }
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

fn set_move_text(text: &mut String, turn: Move, annotation: Annotation) {
    text.clear();
    let turn = Capitals(turn);
    // Writing to a string cannot fail.
    let _ = match (annotation.score.map(Score::discs), annotation.time.map(seconds)) {
        (Some(score), Some(seconds)) => write!(text, "{turn}/{score:.2}/{seconds}"),
        (Some(score), None) => write!(text, "{turn}/{score:.2}"),
        (None, Some(seconds)) => write!(text, "{turn}//{seconds}"),
        (None, None) => write!(text, "{turn}"),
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
