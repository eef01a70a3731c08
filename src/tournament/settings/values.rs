//! The values of settings, as users type them on the command line and in a file.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::support::MAX_TIME;
use crate::support::numbers::whole;
use crate::tournament::SettingsError;

/// A single value in a file. Any setting may be written as on the command line, so `60` and `"60"` are the same.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, a text, true or false")]
pub enum Scalar {
    Text(String),
    Whole(i64),
    Number(f64),
    Switch(bool),
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(out),
            Self::Whole(number) => number.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Switch(is_on) => is_on.fmt(out),
        }
    }
}

/// A setting in a file, which has passed the checks that its type makes of the command line.
#[derive(Clone, Copy)]
pub struct Typed<T>(pub T);

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Typed<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Scalar::deserialize(input)?.to_string().parse().map(Self).map_err(de::Error::custom)
    }
}

/// A whole number within these bounds.
#[derive(Clone, Copy, Debug)]
pub struct Bounded<const MIN: u64, const MAX: u64>(pub u64);

impl<const MIN: u64, const MAX: u64> FromStr for Bounded<MIN, MAX> {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        whole(text, MIN..=MAX).map(Self).map_err(SettingsError::value)
    }
}

/// A time of at least so many milliseconds, which a bare number counts.
#[derive(Clone, Copy, Debug)]
pub struct Milliseconds<const MIN: u64>(pub u64);

impl<const MIN: u64> FromStr for Milliseconds<MIN> {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        at_least(MIN, time(text, Unit::Milliseconds)?).map(Self)
    }
}

/// A time above zero, held in milliseconds, of which a bare number counts the seconds.
#[derive(Clone, Copy, Debug)]
pub struct Seconds(pub u64);

impl FromStr for Seconds {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        at_least(1, time(text, Unit::Seconds)?).map(Self)
    }
}

/// A time control, or `none`.
#[derive(Clone, Copy, Debug)]
pub struct Clock(pub Option<TimeControl>);

impl FromStr for Clock {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        (text != "none").then(|| text.parse()).transpose().map(Self)
    }
}

/// What a time without a unit counts.
#[derive(Clone, Copy)]
enum Unit {
    Seconds,
    Milliseconds,
}

/// Reads `2.5`, `2.5s`, `250ms` or `1:30`, and gives milliseconds.
fn time(text: &str, unit: Unit) -> Result<u64, SettingsError> {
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
    let in_range = milliseconds.filter(|&milliseconds| milliseconds <= MAX_TIME.as_millis() as f64);
    in_range.map(|milliseconds| milliseconds.round() as u64).ok_or_else(|| {
        let unit = match unit {
            Unit::Seconds => "seconds",
            Unit::Milliseconds => "milliseconds",
        };
        SettingsError::expected(format_args!(
            "a time of up to a year: a number of {unit}, or one such as 2.5s, 250ms or 1:30"
        ))
    })
}

fn at_least(least: u64, milliseconds: u64) -> Result<u64, SettingsError> {
    if milliseconds < least { Err(SettingsError::TooShort(least)) } else { Ok(milliseconds) }
}

/// For showing a time.
pub fn seconds(milliseconds: u64) -> f64 {
    milliseconds as f64 / 1000.0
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

/// As it is typed.
impl fmt::Display for TimeControl {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}+{}", seconds(self.base_ms), seconds(self.increment_ms))
    }
}

/// Reads `BASE` or `BASE+INCREMENT`, in seconds.
impl FromStr for TimeControl {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (base.parse(), time(increment, Unit::Seconds)) {
            (Ok(Seconds(base_ms)), Ok(increment_ms)) => Ok(Self { base_ms, increment_ms }),
            _ => Err(SettingsError::expected(
                "seconds for the game, above 0, and seconds added a move, as in 60 or 10+0.1",
            )),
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
        assert_eq!("1:00+0.1".parse().ok(), Some(TimeControl { base_ms: 60_000, increment_ms: 100 }));
    }

    #[test]
    fn impossible_clocks_are_refused() {
        for text in ["", "0", "-1", "nan", "inf", "1e30", "10+", "10+-1", "10+nan", "40/60", "1:2:3"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
