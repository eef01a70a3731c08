//! Which of the lines below a list of moves are more of the same game.

use crate::board::Position;
use crate::notation::entry::{TextEntry, play_line};
use crate::notation::error::ReadError;
use crate::notation::lines::Lines;
use crate::notation::moves::{count_squares, first_move, first_number, opens_game};
use crate::notation::outcome::{Outcome, split_result};
use crate::notation::record::Record;
use crate::notation::text::{content, has_word, is_comment};

/// Plays the lines that go on with a game of `written` moves. One that has failed still takes its lines, so that it
/// is one error.
pub fn take_rest(
    lines: &mut Lines<'_>,
    mut game: Result<Record, ReadError>,
    mut written: usize,
) -> Result<Record, ReadError> {
    let mut height = 1;
    loop {
        while lines.peek(0).is_some_and(is_comment) {
            lines.take();
        }
        let place = lines.place();
        let Some(text) = lines.peek(0).map(content) else { return game };
        // A numbered line is meant as moves however few of them are valid.
        let is_next = game.as_ref().is_ok_and(|record| follows(record, &text, written)) && first_move(&text).is_some();
        let is_numbered = || first_number(&text).is_some() && text.contains(char::is_alphabetic) && !has_word(&text);
        let bare = || match TextEntry::find(&text) {
            Some(entry) => entry.label.is_empty() && !entry.is_board,
            None => is_next || is_numbered(),
        };
        match &mut game {
            Err(_)
                if bare() && first_move(&text).is_some() && (!opens_game(&text) || first_number(&text) > Some(1)) => {}
            Err(_) => return game,
            Ok(record) => {
                if is_result(&text) {
                    record.stated = Outcome::read(&text).or(record.stated);
                } else if record.game.position().is_over() || record.stated.is_some() || !bare() {
                    return game;
                } else {
                    let (continues, doubt) = judge(record, &text, written, height > 1 && written == height);
                    record.notes.extend(doubt.map(|doubt| format!("{place} {doubt}")));
                    if !continues {
                        return game;
                    }
                    game = play_line(record, &text, &mut written).map_err(|cause| cause.at(place)).and(game);
                }
            }
        }
        lines.take();
        height += 1;
    }
}

/// Whether the line has nothing but a result, in figures or in words.
fn is_result(text: &str) -> bool {
    first_move(text).is_none() && (matches!(split_result(text.trim()), ("", Some(_))) || Outcome::read(text).is_some())
}

/// Whether the line starts with the game's next number. Numbers count moves or pairs, with or without the passes.
fn follows(record: &Record, text: &str, written: usize) -> bool {
    first_number(text).is_some_and(|number| {
        let counts = [written, record.game.moves().len() + usize::from(record.game.position().must_pass())];
        counts.iter().any(|played| number == played + 1 || played % 2 == 0 && number == played / 2 + 1)
    })
}

/// Whether a line of moves continues the game, and what to tell the user if that was a close call.
fn judge(record: &Record, text: &str, written: usize, is_column: bool) -> (bool, Option<&'static str>) {
    let position = record.game.position();
    let is_legal_from = |position: Position| play_line(&mut position.into(), text, &mut 0).is_ok();
    let may_follow = first_move(text).is_some_and(|mv| position.play(mv).is_ok() || position.must_pass());
    match opens_game(text) {
        _ if follows(record, text, written) => (true, None),
        false => (may_follow, None),
        true if !may_follow || record.title.is_some() || !is_legal_from(position) => (false, None),
        true if is_column && count_squares(text).0 == 1 => (true, None),
        true if is_legal_from(Position::START) => (false, Some("could continue this game, but is read as a new one")),
        true => (true, Some("is not legal as a new game, and is read as more of this one")),
    }
}
