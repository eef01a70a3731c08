//! Boards and transcripts, which have no brackets to show where one ends and the next begins.

use super::lines::{Lines, is_comment, spreadsheet_error};
use super::{ReadError, Syntax};
use crate::board::{Game, Move, Position};
use crate::notation::board::{CELLS, count_cells, side};
use crate::notation::moves::{first_move, first_number, play_transcript};
use crate::notation::typed::fold;
use crate::notation::{NotationError, Record, obf, pgn};
use crate::support::text::quoted;

/// A line with more cells than half a board is a whole board, or a failed attempt at one.
const MOST_CELLS_IN_PART: usize = CELLS / 2 + 1;

/// Reads the board or transcript that starts in the current line.
/// A line with only a result, or only the size that comes before a board's rows, is no record.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<Option<Record>, ReadError> {
    let place = lines.place();
    let mut text = content(&lines.take());
    if text.trim() == "[8" || matches!(pgn::split_result(text.trim()), ("", Some(result)) if result != "*") {
        return Ok(None);
    }
    let cells = count_cells(&text);
    let in_rows = cells.is_some_and(|cells| cells <= MOST_CELLS_IN_PART);
    let gathered = if cells.is_some() { gather_board(&mut text, lines) } else { Ok(()) };
    let mut written = 0;
    let record = gathered.and_then(|()| read_text(&text, &mut written)).map_err(|cause| ReadError { place, cause });
    // A board on one line is answered without waiting for the next, as a script at the other end of a pipe expects.
    let may_go_on = in_rows || written > 0 || cells.is_none() && first_move(&text).is_some();
    let mut game = Pending { record, written };
    while may_go_on && game.take_continuation(lines) {}
    game.record.map(Some)
}

/// Reads a folded text that is one whole board or transcript.
pub(super) fn read_text(text: &str, written: &mut usize) -> Result<Record, NotationError> {
    if let Some(error) = spreadsheet_error(text) {
        return Err(NotationError::new(format_args!(
            "a spreadsheet has saved {} here; format the column as text",
            quoted(error)
        )));
    }
    if count_cells(text).is_some() {
        return obf::read(text, written);
    }
    let mut record = Record::default();
    play_line(&mut record, text, written)?;
    if *written == 0 { Err(NotationError::new("neither a board nor moves")) } else { Ok(record) }
}

/// The line folded, and without a comment at its end.
pub(super) fn content(line: &str) -> String {
    let mut text = fold(line).into_owned();
    let comment = text.match_indices(['%', '#']).find(|&(start, _)| text[..start].ends_with([' ', '\t', ';']));
    text.truncate(comment.map_or(text.len(), |(start, _)| start));
    text
}

fn play_line(record: &mut Record, text: &str, written: &mut usize) -> Result<(), NotationError> {
    let (moves, result) = pgn::split_result(text);
    record.stated = result.and_then(pgn::outcome);
    play_transcript(&mut record.game, moves, written)
}

/// Adds to the first line of a board its other rows, and a side to move that has a line of its own.
fn gather_board(text: &mut String, lines: &mut Lines<'_>) -> Result<(), NotationError> {
    let mut widths = Vec::from_iter(count_cells(text));
    while widths[0] <= MOST_CELLS_IN_PART && widths.len() < 8 && widths.iter().sum::<usize>() < CELLS {
        let Some(row) = lines.peek().map(content) else { break };
        let Some(width) = count_cells(&row).filter(|&width| width <= MOST_CELLS_IN_PART) else { break };
        lines.take();
        text.extend(["\n", &row]);
        widths.push(width);
    }
    let lacks_side = text.chars().filter(|character| !character.is_whitespace()).count() == CELLS;
    let first_word = |line: &str| side(content(line).split([' ', '\t', ';', ']']).find(|word| !word.is_empty())?);
    let side_follows = |line: &str| first_word(line).is_some() && count_cells(&content(line)).is_none();
    if (lacks_side || widths.len() > 1) && lines.peek().is_some_and(side_follows) {
        text.extend(["\n", &content(&lines.take())]);
    }
    // A short row and a long one would add up to a board with its discs in the wrong places.
    match widths[..widths.len() - 1].iter().position(|width| width % 8 != 0) {
        Some(row) => Err(NotationError::new(format_args!("row {} has {} squares, expected 8", row + 1, widths[row]))),
        None => Ok(()),
    }
}

/// A game that the next line may continue. One that has failed still takes its lines, so that it is one error.
struct Pending {
    record: Result<Record, ReadError>,
    written: usize,
}

impl Pending {
    /// Plays the current line if it belongs to this game.
    fn take_continuation(&mut self, lines: &mut Lines<'_>) -> bool {
        if self.record.as_ref().is_ok_and(|record| record.game.position().is_over() || !record.scores.is_empty()) {
            return false;
        }
        while lines.peek().is_some_and(is_comment) {
            lines.take();
        }
        let place = lines.place();
        let Some(text) = lines.peek().filter(|line| Syntax::of(line) == Syntax::Plain).map(content) else {
            return false;
        };
        let (continues, doubt) = self.judge(&text);
        if let Ok(record) = &mut self.record {
            record.notes.extend(doubt.map(|doubt| format!("{place} {doubt}")));
            if continues && let Err(cause) = play_line(record, &text, &mut self.written) {
                self.record = Err(ReadError { place, cause });
            }
        }
        if continues {
            lines.take();
        }
        continues
    }

    /// Whether a line continues this game, and what to tell the user if that was a close call.
    fn judge(&self, text: &str) -> (bool, Option<&'static str>) {
        let number = first_number(text);
        let opens = |turn: Move| Position::START.play(turn).is_ok();
        let Ok(record) = &self.record else {
            return (first_move(text).is_some_and(|turn| !opens(turn) || number > Some(1)), None);
        };
        if number.is_some_and(|number| self.is_next_number(&record.game, number)) {
            return (true, None);
        }
        match first_move(text).map(opens) {
            None => (false, None),
            Some(false) => (true, None),
            Some(true) if !is_legal_from(record.game.position(), text) => (false, None),
            Some(true) if is_legal_from(Position::START, text) => {
                (false, Some("could continue this game, but is read as a new one"))
            }
            Some(true) => (true, Some("is not legal as a new game, and is read as more of this one")),
        }
    }

    /// Numbers count moves or pairs of moves, with or without the passes.
    fn is_next_number(&self, game: &Game, number: usize) -> bool {
        let with_passes = game.moves().len() + usize::from(game.position().must_pass());
        let follows = |played: usize| number == played + 1 || played.is_multiple_of(2) && number == played / 2 + 1;
        follows(self.written) || follows(with_passes)
    }
}

fn is_legal_from(position: Position, text: &str) -> bool {
    play_line(&mut position.into(), text, &mut 0).is_ok()
}
