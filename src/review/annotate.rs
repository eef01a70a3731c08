//! Putting a review into its game's record.

use super::{Review, Verdict, wording};
use crate::board::{Game, Score};
use crate::engine::Certainty;
use crate::notation::{Annotation, Comment, Record, Variation};

/// The comment on the first move of each variation that a review adds.
const BETTER: &str = "Better, by the review";

/// A kind of remark that reviews write: the ways that it starts, words of its last sentence, and a test of each word
/// around those. A sentence that fails it is someone's own.
struct Remark(&'static [&'static str], &'static str, fn(&str) -> bool);

const ON_GAME: Remark = Remark(
    &["No move decided", "No one move ", "Black's move ", "White's move "],
    "Values are for the side that moved",
    |_| true,
);
const ON_MOVE: Remark = Remark(
    &["A mistake: ", "This decided the game: ", "This probably decided the game: "],
    "Best play after it:",
    is_of_verdict,
);

/// Whether a word may occur in [`wording::comparison`] or in a line of play.
fn is_of_verdict(word: &str) -> bool {
    let known = "it probably wins loses draws by where is estimated at for Black White and pass";
    !word.ends_with(char::is_alphabetic) || known.split(' ').any(|known| known == word)
}

impl Remark {
    /// The comment without such a remark, and without a better line that a flat format has put into words beside it.
    fn taken_from(&self, comment: &str) -> String {
        let in_words = comment.split_once(&format!("{BETTER}: "));
        let comment = in_words.map_or(comment.to_owned(), |(before, moves)| {
            before.trim_end().to_owned() + moves.trim_start_matches(char::is_alphanumeric)
        });
        let without = |line: &str| {
            let last = line.find(self.1)?;
            let (start, opening) =
                self.0.iter().filter_map(|start| Some((line[..last].rfind(start)?, start.len()))).max()?;
            let (ending, rest) = line[last + self.1.len()..].split_once('.')?;
            let mut words = [&line[start + opening..last], ending]
                .into_iter()
                .flat_map(|part| part.split(|mark: char| !mark.is_alphanumeric()));
            let rest = words.all(self.2).then_some(rest.trim_start())?;
            Some(format!("{}{}", &line[..start], if is_better_line(rest) { "" } else { rest }).trim_end().to_owned())
        };
        let mut after_remark = false;
        let lines = comment.lines().filter(|line| {
            let is_old = std::mem::replace(&mut after_remark, line.contains(self.1)) && in_words.is_none();
            !(is_old && is_better_line(line))
        });
        let lines = lines.filter_map(|line| {
            without(line).map_or(Some(line.to_owned()), |rest| Some(rest).filter(|rest| !rest.is_empty()))
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// Whether the text is a better line as 0.1.0 put it into a comment: `Better: 1... d6 2. c3`.
fn is_better_line(text: &str) -> bool {
    let is_move = |word: &str| word.chars().all(|mark| matches!(mark, 'a'..='h' | '0'..='9' | '.' | '-'));
    text.split_once(": ").is_some_and(|(name, moves)| name == "Better" && moves.split(' ').all(is_move))
}

/// The user's words, then the review's, then any marks such as `[%TR fe]`, which end a comment.
fn joined(own: &str, remark: &str) -> String {
    let mut lines: Vec<&str> = own.lines().collect();
    let marks = lines.iter().rev().take_while(|line| line.starts_with("[%")).count();
    lines.insert(lines.len() - marks, remark);
    lines.join("\n")
}

/// The `value` is that of its last move, and shows a later review that nobody has added moves.
fn better_line(ply: usize, game: Game, value: Score) -> Variation {
    let mut variation = Variation::new(ply, game);
    variation.comments.push(Comment::new(0, BETTER));
    variation.annotations.resize(variation.game.moves().len().saturating_sub(1), Annotation::default());
    variation.annotations.push(Annotation { score: Some(value), time: None });
    variation
}

fn is_untouched_better_line(variation: &Variation) -> bool {
    let value = variation.annotations.iter().find_map(|annotation| annotation.score);
    value.is_some_and(|value| *variation == better_line(variation.ply, variation.game.clone(), value))
}

impl Review {
    /// The reviewed record with each move's value, and a remark and the better line at each mistake.
    /// [`Format`](crate::notation::Format) writes these as GGF, SGF or PGN.
    ///
    /// The record's comments, variations and times stay. Its values are replaced, and so is what an earlier review
    /// added, but for a better line that someone has added to since.
    pub fn annotated(&self, record: &Record) -> Record {
        let mut record = record.clone();
        let annotation = |(index, verdict): (usize, &Verdict)| Annotation {
            score: Some(verdict.score),
            time: record.annotations.get(index).and_then(|annotation| annotation.time),
        };
        record.annotations = self.verdicts.iter().enumerate().map(annotation).collect();
        record.variations.retain(|variation| !is_untouched_better_line(variation));
        record.comments.iter_mut().for_each(|comment| comment.text = ON_MOVE.taken_from(&comment.text));
        self.verdicts
            .iter()
            .filter(|verdict| verdict.is_mistake())
            .for_each(|verdict| self.add_mistake(verdict, &mut record));
        record.comments.retain(|comment| !comment.text.is_empty());
        record.comments.sort_by_key(|comment| comment.ply);
        record.variations.sort_by_key(|variation| variation.ply);

        let last_inexact = self.verdicts.iter().rposition(|verdict| verdict.certainty != Certainty::Exact);
        let first_exact =
            self.verdicts[last_inexact.map_or(0, |last| last + 1)..].iter().find_map(|exact| exact.number);
        let certainty = first_exact.map_or("estimates".to_owned(), |number| format!("exact from move {number}"));
        let remark = format!("{} {}, and {certainty}.", wording::decision(self), ON_GAME.1);
        record.comment = Some(joined(&ON_GAME.taken_from(record.comment.as_deref().unwrap_or_default()), &remark));
        record
    }

    fn add_mistake(&self, verdict: &Verdict, record: &mut Record) {
        let ply = verdict.ply - 1;
        let decided = self.decisive().filter(|decisive| decisive.ply == verdict.ply).map(wording::decided);
        let start = decided.map_or("A mistake".to_owned(), |decided| format!("This {decided}"));
        let (comparison, refutation) = (wording::comparison(verdict), wording::line(&verdict.refutation));
        let remark = format!("{start}: {comparison}. {} {refutation}.", ON_MOVE.1);
        match record.comments.iter_mut().find(|comment| comment.ply == ply) {
            Some(comment) => comment.text = joined(&comment.text, &remark),
            None => record.comments.push(Comment::new(ply, remark)),
        }
        let mut game = Game::new(verdict.position);
        let _cut_short = verdict.line.iter().try_for_each(|&mv| game.play(mv));
        let has_it = |known: &Variation| known.ply == ply && known.game.moves().starts_with(game.moves());
        if !game.moves().is_empty() && !record.variations.iter().any(has_it) {
            let value = if game.moves().len() % 2 == 1 { verdict.best_score } else { -verdict.best_score };
            record.variations.push(better_line(ply, game, value));
        }
    }
}
