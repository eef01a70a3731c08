//! GTP's clocks, which count whole seconds and mean different things to different clients.

use std::time::Duration;

use crate::board::Color;
use crate::engine::{Clock, Limits};

/// A client may round its clock up by half a second, so this is reserved on top of the usual overhead.
const ROUNDING: Duration = Duration::from_millis(600);
/// The clock that a search gets when nothing else is left. It comes out of what was reserved, and is enough
/// to solve the last dozen moves instead of guessing them.
const LAST_RESERVE: Duration = Duration::from_millis(20);

/// Both sides' time. The engine keeps count itself, for clients that never send `time_left`.
#[derive(Default)]
pub struct Clocks {
    main: Duration,
    /// The length of an overtime period. With no stones it is an increment, or with no main time the time for a move.
    period: Duration,
    /// The moves to make in each period.
    stones: u32,
    /// For Black and for White. Unset while there is no limit.
    left: [Option<TimeLeft>; 2],
}

#[derive(Clone, Copy)]
pub struct TimeLeft {
    pub time: Duration,
    /// The moves still to make in this period, or zero during the main time.
    pub stones: u32,
}

impl Clocks {
    pub fn new(main: Duration, period: Duration, stones: u32) -> Self {
        let mut clocks = Self { main, period, stones, left: [None; 2] };
        clocks.restart();
        clocks
    }

    pub fn restart(&mut self) {
        let left = match (self.main.is_zero(), self.period.is_zero()) {
            (true, true) => None,
            // The standard reads this as no limit. A client that means an increment goes on to send `time_left`.
            (_, false) if self.stones == 0 => None,
            (true, false) => Some(self.fresh_period()),
            (false, _) => Some(TimeLeft { time: self.main, stones: 0 }),
        };
        self.left = [left; 2];
    }

    pub fn set(&mut self, color: Color, left: TimeLeft) {
        self.left[color as usize] = Some(left);
    }

    /// The limits for this side's next move, if it is on a clock.
    pub fn limits(&self, color: Color, overhead: Duration) -> Option<Limits> {
        let clock = self.clock(color)?;
        let remaining = clock.remaining.saturating_sub(overhead + ROUNDING).max(LAST_RESERVE);
        Some(Limits { clock: Some(Clock { remaining, ..clock }), overhead: Duration::ZERO, ..Limits::default() })
    }

    /// The time that this side has for its next move and those after it, if there is a limit.
    fn clock(&self, color: Color) -> Option<Clock> {
        let TimeLeft { time, stones } = self.left[color as usize]?;
        let (remaining, increment, moves_to_go) = if stones > 0 {
            (time, Duration::ZERO, Some(stones))
        } else if self.has_overtime() {
            // The move that uses up the main time runs on into the first period, and each later one has its share.
            (time + self.period, self.period / self.stones, None)
        } else if self.is_per_move() {
            (time, Duration::ZERO, Some(1))
        } else {
            (time, self.period, None)
        };
        Some(Clock { remaining, increment, moves_to_go })
    }

    /// Accounts for a move that took this long.
    pub fn charge(&mut self, color: Color, spent: Duration) {
        self.left[color as usize] = self.left[color as usize].and_then(|left| self.after_move(left, spent));
    }

    fn after_move(&self, left: TimeLeft, spent: Duration) -> Option<TimeLeft> {
        let time = left.time.saturating_sub(spent);
        match left.stones {
            0 if self.has_overtime() && time.is_zero() => self.after_move(self.fresh_period(), spent - left.time),
            0 if self.has_overtime() => Some(TimeLeft { time, stones: 0 }),
            0 if self.is_per_move() => Some(left),
            0 => Some(TimeLeft { time: time + self.period, stones: 0 }),
            1 => self.has_overtime().then(|| self.fresh_period()),
            stones => Some(TimeLeft { time, stones: stones - 1 }),
        }
    }

    fn has_overtime(&self) -> bool {
        !self.period.is_zero() && self.stones > 0
    }

    fn is_per_move(&self) -> bool {
        self.main.is_zero() && !self.period.is_zero()
    }

    fn fresh_period(&self) -> TimeLeft {
        TimeLeft { time: self.period, stones: self.stones }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black's seconds, increment and moves to go, after an optional `time_left` and moves of these lengths.
    fn clock(settings: (u64, u64, u32), told: Option<(u64, u32)>, moves: &[u64]) -> Option<(u64, u64, Option<u32>)> {
        let seconds = Duration::from_secs;
        let mut clocks = Clocks::new(seconds(settings.0), seconds(settings.1), settings.2);
        if let Some((time, stones)) = told {
            clocks.set(Color::Black, TimeLeft { time: seconds(time), stones });
        }
        clocks.charge(Color::White, seconds(1));
        moves.iter().for_each(|&spent| clocks.charge(Color::Black, seconds(spent)));
        clocks
            .clock(Color::Black)
            .map(|clock| (clock.remaining.as_secs(), clock.increment.as_secs(), clock.moves_to_go))
    }

    #[test]
    fn a_time_for_the_game_runs_down() {
        assert_eq!(clock((300, 0, 0), None, &[10, 20]), Some((270, 0, None)));
        assert_eq!(clock((300, 0, 0), Some((0, 0)), &[1]), Some((0, 0, None)));
        assert_eq!(clock((0, 0, 0), Some((50, 0)), &[]), Some((50, 0, None)));
        assert_eq!(clock((0, 0, 0), None, &[]), None);
    }

    #[test]
    fn more_than_half_a_second_stays_in_hand_and_an_empty_clock_still_allows_a_search() {
        let usable = |seconds| {
            let mut clocks = Clocks::default();
            clocks.set(Color::White, TimeLeft { time: Duration::from_secs(seconds), stones: 1 });
            clocks.limits(Color::White, Duration::from_millis(50)).unwrap().clock.unwrap().remaining
        };
        assert_eq!([usable(1), usable(0)], [Duration::from_millis(350), LAST_RESERVE]);
    }

    #[test]
    fn overtime_follows_the_main_time_and_renews() {
        assert_eq!(clock((0, 10, 1), None, &[9, 9]), Some((10, 0, Some(1))));
        assert_eq!(clock((60, 30, 3), None, &[50]), Some((40, 10, None)));
        assert_eq!(clock((2, 2, 5), Some((0, 0)), &[]), Some((2, 0, None)));
        assert_eq!(clock((60, 30, 3), None, &[50, 14]), Some((26, 0, Some(2))));
        assert_eq!(clock((60, 30, 3), None, &[50, 14, 5, 5]), Some((30, 0, Some(3))));
        assert_eq!(clock((60, 30, 3), Some((7, 2)), &[]), Some((7, 0, Some(2))));
    }

    #[test]
    fn a_period_without_stones_is_no_limit_until_the_client_gives_a_time() {
        assert_eq!(clock((0, 1, 0), None, &[1]), None);
        assert_eq!(clock((60, 2, 0), None, &[1]), None);
        assert_eq!(clock((0, 1, 0), Some((1, 0)), &[1]), Some((1, 0, Some(1))));
        assert_eq!(clock((60, 2, 0), Some((40, 0)), &[5]), Some((37, 2, None)));
    }
}
