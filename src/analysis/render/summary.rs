//! The output of `review --summary`: one record for each player.

use serde::Serialize;

use super::{Style, csv_text, json_line};
use crate::board::{Game, Move, Position};
use crate::engine::Certainty;
use crate::notation::Format;
use crate::review::{Habit, Phase, PhaseLoss, PlayerSummary, Summary, wording};
use crate::support::json::Number;

const PHASE_NAMES: [&str; 3] = ["opening", "midgame", "endgame"];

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
struct HabitObject<'a> {
    after: String,
    board: Position,
    r#move: Move,
    best: Move,
    loss: Number,
    certainty: Certainty,
    games: &'a [u64],
}

/// The whole summary.
pub fn text(style: Style, summary: &Summary) -> String {
    let players = summary.players().into_iter();
    match style {
        Style::Table => players.map(table).collect::<Vec<_>>().join("\n"),
        Style::Json => players.map(|player| json_line(&object(player))).collect(),
        Style::Csv => {
            let phases = PHASE_NAMES.map(|name| format!("{name}_moves,{name}_mistakes,{name}_loss")).join(",");
            let header = format!("player,games,{phases},wins_thrown_away,draws_thrown_away,recurring\n");
            [header].into_iter().chain(players.map(csv_row)).collect()
        }
    }
}

/// The position as other commands take it: the moves that led to it, or else its board.
fn written(habit: &Habit) -> String {
    let mut game = Game::default();
    let is_reached =
        habit.reached_by.iter().all(|&turn| game.play(turn).is_ok()) && game.position() == habit.verdict.position;
    Format::Transcript.write(&if is_reached { game.into() } else { habit.verdict.position.into() })
}

fn object(player: &PlayerSummary) -> PlayerObject<'_> {
    let phase_object =
        |loss: PhaseLoss| PhaseObject { moves: loss.moves, mistakes: loss.mistakes, loss: Number(loss.discs()) };
    let [opening, midgame, endgame] = Phase::ALL.map(|phase| phase_object(player.phase(phase)));
    let habits = player.habits().into_iter().map(|habit| HabitObject {
        after: written(habit),
        board: habit.verdict.position,
        r#move: habit.verdict.played,
        best: habit.verdict.best,
        loss: Number(habit.verdict.loss().discs()),
        certainty: habit.verdict.certainty,
        games: &habit.games,
    });
    PlayerObject {
        player: &player.name,
        games: player.games,
        opening,
        midgame,
        endgame,
        wins_thrown_away: &player.wins_thrown_away,
        draws_thrown_away: &player.draws_thrown_away,
        recurring: habits.collect(),
    }
}

fn csv_row(player: &PlayerSummary) -> String {
    let phases = Phase::ALL.map(|phase| player.phase(phase));
    let phases = phases.map(|loss| format!("{},{},{}", loss.moves, loss.mistakes, Number(loss.discs()))).join(",");
    let (wins, draws) = (player.wins_thrown_away.len(), player.draws_thrown_away.len());
    format!("{},{},{phases},{wins},{draws},{}\n", csv_text(&player.name), player.games, player.habits().len())
}

fn games(indexes: &[u64]) -> String {
    let list = indexes.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
    format!("{} {list}", if indexes.len() == 1 { "game" } else { "games" })
}

fn table(player: &PlayerSummary) -> String {
    let mut lines = vec![
        format!("{}: {} {}", player.name, player.games, if player.games == 1 { "game" } else { "games" }),
        "  phase    moves  mistakes  discs lost  a game".to_owned(),
    ];
    for (name, phase) in PHASE_NAMES.into_iter().zip(Phase::ALL) {
        let loss = player.phase(phase);
        let (discs, a_game) = (loss.discs(), loss.discs() / player.games as f64);
        lines.push(format!("  {name}  {:>5}  {:>8}  {discs:>10.1}  {a_game:>6.1}", loss.moves, loss.mistakes));
    }
    for (result, lost) in [("wins", &player.wins_thrown_away), ("draws", &player.draws_thrown_away)] {
        let which = if lost.is_empty() { "none".to_owned() } else { format!("{}, in {}", lost.len(), games(lost)) };
        lines.push(format!("  proven {result} thrown away: {which}"));
    }
    for habit in player.habits() {
        let (played, comparison) = (habit.verdict.played, wording::comparison(&habit.verdict));
        lines.push(format!(
            "  the same mistake in {}: {played} after {}; {comparison}",
            games(&habit.games),
            written(habit)
        ));
    }
    lines.join("\n") + "\n"
}
