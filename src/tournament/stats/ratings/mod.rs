//! The ratings of a whole field, fitted together by maximum likelihood.

mod fit;
mod matrix;

use std::f64::consts::LN_10;

use super::{Estimate, Sample};
use fit::{Fit, Link};

const ELO_PER_UNIT: f64 = 400.0 / LN_10;
/// One game, in pairs.
const GAME: f64 = 0.5;

/// The pairs between two engines, from the side of the first.
#[derive(Clone, Copy, Debug)]
pub struct HeadToHead {
    /// The engines' indexes.
    pub engines: [usize; 2],
    /// At least one pair.
    pub sample: Sample,
}

/// An engine whose rating is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// Its index.
    pub engine: usize,
    /// Its rating.
    pub elo: f64,
}

/// One engine's place in its group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The engine's index.
    pub engine: usize,
    /// Always finite.
    pub elo: f64,
    /// The lower end of the 95% interval, which is infinite if the games set no limit.
    pub low: f64,
    /// The upper end, likewise.
    pub high: f64,
}

/// Engines that are connected by their games. Ratings from different groups cannot be compared.
#[derive(Clone, Debug)]
pub struct Group {
    /// At least two, the highest first.
    pub ratings: Vec<Rating>,
    /// The likelihood that the first is stronger than the second.
    pub leader_los: f64,
    /// Whether some of them won every game against the rest, so that no finite ratings are the likeliest.
    pub has_sweep: bool,
}

/// Rates every engine that has a meeting. A group's mean is 0, unless the anchor is in it.
pub fn rate(engines: usize, meetings: &[HeadToHead], anchor: Option<Anchor>) -> Vec<Group> {
    let met = Reach::along(engines, meetings.iter().flat_map(|meeting| both_ways(meeting.engines)));
    let groups = (0..engines).filter_map(|first| {
        let members: Vec<usize> = (0..engines).filter(|&engine| met.0[first][engine]).collect();
        (members.len() > 1 && members[0] == first).then(|| rate_group(&members, meetings, anchor))
    });
    groups.collect()
}

fn rate_group(members: &[usize], meetings: &[HeadToHead], anchor: Option<Anchor>) -> Group {
    let (count, place) = (members.len(), |engine: usize| members.binary_search(&engine).ok());
    let own = meetings.iter().filter_map(|&HeadToHead { engines: [one, other], sample }| {
        Some(HeadToHead { engines: [place(one)?, place(other)?], sample })
    });
    let meetings: Vec<HeadToHead> = own.collect();
    let anchor = anchor.and_then(|anchor| Some(Anchor { engine: place(anchor.engine)?, ..anchor }));
    let mut links: Vec<Link> = meetings.iter().filter_map(link).collect();
    let scored = Reach::along(count, links.iter().flat_map(points_taken));
    let has_sweep = soften_sweeps(&mut links, &scored);
    let fit = Fit::new(count, links);
    // Two engines have a better interval of their own, and a report must not show two that disagree.
    let duel = Estimate::of(meetings[0].sample).filter(|_| count == 2);

    let rating = |engine: usize| {
        let (origin, reference) = anchor.map_or((0.0, None), |anchor| (anchor.elo, Some(anchor.engine)));
        if reference == Some(engine) {
            return Rating { engine, elo: origin, low: origin, high: origin };
        }
        let lead = contrast(count, engine, reference);
        let [low, high] = match duel {
            Some(Estimate { elo_low, elo_high, .. }) => {
                let ends = if meetings[0].engines[0] == engine { [elo_low, elo_high] } else { [-elo_high, -elo_low] };
                ends.map(|end| end * lead[engine])
            }
            None => [-1.0, 1.0].map(|sign: f64| {
                let is_held = |other: usize| if sign > 0.0 { scored.0[other][engine] } else { scored.0[engine][other] };
                let is_bounded =
                    reference.map_or(2 * (0..count).filter(|&other| is_held(other)).count() > count, is_held);
                let bound = || fit.upper_bound(&Vec::from_iter(lead.iter().map(|weight| sign * weight)));
                sign * ELO_PER_UNIT * if is_bounded { bound() } else { f64::INFINITY }
            }),
        };
        // Rounded, so that engines with equal results have equal ratings.
        let elo = (ELO_PER_UNIT * fit.value(&lead) * 1e4).round() / 1e4;
        Rating { engine, elo: origin + elo, low: origin + low.min(elo), high: origin + high.max(elo) }
    };
    let mut ratings: Vec<Rating> = (0..count).map(rating).collect();
    ratings.sort_by(|one, other| other.elo.total_cmp(&one.elo));
    let leader_los = match duel {
        Some(duel) if meetings[0].engines[0] == ratings[0].engine => duel.los,
        Some(duel) => 1.0 - duel.los,
        None => fit.likelihood_above_zero(&contrast(count, ratings[0].engine, Some(ratings[1].engine))),
    };
    ratings.iter_mut().for_each(|rating| rating.engine = members[rating.engine]);
    Group { ratings, leader_los, has_sweep }
}

