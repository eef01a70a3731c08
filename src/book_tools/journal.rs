//! The searches of a run, kept so that a run that was killed need not repeat them.
//!
//! Growth follows from the results of its searches alone. So a second run starts from the beginning, finds them here,
//! and arrives at the same book.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::searches::Request;
use crate::board::{Board, Score, SquareSet};
use crate::book::entry::{Leaf, Value, child};
use crate::engine::{Certainty, Options};
use crate::files::{Log, about, split_at_last_line_end};
use crate::notation::parse_move;
use crate::support::text::quoted;

/// A heading, then a line for each search.
pub struct Journal {
    log: Log,
    earlier: HashMap<Request, Leaf>,
}

impl Journal {
    /// Takes up a journal or begins one. That of a run with another evaluation is refused.
    pub fn open(path: &Path, options: &Options) -> io::Result<Self> {
        let heading =
            format!("outflank-book-journal 1 eval={} selectivity={}", options.evaluator.name(), options.selectivity);
        let (mut earlier, mut is_new) = (HashMap::new(), false);
        let replay = |file: &File| {
            let (whole_bytes, torn) = split_at_last_line_end(file)?;
            let mut lines = BufReader::new(file.take(whole_bytes)).lines();
            let first = lines.next().transpose()?;
            is_new = first.is_none() && heading.as_bytes().starts_with(&torn);
            if !is_new && first.as_ref() != Some(&heading) {
                let found = quoted(first.as_deref().unwrap_or_default().trim_start_matches("outflank-book-journal "));
                return Err(io::Error::other(format!(
                    "it has {found}, and this run is {heading}; remove it to start again"
                )));
            }
            for (number, line) in (2..).zip(lines) {
                let damaged = || io::Error::other(format!("line {number} is damaged"));
                earlier.extend([parse(&line?).ok_or_else(damaged)?]);
            }
            Ok(whole_bytes)
        };
        let mut log = Log::resume(path, replay)?;
        if is_new {
            log.append(format!("{heading}\n").as_bytes())?;
        }
        Ok(Self { log, earlier })
    }

    /// What an earlier run found.
    pub fn recall(&self, request: &Request) -> Option<Leaf> {
        self.earlier.get(request).copied()
    }

    pub fn record(&mut self, request: Request, Leaf { value, turn }: Leaf) -> io::Result<()> {
        let Request { board: Board { mover, opponent }, moves, depth } = request;
        let (moves, score, certainty) = (moves.bits(), value.score().centidiscs(), value.certainty);
        self.log.append(format!("{mover:x} {opponent:x} {moves:x} {depth} {turn} {score} {certainty}\n").as_bytes())
    }

    /// For when the book has been written.
    pub fn remove(self) -> io::Result<()> {
        fs::remove_file(self.log.path()).map_err(about(self.log.path()))
    }
}

fn parse(line: &str) -> Option<(Request, Leaf)> {
    let [mover, opponent, moves, depth, turn, score, certainty] = line.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let bits = |text| u64::from_str_radix(text, 16).ok();
    let board =
        Some(Board { mover: bits(mover)?, opponent: bits(opponent)? }).filter(|it| it.mover & it.opponent == 0)?;
    let request = Request { board, moves: SquareSet::from_bits(bits(moves)?), depth: depth.parse().ok()? };
    let certainties = [Certainty::Estimate, Certainty::Probable, Certainty::Exact];
    let certainty = certainties.into_iter().find(|known| known.to_string() == certainty)?;
    let value = Value::new(Score::from_centidiscs(score.parse().ok()?), request.depth, certainty);
    Some((request, Leaf { value, turn: parse_move(turn).ok().filter(|&turn| child(board, turn).is_some())? }))
}
