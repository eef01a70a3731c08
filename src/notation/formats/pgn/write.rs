//! Writing PGN.

use std::fmt::Write;

use super::PASS;
use crate::board::{Color, Move, Position};
use crate::notation::fen::fen;
use crate::notation::typed::one_line;
use crate::notation::words::seconds;
use crate::notation::{Ending, Outcome, Record, TimeControl};

/// The tags that decide how a game is read, which no detail may be named after.
const RESERVED_TAGS: [&str; 8] = ["black", "white", "event", "date", "result", "termination", "variant", "fen"];

/// Writes tags, moves and a last line break, so that a blank line comes between games.
pub fn write(record: &Record) -> String {
    /// Twelve moves take less than 80 columns.
    const MOVES_IN_LINE: usize = 12;
    let result = record.outcome().map_or("*".to_owned(), outcome_text);
    let mut text = tags(record, &result);
    if let Some(comment) = &record.comment {
        text.extend(["\n{ ", &unbraced(&one_line(comment)), " }"]);
    }
    // Passes are written, so that each number stands before a move of Black's.
    let first = usize::from(record.game.start().side_to_move() == Color::White);
    let mut starts_line = true;
    for (index, ply) in (first..).zip(record.plies()) {
        text.push(if starts_line || index % MOVES_IN_LINE == 0 { '\n' } else { ' ' });
        push_move(&mut text, index, ply.turn, starts_line);
        // Edax plays the moves of a variation as if they were the game's, so the better line goes into the comment.
        let better = ply.variation().map(|line| {
            let mut moves = "Better:".to_owned();
            for (later, &turn) in (index..).zip(line.moves()) {
                moves.push(' ');
                push_move(&mut moves, later, turn, later == index);
            }
            moves
        });
        let comment = ply.summary().into_iter().chain(better).reduce(|all, part| all + " " + &part);
        text.extend(comment.iter().map(|comment| format!(" {{{}}}", unbraced(comment))));
        starts_line = comment.is_some();
    }
    text.push(if starts_line { '\n' } else { ' ' });
    text + &result + "\n"
}

/// A comment has no way to hold its own braces, also not at full width.
fn unbraced(comment: &str) -> String {
    comment.replace(['{', '｛'], "(").replace(['}', '｝'], ")")
}

fn push_move(text: &mut String, index: usize, turn: Move, resumes: bool) {
    // Writing to a string cannot fail.
    let _ = match index % 2 {
        0 => write!(text, "{}. ", index / 2 + 1),
        _ if resumes => write!(text, "{}... ", index / 2 + 1),
        _ => Ok(()),
    };
    let _ = if turn == Move::Pass { text.write_str(PASS) } else { write!(text, "{turn}") };
}

fn tags(record: &Record, result: &str) -> String {
    let mut text = String::new();
    let mut tag = |name: &str, value: &str| {
        text.extend(["[", name, " \"", &one_line(value).replace('\\', "\\\\").replace('"', "\\\""), "\"]\n"]);
    };
    let date = record.moment().map(|(day, _)| day.replace('-', ".")).or(record.date.clone());
    let labels = [&record.event, &date, &record.black, &record.white];
    for (name, value) in ["Event", "Date", "Black", "White"].into_iter().zip(labels) {
        tag(name, value.as_deref().unwrap_or("?"));
    }
    tag("Result", result);
    if let Some(outcome) = record.outcome().filter(|outcome| outcome.ending != Ending::Normal) {
        tag("Termination", &outcome.ending.to_string());
    }
    if record.game.start() != Position::START {
        tag("FEN", &fen(record.game.start()));
    }
    let clock_text = |clock: TimeControl| format!("{}+{}", seconds(clock.main), seconds(clock.increment));
    let (black, white) = (record.black_clock.map(clock_text), record.white_clock.map(clock_text));
    let optional = [
        ("UTCTime", record.moment().map(|(_, time)| time.to_owned())),
        ("Title", record.title.clone()),
        ("TimeControl", black.clone().filter(|_| black == white)),
        ("BlackTimeControl", black.clone().filter(|_| black != white)),
        ("WhiteTimeControl", white.clone().filter(|_| black != white)),
    ];
    for (name, value) in optional.iter().filter_map(|(name, value)| Some((name, value.as_ref()?))) {
        tag(name, value);
    }
    for (name, value) in &record.details {
        let plain = name.replace(' ', "_");
        let is_name = plain.starts_with(|first: char| first.is_ascii_alphabetic())
            && plain.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
            && !RESERVED_TAGS.contains(&plain.to_ascii_lowercase().as_str());
        if is_name { tag(&plain, value) } else { tag("Note", &format!("{name}: {value}")) }
    }
    text
}

fn outcome_text(outcome: Outcome) -> String {
    match (outcome.discs(), outcome.winner) {
        (Some((black, white)), _) => format!("{black}-{white}"),
        (None, Some(Color::Black)) => "1-0".to_owned(),
        (None, Some(Color::White)) => "0-1".to_owned(),
        (None, None) => "1/2-1/2".to_owned(),
    }
}
