//! How long to think.

use std::time::Duration;

use super::{Certainty, Clock, Limits, Report};
use crate::board::Position;
use crate::support::MAX_TIME;

/// At [`USUAL_SPEED`] a solve of this many empty squares takes about a millisecond, and each further one doubles that
/// or a little more.
const EMPTIES_SOLVED_IN_A_MILLISECOND: usize = 15;
/// The midgame's nodes a second on one thread of an ordinary machine.
const USUAL_SPEED: u64 = 5_000_000;
/// A shorter search says more about its start than about the machine.
const MIN_MEASURED_TIME: Duration = Duration::from_millis(2);
/// The weight of the move that solves the game and of the ever cheaper ones after it, beside [`weight`].
const SOLVE_WEIGHT: u32 = 26;
/// No iteration starts after this much of a move's share, if the choice is as hard as usual.
const SOFT_PERCENT: u32 = 62;
/// With nothing left but the overhead, a move still gets this long, or a hundredth of the clock. Depth 1 would lose.
const LAST_RESORT: Duration = Duration::from_micros(500);

/// A move's claim on the clock. Twice the time saves twice as many discs at 26 empty squares as at 46.
fn weight(empties: usize) -> u32 {
    (60u32.saturating_sub(empties as u32) / 2).clamp(4, 17)
}

/// How many midgame nodes the threads of a search visit in a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(u64);

impl Speed {
    /// A guess, for the time before anything has been measured.
    pub fn of_threads(threads: usize) -> Self {
        Self(USUAL_SPEED * threads as u64)
    }

    /// Moves halfway to the speed of a search, if that stayed in the midgame and was long enough to tell.
    pub fn after(self, report: &Report) -> Self {
        let tells = report.time >= MIN_MEASURED_TIME && report.best().certainty == Certainty::Estimate;
        if tells { Self(self.0.midpoint(report.speed())) } else { self }
    }

    /// How many empty squares can be solved in this time.
    fn solvable(self, time: Duration) -> usize {
        let usual_milliseconds = time.as_millis() * u128::from(self.0) / u128::from(USUAL_SPEED);
        EMPTIES_SOLVED_IN_A_MILLISECOND + (usual_milliseconds + 1).ilog2() as usize * 4 / 5
    }
}

/// How unsettled the choice of move is after an iteration.
#[derive(Clone, Copy, Debug, Default)]
pub struct Instability {
    /// The share of the nodes that went to other moves than the best. Clearly worse moves are pruned at little cost.
    rival_percent: u32,
    /// 100 for each change of the best move, halved with each iteration since.
    changes: u32,
}

impl Instability {
    pub fn after_iteration(self, best_nodes: u64, all_nodes: u64, changed: bool) -> Self {
        let rival_percent = 100 - (100 * best_nodes / all_nodes.max(1)).min(100) as u32;
        Self {
            rival_percent: (self.rival_percent + 2 * rival_percent) / 3,
            changes: self.changes / 2 + 100 * u32::from(changed),
        }
    }

    /// How long to go on, in percent of the usual time.
    fn percent(self) -> u32 {
        25 + self.rival_percent.min(70) * 3 / 2 + self.changes * 2 / 5
    }
}

/// The times at which a search ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimePlan {
    /// No iteration starts after this, scaled by the [`Instability`].
    soft: Option<Duration>,
    /// The search is cut short at this.
    pub hard: Option<Duration>,
}

impl TimePlan {
    pub fn new(position: Position, limits: &Limits, speed: Speed) -> Self {
        let plan =
            limits.clock.map_or(Self::default(), |clock| Self::for_clock(position, clock, limits.overhead, speed));
        Self { hard: plan.hard.into_iter().chain(limits.move_time).min(), ..plan }
    }

    /// Whether it is too late to start another iteration.
    pub fn is_spent(&self, elapsed: Duration, instability: Instability) -> bool {
        self.soft.is_some_and(|soft| elapsed >= soft * instability.percent() / 100)
    }

    /// Spreads the clock over the moves up to the one that can be solved; those after it are almost free.
    fn for_clock(position: Position, clock: Clock, overhead: Duration, speed: Speed) -> Self {
        let (usable, increment) =
            (clock.remaining.min(MAX_TIME).saturating_sub(overhead), clock.increment.min(MAX_TIME));
        let solvable = speed.solvable(usable / 8 + increment);
        let later =
            (solvable + 1..position.empties().saturating_sub(1)).rev().step_by(2).map(weight).chain([SOLVE_WEIGHT]);
        let later = later.take(clock.moves_to_go.map_or(usize::MAX, |moves| moves.max(1) as usize - 1));
        let own = weight(position.empties());
        let (moves, weights) = later.fold((1, own), |(moves, sum), weight| (moves + 1, sum + weight));
        let share = (usable + increment * (moves - 1)) * own / weights;
        let hard = (share * 3).min(if moves == 1 { usable * 9 / 10 } else { usable * 3 / 5 });
        // A forced move needs only a rough score.
        let soft = if position.legal_moves().len() > 1 { share * SOFT_PERCENT / 100 } else { share / 16 };
        let least = LAST_RESORT.min(clock.remaining / 100);
        Self { soft: Some(soft.min(hard).max(least)), hard: Some(hard.max(least)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::random;

    #[test]
    fn a_faster_machine_expects_to_solve_sooner_and_so_spends_more_before_that() {
        let clock = Clock { remaining: Duration::from_secs(10), ..Clock::default() };
        let limits = Limits { clock: Some(clock), ..Limits::default() };
        let soft = |speed| TimePlan::new(random::position(1, 30), &limits, speed).soft.unwrap();
        let (slow, usual, many) = (Speed(USUAL_SPEED / 16), Speed::of_threads(1), Speed::of_threads(32));
        assert!(soft(slow) < soft(usual) && soft(usual) < soft(many));
    }

    #[test]
    fn no_plan_takes_more_than_a_moment_of_the_overhead() {
        let times = [0, 1, 19, 21, 300, 60_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.into_iter().flat_map(|a| times.map(|b| (a, b))) {
            for (empties, moves_to_go) in [(60, None), (30, Some(0)), (22, Some(5)), (3, None)] {
                let limits = Limits { clock: Some(Clock { remaining, increment, moves_to_go }), ..Limits::default() };
                let plan = TimePlan::new(random::position(1, empties), &limits, Speed::of_threads(1));
                let allowed = remaining.saturating_sub(limits.overhead).max(LAST_RESORT).min(remaining);
                assert!(plan.soft <= plan.hard && plan.hard.unwrap() <= allowed);
            }
        }
    }
}
