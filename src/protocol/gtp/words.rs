//! Moves and results as GTP spells them.

use crate::board::{Color, Move, Position};

pub fn written(mv: Move) -> String {
    mv.square().map_or("pass".to_owned(), |square| square.to_string().to_ascii_uppercase())
}

/// There is none before the end.
pub fn final_score(position: Position) -> Option<String> {
    position.is_over().then(|| match position.result_for(Color::Black).get() {
        0 => "0".to_owned(),
        lead @ 1.. => format!("B+{lead}"),
        lead => format!("W+{}", -lead),
    })
}
