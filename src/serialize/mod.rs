//! `Serialize` and `Deserialize` for the library's types, in the forms that the JSON output has.
//!
//! Reading checks what constructors check, so it cannot make a value that they would refuse.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Color, Discs, Move, Position, Score, Square};
use crate::search::{Certainty, Depth};
use crate::support::json::Number;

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
stored_as!(Discs, i32, |discs| discs.get(), |discs| Ok(Discs::new(discs)));
stored_as!(Depth, usize, |depth| depth.plies(), |plies| Ok(Depth::new(plies)));
/// A number of discs: `2`, `-0.35`.
impl Serialize for Score {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Number(self.discs()).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let centidiscs = (f64::deserialize(input)? * 100.0).round();
        // Sums of losses go beyond 64, so the limit only keeps arithmetic from overflowing.
        let is_valid = centidiscs.abs() <= f64::from(i32::MAX / 2);
        is_valid.then(|| Self::from_centidiscs(centidiscs as i32)).ok_or_else(|| D::Error::custom("not a score"))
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

stored_like!(Color: ColorTwin, Certainty: CertaintyTwin);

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

// It comes last, since it uses the macros above.
#[cfg(feature = "serde")]
mod stored;
