//! Playing one game at a time, by our own rules and clocks.

use std::collections::BTreeMap;
use std::time::SystemTime;

use super::MatchError;
use super::clock::Timekeeper;
use super::contestant::{Conditions, Contestant, Forfeit};
use super::dialect::{GameState, Handshake};
use super::log::Channel;
use super::record::{GameRecord, Reason, milliseconds};
use super::runner::Match;
use super::schedule::ScheduledGame;
use super::settings::Settings;
use crate::board::{Color, Discs, Game, Move, Position, Score};
use crate::notation;
use crate::support::text::excerpt;

const COLORS: [Color; 2] = [Color::Black, Color::White];

/// One of the referees of a match, with its own copies of the engines. Dropping it kills them.
pub struct Referee<'a> {
    number: usize,
    contest: &'a Match<'a>,
    conditions: Conditions,
    /// The engines that are running between games, with their indexes. The last has played last.
    idle: Vec<(usize, Contestant<'a>)>,
}

impl<'a> Referee<'a> {
    pub fn new(number: usize, contest: &'a Match<'a>) -> Self {
        let Match { settings, openings, stop, .. } = contest;
        let conditions =
            Conditions { timeout: settings.timeout(), set_up_boards: openings.has_set_up_boards(), stop: stop.clone() };
        Self { number, contest, conditions, idle: Vec::new() }
    }

    /// Starts each of these engines, and keeps as many of the first as may be alive. Returns their greetings, by engine.
    pub fn try_engines(&mut self, engines: &[usize]) -> Result<BTreeMap<usize, Handshake>, MatchError> {
        let mut greetings = BTreeMap::new();
        let (kept, later) = engines.split_at(engines.len().min(self.contest.alive));
        for &engine in later.iter().chain(kept) {
            let contestant = self.start(engine)?;
            greetings.insert(engine, contestant.handshake.clone());
            if kept.contains(&engine) { self.idle.push((engine, contestant)) } else { contestant.quit() }
        }
        Ok(greetings)
    }

    /// Plays a game, which ends in a forfeit if the match is stopped. Fails if an engine cannot be started.
    pub fn play(&mut self, fixture: ScheduledGame) -> Result<GameRecord, MatchError> {
        let engines = fixture.slot.engines();
        let mut contestants = self.take_contestants(engines)?;
        let [black_version, white_version] = contestants.each_ref().map(|one| one.handshake.version.clone());
        let date = Some(humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string());
        let mut sheet =
            GameInProgress::new(self.contest.settings, fixture, self.contest.openings.for_round(fixture.slot.round()));
        let ending = sheet.play_out(&mut contestants);
        let mut forfeit = None;
        for ((color, engine), contestant) in COLORS.into_iter().zip(engines).zip(contestants) {
            match &ending {
                Err((loser, cause)) if *loser == color => {
                    forfeit = Some((color, Forfeit { reason: cause.reason, detail: contestant.dismiss(cause) }));
                }
                _ => self.idle.push((engine, contestant)),
            }
        }
        Ok(GameRecord { black_version, white_version, date, ..sheet.into_record(forfeit) })
    }

    /// Asks the engines to quit.
    pub fn finish(self) {
        self.idle.into_iter().for_each(|(_, contestant)| contestant.quit());
    }

    /// Makes room for those of the two that have to be started. A schedule goes round in a circle, so the engine that
    /// played last is the one to go: sending away the one that has waited longest would restart every engine each round.
    fn take_contestants(&mut self, engines: [usize; 2]) -> Result<[Contestant<'a>; 2], MatchError> {
        let [black, white] = engines.map(|engine| {
            let place = self.idle.iter().position(|&(idle, _)| idle == engine)?;
            Some(self.idle.remove(place).1)
        });
        let room = self.idle.len().min(self.contest.alive.saturating_sub(engines.len()));
        self.idle.drain(room..).for_each(|(_, contestant)| contestant.quit());
        Ok([black.map_or_else(|| self.start(engines[0]), Ok)?, white.map_or_else(|| self.start(engines[1]), Ok)?])
    }

