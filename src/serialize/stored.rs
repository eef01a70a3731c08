//! The types that only other programs store: games, settings and reports.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Game, Move, Position, Score, Square, SquareSet};
use crate::engine::{Bound, Certainty, Confidence, Depth, Level, Line, Report, Variety};
use crate::support::json::Number;

stored_as!(SquareSet, Vec<Square>, |&set| set.collect(), |squares| Ok(squares.into_iter().collect()));
stored_as!(Confidence, u8, |confidence| confidence.percent(), |percent| Ok(Confidence::at_least(percent)));
stored_as!(Variety, Score, |variety| variety.margin(), |margin| Ok(Variety::new(margin)?));
stored_as!(Game, StoredGame, |game| StoredGame { start: game.start(), moves: game.moves().into() }, |stored| {
    let mut game = Game::new(stored.start);
    stored.moves.into_iter().try_for_each(|mv| game.play(mv))?;
    Ok(game)
});

/// A number in text formats. In binary ones it is a byte, with the tenths in its upper half.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() {
            Number(f64::from(10 * self.get() + self.tenths()) / 10.0).serialize(out)
        } else {
            out.serialize_u8(self.tenths() << 4 | self.get())
        }
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let level = if input.is_human_readable() {
            f64::deserialize(input)?.to_string().parse()
        } else {
            u8::deserialize(input).map(|byte| Self::with_tenths(byte & 15, byte >> 4))?
        };
        level.map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    start: Position,
    moves: Vec<Move>,
}

stored_like!(Bound: BoundTwin, Line: LineTwin, Report: ReportTwin);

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
    use crate::board::{Color, random};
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
        assert!(from_value::<Level>(json!(11)).is_err() && from_value::<Square>(json!("pass")).is_err());
        assert!(from_value::<Score>(json!(1e30)).is_err());
    }
}
