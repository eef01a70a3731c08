//! Plain text: boards, diagrams, transcripts and score sheets, with remarks between them.

mod diagram;
mod numbers;
mod transcript;
pub mod write;

use crate::board::Color;
use crate::notation::board::{is_board, leading_board};
use crate::notation::entry::{self, TextEntry, add_text};
use crate::notation::error::{ErrorKind, NotationError, ReadError};
use crate::notation::lines::{Found, Lines, MAX_LOOK_AHEAD};
use crate::notation::moves::first_move;
use crate::notation::options::{InputFormat, ReadOptions};
use crate::notation::record::Record;
use crate::notation::setup::{CELLS, Setup};
use crate::notation::side::{cell, side, side_to_move_in};
use crate::notation::starts::format_of;
use crate::notation::text::{content, fold, has_word, is_blank, is_comment, key, key_value, label};

/// What a line starts.
enum Start {
    /// A board or moves, in this folded text of so many lines.
    TextEntry(String, usize),
    Diagram,
    Sheet(Vec<u8>, usize),
    Numbers(Vec<i8>),
}

#[derive(Default)]
pub struct Parser {
    options: ReadOptions,
    /// The remarks that head the next record, and the side to move that they name.
    heading: Vec<String>,
    side: Option<Color>,
    is_mirrored: bool,
    /// Whether remarks are the last record's and head nothing: it had no heading, and no blank line has come since.
    is_below_record: bool,
    after_blank: bool,
    /// If the last record was a game that stated no result: whether its moves give none either.
    lacks_result: Option<bool>,
    has_met_other_format: bool,
}

impl Parser {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Whether a record starts so many lines ahead.
    pub fn starts(&self, lines: &mut Lines<'_>, at: usize) -> bool {
        self.start(lines, at).is_some()
    }

    fn numbering(&self) -> Option<InputFormat> {
        self.options.format.filter(|format| numbers::NUMBERINGS.contains(format))
    }

    fn start(&self, lines: &mut Lines<'_>, at: usize) -> Option<Start> {
        let line = lines.peek(at).filter(|line| !is_blank(line) && !is_comment(line))?;
        let text = content(line).into_owned();
        if TextEntry::is_usual(&text) {
            return Some(Start::TextEntry(text, 1));
        }
        let sheet = numbers::sheet(lines, at).map(|(numbers, height)| Start::Sheet(numbers, height));
        sheet
            .or_else(|| bare_rows(lines, at).map(|(text, height)| Start::TextEntry(text, height)))
            .or_else(|| diagram::starts(lines, at).then_some(Start::Diagram))
            .or_else(|| numbers::list(&text, self.numbering()).map(Start::Numbers))
            .or_else(|| TextEntry::find(&text).is_some().then_some(Start::TextEntry(text, 1)))
    }

    pub fn next(&mut self, lines: &mut Lines<'_>) -> Found {
        loop {
            let place = lines.place();
            if lines.peek(0).is_none_or(is_blank) && self.drops_needed_result() {
                let cause = "blank lines part the result above from any game; put it right below its moves";
                return Some(Err(NotationError::of(ErrorKind::Ambiguous, cause).at(place)));
            } else if format_of(lines.peek(0)?).is_some() {
                lines.take();
                if !std::mem::replace(&mut self.has_met_other_format, true) {
                    let cause = "GGF, SGF, PGN or JSON cannot follow plain text; give each format a file of its own";
                    return Some(Err(NotationError::of(ErrorKind::UnknownFormat, cause).at(place)));
                }
            } else if let Some(start) = self.start(lines, 0) {
                let record = self.read(start, lines);
                let heading = std::mem::take(&mut self.heading);
                self.is_below_record = heading.is_empty() && self.side.is_none();
                (self.side, self.is_mirrored) = (None, false);
                let head = |record| headed(Record { place, ..record }, &heading).map_err(|cause| cause.at(place));
                let record = record.and_then(head);
                let open = record.as_ref().ok().filter(|game| game.stated.is_none() && !game.game.moves().is_empty());
                self.lacks_result = open.map(|record| record.outcome().is_none());
                return Some(record);
            } else {
                self.remark(lines.take());
            }
        }
    }

    /// At the end of a paragraph: a result that stands alone may be the last game's, so the next one does not get it.
    /// Returns whether the last game needed one.
    fn drops_needed_result(&mut self) -> bool {
        let is_alone = !self.heading.is_empty() && self.heading.iter().all(|line| states_result(line));
        self.lacks_result.take_if(|_| is_alone).inspect(|_| self.heading.clear()) == Some(true)
    }

    /// Of the text above a record, only the last paragraph is kept, and all `Key: value` lines.
    fn remark(&mut self, line: String) {
        let text = fold(&line);
        if is_blank(&line) {
            (self.is_below_record, self.after_blank) = (false, true);
        } else if let Some(is_mirrored) = diagram::columns_in(&text) {
            self.is_mirrored = is_mirrored;
        } else if !self.is_below_record && !is_comment(&line) && text.contains(char::is_alphabetic) {
            if std::mem::take(&mut self.after_blank) {
                self.heading.retain(|line| key_value(line).is_some());
                self.side = None;
            }
            let side = side_to_move_in(&text);
            self.side = side.or(self.side);
            self.heading.extend(label(&line).filter(|_| side.is_none()));
            self.heading.drain(..self.heading.len().saturating_sub(MAX_LOOK_AHEAD));
        }
    }