    fn start(&self, engine: usize) -> Result<Contestant<'a>, MatchError> {
        let engine = &self.contest.settings.engines[engine];
        let log = Channel::new(self.contest.log.clone(), format!("{}/{}", self.number, engine.name));
        Contestant::start(engine, &self.conditions, log)
    }
}

/// A game in progress.
struct GameInProgress<'a> {
    number: u64,
    names: [&'a str; 2],
    situation: GameState,
    time: [Timekeeper<'a>; 2],
    opening_moves: usize,
    evals: Vec<Option<Score>>,
}

impl<'a> GameInProgress<'a> {
    fn new(settings: &'a Settings, fixture: ScheduledGame, opening: &Game) -> Self {
        let engines = fixture.slot.engines().map(|engine| &settings.engines[engine]);
        let mut sheet = Self {
            number: fixture.game,
            names: engines.map(|engine| engine.name.as_str()),
            situation: GameState { game: opening.clone(), times: vec![None; opening.moves().len()], clocks: [None; 2] },
            time: engines.map(|engine| Timekeeper::new(engine, settings.margin())),
            opening_moves: opening.start().empties() - opening.position().empties(),
            evals: Vec::new(),
        };
        sheet.begin_turn();
        sheet
    }

    /// Plays to the end, or to the first forfeit and its side.
    fn play_out(&mut self, contestants: &mut [Contestant<'_>; 2]) -> Result<(), (Color, Forfeit)> {
        for (color, contestant) in COLORS.into_iter().zip(contestants.iter_mut()) {
            contestant.new_game(self.number, &self.situation).map_err(|forfeit| (color, forfeit))?;
        }
        while !self.position().is_over() {
            let mover = self.position().side_to_move();
            self.take_turn(mover, &mut contestants[mover as usize]).map_err(|forfeit| (mover, forfeit))?;
            self.begin_turn();
        }
        Ok(())
    }

    /// Plays a forced pass, and reads the clocks.
    fn begin_turn(&mut self) {
        if self.position().must_pass() && self.situation.game.play(Move::Pass).is_ok() {
            self.situation.times.push(None);
        }
        self.situation.clocks = self.time.each_ref().map(Timekeeper::clock);
    }

    fn take_turn(&mut self, mover: Color, contestant: &mut Contestant<'_>) -> Result<(), Forfeit> {
        contestant.catch_up(&self.situation)?;
        let time = &mut self.time[mover as usize];
        let (answer, taken) = contestant.think(&self.situation, time.allowance());
        time.charge(taken);
        let answer = answer?;
        let illegal = |detail| Forfeit { reason: Reason::Illegal, detail };
        let mv = notation::parse_move(&answer.word)
            .map_err(|_| illegal(format!("\"{}\" is not a move", excerpt(&answer.word))))?;
        self.situation.game.play(mv).map_err(|error| illegal(error.to_string()))?;
        self.situation.times.push(Some(taken));
        self.evals.push(answer.eval);
        Ok(())
    }

    fn position(&self) -> Position {
        self.situation.game.position()
    }

    fn into_record(self, forfeit: Option<(Color, Forfeit)>) -> GameRecord {
        let score = match forfeit {
            None => self.position().result_for(Color::Black),
            Some((Color::Black, _)) => -Discs::MAX,
            Some((Color::White, _)) => Discs::MAX,
        };
        let [black, white] = self.names.map(str::to_owned);
        let game = &self.situation.game;
        GameRecord {
            game: self.number,
            winner: (score.get() != 0).then(|| if score.get() > 0 { black.clone() } else { white.clone() }),
            black,
            white,
            black_version: None,
            white_version: None,
            date: None,
            start: (game.start() != Position::START).then(|| game.start().to_string()),
            moves: notation::transcript(game),
            score: score.get(),
            reason: forfeit.as_ref().map_or(Reason::Normal, |(_, forfeit)| forfeit.reason),
            detail: forfeit.map(|(_, forfeit)| forfeit.detail),
            opening_moves: self.opening_moves,
            black_ms: milliseconds(self.time[0].used()),
            white_ms: milliseconds(self.time[1].used()),
            times_ms: self.situation.times.iter().flatten().copied().map(milliseconds).collect(),
            evals: self.evals.iter().map(|eval| eval.map(Score::discs)).collect(),
        }
    }
}
