//! The folder of a proof: the current round, and a log of findings from each run that has worked on it.
//!
//! No two runs write to one file, so they need no locks, and any of them can be repeated or lost.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::job::{Finding, Job};
use super::{Proof, ProofError};
use crate::board::Position;
use crate::files::{Log, Outputs, Purpose, about};
use crate::support::journal::{self, Kind, Reader};

const ROUND: Kind = Kind { name: "proof-round-1", record_bytes: (2, 1 << 30) };
const FINDINGS: Kind = Kind { name: "proof-findings-1", record_bytes: (2, 4096) };
const ROUND_FILE: &str = "round";
const FINDINGS_EXTENSION: &str = "findings";

/// The jobs that the shards share out.
#[derive(Serialize, Deserialize)]
pub struct Round {
    /// The nodes that each should take.
    pub job_nodes: u64,
    /// In the order of the plan.
    pub jobs: Vec<Job>,
}

/// The folder that holds the proof of one position.
pub struct Folder {
    path: PathBuf,
    root: Position,
    /// This run's findings, once it has any.
    log: Option<Log>,
}

impl Folder {
    /// The folder need not exist yet.
    pub fn new(path: &Path, root: Position) -> Self {
        Self { path: path.to_owned(), root, log: None }
    }

    fn open(&self, path: &Path, kind: Kind) -> Result<Reader<BufReader<File>>, ProofError> {
        let reader = File::open(path).and_then(|file| Reader::new(BufReader::new(file), kind)).map_err(about(path))?;
        if reader.settings != self.root.to_string() {
            return Err(ProofError::OtherPosition(path.to_owned(), crate::support::text::printable(&reader.settings)));
        }
        Ok(reader)
    }

    /// The latest round, if one has been planned.
    ///
    /// # Errors
    /// If it is that of another position, or its file is some other kind of file.
    pub fn round(&self) -> Result<Option<Round>, ProofError> {
        let path = self.path.join(ROUND_FILE);
        let mut reader = match self.open(&path, ROUND) {
            Err(ProofError::File(error)) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(ProofError::File(error)) if error.kind() == ErrorKind::InvalidData => {
                return Err(journal::invalid(format!("{error}; if it is a damaged round, remove it")).into());
            }
            reader => reader?,
        };
        // A damaged round holds nothing that planning does not give again.
        let round = reader.next_record().ok().flatten().and_then(|record| serde_json::from_slice::<Round>(record).ok());
        Ok(round.filter(|round| round.jobs.iter().all(|job| job.position(self.root).is_some())))
    }

    /// Puts a new round in the place of the last.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn publish(&self, round: &Round) -> io::Result<()> {
        fs::create_dir_all(&self.path).map_err(about(&self.path))?;
        let target =
            Outputs::default().claim(&self.path.join(ROUND_FILE), Purpose::Generate(&|start| ROUND.starts(start)))?;
        let mut file = target.replacement()?;
        file.write_all(
            &[journal::header(ROUND, &self.root.to_string()), journal::frame(&serde_json::to_vec(round)?)].concat(),
        )?;
        file.commit()
    }

    /// Reads the findings of all runs. A damaged log counts up to the damage, of which `warn` is told.
    ///
    /// # Errors
    /// If the folder cannot be read, or has findings for another position.
    pub fn proof(&self, mut warn: impl FnMut(io::Error)) -> Result<Proof, ProofError> {
        let mut paths = match fs::read_dir(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            entries => {
                entries.and_then(|all| all.map(|entry| Ok(entry?.path())).collect()).map_err(about(&self.path))?
            }
        };
        paths.retain(|path: &PathBuf| path.extension().is_some_and(|extension| extension == FINDINGS_EXTENSION));
        paths.sort();
        let mut proof = Proof::new(self.root);
        for path in paths {
            let read = |mut reader: Reader<_>| {
                while let Some(record) = reader.next_record()? {
                    if !proof.add(serde_json::from_slice(record)?) {
                        return Err(journal::invalid("a finding is for a line that cannot be played".to_owned()));
                    }
                }
                Ok(())
            };
            match self.open(&path, FINDINGS).map(read) {
                Ok(outcome) => outcome.map_err(about(&path)).unwrap_or_else(&mut warn),
                Err(ProofError::File(error)) if error.kind() == ErrorKind::InvalidData => warn(error),
                Err(error) => return Err(error),
            }
        }
        Ok(proof)
    }

    /// Adds a finding to this run's log.
    pub(super) fn store(&mut self, finding: &Finding) -> io::Result<()> {
        let mut bytes = journal::frame(&serde_json::to_vec(finding)?);
        let log = match &mut self.log {
            Some(log) => log,
            None => {
                let suffix = format!(".{FINDINGS_EXTENSION}");
                let mut names = tempfile::Builder::new();
                let file =
                    names.prefix("").rand_bytes(12).suffix(&suffix).make_in(&self.path, |path| File::create_new(path));
                let path = file.and_then(|file| Ok(file.into_temp_path().keep()?)).map_err(about(&self.path))?;
                bytes.splice(..0, journal::header(FINDINGS, &self.root.to_string()));
                self.log.insert(Log::create(&path)?)
            }
        };
        log.append(&bytes)
    }
}
