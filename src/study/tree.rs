//! A game's tree as a flat list of moves, which a front end can edit and send back.
//!
//! A move that is written twice from one position is one node. So a variation that repeats the last move of the main
//! line, which is how files go on after a resignation, hangs from the end of the game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::{Game, IllegalMove, Move, Position, Score};
use crate::notation::{Annotation, Comment, Line, Record, Variation};

/// Why JSON is no tree.
#[derive(Debug, thiserror::Error)]
pub enum TreeError {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("node {0} does not come after its parent")]
    Parent(usize),
    #[error("node {0}: {1}")]
    Illegal(usize, IllegalMove),
    #[error("there is no node {0} for the game to end at")]
    End(usize),
}

/// A move. Nodes are numbered from 1, and 0 stands for the start.
#[derive(Deserialize, Serialize)]
pub(super) struct Node {
    parent: usize,
    r#move: Move,
    /// The remark before a variation's first move.
    #[serde(skip_serializing_if = "Option::is_none")]
    preface: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    /// The file's value for the mover.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_ms: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tree {
    start: Option<Position>,
    /// The remark on the whole game.
    pub comment: Option<String>,
    /// Each comes after its parent. Of two with one parent, the earlier continues the parent's line.
    pub nodes: Vec<Node>,
    /// The last node of the main line.
    pub end: usize,
    /// These two are by the nodes' numbers, and so begin with the start.
    #[serde(skip)]
    pub positions: Vec<Position>,
    #[serde(skip)]
    children: Vec<Vec<usize>>,
}

impl Node {
    pub fn parent(&self) -> usize {
        self.parent
    }
}

fn add_text(known: &mut Option<String>, more: Option<&str>) {
    match (known.as_mut(), more) {
        (Some(known), Some(more)) if known != more => known.extend(["\n", more]),
        (None, more) => *known = more.map(str::to_owned),
        _ => {}
    }
}

impl Tree {
    /// A forced pass at the end of a line is made.
    pub fn of(record: &Record) -> Self {
        let (positions, children) = (vec![record.game.start()], vec![Vec::new()]);
        let mut tree = Self { comment: record.comment.clone(), positions, children, ..Self::default() };
        let mut main = record.line();
        main.comment = None;
        tree.end = tree.add_line(0, main);
        tree
    }

    /// Gives the line's last node. Its own moves are added before its variations, so that they come first.
    fn add_line(&mut self, from: usize, line: Line<'_>) -> usize {
        let (mut last, mut branches, mut preface) = (from, Vec::new(), line.comment);
        for ply in line.plies() {
            branches.extend(ply.variations.iter().map(|&variation| (last, variation)));
            let Some(child) = self.child(last, ply.turn) else { break };
            let node = &mut self.nodes[child - 1];
            add_text(&mut node.preface, preface.take());
            add_text(&mut node.comment, ply.comment);
            node.score = node.score.or(ply.annotation.score);
            node.time_ms = node.time_ms.or(ply.annotation.time.map(|time| time.as_millis() as u64));
            last = child;
        }
        // A variation with no move has no node, so its words go to the position that it branches from.
        add_text(from.checked_sub(1).map_or(&mut self.comment, |at| &mut self.nodes[at].comment), preface);
        last = self.child(last, Move::Pass).unwrap_or(last);
        branches.into_iter().for_each(|(parent, variation)| _ = self.add_line(parent, variation));
        last
    }

    /// The node that a move leads to, which is added if it is new. There is none if the move is illegal.
    fn child(&mut self, parent: usize, mv: Move) -> Option<usize> {
        if let Some(&known) = self.children[parent].iter().find(|&&child| self.nodes[child - 1].r#move == mv) {
            return Some(known);
        }
        self.link(parent, mv).ok()?;
        self.nodes.push(Node { parent, r#move: mv, preface: None, comment: None, score: None, time_ms: None });
        Some(self.nodes.len())
    }

    fn link(&mut self, parent: usize, mv: Move) -> Result<(), IllegalMove> {
        self.positions.push(self.positions[parent].play(mv)?);
        let number = self.children.len();
        self.children[parent].push(number);
        self.children.push(Vec::new());
        Ok(())
    }

    pub fn from_json(json: &[u8]) -> Result<Self, TreeError> {
        let mut tree: Self = serde_json::from_slice(json)?;
        (tree.positions, tree.children) = (vec![tree.start.unwrap_or(Position::START)], vec![Vec::new()]);
        for number in 1..=tree.nodes.len() {
            let Node { parent, r#move, .. } = tree.nodes[number - 1];
            if parent >= number {
                return Err(TreeError::Parent(number));
            }
            tree.link(parent, r#move).map_err(|cause| TreeError::Illegal(number, cause))?;
        }
        if tree.end > tree.nodes.len() { Err(TreeError::End(tree.end)) } else { Ok(tree) }
    }

    /// The tree as a record with no tags.
    pub fn record(&self) -> Record {
        let parent = |&node: &usize| Some(self.nodes[node.checked_sub(1)?].parent);
        let mut main: Vec<usize> = std::iter::successors(Some(self.end), parent).filter(|&node| node > 0).collect();
        main.reverse();
        let Variation { game, annotations, comments, mut variations, .. } = self.line(&main, 0);
        // Only a move can be replaced, so what follows the end starts with the last disc again.
        let last_disc = main.iter().rposition(|&node| self.nodes[node - 1].r#move != Move::Pass);
        for (ply, &child) in
            last_disc.into_iter().flat_map(|ply| self.children[self.end].iter().map(move |at| (ply, at)))
        {
            let mut sequel = self.line(&[&main[ply..], &self.first_line(child)].concat(), main.len() - ply + 1);
            sequel.comments.retain(|comment| comment.ply >= main.len() - ply);
            variations.push(Variation { ply, ..sequel });
        }
        Record { game, annotations, comment: self.comment.clone(), comments, variations, ..Record::default() }
    }

    /// A node and the first child of each after it.
    fn first_line(&self, first: usize) -> Vec<usize> {
        std::iter::successors(Some(first), |&node| self.children[node].first().copied()).collect()
    }

    /// These nodes as a line. The siblings of all but the first `shared` are its variations.
    fn line(&self, nodes: &[usize], shared: usize) -> Variation {
        let start = nodes.first().map_or(0, |&first| self.nodes[first - 1].parent);
        let mut line = Variation::new(0, Game::new(self.positions[start]));
        for (ply, &number) in nodes.iter().enumerate() {
            let Node { parent, r#move, preface, comment, score, time_ms } = &self.nodes[number - 1];
            line.game.play(*r#move).expect("the moves of a tree are legal");
            line.annotations.push(Annotation { score: *score, time: time_ms.map(Duration::from_millis) });
            // Only a variation has a place for words before its first move.
            let mut text = preface.clone();
            if (ply, shared) == (0, 1) {
                line.comment = text.take();
            }
            add_text(&mut text, comment.as_deref());
            line.comments.extend(text.map(|text| Comment::new(ply, text)));
            let siblings = self.children[*parent].iter().filter(|&&other| other != number && ply >= shared);
            line.variations.extend(siblings.map(|&other| Variation { ply, ..self.line(&self.first_line(other), 1) }));
        }
        line
    }
}
