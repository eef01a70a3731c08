//! The output of `scout`: one record about one player.

pub mod page;

use serde::Serialize;
use serde_json::{Value, json};

use super::summary::{HabitObject, written};
use crate::board::{Color, Move};
use crate::book::opening_name;
use crate::database::Tally;
use crate::database::json::GameHeading;
use crate::notation::{Format, Record, color_word};
use crate::records::table::{self, Column, left, right};
use crate::records::{Layout, Rows, Style, cell, row, spaced};
use crate::review::{Habit, wording};
use crate::study::{Branch, PlayerGames};
use crate::support::json::Number;

const LATEST_GAMES: usize = 10;
const CSV: &str = "player,section,color,after,move,games,wins,draws,losses,mean,opening,best,loss,certainty,\
                   index,black,white,event,date,result,transcript";
const TREE: [Column; 6] =
    [right("games", 7), right("wins", 5), right("draws", 5), right("losses", 6), right("mean", 6), left("moves", 0)];

/// All that is said of a player.
pub struct Report {
    player: String,
    sides: [Side; 2],
    habits: Vec<Habit>,
    /// How many moves the player has repeated, and how many of those were judged.
    repeated: usize,
    judged: usize,
    latest: Vec<(u64, Color, Record)>,
}

struct Side {
    color: Color,
    tally: Tally,
    tree: Vec<Branch>,
}

/// A stretch of the tree in which the games do not part.
struct TreeSegment<'a> {
    /// The moves before it.
    after: Vec<Move>,
    branches: Vec<&'a Branch>,
    /// How many times the games have parted before it.
    level: usize,
}

#[derive(Serialize)]
struct ReportObject<'a> {
    player: &'a str,
    black: SideObject,
    white: SideObject,
    repeated: usize,
    judged: usize,
    mistakes: Vec<WithColor<HabitObject<'a>>>,
    recent: Vec<WithColor<GameObject<'a>>>,
}

#[derive(Serialize)]
struct TallyObject {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    mean: Option<Number>,
}

#[derive(Serialize)]
struct SideObject {
    #[serde(flatten)]
    tally: TallyObject,
    tree: Vec<BranchObject>,
}

#[derive(Serialize)]
struct BranchObject {
    r#move: Move,
    own: bool,
    #[serde(flatten)]
    tally: TallyObject,
    opening: Option<&'static str>,
    transposes: bool,
    next: Vec<BranchObject>,
}

#[derive(Serialize)]
struct WithColor<T> {
    color: &'static str,
    #[serde(flatten)]
    object: T,
}

#[derive(Serialize)]
struct GameObject<'a> {
    #[serde(flatten)]
    heading: GameHeading<'a>,
    opening: Option<&'static str>,
    transcript: String,
}

impl From<Tally> for TallyObject {
    fn from(tally: Tally) -> Self {
        let Tally { games, wins, draws, losses, .. } = tally;
        Self { games, wins, draws, losses, mean: tally.mean().map(Number::rounded) }
    }
}

impl From<&Branch> for BranchObject {
    fn from(&Branch { turn: mv, is_own, tally, opening, transposes, ref next }: &Branch) -> Self {
        let next = next.iter().map(Self::from).collect();
        Self { r#move: mv, own: is_own, tally: tally.into(), opening, transposes, next }
    }
}

impl Side {
    /// The tree from top to bottom.
    fn stretches(&self) -> Vec<TreeSegment<'_>> {
        let start =
            |branch, after: &[Move], level| TreeSegment { after: after.to_vec(), branches: vec![branch], level };
        let (mut open, mut all): (Vec<_>, _) =
            (self.tree.iter().rev().map(|first| start(first, &[], 0)).collect(), Vec::new());
        while let Some(mut stretch) = open.pop() {
            while let [only] = &stretch.last().next[..]
                && only.tally == stretch.last().tally
            {
                stretch.branches.push(only);
            }
            let moves: Vec<Move> = stretch.after.iter().copied().chain(stretch.moves()).collect();
            open.extend(stretch.last().next.iter().rev().map(|next| start(next, &moves, stretch.level + 1)));
            all.push(stretch);
        }
        all
    }

    fn heading(&self) -> String {
        let Tally { games, wins, draws, losses, .. } = self.tally;
        format!("As {}: {}, {wins} won, {draws} drawn, {losses} lost", self.color, counted(games as usize))
    }
}

impl<'a> TreeSegment<'a> {
    fn last(&self) -> &'a Branch {
        self.branches[self.branches.len() - 1]
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.branches.iter().map(|branch| branch.turn)
    }

    fn opening(&self) -> Option<&'static str> {
        self.branches.iter().rev().find_map(|branch| branch.opening)
    }

    /// The name that it reaches, and whether it goes on elsewhere.
    fn remark(&self) -> String {
        let remarks = self.opening().into_iter().chain(self.last().transposes.then_some("transposes"));
        remarks.collect::<Vec<_>>().join(", ")
    }

    /// The games, wins, draws, losses and mean result.
    fn figures(&self) -> [String; 5] {
        let tally = self.last().tally;
        let [games, wins, draws, losses] =
            [tally.games, tally.wins, tally.draws, tally.losses].map(|count| count.to_string());
        [games, wins, draws, losses, cell(tally.mean().map(|mean| format!("{mean:+.1}")))]
    }
}

