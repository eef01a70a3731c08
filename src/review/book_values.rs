//! A book's values in place of the review's own, where they rest on a deeper search.

use super::Verdict;
use super::reach::Reach;
use crate::board::{Color, Game, Move, Position, Score};
use crate::book::{Book, BookError, BookMove};
use crate::engine::{Certainty, Confidence};

/// Where the book ends, its difference from the search is spread over this many moves. Two values for one position
/// seldom differ by more than 3 discs, so no part of that is as large as half a disc.
const FADE_PLIES: usize = 8;

/// A book move with the book's play after it.
struct BookLine {
    score: Score,
    moves: Vec<Move>,
    reach: Reach,
    certainty: Certainty,
}

/// What the book says of one position of the game.
struct BookTurn {
    best: BookLine,
    /// None if the move played left the book.
    played: Option<BookLine>,
}

/// What a book says of a game, from the first move that its player chose to the one that left the book.
#[derive(Default)]
pub(super) struct BookValues {
    /// The index of the first of these moves.
    first: usize,
    turns: Vec<BookTurn>,
}

impl BookLine {
    fn new(book: &Book, position: Position, found: &BookMove) -> Result<Self, BookError> {
        // Only the review's own solves count as proofs, since a book may come from anywhere.
        let reach = Reach::of_depth(position, found.depth).min(Reach::End(Confidence::LOWEST));
        let certainty = found.certainty.min(Certainty::Probable);
        Ok(Self { score: found.score, moves: book.line(position, found.turn)?, reach, certainty })
    }

    /// The book's line, unless the search has a longer one for the same move.
    fn or_longer(&self, searched: &[Move]) -> Vec<Move> {
        let is_longer = searched.first() == self.moves.first() && searched.len() > self.moves.len();
        if is_longer { searched } else { &self.moves }.to_vec()
    }
}

impl BookTurn {
    fn reach(&self) -> Reach {
        self.played.iter().fold(self.best.reach, |least, played| least.min(played.reach))
    }

    /// A move that left the book keeps the loss that the search found.
    fn revalue(&self, verdict: &mut Verdict) {
        let score = self.played.as_ref().map_or(self.best.score - verdict.loss(), |played| played.score);
        (verdict.score, verdict.best_score) = (score.max(-Score::MAX), self.best.score);
        verdict.certainty =
            self.played.as_ref().map_or(Certainty::Estimate, |played| played.certainty).min(self.best.certainty);
        verdict.is_from_book = self.played.is_some();
        if let Some(played) = &self.played {
            verdict.refutation = played.or_longer(&verdict.refutation);
        }
        let is_best = verdict.score == verdict.best_score;
        verdict.line = if is_best { verdict.refutation.clone() } else { self.best.or_longer(&verdict.line) };
        verdict.best = verdict.line[0];
    }
}

impl BookValues {
    /// The first `dealt` discs of the game were not chosen by its players.
    pub fn look_up(book: &Book, game: &Game, dealt: usize) -> Result<Self, BookError> {
        let is_dealt = |(position, _): &(Position, Move)| game.start().empties() - position.empties() < dealt;
        let (first, mut turns) = (game.turns().take_while(is_dealt).count(), Vec::new());
        for (position, played) in game.turns().skip(first) {
            let moves = book.moves(position)?;
            let Some(best) = moves.first() else { break };
            let line = |found| BookLine::new(book, position, found);
            let played = moves.iter().find(|found| found.turn == played).map(line).transpose()?;
            let has_left = played.is_none();
            turns.push(BookTurn { best: line(best)?, played });
            if has_left {
                break;
            }
        }
        Ok(Self { first, turns })
    }

    /// Keeps the moves up to the first whose own search, as `searched` gives it by index, sees as far as the book.
    pub fn keep_better_founded(&mut self, searched: impl Fn(usize) -> Reach) {
        let kept = (self.first..).zip(&self.turns).take_while(|&(index, mv)| mv.reach() > searched(index)).count();
        self.turns.truncate(kept);
    }

    /// Whether the book has both values of this move, so that searching it further would change nothing.
    pub fn settles(&self, index: usize) -> bool {
        index.checked_sub(self.first).and_then(|at| self.turns.get(at)).is_some_and(|mv| mv.played.is_some())
    }

    /// Puts the book's values into the verdicts on a whole game, and joins the others to them.
    pub fn apply(&self, verdicts: &mut [Verdict]) {
        let (dealt, chosen) = verdicts.split_at_mut(self.first);
        let (in_book, later) = chosen.split_at_mut(self.turns.len());
        self.turns.iter().zip(&mut *in_book).for_each(|(mv, verdict)| mv.revalue(verdict));
        let Some((first, last)) = in_book.first().zip(in_book.last()) else { return };
        for verdict in dealt {
            verdict.add_lead(Color::Black, first.before(Color::Black) - verdict.before(Color::Black));
        }
        let Some(next) = later.first() else { return };
        let gap = (last.after(Color::Black) - next.before(Color::Black)).centidiscs();
        let estimates = later.iter().take(FADE_PLIES).take_while(|verdict| verdict.certainty == Certainty::Estimate);
        let count = estimates.count() as i32;
        for (parts, verdict) in (1..=count).rev().zip(later) {
            verdict.add_lead(Color::Black, Score::from_centidiscs(gap * parts / count));
        }
    }
}
