//! Making a game that is proved drawn or lost as hard as possible for the opponent, without giving up a disc.

use super::{Certainty, Confidence, Depth, Engine, Limits, Options, Report, StopSignal};
use crate::board::{Discs, Move, Position, Score};
use crate::search::Test;
use crate::support::time::Instant;

/// The depths of the searches that stand for the opponent.
const SHALLOW_DEPTHS: [usize; 6] = [2, 4, 6, 8, 10, 12];
/// With fewer empty squares, any opponent sees the end.
const MIN_EMPTIES: usize = 10;
/// The moves after a solve are almost free, so one part in this many of the clock can be spared.
const CLOCK_DIVISOR: u32 = 8;

/// Of the moves that keep the result of `report`, plays the one after which shallow searches most often go wrong.
/// There is no new report unless the game is on a clock and proved drawn or lost, and such a move is found in time.
pub fn hardest_move(
    engine: &mut Engine,
    position: Position,
    report: &Report,
    limits: &Limits,
    stop: &StopSignal,
) -> Option<Report> {
    let (best, legal) = (report.best(), position.legal_moves());
    let is_free =
        limits.lines <= 1 && limits.window.is_none() && limits.nodes.is_none() && legal & limits.moves == legal;
    if !is_free
        || best.certainty != Certainty::Exact
        || best.score > Score::ZERO
        || position.empties() < MIN_EMPTIES
        || legal.len() < 2
    {
        return None;
    }
    let spare = limits.clock?.remaining.min(crate::support::MAX_TIME).saturating_sub(limits.overhead + report.time)
        / CLOCK_DIVISOR;
    let spare = limits.move_time.map_or(spare, |most| spare.min(most.saturating_sub(report.time)));
    let (began, outer) = (Instant::now(), stop.clone());
    let stop = StopSignal::when(move || outer.is_stopped() || began.elapsed() >= spare);
    let mut trial = Trial { engine, stop: &stop, value: best.score.nearest_result() };
    let chosen = trial.choose(position, report.best_move()?)?.square()?;

    let limits = Limits { moves: chosen.into(), ..Limits::solve_around(best.score) };
    let proof = engine.search_with(position, &limits, &stop, |_| {});
    let is_proven =
        (proof.best().certainty, proof.best().score) == (Certainty::Exact, best.score) && !stop.is_stopped();
    is_proven.then(|| Report { nodes: report.nodes + stop.nodes(), time: report.time + began.elapsed(), ..proof })
}

struct Trial<'a> {
    engine: &'a mut Engine,
    stop: &'a StopSignal,
    /// The proven result, for the side that sets the trap.
    value: Discs,
}

impl Trial<'_> {
    /// The move with more wrong answers than `usual` and than any other. There is none if time runs out.
    fn choose(&mut self, position: Position, usual: Move) -> Option<Move> {
        let mut equal = Vec::new();
        for (played, after) in position.successors().filter(|&(played, _)| played != usual) {
            if !self.reaches(after, Discs::new(2) - self.value)? {
                equal.push((played, after));
            }
        }
        equal.first()?;
        // Our own table would tell the opponent the truth.
        let mut opponent = Engine::new(Options { threads: 1, hash_mb: 1, ..self.engine.options().clone() }).ok()?;
        let mut hardest = (self.wrong_answers(&mut opponent, position.play(usual).ok()?)?, None);
        for (played, after) in equal {
            let wrong = self.wrong_answers(&mut opponent, after)?;
            if wrong > hardest.0 {
                hardest = (wrong, Some(played));
            }
        }
        hardest.1
    }

    /// How many of the shallow searches choose a reply that gives us more than the proven result.
    fn wrong_answers(&mut self, opponent: &mut Engine, position: Position) -> Option<usize> {
        let mut wrong = 0;
        for plies in SHALLOW_DEPTHS.into_iter().filter(|&plies| plies < position.empties()) {
            opponent.clear();
            let report = opponent.search_with(position, &Limits::to_depth(Depth::new(plies)), self.stop, |_| {});
            let Some(after) = report.best_move().and_then(|reply| position.play(reply).ok()) else { break };
            wrong += usize::from(self.reaches(after, self.value + Discs::new(2))?);
        }
        Some(wrong)
    }

    /// Whether a position is worth at least this to the side to move.
    fn reaches(&mut self, position: Position, threshold: Discs) -> Option<bool> {
        let test = Test {
            board: position.board(),
            threshold,
            expects_cut: true,
            confidence: Confidence::FULL,
            nodes: u64::MAX,
            ages_table: false,
        };
        self.engine.test(test, self.stop).filter(|_| !self.stop.is_stopped()).map(|(bound, _)| bound >= threshold)
    }
}
