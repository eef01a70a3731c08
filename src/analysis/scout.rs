//! Judging the moves that a player repeats, and naming the players that a name might mean.

use super::review_options;
use crate::batch::Engines;
use crate::batch::plan::Cost;
use crate::book::Book;
use crate::database::name_key;
use crate::engine::{Engine, Options, StopSignal};
use crate::review::{Habit, ReviewError};
use crate::study::{NameError, Repeat};
use crate::support::text::{printable, quoted};

/// A name that fits more players than this lists only those with the most games.
const MAX_LISTED: usize = 40;
const MAX_SUGGESTED: usize = 5;
/// By Jaro and Winkler's measure, a word with one or two wrong letters is at least this like the right one.
const MIN_NAME_SIMILARITY: f64 = 0.8;

/// The mistakes among these moves, in their order. `progress` is called after each move.
pub fn habits(
    repeats: &[Repeat],
    options: Options,
    book: Option<&Book>,
    stop: &StopSignal,
    progress: impl Fn() + Sync,
) -> Result<Vec<Habit>, ReviewError> {
    let mut engines = Engines::new(review_options(&Repeat::settings(), options), stop.clone())?;
    let (costs, mut habits) = (vec![Cost::default(); repeats.len()], Vec::new());
    let judge = |engine: &mut Engine, job: usize| repeats[job].judge(engine, book, stop).inspect(|_| progress());
    engines.run_round(&costs, usize::MAX, false, judge, |found| found.map(|habit| habits.extend(habit)))??;
    Ok(habits)
}

/// Why the name picks out nobody, with the names that it might stand for on lines of their own.
pub fn refusal(name: &str, error: NameError) -> String {
    let (cause, players) = match error {
        NameError::Ambiguous(players) => {
            let cut = if players.len() > MAX_LISTED { ", of whom these have the most games" } else { "" };
            (format!("{} fits {} players{cut}; give one in full:", quoted(name), players.len()), players)
        }
        NameError::Unknown(players) => {
            let nearest = nearest(name, players);
            let advice = if nearest.is_empty() { "" } else { "; the nearest names are:" };
            (format!("no player is called {}{advice}", quoted(name)), nearest)
        }
    };
    let line = |(name, games): &(String, u64)| {
        format!("\n  {} ({games} {})", printable(name), if *games == 1 { "game" } else { "games" })
    };
    cause + &players.iter().take(MAX_LISTED).map(line).collect::<String>()
}

/// Each word that was typed is compared with the likest word of a name.
fn nearest(name: &str, players: Vec<(String, u64)>) -> Vec<(String, u64)> {
    let typed = name_key(name);
    let likeness = |player: &str| {
        let key = name_key(player);
        let best = |word| key.split(' ').map(|own| strsim::jaro_winkler(word, own)).fold(0.0, f64::max);
        typed.split(' ').map(best).sum::<f64>() / typed.split(' ').count() as f64
    };
    let mut rated: Vec<_> = players.into_iter().map(|player| (likeness(&player.0), player)).collect();
    rated.retain(|&(likeness, _)| likeness >= MIN_NAME_SIMILARITY);
    rated.sort_by(|one, other| other.0.total_cmp(&one.0));
    rated.into_iter().take(MAX_SUGGESTED).map(|(_, player)| player).collect()
}
