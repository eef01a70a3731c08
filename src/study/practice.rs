//! Playing through a repertoire until every line is right.

use std::collections::VecDeque;

use super::Repertoire;
use crate::board::{Game, IllegalMove, Move};

/// What came of a move in a [`Practice`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The move that was tried.
    pub turn: Move,
    /// Whether the repertoire has it. Only then has it been played.
    pub is_right: bool,
    /// The repertoire's moves in that position, each with its comment.
    pub expected: Vec<(Move, Option<String>)>,
    /// The other side's moves and any passes, which have been played after a right move.
    pub replies: Vec<Move>,
    /// If a right move has left a line with an earlier miss, the move that this line goes on with.
    pub missed_line: Option<Move>,
}

impl Attempt {
    /// The repertoire's moves, without their comments.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.expected.iter().map(|&(mv, _)| mv)
    }
}

/// A repertoire that is being practised. The lines come in the order of the file, and one with a miss comes back
/// after the others until it is right. A player who chooses another of the repertoire's moves goes on in a line that
/// has it, which counts in place of the first unless that has had a miss.
#[derive(Clone, Debug)]
pub struct Practice {
    repertoire: Repertoire,
    /// The lines that are not learned yet. Until it is over, the first is the one that the game counts for.
    pending: VecDeque<usize>,
    /// For each line, whether it has had a miss since it was last right.
    is_missed: Vec<bool>,
    /// The line that the game follows.
    followed: usize,
    game: Game,
    has_missed: bool,
    is_line_over: bool,
}

impl Practice {
    /// Starts on the first line, up to the player's first move.
    pub fn new(repertoire: Repertoire) -> Self {
        let (pending, game) = ((0..repertoire.lines()).collect(), Game::default());
        let is_missed = vec![false; repertoire.lines()];
        let mut practice =
            Self { repertoire, pending, is_missed, followed: 0, game, has_missed: false, is_line_over: true };
        practice.next_line();
        practice
    }

    /// The line at hand as far as it has been played. It is the player's turn, unless the line is over.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether the line at hand has been played to its end.
    pub fn is_line_over(&self) -> bool {
        self.is_line_over
    }

    /// Whether a move has been missed in the line at hand.
    pub fn has_missed(&self) -> bool {
        self.has_missed
    }

    /// How many lines the repertoire has.
    pub fn lines(&self) -> usize {
        self.repertoire.lines()
    }

    /// How many of them have been played through with no miss.
    pub fn learned(&self) -> usize {
        self.lines() - self.pending.len()
    }

    /// Starts on the next line, and tells whether there is one. A line that is not over comes back later.
    pub fn next_line(&mut self) -> bool {
        if !self.is_line_over {
            self.pending.rotate_left(1);
        }
        let Some(&line) = self.pending.front() else { return false };
        (self.followed, self.game) = (line, Game::new(self.repertoire.start(line)));
        (self.has_missed, self.is_line_over) = (false, false);
        self.play_replies();
        true
    }

    /// Judges the player's move, and plays it and the replies if it is right. After the end of a line, none is.
    ///
    /// # Errors
    /// If the rules do not allow the move, which is no miss.
    pub fn play(&mut self, mv: Move) -> Result<Attempt, IllegalMove> {
        let position = self.game.position();
        let next = position.play(mv)?;
        let expected = if self.is_line_over { Vec::new() } else { self.repertoire.choices(position, mv) };
        if expected.iter().all(|&(known, _)| known != mv) {
            self.has_missed |= !self.is_line_over;
            self.is_missed[self.followed] |= !self.is_line_over;
            return Ok(Attempt { turn: mv, is_right: false, expected, replies: Vec::new(), missed_line: None });
        }
        self.game.play(mv)?;
        let has_it = |line: &usize| self.repertoire.passes_through(*line, next);
        let mut missed_line = None;
        if !has_it(&self.followed) {
            missed_line = self.repertoire.next_move(self.followed, position).filter(|_| self.is_missed[self.followed]);
            if let Some(line) = self.pending.iter().position(has_it).and_then(|place| self.pending.remove(place)) {
                self.pending.push_front(line);
            }
            let mut lines = self.pending.front().copied().into_iter().chain(0..self.lines());
            self.followed = lines.find(has_it).unwrap_or(self.followed);
        }
        Ok(Attempt { turn: mv, is_right: true, expected, replies: self.play_replies(), missed_line })
    }

    fn play_replies(&mut self) -> Vec<Move> {
        let played = self.game.moves().len();
        while let Some(mv) = self.repertoire.next_move(self.followed, self.game.position()) {
            if mv != Move::Pass && self.game.position().side_to_move() == self.repertoire.color() {
                return self.game.moves()[played..].to_vec();
            }
            self.game.play(mv).expect("the move is one of the position's successors");
        }
        self.is_line_over = true;
        self.is_missed[self.followed] = self.has_missed;
        let counted = self.pending.pop_front();
        self.pending.extend(counted.filter(|&line| self.is_missed[line]));
        if self.has_missed && !self.pending.contains(&self.followed) {
            self.pending.push_back(self.followed);
        }
        self.game.moves()[played..].to_vec()
    }
}
