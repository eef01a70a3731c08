//! What a run says on stderr: messages, the progress bar and the summary.

use std::time::Duration;

use indicatif::ProgressBar;

use super::live::Live;
use crate::analysis::Remarks;
use crate::batch::Shard;
use crate::cli::Failure;
use crate::cli::failure::note;
use crate::cli::progress::progress_bar;
use crate::engine::StopSignal;
use crate::notation::Record;
use crate::records::{Input, InputEntry, Resumed};

/// A file can earn the same note on every line. Errors are never held back.
const MAX_NOTES: u64 = 100;
const REDRAW_INTERVAL: Duration = Duration::from_millis(250);

pub struct Tally {
    bar: ProgressBar,
    live: Live,
    /// What it is to get no record, unless a shard is taken of the input and may rightly be empty.
    if_empty: Option<Failure>,
    records: u64,
    failed: u64,
    notes: u64,
    nodes: u64,
    checked: u64,
    agreed: u64,
}

impl Tally {
    pub fn start(input: &Input, shard: Shard) -> Self {
        let tally = Self::with_bar(progress_bar(input.is_stored().then_some(u64::MAX)), input, shard);
        if !tally.bar.is_hidden() && input.is_stored() {
            // The time left needs the number of records, which the work should not have to wait for.
            let (bar, entries) = (tally.bar.downgrade(), input.clone().shard(shard));
            let _ = std::thread::Builder::new().spawn(move || {
                let total = entries.count();
                bar.upgrade().inspect(|bar| bar.set_length(total as u64));
            });
        }
        tally
    }

    /// For so many records that have been read already.
    pub fn of_count(input: &Input, shard: Shard, records: usize) -> Self {
        Self::with_bar(progress_bar(Some(records as u64)), input, shard)
    }

    /// For work that is little more than reading, which counting the records first would double.
    pub fn uncounted(input: &Input) -> Self {
        Self::with_bar(progress_bar(None), input, Shard::WHOLE)
    }

    /// For records that are read before the work begins, with no bar.
    pub fn quiet(input: &Input) -> Self {
        Self::with_bar(ProgressBar::hidden(), input, Shard::WHOLE)
    }

    fn with_bar(bar: ProgressBar, input: &Input, shard: Shard) -> Self {
        let live = Live::on(&bar);
        if !bar.is_hidden() {
            bar.enable_steady_tick(REDRAW_INTERVAL);
        }
        let if_empty = (shard == Shard::WHOLE).then(|| none_chosen(input));
        Self { bar, live, if_empty, records: 0, failed: 0, notes: 0, nodes: 0, checked: 0, agreed: 0 }
    }

    /// Has the bar show the current work, and the nodes of the searches that have this signal.
    pub fn live(&self, stop: &StopSignal) -> Live {
        self.live.count_nodes(stop);
        self.live.clone()
    }

    pub fn resume(&mut self, resumed: Resumed) {
        (self.records, self.failed) = (resumed.records, resumed.failed);
        if resumed.records > 0 {
            self.above_bar(|| note(format_args!("note: keeping {} done before", records(resumed.records))));
            self.bar.set_position(resumed.records);
            self.bar.reset_eta();
        }
    }

    /// Writes to the terminal without tearing the bar.
    pub fn above_bar<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }

    /// Counts an entry and gives its notes. Its record comes back, unless it is faulty and has had its message.
    pub fn accept(&mut self, entry: InputEntry) -> Option<Record> {
        let (notes, error) = (entry.notes().collect(), entry.record.as_ref().err().map(ToString::to_string));
        self.count(&Remarks { notes, error, ..Remarks::default() }, true);
        entry.record.ok()
    }

    pub fn count(&mut self, remarks: &Remarks, ends_record: bool) {
        for message in &remarks.notes {
            self.notes += 1;
            if self.notes <= MAX_NOTES {
                self.above_bar(|| note(format_args!("note: {message}")));
            }
        }
        if let Some(message) = &remarks.error {
            self.failed += 1;
            self.above_bar(|| note(format_args!("error: {message}")));
        }
        self.nodes += remarks.nodes;
        self.checked += u64::from(remarks.agrees.is_some());
        self.agreed += u64::from(remarks.agrees == Some(true));
        self.records += u64::from(ends_record);
        self.bar.set_position(self.records);
    }

    /// Whether there were records, and none has failed.
    pub fn all_succeeded(&self) -> bool {
        self.failed == 0 && (self.records > 0 || self.if_empty.is_none())
    }

    /// Fails if no record was of any use.
    pub fn require_some(&mut self) -> Result<(), Failure> {
        if self.records > self.failed { Ok(()) } else { self.verdict() }
    }

    /// The exit status for the records so far.
    pub fn verdict(&mut self) -> Result<(), Failure> {
        self.bar.finish_and_clear();
        let if_empty = self.if_empty.take().filter(|_| self.records == 0);
        if_empty.or((self.failed > 0).then_some(Failure::Records)).map_or(Ok(()), Err)
    }

    /// Sums up a run of more than one record, and gives its exit status.
    pub fn finish(mut self) -> Result<(), Failure> {
        let verdict = self.verdict();
        let facts = [
            (self.nodes, format!(", {} nodes", self.nodes)),
            (self.failed, format!(", {} failed", self.failed)),
            (self.checked, format!(", {} of {} stored scores confirmed", self.agreed, self.checked)),
            (self.notes.saturating_sub(MAX_NOTES), format!(", only {MAX_NOTES} of {} notes shown", self.notes)),
        ];
        let facts: String = facts.into_iter().filter(|&(count, _)| count > 0).map(|(_, fact)| fact).collect();
        if self.records > 1 {
            note(format_args!("{} in {:.2} s{facts}", records(self.records), self.bar.elapsed().as_secs_f64()));
        }
        verdict
    }
}

impl Drop for Tally {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// The failure for an input that yields no record.
fn none_chosen(input: &Input) -> Failure {
    if input.is_narrowed() {
        let hint = "names match by whole words, or by their start with a * after it";
        Failure::run(format_args!("{}: no game in it meets the conditions ({hint})", input.name()))
    } else {
        Failure::run(format_args!("{}: there is no position or game in it", input.name()))
    }
}

fn records(count: u64) -> String {
    format!("{count} record{}", if count == 1 { "" } else { "s" })
}