fn counted(games: usize) -> String {
    format!("{games} {}", if games == 1 { "game" } else { "games" })
}

/// A sentence on a repeated mistake.
fn describe(habit: &Habit) -> String {
    let (games, color, played) = (counted(habit.games.len()), habit.verdict.color(), habit.verdict.played);
    format!("In {games} as {color}, {played} after {}: {}.", written(habit), wording::comparison(&habit.verdict))
}

/// A game's number, date, the player's colour, the opponent, the result, the opening and the event.
fn game_cells((index, color, record): &(u64, Color, Record)) -> [String; 7] {
    let (date, opponent, event) = (record.date.as_ref(), record.player(!*color), record.event.as_ref());
    let (status, opening) = (wording::status(record), opening_name(&record.game));
    [index.to_string(), cell(date), color.to_string(), cell(opponent), status, cell(opening), cell(event)]
}

impl Report {
    /// The trees go this many plies deep. `habits` are the mistakes among the first `judged` of the `repeated` moves.
    pub fn new(player_games: &PlayerGames, plies: usize, habits: Vec<Habit>, [repeated, judged]: [usize; 2]) -> Self {
        let side = |color| Side { color, tally: player_games.tally(color), tree: player_games.tree(color, plies) };
        let (sides, latest) = ([Color::Black, Color::White].map(side), player_games.latest(LATEST_GAMES));
        Self { player: player_games.name.clone(), sides, habits, repeated, judged, latest }
    }

    pub fn text(&self, style: Style) -> String {
        Layout { style, table: Vec::new(), csv: CSV }.all([self])
    }

    fn mistakes_heading(&self) -> String {
        let Self { repeated, judged, .. } = *self;
        let among =
            if judged < repeated { format!("the {judged} most frequent of {repeated}") } else { repeated.to_string() };
        format!("Repeated mistakes: {} among {among} repeated moves", self.habits.len())
    }

    fn mistake_objects(&self) -> impl Iterator<Item = WithColor<HabitObject<'_>>> {
        self.habits
            .iter()
            .map(|habit| WithColor { color: color_word(habit.verdict.color()), object: HabitObject::new(habit) })
    }

    fn game_objects(&self) -> impl Iterator<Item = WithColor<GameObject<'_>>> {
        self.latest.iter().map(|(index, color, record)| {
            let (heading, transcript) = (GameHeading::new(*index, record), Format::Transcript.write(record));
            WithColor {
                color: color_word(*color),
                object: GameObject { heading, opening: opening_name(&record.game), transcript },
            }
        })
    }
}

impl Rows for &Report {
    fn object(&self) -> impl Serialize {
        let side =
            |side: &Side| SideObject { tally: side.tally.into(), tree: side.tree.iter().map(Into::into).collect() };
        ReportObject {
            player: &self.player,
            black: side(&self.sides[0]),
            white: side(&self.sides[1]),
            repeated: self.repeated,
            judged: self.judged,
            mistakes: self.mistake_objects().collect(),
            recent: self.game_objects().collect(),
        }
    }

    /// The column `section` tells the four kinds of row apart.
    fn csv(&self) -> Vec<Value> {
        let section = |name: &str, fields: [Value; 2]| {
            row([json!({ "player": self.player, "section": name })].into_iter().chain(fields))
        };
        let mut rows = Vec::new();
        for side in &self.sides {
            let color = color_word(side.color);
            rows.push(section("record", [json!({ "color": color }), json!(TallyObject::from(side.tally))]));
            rows.extend(side.stretches().iter().map(|stretch| {
                let (after, moves) = (spaced(&stretch.after), spaced(stretch.moves()));
                let line = json!({ "color": color, "after": after, "move": moves, "opening": stretch.opening() });
                section("tree", [line, json!(TallyObject::from(stretch.last().tally))])
            }));
        }
        let mistakes = self.mistake_objects().zip(&self.habits);
        rows.extend(
            mistakes.map(|(object, habit)| section("mistake", [json!(object), json!({ "games": habit.games.len() })])),
        );
        rows.extend(self.game_objects().map(|object| section("game", [json!(object), Value::Null])));
        rows
    }

    fn table(&self, _: &[Column]) -> String {
        let prose = |text: &str| table::line(&[], &[text]);
        let mut text = prose(&self.player);
        for side in &self.sides {
            text += &format!("\n{}\n", side.heading());
            if !side.tree.is_empty() {
                text += &table::header(&TREE);
            }
            for stretch in side.stretches() {
                let line =
                    format!("{}{}. {}", "  ".repeat(stretch.level), stretch.after.len() + 1, spaced(stretch.moves()));
                text += &table::line(&TREE, &[&stretch.figures()[..], &[line, stretch.remark()]].concat());
            }
        }
        text += &format!("\n{}\n", self.mistakes_heading());
        text.extend(self.habits.iter().map(|habit| prose(&format!("  {}", describe(habit)))));
        let columns = [
            right("index", 7),
            left("date", 10),
            left("color", 5),
            left("opponent", 20),
            left("result", 16),
            left("opening", 17),
            left("event", 0),
        ];
        text += &format!("\nLatest games\n{}", table::header(&columns));
        text.extend(self.latest.iter().map(|game| table::line(&columns, &game_cells(game))));
        text
    }
}
