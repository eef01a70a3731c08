//! The openings that a player means to play with one colour.

use std::collections::HashMap;

use crate::board::{Color, Move, Position};
use crate::notation::{Line, Record};

/// The games have no move for this side to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no move for {0} to practise")]
pub struct EmptyRepertoire(pub Color);

/// A position of a line. Lines that differ only by a symmetry share their nodes.
#[derive(Clone, Debug)]
struct Node {
    /// None at the start of a game.
    parent: Option<usize>,
    /// As the file first has it.
    position: Position,
    /// The move that led here, in the same orientation.
    played: Move,
}

/// The lines of some games with variations, each up to the last move that one side has to find.
#[derive(Clone, Debug)]
pub struct Repertoire {
    color: Color,
    nodes: Vec<Node>,
    /// The node at which each line ends.
    ends: Vec<usize>,
    /// For each canonical position, the nodes that are reached from it in any line, each with its comment.
    choices: HashMap<Position, Vec<(usize, Option<String>)>>,
}

impl Repertoire {
    /// Takes the main lines and all the variations of the records, for the player of `color`.
    ///
    /// # Errors
    /// If that side has no move in them.
    pub fn new(records: impl IntoIterator<Item = Record>, color: Color) -> Result<Self, EmptyRepertoire> {
        let mut repertoire = Self { color, nodes: Vec::new(), ends: Vec::new(), choices: HashMap::new() };
        let mut known = HashMap::new();
        for record in records {
            let start =
                repertoire.node(Node { parent: None, position: record.game.start(), played: Move::Pass }, &mut known);
            repertoire.add_line(start, record.line(), &mut known);
        }
        // A node comes after its parent, so one pass from the back finds the own moves that no other follows.
        let mut is_followed = vec![false; repertoire.nodes.len()];
        for (index, node) in repertoire.nodes.iter().enumerate().rev() {
            let is_own = node.played != Move::Pass && node.position.side_to_move() != color;
            if is_own && !is_followed[index] {
                repertoire.ends.push(index);
            }
            if let Some(parent) = node.parent {
                is_followed[parent] |= is_own || is_followed[index];
            }
        }
        repertoire.ends.reverse();
        if repertoire.ends.is_empty() { Err(EmptyRepertoire(color)) } else { Ok(repertoire) }
    }

    /// `known` has the nodes so far, by their parents and their canonical positions.
    fn node(&mut self, node: Node, known: &mut HashMap<(Option<usize>, Position), usize>) -> usize {
        *known.entry((node.parent, node.position.canonical())).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    fn add_line(&mut self, mut last: usize, line: Line<'_>, known: &mut HashMap<(Option<usize>, Position), usize>) {
        let mut branches = Vec::new();
        for ply in line.plies() {
            let Ok(position) = ply.position.play(ply.turn) else { break };
            branches.extend(ply.variations.iter().map(|&variation| (last, variation)));
            last = self.node(Node { parent: Some(last), position, played: ply.turn }, known);
            let choices = self.choices.entry(ply.position.canonical()).or_default();
            let comment = ply.comment.map(str::to_owned);
            match choices.iter_mut().find(|(node, _)| self.nodes[*node].position.canonical() == position.canonical()) {
                Some((_, earlier)) => *earlier = earlier.take().or(comment),
                None => choices.push((last, comment)),
            }
        }
        branches.into_iter().for_each(|(parent, variation)| self.add_line(parent, variation, known));
    }

    /// The side that the player has.
    pub fn color(&self) -> Color {
        self.color
    }

    /// How many lines there are.
    pub fn lines(&self) -> usize {
        self.ends.len()
    }

    /// The nodes of a line, from its end back to its start.
    fn backwards(&self, line: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.ends[line]), |&node| self.nodes[node].parent)
    }

    pub(super) fn start(&self, line: usize) -> Position {
        self.nodes[self.backwards(line).last().unwrap_or(self.ends[line])].position
    }

    /// Whether a line has this position, in any symmetry.
    pub(super) fn passes_through(&self, line: usize, position: Position) -> bool {
        self.backwards(line).any(|node| self.is_at(node, position))
    }

    /// How a line goes on from one of its positions, in the orientation that is asked. None at its end.
    pub(super) fn next_move(&self, line: usize, position: Position) -> Option<Move> {
        self.move_to(self.backwards(line).take_while(|&node| !self.is_at(node, position)).last()?, position)
    }

    /// The moves that any line has from a position, with their comments. Of equal moves, `wanted` is preferred.
    pub(super) fn choices(&self, position: Position, wanted: Move) -> Vec<(Move, Option<String>)> {
        let leads_to = |node| position.play(wanted).is_ok_and(|next| self.is_at(node, next));
        let choice = |(node, comment): &(usize, Option<String>)| {
            Some((if leads_to(*node) { wanted } else { self.move_to(*node, position)? }, comment.clone()))
        };
        self.choices.get(&position.canonical()).into_iter().flatten().filter_map(choice).collect()
    }

    fn is_at(&self, node: usize, position: Position) -> bool {
        let own = self.nodes[node].position;
        own.empties() == position.empties() && own.canonical() == position.canonical()
    }

    /// Of equal moves it gives the file's own, which the comments speak of.
    fn move_to(&self, node: usize, from: Position) -> Option<Move> {
        let moves = from.successors().filter(|&(_, next)| self.is_at(node, next)).map(|(mv, _)| mv);
        moves.min_by_key(|&mv| mv != self.nodes[node].played)
    }
}