    fn read(&self, start: Start, lines: &mut Lines<'_>) -> Result<Record, ReadError> {
        let place = lines.place();
        let (mut written, is_diagram) = (0, matches!(start, Start::Diagram));
        let (record, is_moves) = match start {
            Start::Diagram => {
                let setup = diagram::take(lines, self.is_mirrored)?;
                (self.board("", setup, "", is_diagram, lines, &mut written), false)
            }
            Start::Numbers(list) => {
                lines.take();
                return numbers::game(&list, self.numbering()).map(Record::from).map_err(|cause| cause.at(place));
            }
            Start::Sheet(sheet, height) => {
                lines.skip(height);
                (numbers::sheet_game(&sheet).map(Record::from), true)
            }
            Start::TextEntry(text, height) => {
                lines.skip(height);
                let entry = Some(&*text).filter(|_| height == 1).and_then(TextEntry::find);
                let entry = entry.unwrap_or(TextEntry { label: "", text: text.as_str().into(), is_board: true });
                let record = entry.board().and_then(|(setup, rest)| match setup {
                    Some(setup) => self.board(entry.label, setup, rest, is_diagram, lines, &mut written),
                    None => entry::record(entry.label, None, rest, self.options, &mut written),
                });
                (record, !entry.is_board)
            }
        };
        let record = record.map_err(|cause| cause.at(place));
        if !is_moves && (written == 0 || record.as_ref().is_ok_and(|record| !record.scores.is_empty())) {
            return record;
        }
        let record = transcript::take_rest(lines, record, written);
        let details = self.take_details(lines);
        let mut record = headed(record?, &details).map_err(|cause| cause.at(place))?;
        let is_doubtful = !self.heading.is_empty()
            && !details.iter().all(|line| states_result(line))
            && lines.peek(0).is_some_and(|line| key_value(line).is_some());
        record.notes.extend(
            is_doubtful.then(|| {
                format!("the tags above {} could head the next game, but are read as this one's", lines.place())
            }),
        );
        Ok(record)
    }

    /// A board that has no side to move yet may have it below, and after that moves, scores or a title.
    fn board(
        &self,
        name: &str,
        mut setup: Setup,
        rest: &str,
        is_diagram: bool,
        lines: &mut Lines<'_>,
        written: &mut usize,
    ) -> Result<Record, NotationError> {
        // Words that a blank line parts from the board may be about something else.
        setup.side = setup.side.or(self.side.filter(|_| !self.after_blank));
        let mut sequel = None;
        if setup.side.is_none() && rest.trim().is_empty() {
            (setup.side, sequel) = self.take_side(lines, &setup, is_diagram)?.unzip();
            if setup.side.zip(self.side).is_some_and(|(below, above)| below != above) {
                let cause = "the words above and below the board name different sides to move; remove the wrong ones";
                return Err(NotationError::of(ErrorKind::Ambiguous, cause));
            }
        }
        setup.side = setup.side.or(self.side);
        let mut record = entry::record(name, Some(setup), sequel.as_deref().unwrap_or(rest), self.options, written);
        // The third line of a `.pos` file. On a pipe the board is answered without it.
        let has_title = lines.is_stored && !is_diagram && sequel.is_some_and(|sequel| sequel.is_empty());
        if has_title && lines.peek(0).is_some_and(|line| has_word(line) && !is_comment(line)) && !self.starts(lines, 0)
        {
            let title = lines.take();
            record.iter_mut().for_each(|record| add_text(record, &title));
        }
        record
    }

    /// Takes the lines down to one that names the side to move, and returns what follows the side in that line.
    fn take_side(
        &self,
        lines: &mut Lines<'_>,
        setup: &Setup,
        is_diagram: bool,
    ) -> Result<Option<(Color, String)>, NotationError> {
        let mut after_blank = false;
        for at in 0..MAX_LOOK_AHEAD {
            let Some(text) = lines.peek(at).map(|line| content(line).into_owned()) else { break };
            if text.split_once("White").is_some_and(|(_, rest)| rest.trim_start().starts_with('●')) {
                return Err(NotationError::new(
                    "both sides are drawn as ●, and the colours were lost; set NO_COLOR=1 and copy it again",
                ));
            }
            let bare = text.trim_start_matches([' ', '\t', ';', ']']);
            let (first, rest) = bare.split_once([' ', '\t', ';', ']']).unwrap_or((bare, ""));
            let has_sequel = first_move(rest).is_some() || bare.contains(';') && !is_board(bare);
            let leading = side(first).filter(|_| has_sequel || rest.trim().is_empty());
            // The `board` command repeats its diagram as a string.
            let repeated = leading_board(&text)
                .ok()
                .filter(|(other, rest)| is_diagram && !after_blank && rest.is_empty() && other.has_discs_of(setup));
            let named = repeated
                .and_then(|(other, _)| other.side)
                .or_else(|| side_to_move_in(&text).filter(|_| TextEntry::find(&text).is_none()));
            let found = leading.map(|side| (side, rest.to_owned())).or(named.map(|side| (side, String::new())));
            // After a blank line it may as well head the next board.
            if found.is_some() && !(after_blank && self.starts_board(lines, at + 1)) {
                lines.skip(at + 1);
                return Ok(found);
            }
            if after_blank || self.starts(lines, at) {
                break;
            }
            after_blank = is_blank(&text);
        }
        Ok(None)
    }

