//! Replies that need no engine.

use std::cmp::Ordering;

use super::command::Query;
use crate::board::{Color, Discs, Position};
use crate::support::text::excerpt;

pub const POSITION_REFUSED: &str = "the last position was refused";

pub fn error_line(cause: &str) -> String {
    format!("info string error: {}", excerpt(cause))
}

pub fn response(query: &Query, position: Position) -> String {
    match query {
        Query::BlackToMove => (position.side_to_move() == Color::Black).to_string(),
        Query::GameOver => position.is_over().to_string(),
        Query::Result if !position.is_over() => "none".to_owned(),
        Query::Result => match position.result_for(Color::Black).cmp(&Discs::new(0)) {
            Ordering::Greater => "p1win".to_owned(),
            Ordering::Less => "p2win".to_owned(),
            Ordering::Equal => "draw".to_owned(),
        },
    }
}
