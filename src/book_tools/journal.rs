//! The searches of a run, kept so that a run that was killed need not repeat them.
//!
//! Growth follows from the results of its searches alone. So a second run starts from the beginning, finds them here,
//! and arrives at the same book.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;

use super::bounds::Bound;
use super::searches::Request;
use crate::board::{Board, Score, SquareSet};
use crate::book::entry::{Leaf, Value, child};
use crate::engine::{Certainty, Options};
use crate::files::{Log, Old, Outputs, Purpose, Target, about, beside, is_special, split_at_last_line_end};
use crate::notation::parse_move;
use crate::support::journal::{self, Kind};

/// A record is a search and its result, as seven words. A search that tests a bound has an eighth, such as `<=-2`.
const KIND: Kind = Kind { name: "book", record_bytes: (13, 88) };
/// The first version is text with no checksums: this and the settings, then a line for each record.
const FIRST_VERSION_START: &str = "outflank-book-journal 1 ";

/// The file beside a book that is being made.
pub struct Journal {
    log: Log,
    earlier: HashMap<Request, Leaf>,
}

impl Journal {
    /// The path for a book's journal. A pipe or a device has no place beside it.
    pub fn claim(outputs: &mut Outputs, book: &Path) -> io::Result<Option<Target>> {
        let is_own = |start: &[u8]| KIND.starts(start) || start.starts_with(FIRST_VERSION_START.as_bytes());
        let path = (!is_special(book)).then(|| beside(book, "journal"));
        path.map(|path| outputs.claim(&path, Purpose::Extend(&is_own))).transpose()
    }

    /// Takes up a journal or begins one. One that is damaged, or of a run with another evaluation, is refused.
    pub(super) fn open(target: &Target, options: &Options) -> io::Result<Self> {
        let settings = format!("eval={} selectivity={}", options.evaluator.name(), options.selectivity);
        let mut earlier = HashMap::new();
        let recall = |record: &[u8]| parse(record).map(|search| earlier.extend([search])).ok_or_else(no_search);
        let log = migrate(target, &settings).and_then(|()| target.journal(KIND, &settings, recall));
        let advise = |error: io::Error| match error.kind() {
            ErrorKind::InvalidData => journal::invalid(format!("{error}; remove it to make its searches again")),
            _ => error,
        };
        Ok(Self { log: log.map_err(advise)?, earlier })
    }

    /// What an earlier run found.
    pub(super) fn recall(&self, request: &Request) -> Option<Leaf> {
        self.earlier.get(request).copied()
    }

    pub(super) fn record(&mut self, request: Request, Leaf { value, turn: mv }: Leaf) -> io::Result<()> {
        let Request { board: Board { mover, opponent }, moves, depth, bound } = request;
        let (moves, score, certainty) = (moves.bits(), value.score().centidiscs(), value.certainty);
        let bound = match bound {
            Some(Bound::AtMost(result)) => format!(" <={result}"),
            Some(Bound::AtLeast(result)) => format!(" >={result}"),
            None => String::new(),
        };
        let record = format!("{mover:x} {opponent:x} {moves:x} {depth} {mv} {score} {certainty}{bound}");
        self.log.append(&journal::frame(record.as_bytes()))
    }

    /// For when the book has been written.
    pub(super) fn remove(self) -> io::Result<()> {
        fs::remove_file(self.log.path()).map_err(about(self.log.path()))
    }
}

/// Gives checksums to a journal of the first version, if it has these settings.
fn migrate(target: &Target, settings: &str) -> io::Result<()> {
    if target.old() != Old::Extended {
        return Ok(());
    }
    let convert = || {
        let file = File::open(target.path())?;
        if BufReader::new(&file).fill_buf()?.starts_with(journal::MAGIC) {
            return Ok(None);
        }
        let mut lines = BufReader::new((&file).take(split_at_last_line_end(&file)?.0)).lines();
        let old = lines.next().transpose()?.unwrap_or_default().replacen(FIRST_VERSION_START, "", 1);
        journal::same_settings(&old, settings)?;
        let framed =
            |line: String| parse(line.as_bytes()).map(|_| journal::frame(line.as_bytes())).ok_or_else(no_search);
        lines.map(|line| framed(line?)).collect::<io::Result<Vec<_>>>().map(Some)
    };
    let Some(records) = convert().map_err(about(target.path()))? else { return Ok(()) };
    let mut replacement = target.replacement()?;
    [journal::header(KIND, settings)].iter().chain(&records).try_for_each(|bytes| replacement.write_all(bytes))?;
    replacement.commit()
}

fn no_search() -> io::Error {
    journal::invalid("a record is damaged".to_owned())
}

fn parse(record: &[u8]) -> Option<(Request, Leaf)> {
    let line = str::from_utf8(record).ok()?;
    let [mover, opponent, moves, depth, mv, score, certainty, ref rest @ ..] = line.split(' ').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let bound = match rest {
        [] => None,
        [word] => Some(match word.split_once('=')? {
            ("<", result) => Bound::AtMost(result.parse::<i8>().ok()?.into()),
            (">", result) => Bound::AtLeast(result.parse::<i8>().ok()?.into()),
            _ => return None,
        }),
        _ => return None,
    };
    let bits = |text| u64::from_str_radix(text, 16).ok();
    let board =
        Some(Board { mover: bits(mover)?, opponent: bits(opponent)? }).filter(|it| it.mover & it.opponent == 0)?;
    let request = Request { board, moves: SquareSet::from_bits(bits(moves)?), depth: depth.parse().ok()?, bound };
    let certainties = [Certainty::Estimate, Certainty::Probable, Certainty::Exact];
    let certainty = certainties.into_iter().find(|known| known.to_string() == certainty)?;
    let value = Value::new(Score::from_centidiscs(score.parse().ok()?), request.depth, certainty);
    Some((request, Leaf { value, turn: parse_move(mv).ok().filter(|&mv| child(board, mv).is_some())? }))
}
