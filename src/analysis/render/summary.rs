//! The output of `review --summary`: one record for each player.

use serde::Serialize;
use serde_json::{Value, json};

use crate::board::{Game, Move, Position, Score};
use crate::engine::Certainty;
use crate::notation::Format;
use crate::records::table::{self, Column, left, right};
use crate::records::{Layout, Rows, Style, row};
use crate::review::{Habit, Phase, PhaseLoss, PlayerSummary, Summary, wording};
use crate::support::json::Number;

const PHASE_NAMES: [&str; 3] = ["opening", "midgame", "endgame"];
const PHASES: [Column; 6] = [
    left("", 0),
    left("phase", 7),
    right("moves", 5),
    right("mistakes", 8),
    right("discs lost", 10),
    right("a game", 6),
];
const CSV: &str = "player,games,opening_moves,opening_mistakes,opening_loss,midgame_moves,midgame_mistakes,midgame_loss,\
                   endgame_moves,endgame_mistakes,endgame_loss,wins_thrown_away,draws_thrown_away,recurring";

#[derive(Serialize)]
struct PlayerObject<'a> {
    player: &'a str,
    games: u64,
    opening: PhaseObject,
    midgame: PhaseObject,
    endgame: PhaseObject,
    wins_thrown_away: &'a [u64],
    draws_thrown_away: &'a [u64],
    recurring: Vec<HabitObject<'a>>,
}

#[derive(Serialize)]
struct PhaseObject {
    moves: u64,
    mistakes: u64,
    loss: Number,
}

#[derive(Serialize)]
pub(super) struct HabitObject<'a> {
    after: String,
    board: Position,
    r#move: Move,
    best: Move,
    loss: Score,
    certainty: Certainty,
    games: &'a [u64],
}

impl<'a> HabitObject<'a> {
    pub fn new(habit: &'a Habit) -> Self {
        Self {
            after: written(habit),
            board: habit.verdict.position,
            r#move: habit.verdict.played,
            best: habit.verdict.best,
            loss: habit.verdict.loss(),
            certainty: habit.verdict.certainty,
            games: &habit.games,
        }
    }
}

/// The whole summary.
pub fn text(style: Style, summary: &Summary) -> String {
    let text = Layout { style, table: Vec::new(), csv: CSV }.all(summary.players());
    text.trim_start_matches('\n').to_owned()
}

/// The position as other commands take it: the moves that led to it, or else its board.
pub(super) fn written(habit: &Habit) -> String {
    let mut game = Game::default();
    let is_reached =
        habit.reached_by.iter().all(|&mv| game.play(mv).is_ok()) && game.position() == habit.verdict.position;
    Format::Transcript.write(&if is_reached { game.into() } else { habit.verdict.position.into() })
}

fn games(indexes: &[u64]) -> String {
    let list = indexes.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
    format!("{} {list}", if indexes.len() == 1 { "game" } else { "games" })
}

impl Rows for &PlayerSummary {
    fn object(&self) -> impl Serialize {
        let phase_object =
            |loss: PhaseLoss| PhaseObject { moves: loss.moves, mistakes: loss.mistakes, loss: Number(loss.discs()) };
        let [opening, midgame, endgame] = Phase::ALL.map(|phase| phase_object(self.phase(phase)));
        let habits = self.habits().into_iter().map(HabitObject::new);
        PlayerObject {
            player: &self.name,
            games: self.games,
            opening,
            midgame,
            endgame,
            wins_thrown_away: &self.wins_thrown_away,
            draws_thrown_away: &self.draws_thrown_away,
            recurring: habits.collect(),
        }
    }

    /// The lists are only counted.
    fn csv(&self) -> Vec<Value> {
        let (wins, draws) = (self.wins_thrown_away.len(), self.draws_thrown_away.len());
        let counts = json!({ "wins_thrown_away": wins, "draws_thrown_away": draws, "recurring": self.habits().len() });
        let mut row = row([json!(self.object()), counts]);
        for phase in PHASE_NAMES {
            for figure in ["moves", "mistakes", "loss"] {
                row[format!("{phase}_{figure}")] = row[phase][figure].take();
            }
        }
        vec![row]
    }

    fn table(&self, _: &[Column]) -> String {
        let prose = |text: String| table::line(&[], &[text]);
        let mut text = "\n".to_owned()
            + &prose(format!("{}: {} {}", self.name, self.games, if self.games == 1 { "game" } else { "games" }));
        text += &table::header(&PHASES);
        for (name, loss) in PHASE_NAMES.into_iter().zip(Phase::ALL.map(|phase| self.phase(phase))) {
            let [discs, a_game] = [loss.discs(), loss.discs() / self.games as f64].map(|discs| format!("{discs:.1}"));
            text += &table::line(
                &PHASES,
                &["", name, &loss.moves.to_string(), &loss.mistakes.to_string(), &discs, &a_game],
            );
        }
        for (result, lost) in [("wins", &self.wins_thrown_away), ("draws", &self.draws_thrown_away)] {
            let which = if lost.is_empty() { "none".to_owned() } else { format!("{}, in {}", lost.len(), games(lost)) };
            text += &prose(format!("  proven {result} thrown away: {which}"));
        }
        for habit in self.habits() {
            let (played, comparison) = (habit.verdict.played, wording::comparison(&habit.verdict));
            let (games, after) = (games(&habit.games), written(habit));
            text += &prose(format!("  the same mistake in {games}: {played} after {after}; {comparison}"));
        }
        text
    }
}
