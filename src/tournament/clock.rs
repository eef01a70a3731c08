//! An engine's time during one game.

use std::time::Duration;

use super::settings::EngineSettings;
use crate::engine::Clock;

/// Keeps one side's time.
pub struct Timekeeper<'a> {
    engine: &'a EngineSettings,
    margin: Duration,
    used: Duration,
    moves: u32,
}

impl<'a> Timekeeper<'a> {
    pub fn new(engine: &'a EngineSettings, margin: Duration) -> Self {
        Self { engine, margin, used: Duration::ZERO, moves: 0 }
    }

    /// The clock as the engine is told it, which is without the margin.
    pub fn clock(&self) -> Option<Clock> {
        self.engine.tc.map(|tc| Clock {
            remaining: (tc.base() + tc.increment() * self.moves).saturating_sub(self.used),
            increment: tc.increment(),
            moves_to_go: None,
        })
    }

    /// The longest that the next move may take without losing on time.
    /// On a clock the margin is one overdraft for the whole game, so that it cannot be spent on every move.
    pub fn allowance(&self) -> Option<Duration> {
        match self.engine.tc {
            Some(tc) => Some((tc.base() + tc.increment() * self.moves + self.margin).saturating_sub(self.used)),
            None => self.engine.move_time().map(|time| time + self.margin),
        }
    }

    pub fn charge(&mut self, time: Duration) {
        self.used += time;
        self.moves += 1;
    }

    pub fn used(&self) -> Duration {
        self.used
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn increments_come_after_each_move_and_the_margin_only_once() {
        let engine = EngineSettings { tc: "1+0.1".parse().ok(), ..EngineSettings::default() };
        let mut time = Timekeeper::new(&engine, Duration::from_millis(50));
        let mut after = |milliseconds| {
            time.charge(Duration::from_millis(milliseconds));
            (time.clock().unwrap().remaining.as_millis(), time.allowance().unwrap().as_millis())
        };
        assert_eq!([after(400), after(740), after(100)], [(700, 750), (60, 110), (60, 110)]);
    }
}