    /// Whether a record starts in the paragraph that goes on so many lines ahead, perhaps under the names of the columns
    /// and a frame. Where the last one had its side to move above it, a later paragraph counts too.
    fn starts_board(&self, lines: &mut Lines<'_>, at: usize) -> bool {
        let is_top =
            |line: &str| !is_blank(line) && (diagram::is_frame(line) || diagram::columns_in(&fold(line)).is_some());
        for at in at..at + MAX_LOOK_AHEAD {
            match lines.peek(at).filter(|line| self.side.is_some() || !is_blank(line)).map(is_top) {
                Some(is_top) if is_top || self.starts(lines, at) => return true,
                Some(_) => {}
                None => break,
            }
        }
        false
    }

    /// Takes the `Key: value` lines right below a game. If it has such lines right above it too, then a key that
    /// stood there heads the next game. So do all but a result if that game follows at once, unless it starts with the
    /// same key as this one.
    fn take_details(&self, lines: &mut Lines<'_>) -> Vec<String> {
        let (mut details, mut in_notes) = (Vec::new(), false);
        let above: Vec<String> = self
            .heading
            .iter()
            .filter(|_| !self.after_blank)
            .filter_map(|line| Some(key(key_value(line)?.0)))
            .collect();
        let is_detail =
            |lines: &mut Lines<'_>, at| lines.peek(at).and_then(key_value).is_some() && !self.starts(lines, at);
        let repeats_first = |line: &str| key_value(line).is_some_and(|(name, _)| key(name) == above[0]);
        let heads_next = !above.is_empty()
            && (0..MAX_LOOK_AHEAD)
                .find(|&at| !is_detail(lines, at) || lines.peek(at).is_some_and(repeats_first))
                .is_some_and(|end| self.starts(lines, end));
        while let Some(line) =
            lines.peek(0).filter(|line| !is_blank(line) && (in_notes || line.contains(':') || !line.is_ascii()))
        {
            let name = key_value(line).map(|(name, _)| key(name));
            let is_next = name.as_ref().is_some_and(|name| above.contains(name) || heads_next && !states_result(line));
            in_notes = name.as_ref().map_or(in_notes, |name| name == "notes");
            if name.is_none() && !in_notes || is_next || details.len() == MAX_LOOK_AHEAD || self.starts(lines, 0) {
                break;
            }
            let line = lines.take();
            details.push(if name.is_some() { line } else { format!("Notes: {line}") });
        }
        details
    }
}

fn states_result(line: &str) -> bool {
    key_value(line).is_some_and(|(name, _)| ["result", "score", "winner", "termination"].contains(&&*key(name)))
}

/// The text and the height of a board string that is split into rows of one width, with nothing else in them.
fn bare_rows(lines: &mut Lines<'_>, at: usize) -> Option<(String, usize)> {
    let width = |text: &str| {
        text.chars().filter(|mark| !mark.is_whitespace()).try_fold(0, |width, mark| cell(mark).map(|_| width + 1))
    };
    let mut text = content(lines.peek(at)?).into_owned();
    let first =
        width(text.trim_start().strip_prefix("[8").unwrap_or(&text)).filter(|width| [8, 16, 32].contains(width))?;
    for row in 2..=CELLS / first {
        let next = content(lines.peek(at + row - 1)?);
        // The last row may go on with the side to move.
        let cells: String = next
            .chars()
            .filter(|mark| !mark.is_whitespace())
            .take(if row * first < CELLS { CELLS } else { first })
            .collect();
        (width(&cells) == Some(first)).then_some(())?;
        text.extend(["\n", &next]);
    }
    Some((text, CELLS / first))
}

/// The record with the lines that stood by it, as tags, as its title and as its comment.
fn headed(mut record: Record, lines: &[String]) -> Result<Record, NotationError> {
    for line in lines {
        match key_value(line).map(|(name, value)| (key(name), name, value)) {
            None => {
                add_text(&mut record, line.trim_matches(|mark: char| mark.is_whitespace() || "|=*-".contains(mark)))
            }
            Some((key, _, value)) if ["notes", "note", "comment"].contains(&&*key) => {
                label(value).iter().for_each(|text| record.add_comment(text))
            }
            // `Black: 30` counts discs.
            Some((key, _, value)) if side(&key).is_some() && value.parse::<u8>().is_ok() => {}
            Some((_, name, value)) => record.set_tag(name, value)?,
        }
    }
    record.settle_result();
    Ok(record)
}
