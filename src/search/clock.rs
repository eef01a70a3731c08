//! How long to think.

use std::time::Duration;

use super::{Clock, Limits};
use crate::board::Position;
use crate::support::LONGEST_TIME;

/// A solve of this many empty squares takes about a millisecond, and each further one doubles that or a little more.
const EMPTIES_SOLVED_IN_A_MILLISECOND: u32 = 13;

/// The solve is given the time of this many moves, since its cost varies tenfold.
const RESERVE_MOVES: u32 = 3;
/// No iteration starts after this much of a move's share, since it takes about as long as all before it.
const SOFT_PERCENT: u32 = 65;
/// With nothing left but the overhead, a move still gets this long, or a hundredth of the clock. Depth 1 would lose.
const LAST_RESORT: Duration = Duration::from_micros(500);

/// The times at which a search ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimePlan {
    /// No iteration starts after this.
    pub soft: Option<Duration>,
    /// The search is cut short at this.
    pub hard: Option<Duration>,
}

impl TimePlan {
    pub fn new(position: Position, limits: &Limits) -> Self {
        let plan = limits.clock.map_or(Self::default(), |clock| Self::for_clock(position, clock, limits.overhead));
        Self { hard: plan.hard.into_iter().chain(limits.move_time).min(), ..plan }
    }

    /// Spreads the clock over the moves up to the one that can be solved; those after it are almost free.
    fn for_clock(position: Position, clock: Clock, overhead: Duration) -> Self {
        let (usable, increment) =
            (clock.remaining.min(LONGEST_TIME).saturating_sub(overhead), clock.increment.min(LONGEST_TIME));
        let solvable = EMPTIES_SOLVED_IN_A_MILLISECOND + ((usable / 8 + increment).as_millis() + 1).ilog2() * 4 / 5;
        let until_solved = (position.empties() as u32).saturating_sub(solvable) / 2 + RESERVE_MOVES;
        let moves = clock.moves_to_go.map_or(until_solved, |moves| moves.clamp(1, until_solved));
        let share = (usable + increment * (moves - 1)) / moves;
        let hard = (share * 5 / 2).min(if moves == 1 { usable * 9 / 10 } else { usable * 3 / 5 });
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
    fn no_plan_takes_more_than_a_moment_of_the_overhead() {
        let times = [0, 1, 19, 21, 300, 60_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.into_iter().flat_map(|a| times.map(|b| (a, b))) {
            for (empties, moves_to_go) in [(60, None), (30, Some(0)), (22, Some(5)), (3, None)] {
                let limits = Limits { clock: Some(Clock { remaining, increment, moves_to_go }), ..Limits::default() };
                let plan = TimePlan::new(random::position(1, empties), &limits);
                let allowed = remaining.saturating_sub(limits.overhead).max(LAST_RESORT).min(remaining);
                assert!(plan.soft <= plan.hard && plan.hard.unwrap() <= allowed);
            }
        }
    }
}
