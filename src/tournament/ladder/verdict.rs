//! An engine's place on the ladder, as rows.

use serde::Serialize;

use super::{Goal, Ladder, Rung};
use crate::records::table::{Column, fitted};
use crate::records::{Layout, Rows, Style};
use crate::support::text::printable;
use crate::tournament::report::Report;
use crate::tournament::results::Results;
use crate::tournament::standings::Tally;

const FORMAT: &str = "outflank-rating";
const VERSION: u32 = 1;
const CSV: &str = "name,rating,rating_low,rating_high,below,below_rating,above,above_rating,games,forfeits,ladder";

/// What `outflank rate` prints. An end of the interval that is open is absent.
#[derive(Serialize)]
pub struct Verdict {
    format: &'static str,
    version: u32,
    name: String,
    rating: i32,
    rating_low: Option<i32>,
    rating_high: Option<i32>,
    #[serde(flatten)]
    neighbours: Neighbours,
    games: u64,
    forfeits: u64,
    limits: String,
    ladder: String,
    opponents: Vec<Opponent>,
    /// Reasons why the rating may not mean what it seems to.
    pub warnings: Vec<String>,
}

/// The rungs on either side of a rating. Beyond an end of the ladder there is only one.
#[derive(Serialize)]
struct Neighbours {
    below: Option<String>,
    below_rating: Option<i32>,
    above: Option<String>,
    above_rating: Option<i32>,
}

/// A rung, and the rated engine's games against it.
#[derive(Serialize)]
struct Opponent {
    name: String,
    rating: i32,
    wins: u64,
    draws: u64,
    losses: u64,
}

impl Verdict {
    /// The verdict on the results of a [gauntlet](Ladder::gauntlet), once they have a pair.
    pub fn new(ladder: &Ladder, results: &Results, goal: Goal) -> Option<Self> {
        let entrant = results.standings().entrants().first()?;
        let (fitted, report) = (ladder.rating(entrant)?, Report::new(results, None));
        let whole = |elo: f64| elo.is_finite().then_some(elo.round() as i32);
        let (rating, name) = (whole(fitted.elo)?, entrant.name.clone());
        let (games, forfeits) = (entrant.total().games(), entrant.forfeits.values().sum());
        let place = |rung: Option<&Rung>| rung.map(|rung| (rung.name(), rung.rating)).unzip();
        let (below, below_rating) = place(ladder.rungs.iter().rfind(|rung| rung.rating <= rating));
        let (above, above_rating) = place(ladder.rungs.iter().find(|rung| rung.rating > rating));
        let opponents = entrant.against.iter().filter_map(|(engine, &Tally { wins, draws, losses, .. })| {
            let rung = ladder.rungs.get(engine - 1)?;
            Some(Opponent { name: rung.name(), rating: rung.rating, wins, draws, losses })
        });

        let mut warnings = report.warnings();
        if forfeits > 0 {
            warnings.push(format!("{name} forfeited {forfeits} of its {games} games, which count as losses"));
        }
        if ladder.is_out_of_reach(fitted) {
            warnings.push(format!("{name} is far beyond the end of the ladder, so its rating is rough"));
        } else if !goal.is_met_by(fitted) {
            warnings
                .push(format!("after {games} games the interval is still wider than {} Elo on one side", goal.within));
        }
        Some(Self {
            format: FORMAT,
            version: VERSION,
            rating,
            rating_low: whole(fitted.low),
            rating_high: whole(fitted.high),
            neighbours: Neighbours { below, below_rating, above, above_rating },
            games,
            forfeits,
            limits: report.limits_of(&name),
            ladder: ladder.name(),
            opponents: opponents.collect(),
            warnings,
            name,
        })
    }

    /// The verdict in a style.
    pub fn text(&self, style: Style) -> String {
        Layout { style, table: Vec::new(), csv: CSV }.all([self])
    }

    fn summary(&self) -> String {
        let Neighbours { below, below_rating, above, above_rating } = &self.neighbours;
        let rung = |name: &Option<String>, rating: &Option<i32>| Some(format!("{} ({})", name.as_ref()?, (*rating)?));
        let place = match (rung(below, below_rating), rung(above, above_rating)) {
            (Some(below), Some(above)) => format!("between {below} and {above}"),
            (Some(top), None) => format!("above {top}, the top of the ladder"),
            (None, bottom) => format!("below {}", bottom.unwrap_or_default()),
        };
        format!("{} is rated {}, {place}. Random play is 0.", self.name, self.rating)
    }
}

impl Rows for &Verdict {
    fn object(&self) -> impl Serialize {
        self
    }

    fn table(&self, _: &[Column]) -> String {
        let end = |elo: Option<i32>, open: &str| elo.map_or(open.to_owned(), |elo| elo.to_string());
        let own = [
            ["name", "rating", "rating_low", "rating_high", "games"].map(str::to_owned).into(),
            vec![
                self.name.clone(),
                self.rating.to_string(),
                end(self.rating_low, "-inf"),
                end(self.rating_high, "inf"),
                self.games.to_string(),
            ],
        ];
        let mut opponents = vec![["opponent", "rating", "wins-draws-losses"].map(str::to_owned).into()];
        opponents.extend(self.opponents.iter().map(|Opponent { name, rating, wins, draws, losses }| {
            vec![name.clone(), rating.to_string(), format!("{wins}-{draws}-{losses}")]
        }));
        let warnings = self.warnings.iter().map(|warning| format!("\nwarning: {}", printable(warning)));
        let (summary, limits) = (printable(&self.summary()), &self.limits);
        let end = if self.warnings.is_empty() { "" } else { "\n" };
        let tables = format!("{}\n{}", fitted(&own), fitted(&opponents));
        format!("{summary}\nLimits: {limits}.\n\n{tables}{}{end}", String::from_iter(warnings))
    }
}
