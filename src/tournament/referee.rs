//! Playing one game at a time, by our own rules and clocks.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use super::MatchError;
use super::clock::Timekeeper;
use super::contestant::{Conditions, Contestant, Offence};
use super::dialect::Situation;
use super::log::{Channel, DialogueLog};
use super::openings::Openings;
use super::record::{GameRecord, Reason, milliseconds};
use super::schedule::Fixture;
use super::settings::Settings;
use crate::board::{Color, Discs, Game, Move, Position, Score};
use crate::engine::StopSignal;
use crate::notation;
use crate::support::text::excerpt;

const COLORS: [Color; 2] = [Color::Black, Color::White];

/// One of the referees of a match, with its own copies of the two engines that it last needed. Dropping it kills them.
pub struct Referee<'a> {
    number: usize,
    settings: &'a Settings,
    openings: &'a Openings,
    conditions: Conditions,
    log: Option<Arc<DialogueLog>>,
    /// By engine, those that are running between games.
    idle: BTreeMap<usize, Contestant<'a>>,
}

impl<'a> Referee<'a> {
    pub fn new(
        number: usize,
        settings: &'a Settings,
        openings: &'a Openings,
        log: Option<Arc<DialogueLog>>,
        stop: StopSignal,
    ) -> Self {
        let conditions = Conditions { timeout: settings.timeout(), set_up_boards: openings.has_set_up_boards(), stop };
        Self { number, settings, openings, conditions, log, idle: BTreeMap::new() }
    }

    /// Starts each of these engines in turn, and keeps the first two. Returns warnings for the user.
    pub fn try_engines(&mut self, engines: &[usize]) -> Result<Vec<String>, MatchError> {
        let mut warnings = BTreeMap::new();
        let (first_game, later) = engines.split_at(engines.len().min(COLORS.len()));
        for &engine in later.iter().chain(first_game) {
            let contestant = self.start(engine)?;
            let name = &self.settings.engines[engine].name;
            let own: Vec<String> = contestant.greeting.warnings.iter().map(|text| format!("{name} {text}")).collect();
            warnings.insert(engine, own);
            self.idle.insert(engine, contestant);
            self.keep_only(first_game);
        }
        Ok(warnings.into_values().flatten().collect())
    }

    /// Plays a game, which ends in a forfeit if the match is stopped. Fails if an engine cannot be started.
    pub fn play(&mut self, fixture: Fixture) -> Result<GameRecord, MatchError> {
        self.keep_only(&fixture.engines);
        let mut contestants = [self.take_contestant(fixture.engines[0])?, self.take_contestant(fixture.engines[1])?];
        let [black_version, white_version] = contestants.each_ref().map(|one| one.greeting.version.clone());
        let date = Some(humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string());
        let mut sheet = Scoresheet::new(self.settings, fixture, self.openings.for_round(fixture.round));
        let ending = sheet.play_out(&mut contestants);
        let mut forfeit = None;
        for ((color, engine), contestant) in COLORS.into_iter().zip(fixture.engines).zip(contestants) {
            match &ending {
                Err((loser, offence)) if *loser == color => {
                    forfeit = Some((color, Offence { reason: offence.reason, detail: contestant.dismiss(offence) }));
                }
                _ => drop(self.idle.insert(engine, contestant)),
            }
        }
        Ok(GameRecord { black_version, white_version, date, ..sheet.into_record(forfeit) })
    }

    /// Asks the engines to quit.
    pub fn finish(mut self) {
        self.keep_only(&[]);
    }

    fn keep_only(&mut self, engines: &[usize]) {
        let (kept, others) = std::mem::take(&mut self.idle).into_iter().partition(|(own, _)| engines.contains(own));
        self.idle = kept;
        BTreeMap::into_values(others).for_each(Contestant::quit);
    }

    fn take_contestant(&mut self, engine: usize) -> Result<Contestant<'a>, MatchError> {
        self.idle.remove(&engine).map_or_else(|| self.start(engine), Ok)
    }

    fn start(&self, engine: usize) -> Result<Contestant<'a>, MatchError> {
        let engine = &self.settings.engines[engine];
        Contestant::start(
            engine,
            &self.conditions,
            Channel::new(self.log.clone(), format!("{}/{}", self.number, engine.name)),
        )
    }
}

/// A game in progress.
struct Scoresheet<'a> {
    number: u64,
    names: [&'a str; 2],
    situation: Situation,
    time: [Timekeeper<'a>; 2],
    opening_moves: usize,
    evals: Vec<Option<Score>>,
}

impl<'a> Scoresheet<'a> {
    fn new(settings: &'a Settings, fixture: Fixture, opening: &Game) -> Self {
        let engines = fixture.engines.map(|engine| &settings.engines[engine]);
        let mut sheet = Self {
            number: fixture.game,
            names: engines.map(|engine| engine.name.as_str()),
            situation: Situation { game: opening.clone(), times: vec![None; opening.moves().len()], clocks: [None; 2] },
            time: engines.map(|engine| Timekeeper::new(engine, settings.margin())),
            opening_moves: opening.start().empties() - opening.position().empties(),
            evals: Vec::new(),
        };
        sheet.begin_turn();
        sheet
    }

    /// Plays to the end, or to the first offence and its side.
    fn play_out(&mut self, contestants: &mut [Contestant<'_>; 2]) -> Result<(), (Color, Offence)> {
        for (color, contestant) in COLORS.into_iter().zip(contestants.iter_mut()) {
            contestant.new_game(self.number, &self.situation).map_err(|offence| (color, offence))?;
        }
        while !self.position().is_over() {
            let mover = self.position().side_to_move();
            self.take_turn(mover, &mut contestants[mover as usize]).map_err(|offence| (mover, offence))?;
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

    fn take_turn(&mut self, mover: Color, contestant: &mut Contestant<'_>) -> Result<(), Offence> {
        contestant.catch_up(&self.situation)?;
        let time = &mut self.time[mover as usize];
        let (answer, taken) = contestant.think(&self.situation, time.allowance());
        time.charge(taken);
        let answer = answer?;
        let illegal = |detail| Offence { reason: Reason::Illegal, detail };
        let turn = notation::parse_move(&answer.word)
            .map_err(|_| illegal(format!("\"{}\" is not a move", excerpt(&answer.word))))?;
        self.situation.game.play(turn).map_err(|error| illegal(error.to_string()))?;
        self.situation.times.push(Some(taken));
        self.evals.push(answer.eval);
        Ok(())
    }

    fn position(&self) -> Position {
        self.situation.game.position()
    }

    fn into_record(self, forfeit: Option<(Color, Offence)>) -> GameRecord {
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
            reason: forfeit.as_ref().map_or(Reason::Normal, |(_, offence)| offence.reason),
            detail: forfeit.map(|(_, offence)| offence.detail),
            opening_moves: self.opening_moves,
            black_ms: milliseconds(self.time[0].used()),
            white_ms: milliseconds(self.time[1].used()),
            times_ms: self.situation.times.iter().flatten().copied().map(milliseconds).collect(),
            evals: self.evals.iter().map(|eval| eval.map(Score::discs)).collect(),
        }
    }
}
