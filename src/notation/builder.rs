//! Growing a game's tree from the moves, comments and brackets of a file, in their order.

use super::error::{ErrorKind, MAX_DEPTH, NotationError};
use super::moves::{moves_in, not_a_square, play, play_transcript};
use super::record::Record;
use super::tree::{Annotation, Comment, Variation, tidy};
use crate::board::{Color, Game, Move, Position};

/// The most moves in the variations of one game. A variation with no move counts as one.
const MAX_MOVES: usize = 100_000;

/// A fault in the main line is an error. One in a variation cuts that variation short, with a note.
#[derive(Default)]
pub(super) struct Builder {
    /// The line that is being read.
    line: Variation,
    /// The lines that it branches from, the main line first.
    parents: Vec<Variation>,
    /// The moves of the main line as its author would count them, and those of all variations.
    written: usize,
    in_variations: usize,
    /// How many brackets have to close before anything counts again, after a fault in a variation.
    ignored: usize,
    note: Option<String>,
}

impl Builder {
    /// Sets the start position, before any move is played.
    pub fn start_at(&mut self, start: Position) {
        self.line.game = Game::new(start);
    }

    /// The line that is being read.
    pub fn game(&self) -> &Game {
        &self.line.game
    }

    pub fn is_in_variation(&self) -> bool {
        !self.parents.is_empty()
    }

    /// Plays a move. If its colour is given, the other side's pass comes first where that is forced.
    pub fn play(&mut self, color: Option<Color>, mv: Result<Move, NotationError>) -> Result<(), NotationError> {
        *if self.is_in_variation() { &mut self.in_variations } else { &mut self.written } += 1;
        self.check_size()?;
        // A variation starts after a forced pass, which it may repeat.
        let repeats_pass =
            || self.is_in_variation() && self.game().moves().is_empty() && !self.game().position().must_pass();
        if self.ignored > 0 || mv == Ok(Move::Pass) && repeats_pass() {
            return Ok(());
        }
        let played = mv.and_then(|mv| play_as(&mut self.line.game, color, mv));
        played.or_else(|cause| {
            self.fail(if self.is_in_variation() { cause } else { NotationError::in_move(self.written, cause) })
        })
    }

    fn check_size(&self) -> Result<(), NotationError> {
        let cause = || format!("the variations have more than {MAX_MOVES} moves");
        if self.in_variations > MAX_MOVES { Err(NotationError::of(ErrorKind::TooLarge, cause())) } else { Ok(()) }
    }

    /// Plays a folded transcript.
    pub fn play_text(&mut self, text: &str) -> Result<(), NotationError> {
        if !self.is_in_variation() {
            return play_transcript(&mut self.line.game, text, &mut self.written);
        }
        moves_in(text).try_for_each(|found| self.play(None, found.map(|(mv, _)| mv).map_err(not_a_square)))
    }

    pub fn fail(&mut self, cause: NotationError) -> Result<(), NotationError> {
        if !self.is_in_variation() {
            return Err(cause);
        }
        self.note.get_or_insert_with(|| format!("a variation is cut short: {cause}"));
        self.ignored = self.ignored.max(1);
        Ok(())
    }

    /// The numbers of the last move so far.
    pub fn annotation(&self) -> Annotation {
        let ply = self.game().moves().len().checked_sub(1);
        ply.and_then(|ply| self.line.annotations.get(ply)).copied().unwrap_or_default()
    }

    /// Gives the last move those of the numbers that are known.
    pub fn annotate(&mut self, Annotation { score, time }: Annotation) {
        let count = self.game().moves().len();
        if count > 0 && self.ignored == 0 && (score.is_some() || time.is_some()) {
            self.line.annotations.resize(count, Annotation::default());
            let last = &mut self.line.annotations[count - 1];
            *last = Annotation { score: score.or(last.score), time: time.or(last.time) };
        }
    }

