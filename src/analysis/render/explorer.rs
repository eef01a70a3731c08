//! The output of `explore`: one record for each move that was played.

use super::{Style, cell, csv_text, json_line};
use crate::database::json::MoveObject;
use crate::database::{Continuation, Exploration, Sighting};
use crate::review::wording;
use crate::support::json::Number;

const TABLE_HEADER: &str =
    "move    games    wins   draws  losses    mean   score  certainty  opening           latest game\n";
const CSV_HEADER: &str = "move,games,wins,draws,losses,mean,score,certainty,depth,equals,recent,opening\n";

/// All the records. `indexes` has each game's number in the input, by its number in the database.
pub fn text(style: Style, exploration: &Exploration, indexes: &[u64]) -> String {
    let row = |continuation| match style {
        Style::Table => table_row(continuation, indexes),
        Style::Json => json_line(&MoveObject::new(continuation, |game| indexes[game])),
        Style::Csv => csv_row(continuation, indexes),
    };
    let header = match style {
        Style::Table => TABLE_HEADER,
        Style::Json => "",
        Style::Csv => CSV_HEADER,
    };
    [header.to_owned()].into_iter().chain(exploration.moves.iter().map(row)).collect()
}

fn describe(Sighting { game, record }: &Sighting, indexes: &[u64]) -> String {
    let players = record.black.as_ref().zip(record.white.as_ref()).map(|(black, white)| format!("{black} - {white}"));
    let labels: Vec<String> =
        [players, record.date.clone(), Some(wording::status(record))].into_iter().flatten().collect();
    format!("{}: {}", indexes[*game], labels.join(", "))
}

fn table_row(Continuation { turn, tally, recent, value, opening, .. }: &Continuation, indexes: &[u64]) -> String {
    format!(
        "{turn:<4}  {:>7}  {:>6}  {:>6}  {:>6}  {:>6}  {:>6}  {:<9}  {:<16}  {}\n",
        tally.games,
        tally.wins,
        tally.draws,
        tally.losses,
        cell(tally.mean().map(|mean| format!("{mean:+.2}"))),
        cell(value.as_ref().map(|line| line.score)),
        cell(value.as_ref().map(|line| line.certainty)),
        cell(*opening),
        cell(recent.first().map(|latest| describe(latest, indexes))),
    )
}

fn csv_row(Continuation { turn, equals, tally, recent, value, opening }: &Continuation, indexes: &[u64]) -> String {
    let recent: Vec<String> = recent.iter().map(|sighting| describe(sighting, indexes)).collect();
    let cells = [
        format!("{turn},{},{},{},{}", tally.games, tally.wins, tally.draws, tally.losses),
        cell(tally.mean().map(Number)),
        cell(value.as_ref().map(|line| Number(line.score.discs()))),
        cell(value.as_ref().map(|line| line.certainty)),
        cell(value.as_ref().map(|line| line.depth)),
        equals.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "),
        csv_text(&recent.join("; ")).into_owned(),
        cell(*opening),
    ];
    cells.join(",") + "\n"
}
