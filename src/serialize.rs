//! `Serialize` and `Deserialize` for the library's types, in the forms that the JSON output has.
//!
//! Reading checks what constructors check, so it cannot make a value that they would refuse.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Color, Discs, Game, Move, Position, Score, Square, SquareSet};
use crate::engine::{Bound, Certainty, Confidence, Depth, Level, Line, Report, Variety};

/// Stores a type as a plainer one.
macro_rules! stored_as {
    ($type:ty, $plain:ty, $write:expr, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> $plain = $write;
                write(self).serialize(out)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let read: fn($plain) -> Result<Self, Box<dyn std::error::Error>> = $read;
                read(<$plain>::deserialize(input)?).map_err(D::Error::custom)
            }
        }
    };
}

stored_as!(Position, String, Position::to_string, |text| Ok(text.parse()?));
stored_as!(Move, String, Move::to_string, |text| Ok(text.parse()?));
stored_as!(Square, String, Square::to_string, |text| Ok(text.parse()?));
stored_as!(SquareSet, Vec<Square>, |&set| set.collect(), |squares| Ok(squares.into_iter().collect()));
stored_as!(Discs, i32, |discs| discs.get(), |discs| Ok(Discs::new(discs)));
stored_as!(Depth, usize, |depth| depth.plies(), |plies| Ok(Depth::new(plies)));
stored_as!(Confidence, u8, |confidence| confidence.percent(), |percent| Ok(Confidence::at_least(percent)));
stored_as!(Level, u8, |level| level.get(), |number| Ok(Level::new(number)?));
stored_as!(Variety, Score, |variety| variety.margin(), |margin| Ok(Variety::new(margin)?));
stored_as!(Game, StoredGame, |game| StoredGame { start: game.start(), moves: game.moves().into() }, |stored| {
    let mut game = Game::new(stored.start);
    stored.moves.into_iter().try_for_each(|turn| game.play(turn))?;
    Ok(game)
});

#[derive(Serialize, Deserialize)]
struct StoredGame {
    start: Position,
    moves: Vec<Move>,
}

/// A number of discs: `2`, `-0.35`.
impl Serialize for Score {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // A binary format cannot read a whole number back as a fraction.
        if self.centidiscs() % 100 == 0 && out.is_human_readable() {
            out.serialize_i32(self.centidiscs() / 100)
        } else {
            out.serialize_f64(self.discs())
        }
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let centidiscs = (f64::deserialize(input)? * 100.0).round();
        // Sums of losses go beyond 64, so the limit only keeps arithmetic from overflowing.
        let is_sound = centidiscs.abs() <= f64::from(i32::MAX / 2);
        is_sound.then(|| Self::from_centidiscs(centidiscs as i32)).ok_or_else(|| D::Error::custom("not a score"))
    }
}

/// Stores a type as its twin below describes.
macro_rules! stored_like {
    ($($type:ty: $twin:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                <$twin>::serialize(self, out)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                <$twin>::deserialize(input)
            }
        }
    )*};
}

stored_like!(Color: ColorTwin, Certainty: CertaintyTwin, Bound: BoundTwin, Line: LineTwin, Report: ReportTwin);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Color", rename_all = "lowercase")]
enum ColorTwin {
    Black,
    White,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Certainty", rename_all = "lowercase")]
enum CertaintyTwin {
    Estimate,
    Probable,
    Exact,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Bound", rename_all = "lowercase")]
enum BoundTwin {
    Lower,
    Upper,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Line")]
struct LineTwin {
    score: Score,
    bound: Option<Bound>,
    certainty: Certainty,
    depth: Depth,
    confidence: Confidence,
    pv: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Report")]
struct ReportTwin {
    #[serde(deserialize_with = "at_least_one")]
    lines: Vec<Line>,
    nodes: u64,
    time: Duration,
}

fn at_least_one<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Line>, D::Error> {
    Some(Vec::deserialize(input)?).filter(|lines| !lines.is_empty()).ok_or_else(|| D::Error::custom("no lines"))
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json, to_value};

    use super::*;
    use crate::board::random;
    use crate::engine::{Engine, Limits, Options};

    #[test]
    fn values_come_back_as_they_were() {
        for seed in 0..20 {
            let game = random::game(&mut random::generator(seed), 0);
            assert_eq!(from_value::<Game>(to_value(&game).unwrap()).unwrap(), game);
        }
        let limits = Limits { lines: 3, ..Limits::to_depth(Depth::new(2)) };
        let report = Engine::new(Options::default()).unwrap().search(random::position(1, 30), &limits);
        assert_eq!(from_value::<Report>(to_value(&report).unwrap()).unwrap(), report);
    }

    #[test]
    fn the_forms_are_those_of_the_json_output() {
        let scores = [200, -35].map(Score::from_centidiscs);
        let values = (Move::Pass, Position::START.legal_moves(), Color::White, Certainty::Exact, scores);
        assert_eq!(json!(values).to_string(), r#"["pass",["d3","c4","f5","e6"],"white","exact",[2,-0.35]]"#);
    }

    #[test]
    fn nothing_invalid_can_be_read() {
        assert!(from_value::<Game>(json!({"start": Position::START, "moves": ["a1"]})).is_err());
        assert!(from_value::<Report>(json!({"lines": [], "nodes": 0, "time": Duration::ZERO})).is_err());
        assert!(from_value::<Level>(json!(0)).is_err() && from_value::<Square>(json!("pass")).is_err());
        assert!(from_value::<Score>(json!(1e30)).is_err());
    }
}
