//! Finding the puzzles of each game, and writing them as OBF.

use std::ops::RangeInclusive;

use super::task::{Task, Tools};
use crate::batch::plan::{self, Cost};
use crate::database::Filter;
use crate::notation::{Format, Record};
use crate::puzzle::{self, Puzzle};
use crate::study::wording;
use crate::support::text::printable;

/// The work of `puzzles`.
pub struct PuzzleTask {
    /// Of the positions to look at.
    pub empties: RangeInclusive<usize>,
    /// If it names a player, only the positions in which that player went wrong are puzzles.
    pub filter: Filter,
    /// The full name of that player, if it is known.
    pub player: Option<String>,
}

impl Task for PuzzleTask {
    type Answer = Vec<Puzzle>;

    /// Too little to split, so that games are done in their order and a run can end once it has enough.
    fn cost(&self, _: &Record, _: usize) -> Cost {
        Cost::default()
    }

    fn useful_table_mb(&self) -> usize {
        plan::solve_table_mb(*self.empties.end())
    }

    fn answer(&self, record: &Record, _: usize, Tools { engine, stop, .. }: Tools<'_>) -> Option<Vec<Puzzle>> {
        let mut puzzles = puzzle::find(engine, &record.game, self.empties.clone(), stop, |_| {}).ok()?;
        if self.filter.names_a_player() {
            let own: Vec<_> = self.filter.sides_of(self.player.as_deref(), record).collect();
            puzzles
                .retain(|puzzle| own.contains(&puzzle.position.side_to_move()) && puzzle.played != puzzle.solution());
        }
        Some(puzzles)
    }
}

/// A puzzle, and its line of OBF.
pub struct Found {
    /// The lower, the easier.
    pub rank: (u8, usize),
    /// With a comment that gives the difficulty and the game.
    pub line: String,
}

impl Found {
    /// `index` is the record's number in the input.
    pub fn new(puzzle: &Puzzle, index: u64, record: &Record) -> Self {
        let Puzzle { position, played, number, difficulty, .. } = *puzzle;
        let goal = wording::goal(puzzle.result());
        let players =
            record.black.as_ref().zip(record.white.as_ref()).map(|(black, white)| format!("{black} against {white}"));
        let labels: Vec<&str> =
            [&players, &record.event, &record.date].into_iter().flatten().map(String::as_str).collect();
        let source = if labels.is_empty() { String::new() } else { format!(" ({})", printable(&labels.join(", "))) };
        let line = format!(
            "{} % difficulty {difficulty}, {} to {goal}; move {number} of game {index}{source} was {played}\n",
            Format::Obf.write(&puzzle.record()),
            position.side_to_move(),
        );
        Self { rank: (difficulty, position.empties()), line }
    }
}
