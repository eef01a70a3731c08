//! Putting a review into its game's record.

use super::{Review, Verdict, wording};
use crate::engine::Certainty;
use crate::notation::{Annotation, Comment, Record};

impl Review {
    /// Every annotated record has these words in its comment, by which a program can know its own output. Unstable.
    #[doc(hidden)]
    pub const ANNOTATION_MARK: &str = "Values are for the side that moved";

    /// The reviewed record with each move's value, and a comment and the better line at each mistake.
    /// [`Format`](crate::notation::Format) writes these as GGF, SGF or PGN. Move times stay, and earlier values and
    /// comments go.
    pub fn annotated(&self, record: &Record) -> Record {
        let annotation = |(index, verdict): (usize, &Verdict)| Annotation {
            score: Some(verdict.score),
            time: record.annotations.get(index).and_then(|annotation| annotation.time),
        };
        let comment = |verdict: &Verdict| {
            let decided = self.decisive().filter(|decisive| decisive.ply == verdict.ply).map(wording::decided);
            let remark = decided.map_or("A mistake".to_owned(), |decided| format!("This {decided}"));
            let (comparison, refutation) = (wording::comparison(verdict), wording::line(&verdict.refutation));
            let text = format!("{remark}: {comparison}. Best play after it: {refutation}.");
            Comment::new(verdict.ply - 1, text, verdict.line.clone())
        };
        let last_inexact = self.verdicts.iter().rposition(|verdict| verdict.certainty != Certainty::Exact);
        let first_exact =
            self.verdicts[last_inexact.map_or(0, |last| last + 1)..].iter().find_map(|exact| exact.number);
        let certainty = first_exact.map_or("estimates".to_owned(), |number| format!("exact from move {number}"));
        Record {
            annotations: self.verdicts.iter().enumerate().map(annotation).collect(),
            comments: self.verdicts.iter().filter(|verdict| verdict.is_mistake()).map(comment).collect(),
            comment: Some(format!("{} {}, and {certainty}.", wording::decision(self), Self::ANNOTATION_MARK)),
            ..record.clone()
        }
    }
}