/// Rates engine 0 by its pairs against opponents whose ratings are given, and not in doubt. There is no rating
/// without a pair.
pub fn rate_against(opponents: &[(f64, Sample)]) -> Option<Rating> {
    // In the model the opponents are one engine, with a head start that differs from link to link. It is counted from
    // their mean, since Newton's method starts at 0.
    let pairs = |sample: &Sample| sample.counts.pairs() as f64;
    let total: f64 = opponents.iter().map(|(_, sample)| pairs(sample)).sum();
    let origin = opponents.iter().map(|(elo, sample)| elo * pairs(sample) / total).sum::<f64>();
    let links = opponents.iter().filter_map(|&(elo, sample)| {
        Some(Link { head_start: (elo - origin) / ELO_PER_UNIT, ..link(&HeadToHead { engines: [0, 1], sample })? })
    });
    let mut links = Some(Vec::from_iter(links)).filter(|links| !links.is_empty())?;
    let scored = Reach::along(2, links.iter().flat_map(points_taken));
    soften_sweeps(&mut links, &scored);
    let fit = Fit::new(2, links);
    let bound = |sign: f64, is_held: bool| {
        origin + sign * ELO_PER_UNIT * if is_held { fit.upper_bound(&[sign, -sign]) } else { f64::INFINITY }
    };
    let elo = origin + ELO_PER_UNIT * fit.value(&[1.0, -1.0]);
    Some(Rating { engine: 0, elo, low: bound(-1.0, scored.0[0][1]), high: bound(1.0, scored.0[1][0]) })
}

/// An engine's lead over another, or over the mean.
fn contrast(count: usize, engine: usize, over: Option<usize>) -> Vec<f64> {
    let share = |other| over.map_or((count as f64).recip(), |over| f64::from(other == over));
    (0..count).map(|other| f64::from(other == engine) - share(other)).collect()
}

fn link(&HeadToHead { engines, sample }: &HeadToHead) -> Option<Link> {
    let score = sample.mean()?;
    let variance = sample.counts.mean_of(|own| (own - score).powi(2));
    let pairs = sample.counts.pairs() as f64 * sample.independence();
    Some(Link { engines, head_start: 0.0, pairs, score, variance: Some(variance) })
}

fn both_ways([one, other]: [usize; 2]) -> [[usize; 2]; 2] {
    [[one, other], [other, one]]
}

/// Who took points from whom.
fn points_taken(link: &Link) -> impl Iterator<Item = [usize; 2]> {
    let scored = [link.score > 0.0, link.score < 1.0];
    both_ways(link.engines).into_iter().zip(scored).filter_map(|(way, scored)| scored.then_some(way))
}

/// Engines form a class if points went round among them. Between classes every game went one way, and the likelihood
/// has no maximum. Each class therefore gets one drawn game, shared among its links to the others: a draw on every
/// link would pull an unbeaten engine down into the field. Returns whether there was more than one class.
fn soften_sweeps(links: &mut [Link], scored: &Reach) -> bool {
    let class = |engine: usize| (0..engine).find(|&other| scored.is_mutual([engine, other])).unwrap_or(engine);
    let mut sweeps: Vec<&mut Link> = links.iter_mut().filter(|link| !scored.is_mutual(link.engines)).collect();
    let mut swept_pairs = vec![0.0; scored.0.len()];
    for link in &sweeps {
        link.engines.iter().for_each(|&engine| swept_pairs[class(engine)] += link.pairs);
    }
    for link in &mut sweeps {
        let [one, other] = link.engines.map(|engine| swept_pairs[class(engine)]);
        let drawn = GAME * link.pairs / f64::min(one, other);
        link.score = (link.pairs * link.score + drawn / 2.0) / (link.pairs + drawn);
        (link.pairs, link.variance) = (link.pairs + drawn, None);
    }
    !sweeps.is_empty()
}

/// Whether a chain of steps leads from each engine to each other.
struct Reach(Vec<Vec<bool>>);

impl Reach {
    fn along(engines: usize, steps: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut rows: Vec<Vec<bool>> = (0..engines).map(|from| (0..engines).map(|to| from == to).collect()).collect();
        steps.for_each(|[from, to]| rows[from][to] = true);
        for via in 0..engines {
            let onward = rows[via].clone();
            for row in rows.iter_mut().filter(|row| row[via]) {
                row.iter_mut().zip(&onward).for_each(|(reached, onward)| *reached |= onward);
            }
        }
        Self(rows)
    }

    fn is_mutual(&self, [one, other]: [usize; 2]) -> bool {
        self.0[one][other] && self.0[other][one]
    }
}
