//! xboard's limits: a depth, and either a time for each move or a clock.

use std::time::Duration;

use crate::engine::{Clock, DEFAULT_MOVE_TIME, Depth, Limits};
use crate::support::MAX_TIME;

#[derive(Default)]
pub struct ClockSettings {
    pub depth: Option<Depth>,
    move_time: Option<Duration>,
    level: Level,
    /// The engine keeps count itself, for clients that never send `time`.
    left: Option<Duration>,
    own_moves: u32,
}

#[derive(Default)]
struct Level {
    /// The moves in each period, or zero if `base` is for the whole game.
    moves: u32,
    base: Option<Duration>,
    increment: Duration,
}

impl ClockSettings {
    /// For a new game: the clock is wound up again, and the depth is lifted.
    pub fn restart(&mut self) {
        (self.depth, self.left, self.own_moves) = (None, self.level.base, 0);
    }

    /// `st SECONDS`
    pub fn set_move_time(&mut self, text: &str) -> Option<()> {
        (self.move_time, self.level, self.left) = (Some(time(text, 1.0)?), Level::default(), None);
        Some(())
    }

    /// `level MOVES MINUTES[:SECONDS] INCREMENT`
    pub fn set_level(&mut self, text: &str) -> Option<()> {
        let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
        let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
        let base = Some(time(minutes, 60.0)? + time(seconds, 1.0)?);
        self.level = Level { moves: moves.parse().ok()?, base, increment: time(increment, 1.0)? };
        (self.move_time, self.left, self.own_moves) = (None, base, 0);
        Some(())
    }

    /// `time CENTISECONDS`
    pub fn set_time_left(&mut self, text: &str) -> Option<()> {
        self.left = Some(time(text, 0.01)?);
        Some(())
    }

    pub fn limits(&self, overhead: Duration) -> Limits {
        let Level { moves, increment, .. } = self.level;
        let moves_to_go = (moves > 0).then(|| moves - self.own_moves % moves);
        let clock = self.left.map(|remaining| Clock { remaining, increment, moves_to_go });
        // A client that allows a time for each move calls a loss once it has passed.
        let move_time = self.move_time.map(|time| time.saturating_sub(overhead).max(time / 2));
        let clock = clock.filter(|_| move_time.is_none());
        let move_time = move_time.or((clock.is_none() && self.depth.is_none()).then_some(DEFAULT_MOVE_TIME));
        Limits { depth: self.depth.unwrap_or(Depth::MAX), move_time, clock, overhead, ..Limits::default() }
    }

    /// Accounts for a move that took this long.
    pub fn charge(&mut self, spent: Duration) {
        self.own_moves += 1;
        let Level { moves, base, increment } = self.level;
        let renewed = base.filter(|_| moves > 0 && self.own_moves.is_multiple_of(moves)).unwrap_or_default();
        self.left = self.left.map(|left| (left.saturating_sub(spent) + increment + renewed).min(MAX_TIME));
    }
}

/// A number of units that are so many seconds long. A clock below zero is taken as zero.
fn time(text: &str, unit: f64) -> Option<Duration> {
    let count = text.parse::<f64>().ok().filter(|count| count.is_finite())?;
    Some(Duration::from_secs_f64((count * unit).clamp(0.0, MAX_TIME.as_secs_f64())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_runs_down_and_renews_and_the_client_corrects_it() {
        let mut control = ClockSettings::default();
        let clock = |control: &ClockSettings| {
            control.limits(Duration::ZERO).clock.map(|clock| (clock.remaining.as_secs(), clock.moves_to_go))
        };
        control.set_level("2 1:30 1").unwrap();
        assert_eq!(clock(&control), Some((90, Some(2))));
        control.charge(Duration::from_secs(11));
        assert_eq!(clock(&control), Some((80, Some(1))));
        control.charge(Duration::from_secs(71));
        assert_eq!(clock(&control), Some((100, Some(2))));
        control.set_time_left("500").unwrap();
        assert_eq!(clock(&control), Some((5, Some(2))));
        control.set_move_time("3").unwrap();
        control.set_time_left("300").unwrap();
        assert_eq!((clock(&control), control.limits(Duration::ZERO).move_time), (None, Some(Duration::from_secs(3))));
    }
}
