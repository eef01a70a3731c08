//! The objects that a front end with no rules and no parser is sent.

use serde::Serialize;
use serde_json::{Value, json};

use super::tree::{Node, Tree};
use super::{Attempt, Practice, Tags, wording};
use crate::board::{Color, Move, Position};
use crate::book::position_name;
use crate::database::{Database, NamePattern};
use crate::notation::{Format, Record, transcript};
use crate::puzzle::Answer;
use crate::review::wording::status;

/// How many games a list has at a time.
const PAGE: usize = 50;

/// A game with all that a front end would need the rules for.
#[derive(Serialize)]
pub struct GameObject {
    tags: Tags,
    status: String,
    transcript: String,
    /// There is none for the usual one.
    start: Option<Position>,
    moves: Vec<Move>,
    /// The one before each move of the main line, and the last.
    positions: Vec<PositionObject>,
    tree: TreeObject,
}

#[derive(Serialize)]
struct TreeObject {
    comment: Option<String>,
    nodes: Vec<NodeObject>,
    end: usize,
}

#[derive(Serialize)]
struct NodeObject {
    #[serde(flatten)]
    node: Node,
    /// After the move.
    position: PositionObject,
}

#[derive(Clone, Serialize)]
struct PositionObject {
    board: Position,
    black: usize,
    white: usize,
    legal: Vec<Move>,
    /// The latest name reached.
    opening: Option<&'static str>,
    /// Black's lead, once the game is over.
    result: Option<i32>,
}

impl PositionObject {
    fn new(position: Position, before: Option<&Self>) -> Self {
        Self {
            board: position,
            black: position.discs(Color::Black).len(),
            white: position.discs(Color::White).len(),
            legal: position.successors().map(|(mv, _)| mv).collect(),
            opening: position_name(position).or(before.and_then(|before| before.opening)),
            result: position.is_over().then(|| position.result_for(Color::Black).get()),
        }
    }
}

impl GameObject {
    pub fn new(record: &Record) -> Self {
        let (game, Tree { comment, nodes, end, positions, .. }) = (&record.game, Tree::of(record));
        let mut objects = vec![PositionObject::new(game.start(), None)];
        for (node, &position) in nodes.iter().zip(&positions[1..]) {
            objects.push(PositionObject::new(position, objects.get(node.parent())));
        }
        // The nodes of the main line come first.
        let positions = objects[..=game.moves().len()].to_vec();
        let nodes = nodes.into_iter().zip(objects.drain(1..)).map(|(node, position)| NodeObject { node, position });
        Self {
            tags: Tags::of(record),
            status: status(record),
            transcript: Format::Transcript.write(record),
            start: (game.start() != Position::START).then(|| game.start()),
            moves: game.moves().to_vec(),
            positions,
            tree: TreeObject { comment, nodes: nodes.collect(), end },
        }
    }
}

/// A page of the games, from the one with this index on, whose players, event and date have words that start as these do.
pub fn listing(games: &Database, from: usize, words: &str) -> Value {
    let pattern = NamePattern::new(&words.split_whitespace().map(|word| format!("{word}* ")).collect::<String>());
    let is_wanted = |(_, Record { black, white, event, date, .. }): &(usize, Record)| {
        let names = [black, white, event, date].map(|name| name.as_deref().unwrap_or_default());
        words.is_empty() || pattern.matches(&names.join(" "))
    };
    let mut found = (from..=games.len()).filter_map(|index| Some((index, games.record(index - 1)?))).filter(is_wanted);
    let entry = |(index, record): (usize, Record)| {
        let (empties, moves) = (record.game.position().empties(), transcript(&record.game));
        json!({ "index": index, "tags": Tags::of(&record), "status": status(&record), "empties": empties, "moves": moves })
    };
    let entries: Vec<Value> = found.by_ref().take(PAGE).map(entry).collect();
    json!({ "total": games.len(), "games": entries, "next": found.next().map(|(index, _)| index) })
}

/// What came of a move in a puzzle.
pub fn answer(mv: Move, answer: &Answer) -> Value {
    let remark = wording::answer(mv, answer);
    match answer {
        Answer::Right { replies } => json!({ "right": true, "replies": replies, "remark": remark }),
        Answer::Wrong { result, refutation } => {
            json!({ "right": false, "result": result.get(), "refutation": refutation, "remark": remark })
        }
    }
}

/// How far a practice has got, after this attempt.
pub fn practice(practice: &Practice, attempt: Option<&Attempt>) -> Value {
    json!({
        "moves": practice.game().moves(),
        "line_over": practice.is_line_over(),
        "lines": practice.lines(),
        "learned": practice.learned(),
        "progress": wording::progress(practice),
        "right": attempt.map(|attempt| attempt.is_right),
        "expected": attempt.filter(|attempt| !attempt.is_right).map_or(Vec::new(), |miss| miss.moves().collect()),
        "remark": attempt.map(wording::attempt),
    })
}
