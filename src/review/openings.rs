//! Lists of openings that are dealt to the players, such as XOT's.

use std::collections::{BTreeSet, HashSet};

use crate::board::{Game, Move, Position, Symmetry};

/// A list of openings that are dealt to the players. Collect it from the games that the list holds.
///
/// ```
/// use outflank::notation::parse_game;
/// use outflank::review::ForcedOpenings;
///
/// let list: ForcedOpenings = [parse_game("f5d6c3")?].into_iter().collect();
/// assert_eq!(list.dealt(&parse_game("e6f4c3c4")?), 3);
/// assert_eq!(list.dealt(&parse_game("f5f6e6")?), 0);
/// # Ok::<(), outflank::notation::NotationError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ForcedOpenings {
    lines: HashSet<(Position, Vec<Move>)>,
    lengths: BTreeSet<usize>,
}

/// The one form that a line shares with its rotations and reflections.
fn canonical(start: Position, moves: &[Move]) -> (Position, Vec<Move>) {
    let form = |symmetry: Symmetry| {
        let turned = |mv: &Move| mv.square().map_or(Move::Pass, |square| Move::Play(symmetry.square(square)));
        (start.transformed(symmetry), moves.iter().map(turned).collect())
    };
    Symmetry::ALL.into_iter().map(form).fold((start, moves.to_vec()), Ord::min)
}

impl ForcedOpenings {
    /// How many moves, not counting passes, are in the longest line that the game starts with in any symmetry.
    /// This is the value for [`Settings::skip`](super::Settings::skip).
    pub fn dealt(&self, game: &Game) -> usize {
        let mut openings = self.lengths.iter().rev().filter_map(|&length| game.moves().get(..length));
        let listed = openings.find(|moves| self.lines.contains(&canonical(game.start(), moves)));
        listed.unwrap_or_default().iter().filter(|&&mv| mv != Move::Pass).count()
    }
}

impl FromIterator<Game> for ForcedOpenings {
    fn from_iter<I: IntoIterator<Item = Game>>(games: I) -> Self {
        let lines: HashSet<_> = games.into_iter().map(|game| canonical(game.start(), game.moves())).collect();
        Self { lengths: lines.iter().map(|(_, moves)| moves.len()).collect(), lines }
    }
}
