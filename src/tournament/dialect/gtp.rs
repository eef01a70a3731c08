//! The referee's side of GTP.

use super::{
    Answer, Dialect, Fault, GameState, Handshake, Link, OWN_BOOK, SupportedNames, sets_own_book, unsent_limit,
};
use crate::board::{Move, Position};
use crate::notation::color_word;
use crate::support::text::excerpt;
use crate::tournament::settings::EngineSettings;

/// GTP has no standard way to set up an Othello board. These are ours and GRhino's.
const SET_UP: [&str; 2] = ["outflank-position", "grhino-setup_board"];
/// Nor has it one to limit a search. These are ours.
const DEPTH: &str = "outflank-depth";
const NODES: &str = "outflank-nodes";
/// Our command for [`OWN_BOOK`].
const BOOK: &str = "outflank-ownbook";
/// How Edax is given a level.
const EDAX_LEVEL: [&str; 3] = ["-l", "-level", "--level"];

pub struct Gtp<'a> {
    engine: &'a EngineSettings,
    listed: SupportedNames,
    is_edax: bool,
    /// How many of the game's moves the engine has on its board.
    moves_known: usize,
}

impl<'a> Gtp<'a> {
    pub fn new(engine: &'a EngineSettings) -> Self {
        Self { engine, listed: SupportedNames::default(), is_edax: false, moves_known: 0 }
    }

    fn set_up_command(&self) -> Result<&'static str, Fault> {
        let refusal = "it lists no command that sets up a position, so the openings must be moves, not boards";
        SET_UP.into_iter().find(|command| self.listed.has(command)).ok_or(Fault::Refused(refusal.to_owned()))
    }

    /// Sets the limits that the engine has commands for, and returns a warning for each of the others.
    fn set_limits(&self, link: &mut dyn Link) -> Result<Vec<String>, Fault> {
        let mut warnings = Vec::new();
        for (name, command, limit) in [("depth", DEPTH, self.engine.depth), ("nodes", NODES, self.engine.nodes)] {
            match limit {
                Some(limit) if self.listed.has(command) => drop(ask(link, &format!("{command} {limit}"), |_| {})?),
                Some(limit) => warnings.push(unsent_limit(name, limit, "GTP")),
                None => {}
            }
        }
        let has_level = self.engine.cmd.iter().any(|word| EDAX_LEVEL.contains(&word.as_str()));
        if self.engine.is_timed() && self.is_edax && has_level {
            warnings.push("drops the level in its cmd once it is told its time; tc=none keeps the level".to_owned());
        }
        if self.engine.is_timed() && !self.listed.has("time_settings") {
            warnings.push("lists no time_settings, so it is not told its time".to_owned());
        }
        Ok(warnings)
    }

    /// Returns a sentence for each option that is refused.
    fn set_options(&self, link: &mut dyn Link) -> Result<Vec<String>, Fault> {
        let mut rejections = Vec::new();
        if !sets_own_book(self.engine) {
            self.offer(link, BOOK, "false")?;
        }
        for (name, value) in &self.engine.options {
            let name = if name.eq_ignore_ascii_case(OWN_BOOK) && self.listed.has(BOOK) { BOOK } else { name };
            match ask(link, format!("{name} {value}").trim_end(), |_| {}) {
                Err(Fault::Refused(cause)) => {
                    let nearest = if self.listed.has(name) { String::new() } else { self.listed.suggestion(name) };
                    rejections.push(format!("refuses an option: {cause}{nearest}"));
                }
                reply => drop(reply?),
            }
        }
        Ok(rejections)
    }

    fn ask_version(&self, link: &mut dyn Link) -> Result<String, Fault> {
        let mut words = Vec::new();
        for command in ["name", "version"].into_iter().filter(|command| self.listed.has(command)) {
            tolerate_refusal(ask(link, command, |_| {}).inspect(|reply| words.push(reply.clone())))?;
        }
        Ok(words.join(" "))
    }

    /// Sends a command that the engine can do without, if it listed it.
    fn offer(&self, link: &mut dyn Link, command: &str, arguments: &str) -> Result<(), Fault> {
        if self.listed.has(command) {
            tolerate_refusal(ask(link, &format!("{command} {arguments}"), |_| {}))?;
        }
        Ok(())
    }
}

