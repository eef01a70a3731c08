//! What many reviews say about each player.

use std::collections::BTreeMap;

use super::{Review, Verdict};
use crate::board::{Color, Move, Position, Score};
use crate::database::name_key;
use crate::engine::Certainty;
use crate::notation::Record;

/// A third of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// More than 40 squares are empty: moves 1 to 20.
    Opening,
    /// Moves 21 to 40.
    Midgame,
    /// At most 20 squares are empty: moves 41 to 60.
    Endgame,
}

impl Phase {
    /// All three, in order.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Midgame, Self::Endgame];

    /// The phase that a move from this position is in.
    pub fn of(position: Position) -> Self {
        match position.empties() {
            41.. => Self::Opening,
            21.. => Self::Midgame,
            _ => Self::Endgame,
        }
    }
}

/// A player's moves in one phase. Passes and dealt moves do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PhaseLoss {
    /// The moves played.
    pub moves: u64,
    /// Those that were mistakes.
    pub mistakes: u64,
    centidiscs: i64,
}

impl PhaseLoss {
    /// The discs that the moves lost in all.
    pub fn discs(self) -> f64 {
        self.centidiscs as f64 / 100.0
    }
}

/// A mistake that a player made in more than one game, in any symmetry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Habit {
    /// The verdict on it in the first of them.
    pub verdict: Verdict,
    /// That game's moves before it.
    pub reached_by: Vec<Move>,
    /// The games, by the numbers that they were added under.
    pub games: Vec<u64>,
}

/// One player's games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// As it was first spelled. Players with no name are `Black` and `White`.
    pub name: String,
    /// The games played.
    pub games: u64,
    /// The games in which the player had a proven win, and drew or lost.
    pub wins_thrown_away: Vec<u64>,
    /// The games in which the player had a proven draw but never a proven win, and lost.
    pub draws_thrown_away: Vec<u64>,
    phases: [PhaseLoss; 3],
    /// By the canonical forms of the positions before and after each.
    mistakes: BTreeMap<(Position, Position), Habit>,
}

impl PlayerSummary {
    /// The player's moves in a phase.
    pub fn phase(&self, phase: Phase) -> PhaseLoss {
        self.phases[phase as usize]
    }

    /// The mistakes that recur, the most frequent first.
    pub fn habits(&self) -> Vec<&Habit> {
        let mut habits: Vec<&Habit> = self.mistakes.values().filter(|habit| habit.games.len() > 1).collect();
        habits.sort_by_key(|habit| (std::cmp::Reverse(habit.games.len()), habit.games[0], habit.verdict.ply));
        habits
    }

    fn add(&mut self, number: u64, record: &Record, review: &Review, color: Color) {
        self.games += 1;
        let own = || review.verdicts.iter().filter(|verdict| verdict.color() == color && !verdict.forced);
        for verdict in own().filter(|verdict| verdict.played != Move::Pass) {
            let phase = &mut self.phases[Phase::of(verdict.position) as usize];
            phase.moves += 1;
            phase.centidiscs += i64::from(verdict.loss().centidiscs());
            if verdict.is_mistake()
                && let Ok(after) = verdict.position.play(verdict.played)
            {
                phase.mistakes += 1;
                let reached_by = record.game.moves().iter().take(verdict.ply - 1).copied().collect();
                let first = || Habit { verdict: verdict.clone(), reached_by, games: Vec::new() };
                let key = (verdict.position.canonical(), after.canonical());
                self.mistakes.entry(key).or_insert_with(first).games.push(number);
            }
        }
        let proven =
            own().filter(|verdict| verdict.certainty == Certainty::Exact).map(|verdict| verdict.best_score).max();
        match (proven, record.outcome().map(|outcome| outcome.winner)) {
            (Some(best), Some(winner)) if best > Score::ZERO && winner != Some(color) => {
                self.wins_thrown_away.push(number);
            }
            (Some(Score::ZERO), Some(winner)) if winner == Some(!color) => self.draws_thrown_away.push(number),
            _ => {}
        }
    }
}

/// Each player's losses by phase, results thrown away and recurring mistakes.
/// Names that differ only in case, accents or the order of their words are one player.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    players: BTreeMap<String, PlayerSummary>,
}

impl Summary {
    /// Counts a game with its review. `number` is how the summary will refer to it.
    pub fn add(&mut self, number: u64, record: &Record, review: &Review) {
        [Color::Black, Color::White].into_iter().for_each(|color| self.add_side(number, record, review, color));
    }

    /// Counts a game for one of its players alone.
    pub fn add_side(&mut self, number: u64, record: &Record, review: &Review, color: Color) {
        let name = record.player(color).map_or_else(|| color.to_string(), str::to_owned);
        let player = self.players.entry(name_key(&name)).or_insert(PlayerSummary { name, ..Default::default() });
        player.add(number, record, review, color);
    }

    /// The players, those with the most games first.
    pub fn players(&self) -> Vec<&PlayerSummary> {
        let mut players: Vec<&PlayerSummary> = self.players.values().collect();
        players.sort_by_key(|player| std::cmp::Reverse(player.games));
        players
    }
}
