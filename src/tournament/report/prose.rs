//! What a report says in sentences.

use super::Report;
use super::tables::{likelihood, wins_draws_losses};
use crate::support::text::excerpt;
use crate::tournament::results::SeenGames;
use crate::tournament::standings::EngineResults;
use crate::tournament::stats::ratings::Group;
use crate::tournament::stats::{SprtRun, Verdict};

/// The likelihood of superiority at which a 95% interval leaves out 0.
const CLEAR_LEAD: f64 = 0.975;
/// An engine that takes less than this share of its move time is probably not going by it.
const IDLE_SHARE: f64 = 0.1;

impl Report<'_> {
    /// Who leads whom, and how surely.
    pub(super) fn summary(&self) -> String {
        let leads: Vec<String> = self.groups.iter().map(|group| self.lead(group)).collect();
        match &leads[..] {
            [] => "No pair of games is complete, so no engine leads yet.".to_owned(),
            [lead] => format!("{lead}."),
            _ => format!("In {} groups that never met: {}.", leads.len(), leads.join("; ")),
        }
    }

    fn lead(&self, group: &Group) -> String {
        if let Some(sentence) = self.unbeaten(group) {
            return sentence;
        }
        let [first, second] = [group.ratings[0], group.ratings[1]];
        let [leader, follower] = [first, second].map(|rating| &self.entrants()[rating.engine]);
        let (name, other, gap) = (&leader.name, &follower.name, first.elo - second.elo);
        let (field, tally) = match group.ratings.len() {
            2 => (String::new(), leader.against.get(&second.engine)),
            engines => (format!(" at the top of {engines} engines"), None),
        };
        let games = tally.map_or_else(String::new, |tally| format!(" ({})", wins_draws_losses(tally)));
        if gap == 0.0 && !leader.against.contains_key(&second.engine) {
            return format!(
                "{name} and {other} cannot be told apart{field}: they never met, and did equally well against the others"
            );
        }
        if gap == 0.0 {
            return format!("{name} and {other} are level{field}{games}");
        }
        let size = if tally.is_some() && group.has_sweep {
            String::new()
        } else {
            format!(" by {gap:.*} Elo", usize::from(gap < 10.0))
        };
        let verdict = if group.leader_los > CLEAR_LEAD { "a clear lead" } else { "which could be chance" };
        let sureness = likelihood(group.leader_los);
        format!("{name} leads {other}{size}{field}{games}, {verdict}: it is {sureness} likely to be the stronger")
    }

    /// Games that were all won set no upper limit, so they put no order on several engines that have only those.
    fn unbeaten(&self, group: &Group) -> Option<String> {
        let entrants = group.ratings.iter().map(|rating| &self.entrants()[rating.engine]);
        let unbeaten = entrants.clone().filter(|entrant| entrant.total().score() == Some(1.0));
        let names = Vec::from_iter(unbeaten.map(|entrant| entrant.name.as_str()));
        let (last, others) = names.split_last().filter(|(_, others)| !others.is_empty())?;
        (others[0] == entrants.clone().next()?.name).then(|| {
            format!(
                "{} and {last} cannot be told apart at the top of {} engines: they never met, and each won every game",
                others.join(", "),
                group.ratings.len()
            )
        })
    }

    /// The limits that an engine has played under, in any of the matches.
    pub fn limits_of(&self, name: &str) -> String {
        let mut all = Vec::new();
        for engine in self.results.ledgers().iter().filter_map(|seen_games| seen_games.header().settings.engine(name)) {
            if !all.contains(&engine.limits()) {
                all.push(engine.limits());
            }
        }
        all.join(", or ")
    }

    /// Every engine's limits, with those that are alike together.
    pub(super) fn limits(&self) -> String {
        let mut kinds: Vec<(String, Vec<&str>)> = Vec::new();
        for entrant in self.entrants() {
            let limits = self.limits_of(&entrant.name);
            match kinds.iter_mut().find(|(known, _)| *known == limits) {
                Some((_, names)) => names.push(&entrant.name),
                None => kinds.push((limits, vec![&entrant.name])),
            }
        }
        let whom = |names: &[&str]| if kinds.len() == 1 { "every engine".to_owned() } else { names.join(", ") };
        let parts: Vec<String> = kinds.iter().map(|(limits, names)| format!("{limits} for {}", whom(names))).collect();
        format!("Limits: {}.", parts.join("; "))
    }

    /// Reasons why the figures may not mean what they seem to.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for seen_games in self.results.ledgers() {
            for warning in seen_games.header().warnings.iter().cloned().chain(idlers(seen_games)) {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        warnings.extend(self.entrants().iter().filter_map(mixed_versions));
        warnings.extend(self.repetition());
        warnings.extend(self.separation());
        warnings
    }

    fn repetition(&self) -> Option<String> {
        let tallies = || self.results.standings().pairings().map(|(_, _, tally)| tally);
        let copies: u64 = tallies().map(|tally| 2 * tally.pairs.copies).sum();
        let games: u64 = tallies().map(|tally| tally.games()).sum();
        let test = if self.sprt_lines().next().is_some() { ", but the SPRT does not" } else { "" };
        (copies > 0).then(|| {
            format!(
                "{copies} of the {games} games repeat others move for move, and so prove nothing more; the intervals \
                 and LOS allow for that{test}. Use more openings"
            )
        })
    }

    fn separation(&self) -> Option<String> {
        let members = |group: &Group| {
            let names = group.ratings.iter().map(|rating| self.entrants()[rating.engine].name.as_str());
            format!("({})", Vec::from_iter(names).join(", "))
        };
        let groups = Vec::from_iter(self.groups.iter().map(members)).join(" and ");
        (self.groups.len() > 1).then(|| format!("the groups {groups} never met, so their ratings cannot be compared"))
    }

    pub(super) fn sweep_note(&self) -> Option<&'static str> {
        let note = "where one side won every game, the ratings count one further drawn game, to stay finite";
        (!self.shows_leads() && self.groups.iter().any(|group| group.has_sweep)).then_some(note)
    }

    pub(super) fn sprt_lines(&self) -> impl Iterator<Item = String> {
        self.results.ledgers().iter().filter_map(SeenGames::sprt).map(|sprt| {
            let verdict = match sprt.verdict {
                Some(Verdict::H0) => "H0 accepted",
                Some(Verdict::H1) => "H1 accepted",
                None => "undecided",
            };
            format!("SPRT {}: {verdict} after {} pairs, {}", sprt.test, sprt.counts.pairs(), llr(sprt))
        })
    }
}

fn mixed_versions(EngineResults { name, versions, .. }: &EngineResults) -> Option<String> {
    let (first, last) = versions.first().zip(versions.last()).filter(|_| versions.len() > 1)?;
    let (count, first, last) = (versions.len(), excerpt(first), excerpt(last));
    Some(format!("the games of {name} are those of {count} versions, such as \"{first}\" and \"{last}\""))
}

/// A warning for each engine that had only a move time to stop it, and left nearly all of that unused.
fn idlers(seen_games: &SeenGames) -> impl Iterator<Item = String> {
    seen_games.header().settings.engines.iter().enumerate().filter_map(|(index, engine)| {
        let (given, used) = (engine.move_time()?.as_millis() as f64, seen_games.mean_move_ms(index)?);
        (engine.depth.is_none() && engine.nodes.is_none() && used < IDLE_SHARE * given).then(|| {
            let name = &engine.name;
            format!(
                "{name} used under a tenth of its move time, {used:.1} of {given} ms on average: it may be ignoring it"
            )
        })
    })
}

pub(super) fn llr(sprt: &SprtRun) -> String {
    format!("LLR {:.2} ({:.2}, {:.2})", sprt.llr, sprt.lower, sprt.upper)
}