impl Dialect for Gtp<'_> {
    fn greet(&mut self, link: &mut dyn Link, set_up_boards: bool) -> Result<Handshake, Fault> {
        // Programs that speak several protocols know GTP by this first line.
        tolerate_refusal(ask(link, "protocol_version", |_| {}))?;
        tolerate_refusal(ask(link, "list_commands", |name| self.listed.add(name)))?;
        let mut handshake = Handshake::default();
        handshake.set_version(&self.ask_version(link)?);
        self.is_edax = handshake.is_from("Edax");
        if set_up_boards {
            self.set_up_command()?;
        }
        self.offer(link, "set_game", "Othello")?;
        tolerate_refusal(ask(link, "boardsize 8", |_| {}))?;
        Ok(Handshake { rejections: self.set_options(link)?, warnings: self.set_limits(link)?, ..handshake })
    }

    fn new_game(&mut self, link: &mut dyn Link, situation: &GameState) -> Result<(), Fault> {
        self.moves_known = 0;
        ask(link, "clear_board", |_| {})?;
        if situation.game.start() != Position::START {
            ask(link, &format!("{} {}", self.set_up_command()?, situation.game.start()), |_| {})?;
        }
        // Engines disagree on how an increment is written, so it shows only in `time_left`.
        match (self.engine.tc, self.engine.move_time()) {
            (Some(tc), _) => self.offer(link, "time_settings", &format!("{} 0 0", tc.base().as_secs().max(1))),
            (None, Some(time)) => {
                // Edax takes its time for a move from the main time, which other engines would spend on top of it.
                let main = if self.is_edax { time.as_secs() } else { 0 };
                self.offer(link, "time_settings", &format!("{main} {} 1", time.as_secs()))
            }
            (None, None) => Ok(()),
        }
    }

    fn catch_up(&mut self, link: &mut dyn Link, situation: &GameState) -> Result<(), Fault> {
        for (position, mv) in situation.game.turns().skip(self.moves_known) {
            let reply = ask(link, &format!("play {} {mv}", color_word(position.side_to_move())), |_| {});
            // Some engines need to hear of a pass. Others refuse it, and pass by themselves.
            if mv == Move::Pass { tolerate_refusal(reply)? } else { reply.map(drop)? }
        }
        self.moves_known = situation.game.moves().len();
        let color = color_word(situation.mover());
        match (situation.own_clock(), self.engine.move_time()) {
            (Some(clock), _) => self.offer(link, "time_left", &format!("{color} {} 0", clock.remaining.as_secs())),
            (None, Some(time)) => self.offer(link, "time_left", &format!("{color} {} 1", time.as_secs())),
            (None, None) => Ok(()),
        }
    }

    fn think(&mut self, link: &mut dyn Link, situation: &GameState) -> Result<Answer, Fault> {
        let reply = ask(link, &format!("genmove {}", color_word(situation.mover())), |_| {})?;
        self.moves_known += 1;
        match reply.split_whitespace().next().unwrap_or_default() {
            word if word.eq_ignore_ascii_case("resign") => Err(Fault::Resigned),
            word => Ok(Answer { word: word.to_owned(), eval: None }),
        }
    }
}

/// Sends a command, shows `see` each line of the reply, and returns the first. Lines before the reply are skipped.
fn ask(link: &mut dyn Link, command: &str, mut see: impl FnMut(&str)) -> Result<String, Fault> {
    link.send(command);
    let (accepted, first) = loop {
        if let Some((mark @ ("=" | "?"), text)) = link.receive()?.trim_start().split_at_checked(1) {
            break (mark == "=", text.trim().to_owned());
        }
    };
    see(&first);
    loop {
        match link.receive()?.trim() {
            "" if accepted => return Ok(first),
            "" => return Err(Fault::Refused(format!("\"{}\" got \"? {}\"", excerpt(command), excerpt(&first)))),
            line => see(line),
        }
    }
}

fn tolerate_refusal(reply: Result<String, Fault>) -> Result<(), Fault> {
    match reply {
        Ok(_) | Err(Fault::Refused(_)) => Ok(()),
        Err(fault) => Err(fault),
    }
}
