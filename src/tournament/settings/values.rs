//! Times and time controls as users type them.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::support::LONGEST_TIME;

/// What a time without a unit counts.
#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Milliseconds,
}

/// Reads `2.5`, `2.5s`, `250ms` or `1:30`, and gives milliseconds.
pub fn time(text: &str, unit: Unit) -> Result<u64, String> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_sign_positive());
    let milliseconds = if let Some((minutes, seconds)) = text.split_once(':') {
        number(minutes).zip(number(seconds)).map(|(minutes, seconds)| (minutes * 60.0 + seconds) * 1000.0)
    } else {
        match (text.strip_suffix("ms"), text.strip_suffix('s'), unit) {
            (Some(digits), ..) => number(digits),
            (None, None, Unit::Milliseconds) => number(text),
            (None, digits, _) => number(digits.unwrap_or(text)).map(|seconds| seconds * 1000.0),
        }
    };
    let in_range = milliseconds.filter(|&milliseconds| milliseconds <= LONGEST_TIME.as_millis() as f64);
    in_range.map(|milliseconds| milliseconds.round() as u64).ok_or_else(|| {
        let unit = match unit {
            Unit::Seconds => "seconds",
            Unit::Milliseconds => "milliseconds",
        };
        format!("expected a time of up to a year: a number of {unit}, or one such as 2.5s, 250ms or 1:30")
    })
}

/// Like [`time`], but refuses zero.
pub fn positive_time(text: &str, unit: Unit) -> Result<u64, String> {
    match time(text, unit)? {
        0 => Err("the time must be at least 1 ms".to_owned()),
        milliseconds => Ok(milliseconds),
    }
}

/// A time for the whole game, and a time added after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    base_ms: u64,
    increment_ms: u64,
}

impl TimeControl {
    /// The time on the clock before the first move.
    pub fn base(self) -> Duration {
        Duration::from_millis(self.base_ms)
    }

    /// The time added after each move.
    pub fn increment(self) -> Duration {
        Duration::from_millis(self.increment_ms)
    }
}

/// Reads `BASE` or `BASE+INCREMENT`, in seconds.
impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (positive_time(base, Unit::Seconds), time(increment, Unit::Seconds)) {
            (Ok(base_ms), Ok(increment_ms)) => Ok(Self { base_ms, increment_ms }),
            _ => Err("expected seconds for the game, above 0, and seconds added a move, as in 60 or 10+0.1".to_owned()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_take_a_unit_or_the_default_one() {
        let read = |text| time(text, Unit::Milliseconds).unwrap();
        assert_eq!(["250", "250ms", "2.5s", "1:30"].map(read), [250, 250, 2500, 90_000]);
        assert_eq!("1:00+0.1".parse(), Ok(TimeControl { base_ms: 60_000, increment_ms: 100 }));
    }

    #[test]
    fn impossible_clocks_are_refused() {
        for text in ["", "0", "-1", "nan", "inf", "1e30", "10+", "10+-1", "10+nan", "40/60", "1:2:3"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
