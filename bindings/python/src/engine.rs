//! The engine.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, TryLockError};
use std::thread::{self, ThreadId};
use std::time::{Duration, SystemTime};

use outflank::engine::{self, ALL_LINES, DEFAULT_MOVE_TIME, Depth, Level, Limits, Options, Report, Skill, Variety};
use outflank::review::{self, Effort, ReviewError};
use outflank::{Score, SquareSet, study};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::{self, DEFAULT_DEPTH, Whole, engine_error, invalid};
use crate::book::BookChoice;
use crate::forks;
use crate::games::AnyGame;
use crate::interrupt::run_with_progress;
use crate::position::{AnyPosition, PyMove, mistyped};
use crate::records::Object;
use crate::results;

/// How often a thread that waits for its turn at an engine tries again.
const RETRY_INTERVAL: Duration = Duration::from_millis(1);

/// A number of lines, or "all".
pub struct MultiPv(usize);

impl FromPyObject<'_, '_> for MultiPv {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.extract::<String>().as_deref() {
            Ok("all") => Ok(Self(ALL_LINES)),
            Ok(_) => Err(invalid("multipv is a whole number from 1 up, or \"all\"")),
            Err(_) => Ok(Self(object.extract::<Whole>()?.positive("multipv")?.min(ALL_LINES as u64) as usize)),
        }
    }
}

pub struct State {
    pub engine: engine::Engine,
    skill: Skill,
    /// The process that the engine's threads and the skill's random choices belong to.
    process: u32,
}

/// Each search sets the level and the variety.
fn new_skill(seed: Option<u64>) -> Skill {
    // The library's own source of chance would give forked workers the same numbers.
    let by_chance = || RandomState::new().hash_one((std::process::id(), SystemTime::now()));
    Skill::new(Level::FULL, Variety::NONE, Some(seed.unwrap_or_else(by_chance)))
}

/// An engine with a table of `hash` megabytes. What one search learns speeds up the next, until `clear`.
///
/// `threads=None` takes every core. `weights` is a file to use in place of the built-in model, and `seed` fixes the
/// choices of levels and variety. Python threads that share an engine take turns, and each forked process
/// makes choices of its own.
#[pyclass(module = "outflank", frozen)]
pub struct Engine {
    options: Options,
    seed: Option<u64>,
    state: Mutex<State>,
    last_user: Mutex<Option<ThreadId>>,
}

impl Engine {
    pub fn threads(&self) -> usize {
        self.options.threads
    }

    /// Waits for this thread's turn, without shutting out other threads or Ctrl-C.
    pub fn with_state<T>(&self, py: Python<'_>, work: impl FnOnce(&mut State) -> PyResult<T>) -> PyResult<T> {
        let last_user = || self.last_user.lock().unwrap_or_else(PoisonError::into_inner);
        let mut state = loop {
            match self.state.try_lock() {
                Ok(state) => break state,
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) if *last_user() == Some(thread::current().id()) => {
                    return Err(PyRuntimeError::new_err("an engine cannot be used from within its own search"));
                }
                Err(TryLockError::WouldBlock) => py.detach(|| thread::sleep(RETRY_INTERVAL)),
            }
            py.check_signals()?;
        };
        *last_user() = Some(thread::current().id());
        if state.process != std::process::id() {
            if self.threads() > 1 {
                // A fork has none of the threads, which dropping the old engine would try to wake.
                let fresh = engine::Engine::new(self.options.clone()).map_err(engine_error)?;
                std::mem::forget(std::mem::replace(&mut state.engine, fresh));
            }
            // Otherwise all forked workers would make the same choices.
            state.skill = new_skill(self.seed.map(forks::own_seed));
            state.process = std::process::id();
        }
        work(&mut state)
    }

    fn run<'py>(
        &self,
        py: Python<'py>,
        position: outflank::Position,
        limits: &Limits,
        skill: Option<(Level, Variety)>,
        progress: Option<Callback>,
    ) -> Object<'py> {
        let is_wld = limits.window.is_some();
        let show = |py: Python<'_>, report: Report| {
            Callback::call(&progress, py, results::search_result(py, position, &report, is_wld)?)
        };
        let report = self.with_state(py, |State { engine, skill: own, .. }| {
            run_with_progress(py, self.threads(), show, |stop, report| {
                let on_iteration = |found: &Report| progress.iter().for_each(|_| report(found.clone()));
                let Some(skill) = skill else { return engine.search_with(position, limits, stop, on_iteration) };
                (own.level, own.variety) = skill;
                own.choose(engine, position, limits, stop, on_iteration)
            })
        })?;
        results::search_result(py, position, &report, is_wld)
    }
}

