//! The referee's side of UGI.

use std::fmt::Write;
use std::time::{Duration, Instant};

use super::{
    Answer, Dialect, Fault, GameState, Handshake, Link, OUTFLANK_NAME, OWN_BOOK, SupportedNames, eval, sets_own_book,
};
use crate::board::{Position, Score};
use crate::support::text::excerpt;
use crate::tournament::settings::EngineSettings;

/// What an engine with no limit is asked for, since a bare `go` would search for ever. It is not enforced.
const DEFAULT_LIMIT: &str = "movetime 100";

pub struct Ugi<'a> {
    engine: &'a EngineSettings,
    /// Whether one `go` may hold several kinds of limit. The specification has only one kind in each of its forms.
    combines: bool,
}

impl<'a> Ugi<'a> {
    pub fn new(engine: &'a EngineSettings) -> Self {
        Self { engine, combines: engine.combine }
    }

    fn go(&self, situation: &GameState) -> String {
        let mut limits = Vec::new();
        if let Some(own) = situation.own_clock() {
            // Engines expect both clocks, so an opponent that has none is shown with the mover's.
            let [black, white] = situation.clocks.map(|clock| clock.unwrap_or(own));
            let times = [black.remaining, white.remaining].map(|time| time.as_millis().max(1));
            let increments = [black.increment, white.increment].map(|time| time.as_millis());
            let ([p1time, p2time], [p1inc, p2inc]) = (times, increments);
            limits.push(format!("p1time {p1time} p2time {p2time} p1inc {p1inc} p2inc {p2inc}"));
        }
        let fixed = [("movetime", self.engine.movetime_ms), ("depth", self.engine.depth), ("nodes", self.engine.nodes)];
        limits.extend(fixed.iter().filter_map(|&(name, limit)| Some(format!("{name} {}", limit?))));
        match self.sole_limit() {
            Some(limit) => format!("go {limit}"),
            None if limits.is_empty() => format!("go {DEFAULT_LIMIT}"),
            None => format!("go {}", limits.join(" ")),
        }
    }

    /// The one limit to send, if the engine has more than it can be sent. A time is kept with `stop`.
    fn sole_limit(&self) -> Option<String> {
        let EngineSettings { depth, nodes, .. } = self.engine;
        let kinds = [self.engine.is_timed(), depth.is_some(), nodes.is_some()].into_iter().filter(|&is_set| is_set);
        let fixed = || depth.map(|depth| format!("depth {depth}")).or(nodes.map(|nodes| format!("nodes {nodes}")));
        (!self.combines && kinds.count() > 1).then(fixed)?
    }

    /// When to stop an engine that has a time limit and was not told it: at its move time, or at an even share of its
    /// clock. The increment comes only after the move, so half of the clock is always kept back.
    fn untold_time(&self, situation: &GameState) -> Option<Duration> {
        self.sole_limit()?;
        let Some(clock) = situation.own_clock() else { return self.engine.move_time() };
        let moves_left = situation.game.position().empties().div_ceil(2) as u32;
        Some((clock.remaining / (moves_left + 1) + clock.increment).min(clock.remaining / 2))
    }
}

impl Dialect for Ugi<'_> {
    fn greet(&mut self, link: &mut dyn Link, _set_up_boards: bool) -> Result<Handshake, Fault> {
        let (mut handshake, mut listed) = (Handshake::default(), SupportedNames::default());
        link.send("ugi");
        read_until(link, "ugiok", |line| {
            if let Some(option) = line.strip_prefix("option name ") {
                listed.add(option.split_once(" type ").map_or(option, |(name, _)| name));
            } else if let Some(name) = line.strip_prefix("id name ") {
                handshake.set_version(name);
            }
        })?;
        self.combines |= handshake.is_from(OUTFLANK_NAME);
        handshake.warnings.extend(self.sole_limit().map(|limit| {
            format!("is sent only \"go {limit}\", since UGI has one limit to a go; if it takes more, set combine=true")
        }));
        if let Some(name) = listed.find(OWN_BOOK).filter(|_| !sets_own_book(self.engine)) {
            link.send(&format!("setoption name {name} value false"));
        }
        for (name, value) in &self.engine.options {
            if !listed.has(name) {
                handshake.rejections.push(format!("lists no option \"{}\"{}", excerpt(name), listed.suggestion(name)));
            }
            link.send(&format!("setoption name {name} value {value}"));
        }
        link.send("isready");
        read_until(link, "readyok", |line| {
            if line.starts_with("info string error") {
                handshake.add_complaint(line);
            }
        })?;
        if self.engine.options.is_empty() {
            // With no option to reject, its complaints are about something else.
            handshake.warnings.append(&mut handshake.rejections);
        }
        Ok(handshake)
    }

    fn new_game(&mut self, link: &mut dyn Link, _situation: &GameState) -> Result<(), Fault> {
        link.send("uginewgame");
        link.send("isready");
        read_until(link, "readyok", |_| {})
    }

    fn catch_up(&mut self, link: &mut dyn Link, GameState { game, .. }: &GameState) -> Result<(), Fault> {
        let mut command = match game.start() {
            Position::START => "position startpos".to_owned(),
            start => format!("position fen {start}"),
        };
        if !game.moves().is_empty() {
            command.push_str(" moves");
        }
        for mv in game.moves() {
            let _ = write!(command, " {mv}");
        }
        link.send(&command);
        link.send("isready");
        read_until(link, "readyok", |_| {})
    }

    fn think(&mut self, link: &mut dyn Link, situation: &GameState) -> Result<Answer, Fault> {
        link.send(&self.go(situation));
        let (mut eval, mut stop_at) = (None, self.untold_time(situation).map(|time| Instant::now() + time));
        loop {
            if let Some(moment) = stop_at
                && link.is_silent_until(moment)?
            {
                link.send("stop");
                stop_at = None;
            }
            let line = link.receive()?;
            let mut words = line.split_whitespace();
            match words.next() {
                Some("bestmove") => return Ok(Answer { word: words.next().unwrap_or_default().to_owned(), eval }),
                Some("info") => eval = best_score(words).or(eval),
                _ => {}
            }
        }
    }
}

/// Shows `see` each line before the one that is `expected`.
fn read_until(link: &mut dyn Link, expected: &str, mut see: impl FnMut(&str)) -> Result<(), Fault> {
    loop {
        match link.receive()?.trim() {
            line if line == expected => return Ok(()),
            line => see(line),
        }
    }
}

/// The score in an `info` line, unless it is a bound or belongs to a move that is not the best.
fn best_score<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Score> {
    let mut score = None;
    while let Some(word) = words.next() {
        match word {
            "string" | "pv" => break,
            "lowerbound" | "upperbound" => return None,
            "multipv" if words.next() != Some("1") => return None,
            "cp" => score = eval(words.next()?, 1.0),
            _ => {}
        }
    }
    score
}
