//! The usual English names of openings, after Robert Gatliff's catalogue.

use std::collections::HashMap;

use once_cell::sync::Lazy;

use crate::board::{Board, Game, Position};
use crate::notation::parse_game;

/// A line has a transcript, a space and a name.
const TABLE: &str = include_str!("names.txt");
/// No named position has fewer empty squares. It saves a look-up for most positions of a game.
const MIN_NAMED_EMPTIES: usize = 44;

static NAMES: Lazy<HashMap<Board, &str>> = Lazy::new(|| {
    let named = |(moves, name)| Some((parse_game(moves).ok()?.position().canonical().board(), name));
    TABLE.lines().filter_map(|line| line.split_once(' ')).filter_map(named).collect()
});

/// The name of this very position, in any orientation and by any order of moves.
pub fn position_name(position: Position) -> Option<&'static str> {
    (position.empties() >= MIN_NAMED_EMPTIES).then(|| NAMES.get(&position.canonical().board()).copied())?
}

/// The latest name that a game has reached.
pub fn opening_name(game: &Game) -> Option<&'static str> {
    game.turns().map(|(position, _)| position).chain([game.position()]).rev().find_map(position_name)
}

/// The moves of the opening with this name, whatever its case, spaces and punctuation.
pub fn named_opening(name: &str) -> Option<Game> {
    let letters = |text: &str| text.replace([' ', '-', '_', '\'', '\u{2019}'], "").to_lowercase();
    let (moves, _) =
        TABLE.lines().filter_map(|line| line.split_once(' ')).find(|known| letters(known.1) == letters(name))?;
    parse_game(moves).ok()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_line_is_legal_and_has_a_position_and_a_name_of_its_own() {
        assert_eq!(NAMES.values().collect::<HashSet<_>>().len(), TABLE.lines().count());
        assert!(NAMES.keys().all(|board| board.empty().len() >= MIN_NAMED_EMPTIES));
    }
}