/// Checked when it is passed, and not when a long search first has something to report.
pub struct Callback(Py<PyAny>);

impl FromPyObject<'_, '_> for Callback {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_callable() { Ok(Self(object.to_owned().unbind())) } else { Err(mistyped("a function", &object)) }
    }
}

impl Callback {
    fn call<'py>(callback: &Option<Self>, py: Python<'py>, argument: impl IntoPyObject<'py>) -> PyResult<()> {
        callback.as_ref().map_or(Ok(()), |callback| callback.0.call1(py, (argument,)).map(drop))
    }
}

/// The squares to search. The library would take illegal ones as no restriction at all.
fn squares(position: outflank::Position, moves: Option<Vec<PyMove>>) -> PyResult<SquareSet> {
    let Some(moves) = moves else { return Ok(SquareSet::ALL) };
    if moves.is_empty() && !position.is_over() {
        return Err(invalid("moves is empty"));
    }
    moves.iter().try_for_each(|mv| position.play(mv.0).map(drop)).map_err(invalid)?;
    Ok(moves.iter().filter_map(|mv| mv.0.square()).collect())
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (threads = Some(Whole::new(1)), hash = Whole::new(Options::DEFAULT_HASH_MB), *, weights = None, selectivity = true, seed = None))]
    #[pyo3(text_signature = "(threads=1, hash=64, *, weights=None, selectivity=True, seed=None)")]
    fn new(
        py: Python<'_>,
        threads: Option<Whole>,
        hash: Whole,
        weights: Option<PathBuf>,
        selectivity: bool,
        seed: Option<Whole>,
    ) -> PyResult<Self> {
        let mut options = arguments::options(py, threads, hash, weights.as_deref())?;
        options.selectivity = selectivity;
        let seed = seed.map(|seed| seed.within("seed", 0..=u64::MAX)).transpose()?;
        let state = State {
            engine: py.detach(|| engine::Engine::new(options.clone())).map_err(engine_error)?,
            skill: new_skill(seed),
            process: std::process::id(),
        };
        Ok(Self { options, seed, state: Mutex::new(state), last_user: Mutex::new(None) })
    }

    /// Searches to `depth` plies, `nodes` nodes or `movetime` milliseconds, whichever comes first.
    ///
    /// With no limit the depth is 12. `multipv` scores that many moves, or "all", and `moves` restricts the search.
    /// `level`, from 0 to 10, and `variety`, in discs, choose a move as an opponent for people would; with no limit
    /// they take up to a second. `progress` is called with a result after each iteration.
    #[pyo3(signature = (position, *, depth = None, nodes = None, movetime = None, multipv = MultiPv(1), moves = None, level = None, variety = None, progress = None))]
    #[pyo3(
        text_signature = "($self, position, *, depth=None, nodes=None, movetime=None, multipv=1, moves=None, level=None, variety=None, progress=None)"
    )]
    #[allow(clippy::too_many_arguments)]
    fn search<'py>(
        &self,
        py: Python<'py>,
        position: AnyPosition,
        depth: Option<Whole>,
        nodes: Option<Whole>,
        movetime: Option<f64>,
        multipv: MultiPv,
        moves: Option<Vec<PyMove>>,
        level: Option<f64>,
        variety: Option<f64>,
        progress: Option<Callback>,
    ) -> Object<'py> {
        let level = level.map(|level| level.to_string().parse::<Level>()).transpose();
        let margin =
            |discs: f64| Score::from_centidiscs(if discs.is_nan() { -1 } else { (discs * 100.0).round() as i32 });
        let variety = variety.map(|discs| Variety::new(margin(discs))).transpose().map_err(invalid)?;
        let skill = match (level.map_err(invalid)?, variety) {
            (None, None) => None,
            (level, variety) => Some((level.unwrap_or(Level::FULL), variety.unwrap_or(Variety::NONE))),
        };

        let mut limits = Limits::to_depth(depth.map_or(Ok(Depth::MAX), Whole::depth)?);
        limits.nodes = nodes.map(|nodes| nodes.positive("nodes")).transpose()?;
        if let Some(milliseconds) = movetime {
            if !(milliseconds > 0.0 && milliseconds <= f64::from(u32::MAX)) {
                return Err(invalid(format_args!("movetime must be above 0 and at most {} ms", u32::MAX)));
            }
            limits.move_time = Some(Duration::from_secs_f64(milliseconds / 1e3));
        }
        match (depth, nodes, movetime, skill) {
            (None, None, None, None) => limits.depth = DEFAULT_DEPTH,
            (None, None, None, Some(_)) => limits.move_time = Some(DEFAULT_MOVE_TIME),
            _ => {}
        }
        (limits.lines, limits.moves) = (multipv.0, squares(position.0, moves)?);
        self.run(py, position.0, &limits, skill, progress)
    }

    /// The exact score and the play to the end, however long that takes. `wld` tells only who wins, which is quicker.
    #[pyo3(signature = (position, *, wld = false, multipv = MultiPv(1), moves = None, progress = None))]
    #[pyo3(text_signature = "($self, position, *, wld=False, multipv=1, moves=None, progress=None)")]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        position: AnyPosition,
        wld: bool,
        multipv: MultiPv,
        moves: Option<Vec<PyMove>>,
        progress: Option<Callback>,
    ) -> Object<'py> {
        let mut limits = if wld { Limits::win_draw_loss() } else { Limits::solve() };
        (limits.lines, limits.moves) = (multipv.0, squares(position.0, moves)?);
        self.run(py, position.0, &limits, None, progress)
    }

    /// A verdict on every move of a game, as `outflank review` gives, whatever this engine's table and threads.
    ///
    /// Give a multiple of the usual `effort`, or a `depth`. Positions with up to `exact` empty squares are solved, and
    /// the first `skip` moves get no blame. `book` is a `Book`, or False for none in place of the built-in one.
    /// `progress` is called with the share that is done.
    #[pyo3(signature = (game, *, depth = None, effort = None, exact = None, skip = None, book = None, progress = None))]
    #[allow(clippy::too_many_arguments)]
    fn review<'py>(
        &self,
        py: Python<'py>,
        game: AnyGame,
        depth: Option<Whole>,
        effort: Option<f64>,
        exact: Option<Whole>,
        skip: Option<Whole>,
        book: Option<BookChoice>,
        progress: Option<Callback>,
    ) -> Object<'py> {
        let mut settings = review::Settings::with_effort(match (depth, effort) {
            (None, None) => Effort::default(),
            (Some(depth), None) => Effort::Depth(depth.depth()?),
            (None, Some(factor)) if factor > 0.0 && factor <= 1e6 => Effort::times(factor),
            (None, Some(_)) => return Err(invalid("effort must be above 0 and at most a million")),
            (Some(_), Some(_)) => return Err(invalid("give depth or effort, but not both")),
        });
        settings.exact_empties = exact.map_or(Ok(settings.exact_empties), |exact| exact.within("exact", 0..=64))?;
        settings.skip = skip.map_or(Ok(settings.skip), |skip| skip.within("skip", 0..=64))?;
        let show = |py: Python<'_>, done: f64| Callback::call(&progress, py, done);
        let BookChoice(book) = book.unwrap_or_default();
        let found = run_with_progress(py, 1, show, |stop, report| {
            study::review(&self.options, book.as_ref(), &game.0, &settings, stop, |state| {
                progress.iter().for_each(|_| report(state.done))
            })
        })?;
        let found = found.map_err(|cause| match cause {
            ReviewError::Engine(cause) => engine_error(cause),
            ReviewError::Book(cause) => invalid(cause),
            other => PyRuntimeError::new_err(other.to_string()),
        });
        results::review(py, &game.0, &found?)
    }

    /// The value for the side to move, with no search.
    fn evaluate(&self, position: AnyPosition) -> f64 {
        self.options.evaluator.evaluate(position.0).discs()
    }

    /// Forgets every earlier search.
    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.with_state(py, |state| {
            state.engine.clear();
            Ok(())
        })
    }

    fn __repr__(&self) -> String {
        format!("Engine(threads={}, hash={})", self.options.threads, self.options.hash_mb)
    }
}
