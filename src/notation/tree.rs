//! The tree of a game: lines of moves with their values, times, comments and variations.

use std::time::Duration;

use super::moves::transcript;
use super::text::{duration, parse_score, seconds};
use crate::board::{Game, Move, Position, Score, Symmetry};
use crate::support::text::is_control;

/// The numbers that a file gives for one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// The mover's own evaluation.
    pub score: Option<Score>,
    /// The time taken.
    pub time: Option<Duration>,
}

impl Annotation {
    /// The value and the time as they head a comment: `+1.50 0.25s`.
    pub(super) fn summary(self) -> Option<String> {
        let score = self.score.map(|score| format!("{:+.2}", score.discs()));
        let time = self.time.map(|time| format!("{}s", seconds(time)));
        joined(score, " ", time)
    }

    /// Takes a [`summary`](Self::summary) off a comment. It has a line to itself, except in the reviews of 0.1.0.
    pub(super) fn split_summary(comment: &str) -> (Self, &str) {
        let mut words = comment.split([' ', '\n']).take(2).peekable();
        let score = words.next_if(|word| word.starts_with(['+', '-'])).and_then(parse_score);
        let found = Self { score, time: words.next().and_then(|word| duration(word.strip_suffix('s')?)) };
        let is_apart = |rest: &&str| {
            let is_review = [" A mistake: ", " This decided ", " This probably decided "]
                .iter()
                .any(|start| rest.starts_with(start));
            rest.is_empty() || rest.starts_with('\n') || score.is_some() && is_review
        };
        let rest = found.summary().and_then(|summary| comment.strip_prefix(&summary)).filter(is_apart);
        rest.map_or((Self::default(), comment), |rest| (found, rest.trim_start()))
    }
}

/// A remark on one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comment {
    /// The move's index in [`Game::moves`], where passes count. A move has one comment at most.
    pub ply: usize,
    /// What is said of it, on any number of lines.
    pub text: String,
}

impl Comment {
    /// A remark on the move with this index.
    pub fn new(ply: usize, text: impl Into<String>) -> Self {
        Self { ply, text: text.into() }
    }
}

/// Moves that could be played in place of one move of a line and those after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The index of the move that it replaces, in the line that holds it.
    pub ply: usize,
    /// Its moves, from the position before that move. With another start, it is passed over.
    pub game: Game,
    /// One for each of its moves. The list may stop short.
    pub annotations: Vec<Annotation>,
    /// A remark before its first move. A variation may be that alone.
    pub comment: Option<String>,
    /// Remarks on its moves.
    pub comments: Vec<Comment>,
    /// The variations that branch from it.
    pub variations: Vec<Variation>,
}

impl Variation {
    /// Bare moves in place of the move with this index.
    pub fn new(ply: usize, game: Game) -> Self {
        Self { ply, game, ..Self::default() }
    }

    /// Its moves, to be walked like those of the [main line](super::Record::line).
    pub fn line(&self) -> Line<'_> {
        let Self { game, annotations, comment, comments, variations, .. } = self;
        Line { game, annotations, comment: comment.as_deref(), comments, variations }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.game.moves().is_empty() && self.comment.is_none()
    }

    pub(super) fn transform(&mut self, symmetry: Symmetry) {
        self.game = self.game.transformed(symmetry);
        self.variations.iter_mut().for_each(|variation| variation.transform(symmetry));
    }
}

/// A view of the main line or of a variation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// Its start and its moves.
    pub game: &'a Game,
    /// The remark before its first move.
    pub comment: Option<&'a str>,
    pub(super) annotations: &'a [Annotation],
    pub(super) comments: &'a [Comment],
    pub(super) variations: &'a [Variation],
}

impl<'a> Line<'a> {
    /// Each move, with all that is known and said of it.
    pub fn plies(self) -> impl Iterator<Item = Ply<'a>> {
        self.game.turns().enumerate().map(move |(ply, (position, mv))| {
            let fits = |other: &&Variation| other.ply == ply && other.game.start() == position && !other.is_empty();
            Ply {
                position,
                turn: mv,
                annotation: self.annotations.get(ply).copied().unwrap_or_default(),
                comment: self.comments.iter().find(|comment| comment.ply == ply).map(|comment| comment.text.as_str()),
                variations: self.variations.iter().filter(fits).map(Variation::line).collect(),
            }
        })
    }
}

/// One move of a [`Line`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply<'a> {
    /// The position before it.
    pub position: Position,
    /// The move.
    pub turn: Move,
    /// Its value and its time.
    pub annotation: Annotation,
    /// What is said of it.
    pub comment: Option<&'a str>,
    /// The lines that could be played in its place.
    pub variations: Vec<Line<'a>>,
}

impl Ply<'_> {
    /// The summary of the numbers, and under it the comment.
    pub(super) fn remark(&self) -> Option<String> {
        joined(self.annotation.summary(), "\n", self.comment.and_then(tidy))
    }

    /// The variations in words, for a format that cannot branch. Each is named by the comment on its first move.
    pub(super) fn variations_in_words(&self) -> impl Iterator<Item = String> {
        self.variations.iter().map(|line| {
            let name = line.comments.first().filter(|first| first.ply == 0).map_or("Variation", |first| &first.text);
            let words = line.comment.filter(|_| line.game.moves().is_empty());
            format!("{name}: {}{}", transcript(line.game), words.unwrap_or_default())
        })
    }
}

/// A comment with nothing in it that a terminal would obey but line breaks, unless it is blank.
pub(super) fn tidy(comment: &str) -> Option<String> {
    let text = comment.replace(|character| is_control(character) && character != '\n', " ");
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// Whichever of the texts there are, with `gap` between them.
fn joined(first: Option<String>, gap: &str, second: Option<String>) -> Option<String> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first + gap + &second),
        (first, second) => first.or(second),
    }
}