    /// Adds a line to the comment on the last move, or to the one before the first.
    pub fn say(&mut self, text: &str) {
        let earlier = match self.game().moves().len().checked_sub(1) {
            _ if self.ignored > 0 => return,
            None => self.line.comment.get_or_insert_default(),
            Some(ply) => {
                if self.line.comments.last().is_none_or(|last| last.ply != ply) {
                    self.line.comments.push(Comment::new(ply, ""));
                }
                &mut self.line.comments.last_mut().expect("there is one now").text
            }
        };
        earlier.extend([if earlier.is_empty() { "" } else { "\n" }, text]);
    }

    /// Takes a comment that may be headed by the value and the time of the last move.
    pub fn remark(&mut self, text: &str) {
        if self.game().moves().is_empty() || self.annotation() != Annotation::default() {
            return self.say(text);
        }
        let (annotation, rest) = Annotation::split_summary(text);
        self.annotate(annotation);
        self.say(rest);
    }

    /// Starts a variation in place of the move with this index.
    pub fn open(&mut self, ply: usize) -> Result<(), NotationError> {
        self.check_size()?;
        if self.parents.len() + self.ignored >= MAX_DEPTH {
            return Err(NotationError::too_deep());
        }
        if self.ignored > 0 {
            self.ignored += 1;
            return Ok(());
        }
        let ply = ply + usize::from(matches!(self.game().moves().get(ply..), Some([Move::Pass, _, ..])));
        let start = self.game().turns().nth(ply).map_or(self.game().position(), |(position, _)| position);
        self.parents.push(std::mem::replace(&mut self.line, Variation::new(ply, Game::new(start))));
        Ok(())
    }

    pub fn close(&mut self) {
        self.ignored = self.ignored.saturating_sub(1);
        let Some(parent) = self.parents.pop_if(|_| self.ignored == 0) else { return };
        self.in_variations += usize::from(self.game().moves().is_empty());
        // What replaces the first move of a variation is one more variation beside it.
        let siblings: Vec<_> = self.line.variations.extract_if(.., |variation| variation.ply == 0).collect();
        self.end_line();
        let closed = std::mem::replace(&mut self.line, parent);
        let ply = closed.ply;
        let kept = [closed].into_iter().chain(siblings).filter(|variation| !variation.is_empty());
        self.line.variations.extend(kept.map(|variation| Variation { ply, ..variation }));
    }

    /// A variation after the last move has none to replace. Its words are about the last position.
    fn end_line(&mut self) {
        self.line.variations.sort_by_key(|variation| variation.ply);
        let within = self.line.variations.partition_point(|variation| variation.ply < self.game().moves().len());
        for late in self.line.variations.split_off(within) {
            late.comment.iter().for_each(|text| self.say(text));
            if !late.game.moves().is_empty() {
                self.note.get_or_insert_with(|| "a variation that replaces no move is left out".to_owned());
            }
        }
        self.line.comment = self.line.comment.as_deref().and_then(tidy);
        self.line.comments.retain_mut(|comment| tidy(&comment.text).map(|text| comment.text = text).is_some());
    }

    /// Puts the tree into a record that has the tags.
    pub fn finish(mut self, mut record: Record) -> Result<Record, NotationError> {
        if self.is_in_variation() {
            return Err(NotationError::new("a variation is not closed"));
        }
        self.end_line();
        let Variation { game, annotations, comment, comments, variations, .. } = self.line;
        comment.iter().for_each(|text| record.add_comment(text));
        record.notes.extend(self.note);
        Ok(Record { game, annotations, comments, variations, ..record })
    }
}

fn play_as(game: &mut Game, color: Option<Color>, mv: Move) -> Result<(), NotationError> {
    let Some(color) = color.filter(|_| mv != Move::Pass || !game.position().is_over()) else {
        return play(game, mv);
    };
    if game.position().side_to_move() != color && !game.position().is_over() {
        let out_of_turn = |_| NotationError::new(format_args!("{color} plays {mv}, but it is {}'s turn", !color));
        game.play(Move::Pass).map_err(out_of_turn)?;
    }
    let (before, count) = (game.position(), game.moves().len());
    if game.play(mv).is_ok() && game.moves().len() == count + 1 {
        return Ok(());
    }
    // The game may have filled in a pass, and given the square to the other side.
    while game.moves().len() > count {
        game.undo();
    }
    Ok(before.play(mv).map(drop)?)
}
