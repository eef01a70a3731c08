//! UGI's options.

use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use crate::book::Book;
use crate::engine::{ALL_LINES, Evaluator, Level, Options, Skill, Variety};
use crate::protocol::request::{split_around, split_keyword, switch};
use crate::protocol::session::Session;
use crate::protocol::settings::Settings;
use crate::support::text::{printable, quoted};

/// The value of a string option that is not set.
const EMPTY: &str = "<empty>";

/// An option with a value of the right form.
pub enum Setting<'a> {
    Hash(usize),
    Threads(usize),
    MultiPv(usize),
    Learned(bool),
    Weights(Option<&'a Path>),
    Selectivity(bool),
    Overhead(Duration),
    Level(Level),
    Variety(Variety),
    Seed(Option<u64>),
    Ponder(bool),
    OwnBook(bool),
    Book(&'a Path),
    /// One that referees send to every engine.
    Ignored,
}

/// The `option` lines. Their defaults are the values in force.
pub fn declarations(lines: usize, session: &Session) -> Vec<String> {
    let (options, settings) = (session.engine.options(), &session.settings);
    let Skill { level, variety, .. } = settings.skill;
    let eval = if options.evaluator.name() == Evaluator::squares().name() { "squares" } else { "learned" };
    let overhead = settings.overhead.as_millis();
    let seed = settings.skill.seed().map_or(EMPTY.to_owned(), |seed| seed.to_string());
    let declarations = [
        format!("hash type spin default {} min 1 max {}", options.hash_mb, session.most_hash_mb()),
        format!("threads type spin default {} min 1 max {}", options.threads, session.most_threads()),
        format!("multipv type spin default {lines} min 1 max {ALL_LINES}"),
        format!("eval type combo default {eval} var learned var squares"),
        format!("weights type string default {EMPTY}"),
        format!("selectivity type check default {}", options.selectivity),
        format!("overhead type spin default {overhead} min 0 max {}", Settings::MAX_OVERHEAD_MS),
        format!("level type spin default {level} min 0 max {}", Level::FULL),
        format!("variety type spin default {variety} min 0 max {}", Variety::MAX_DISCS),
        format!("seed type string default {seed}"),
        format!("ponder type check default {}", settings.ponder),
        format!("ownbook type check default {}", settings.own_book),
        format!("book type string default {}", printable(&settings.book.name().to_string_lossy())),
    ];
    declarations.iter().map(|declaration| format!("option name {declaration}")).collect()
}

impl<'a> Setting<'a> {
    /// Reads what follows `setoption`.
    pub fn parse(arguments: &'a str) -> Result<Self, String> {
        let (keyword, rest) = split_keyword(arguments);
        if keyword != "name" || rest.is_empty() {
            return Err("expected setoption name NAME value VALUE".to_owned());
        }
        let (name, value) = split_around(rest, "value").unwrap_or((rest, ""));
        let name = name.to_ascii_lowercase();
        let refusal = |expected: &str| format!("{name} must be {expected}, not {}", quoted(value));
        let within = |range: RangeInclusive<usize>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| refusal(&format!("a whole number from {} to {}", range.start(), range.end())))
        };
        let either = || switch(value).ok_or_else(|| refusal("true, false, on or off"));
        let given = Some(value).filter(|&value| !value.is_empty() && value != EMPTY);
        Ok(match name.as_str() {
            "hash" => Self::Hash(within(1..=Options::MAX_HASH_MB)?),
            "threads" => Self::Threads(within(1..=Options::MAX_THREADS)?),
            "multipv" => Self::MultiPv(within(1..=ALL_LINES)?),
            "eval" if value.eq_ignore_ascii_case("learned") => Self::Learned(true),
            "eval" if value.eq_ignore_ascii_case("squares") => Self::Learned(false),
            "eval" => return Err(refusal("learned or squares")),
            "weights" => Self::Weights(given.map(Path::new)),
            "selectivity" => Self::Selectivity(either()?),
            "overhead" => Self::Overhead(Duration::from_millis(within(0..=Settings::MAX_OVERHEAD_MS)? as u64)),
            "level" => Self::Level(Level::from_str(value).map_err(|error| error.to_string())?),
            "variety" => Self::Variety(match switch(value) {
                Some(true) => Variety::USUAL,
                Some(false) => Variety::NONE,
                None => Variety::from_str(value).map_err(|error| error.to_string())?,
            }),
            "seed" => Self::Seed(given.map(str::parse).transpose().map_err(|_| refusal("a whole number from 0 up"))?),
            "ponder" => Self::Ponder(either()?),
            "ownbook" => Self::OwnBook(either()?),
            "book" => Self::Book(Path::new(given.unwrap_or(Book::BUILT_IN_NAME))),
            "debug" => Self::Ignored,
            _ => return Err(format!("unknown option {}; ugi lists the options", quoted(&name))),
        })
    }

    /// Changes nothing if it fails.
    pub fn apply(self, lines: &mut usize, session: &mut Session) -> Result<(), String> {
        let (options, settings) = (session.engine.options().clone(), &mut session.settings);
        match self {
            Self::Hash(hash_mb) => session.configure(Options { hash_mb, ..options })?,
            Self::Threads(threads) => session.configure(Options { threads, ..options })?,
            Self::Selectivity(selectivity) => session.configure(Options { selectivity, ..options })?,
            Self::Learned(false) => session.configure(Options { evaluator: Evaluator::squares(), ..options })?,
            Self::Learned(true) | Self::Weights(None) => {
                session.configure(Options { evaluator: Evaluator::learned(), ..options })?
            }
            Self::Weights(Some(path)) => {
                let evaluator = read_weights(path, session).map_err(|cause| format!("{}: {cause}", path.display()))?;
                session.configure(Options { evaluator, ..options })?;
            }
            Self::MultiPv(count) => *lines = count,
            Self::Overhead(overhead) => settings.overhead = overhead,
            Self::Level(level) => settings.skill.level = level,
            Self::Variety(variety) => settings.skill.variety = variety,
            Self::Seed(seed) => settings.skill = Skill::new(settings.skill.level, settings.skill.variety, seed),
            Self::Ponder(ponder) => settings.ponder = ponder,
            Self::OwnBook(own_book) => settings.own_book = own_book,
            Self::Book(name) => session.set_book(name)?,
            Self::Ignored => {}
        }
        Ok(())
    }
}

fn read_weights(path: &Path, session: &Session) -> Result<Evaluator, String> {
    session.check_file(path).map_err(|error| error.to_string())?;
    Evaluator::from_file(path).map_err(|error| error.to_string())
}
