//! A running engine: a process, its dialect, and how long it may take over what.

use std::time::{Duration, Instant};

use super::MatchError;
use super::dialect::{self, Answer, Dialect, Fault, GameState, Handshake};
use super::log::Channel;
use super::process::Process;
use super::record::Reason;
use super::settings::EngineSettings;
use crate::engine::StopSignal;

/// The wait for a move when there is no clock, unless the user sets a time-out.
const DEFAULT_MOVE_TIMEOUT: Duration = Duration::from_secs(60);
/// The wait for any other answer, the first included, unless the user sets a time-out.
const DEFAULT_REPLY_TIMEOUT: Duration = Duration::from_secs(10);

/// Why an engine loses a game that was not played out.
#[derive(Debug)]
pub struct Forfeit {
    pub reason: Reason,
    pub detail: String,
}

pub struct Contestant<'a> {
    process: Process,
    dialect: Box<dyn Dialect + 'a>,
    timeout: Option<Duration>,
    pub handshake: Handshake,
}

/// What every engine of a match is started with.
pub struct Conditions {
    pub timeout: Option<Duration>,
    pub set_up_boards: bool,
    pub stop: StopSignal,
}

impl<'a> Contestant<'a> {
    /// Starts an engine and greets it. The message for a failure quotes its stderr.
    pub fn start(engine: &'a EngineSettings, conditions: &Conditions, log: Channel) -> Result<Self, MatchError> {
        let failure =
            |cause| MatchError::Start { name: engine.name.clone(), command: shell_words::join(&engine.cmd), cause };
        let process =
            Process::spawn(engine, log, conditions.stop.clone()).map_err(|error| failure(error.to_string()))?;
        let mut contestant = Self {
            process,
            dialect: dialect::for_engine(engine),
            timeout: conditions.timeout,
            handshake: Handshake::default(),
        };
        match contestant.off_the_clock(|dialect, process| dialect.greet(process, conditions.set_up_boards)) {
            Ok(handshake) => Ok(Self { handshake, ..contestant }),
            Err(Forfeit { reason, mut detail }) => {
                if reason == Reason::Timeout {
                    detail.push_str("; is its proto right?");
                }
                let stderr = contestant.process.last_words().into_iter().map(|line| format!("\n  stderr: {line}"));
                Err(failure(detail + &stderr.collect::<String>()))
            }
        }
    }

    pub fn new_game(&mut self, number: u64, situation: &GameState) -> Result<(), Forfeit> {
        self.process.remark(&format!("game {number}"));
        self.off_the_clock(|dialect, process| dialect.new_game(process, situation))
    }

    pub fn catch_up(&mut self, situation: &GameState) -> Result<(), Forfeit> {
        self.off_the_clock(|dialect, process| dialect.catch_up(process, situation))
    }

    /// Asks for a move, which loses on time if it takes more than `allowance`. Returns the time taken as well.
    pub fn think(&mut self, situation: &GameState, allowance: Option<Duration>) -> (Result<Answer, Forfeit>, Duration) {
        let wait = allowance.into_iter().chain(self.timeout).min().unwrap_or(DEFAULT_MOVE_TIMEOUT);
        let asked = Instant::now();
        self.process.allow(wait);
        let answer = self.dialect.think(&mut self.process, situation);
        let taken = asked.elapsed();
        let outcome = match (answer, allowance) {
            (Ok(_) | Err(Fault::Silent), Some(allowance)) if taken >= allowance => {
                let detail = format!("no move in the {:.3} s that it had left", allowance.as_secs_f64());
                Err(Forfeit { reason: Reason::Time, detail })
            }
            (answer, _) => answer.map_err(|fault| self.forfeit(fault, wait)),
        };
        (outcome, taken)
    }

    /// Kills an engine that has forfeited. Returns the cause, with the end of its stderr if it crashed.
    pub fn dismiss(mut self, forfeit: &Forfeit) -> String {
        let mut account = forfeit.detail.clone();
        if forfeit.reason == Reason::Crash {
            account.extend(self.process.last_words().iter().map(|line| format!("; stderr: {line}")));
        }
        self.process.remark(&format!("forfeit: {account}"));
        account
    }

    pub fn quit(self) {
        self.process.quit();
    }

    fn off_the_clock<T>(
        &mut self,
        exchange: impl FnOnce(&mut dyn Dialect, &mut Process) -> Result<T, Fault>,
    ) -> Result<T, Forfeit> {
        let wait = self.timeout.unwrap_or(DEFAULT_REPLY_TIMEOUT);
        self.process.allow(wait);
        exchange(&mut *self.dialect, &mut self.process).map_err(|fault| self.forfeit(fault, wait))
    }

    fn forfeit(&mut self, fault: Fault, wait: Duration) -> Forfeit {
        let (reason, detail) = match fault {
            Fault::Closed => match self.process.exit_status() {
                Some(status) => (Reason::Crash, format!("it ended ({status})")),
                None => (Reason::Crash, "it closed its input or output".to_owned()),
            },
            Fault::Silent => (Reason::Timeout, format!("no answer in {} s", wait.as_secs_f64())),
            Fault::Resigned => (Reason::Resign, "it resigned".to_owned()),
            Fault::Refused(cause) => (Reason::Protocol, cause),
        };
        Forfeit { reason, detail }
    }
}
