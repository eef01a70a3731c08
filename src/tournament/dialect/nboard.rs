//! The referee's side of the NBoard protocol.
//!
//! It has no clock command: an engine works out its time from the game's time control and the times of its moves.
//! A move that was not timed is said to have taken the increment, so that it leaves the clock as it was.

use std::time::Duration;

use super::{
    Answer, Dialect, Fault, GameState, Handshake, Link, OUTFLANK_NAME, OWN_BOOK, eval, sets_own_book, unsent_limit,
};
use crate::notation::{Annotation, Record, TimeControl, UpperCaseMove, ggf};
use crate::tournament::settings::EngineSettings;

/// The protocol always needs a depth. This one leaves the limit to the time.
const TIMED_DEPTH: u64 = 60;
/// The depth of an engine that was given no limit at all.
const DEFAULT_DEPTH: u64 = 12;
/// Engines that search to their depth whatever the clock says.
const CLOCKLESS: [&str; 2] = ["Edax", "NTest"];
/// The clock shown to an engine that has none.
const AMPLE_TIME: Duration = Duration::from_secs(24 * 3600);

pub struct NBoard<'a> {
    engine: &'a EngineSettings,
    pings: u64,
    /// How many of the game's moves the engine has on its board.
    moves_known: usize,
}

impl<'a> NBoard<'a> {
    pub fn new(engine: &'a EngineSettings) -> Self {
        Self { engine, pings: 0, moves_known: 0 }
    }

    /// The base time and the increment. A move time is a clock that is full again after every move.
    fn time_control(&self) -> Option<(Duration, Duration)> {
        self.engine.tc.map(|tc| (tc.base(), tc.increment())).or(self.engine.move_time().map(|time| (time, time)))
    }

    fn time_shown(&self, taken: Option<Duration>) -> Duration {
        let increment = self.time_control().unwrap_or_default().1;
        taken.filter(|_| self.engine.tc.is_some()).unwrap_or(increment)
    }

    /// Waits until the engine has dealt with all that it was sent, and shows `see` each line that it says till then.
    fn synchronise(&mut self, link: &mut dyn Link, mut see: impl FnMut(&str)) -> Result<(), Fault> {
        self.pings += 1;
        let number = self.pings.to_string();
        link.send(&format!("ping {number}"));
        loop {
            match link.receive()? {
                line if line.split_whitespace().eq(["pong", &number]) => return Ok(()),
                line => see(&line),
            }
        }
    }
}

impl Dialect for NBoard<'_> {
    fn greet(&mut self, link: &mut dyn Link, _set_up_boards: bool) -> Result<Handshake, Fault> {
        let default_depth = if self.time_control().is_some() { TIMED_DEPTH } else { DEFAULT_DEPTH };
        link.send("nboard 2");
        link.send(&format!("set depth {}", self.engine.depth.unwrap_or(default_depth)));
        for (name, value) in &self.engine.options {
            link.send(&format!("set {name} {value}"));
        }
        let (mut handshake, has_options) = (Handshake::default(), !self.engine.options.is_empty());
        self.synchronise(link, |line| {
            if let Some(name) = line.trim_start().strip_prefix("set myname ") {
                handshake.set_version(name);
            } else if line.starts_with("status error") && has_options {
                handshake.add_complaint(line);
            }
        })?;
        // The protocol has no list of options, so only the name tells who offers this one.
        if handshake.is_from(OUTFLANK_NAME) && !sets_own_book(self.engine) {
            link.send(&format!("set {OWN_BOOK} false"));
        }
        if self.engine.is_timed() && self.engine.depth.is_none() && CLOCKLESS.iter().any(|name| handshake.is_from(name))
        {
            let warning =
                format!("ignores the clock over NBoard and will search to depth {TIMED_DEPTH}; give it a depth");
            handshake.warnings.push(warning);
        }
        handshake.warnings.extend(self.engine.nodes.map(|nodes| unsent_limit("nodes", nodes, "NBoard")));
        Ok(handshake)
    }

    fn new_game(&mut self, link: &mut dyn Link, situation: &GameState) -> Result<(), Fault> {
        let (main, increment) = self.time_control().unwrap_or((AMPLE_TIME, Duration::ZERO));
        let clock = Some(TimeControl { main, increment, extra: Duration::ZERO });
        let times = situation.times.iter().map(|&taken| Annotation { score: None, time: Some(self.time_shown(taken)) });
        let record = Record {
            game: situation.game.clone(),
            black_clock: clock,
            white_clock: clock,
            annotations: times.collect(),
            ..Record::default()
        };
        link.send(&format!("set game {}", ggf::write(&record)));
        self.moves_known = situation.game.moves().len();
        self.synchronise(link, |_| {})
    }

    fn catch_up(&mut self, link: &mut dyn Link, situation: &GameState) -> Result<(), Fault> {
        for (&mv, &taken) in situation.game.moves().iter().zip(&situation.times).skip(self.moves_known) {
            link.send(&format!("move {}//{:.6}", UpperCaseMove(mv), self.time_shown(taken).as_secs_f64()));
        }
        self.moves_known = situation.game.moves().len();
        self.synchronise(link, |_| {})
    }

    fn think(&mut self, link: &mut dyn Link, _situation: &GameState) -> Result<Answer, Fault> {
        link.send("go");
        loop {
            if let Some(reply) = link.receive()?.trim_start().strip_prefix("===") {
                let separator = if reply.contains('/') { '/' } else { ' ' };
                let mut fields = reply.trim().split(separator).map(str::trim);
                let word = fields.next().unwrap_or_default().to_owned();
                // Of two values, for draws counted either way, the first is kept.
                let eval = fields.next().and_then(|values| eval(values.split(',').next()?, 100.0));
                return Ok(Answer { word, eval });
            }
        }
    }
}
