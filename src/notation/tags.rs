//! What a file says of a whole game, as names and values. Every format reads and writes these, under PGN's names.

use super::error::NotationError;
use super::outcome::{Ending, Outcome};
use super::record::{Record, TimeControl};
use super::side::side;
use super::text::{duration, key, label, seconds, words};
use crate::board::{Color, Discs};

/// The moves that an XOT game starts with.
const XOT_MOVES: usize = 8;

impl Record {
    /// Takes a tag, a column or a `Key: value` line. One that has no field, or whose field is taken, is a detail.
    pub(super) fn set_tag(&mut self, name: &str, value: &str) -> Result<(), NotationError> {
        let Some(value) = label(value) else { return Ok(()) };
        let is_kept = match key(name).as_str() {
            "black" | "blackplayer" | "blackname" | "playerblack" | "黒" | "黒番" => fill(&mut self.black, &value),
            "white" | "whiteplayer" | "whitename" | "playerwhite" | "白" | "白番" => fill(&mut self.white, &value),
            "event" | "tournament" | "大会" => fill(&mut self.event, &value),
            "title" | "name" => fill(&mut self.title, &value),
            // A date takes the place of its year.
            "date" | "year" | "日付" | "年" => {
                self.date.take_if(|year| value.contains(year.as_str()));
                fill(&mut self.date, &value) || self.date.as_ref().is_some_and(|date| date.contains(&value))
            }
            "result" | "score" | "結果" => {
                value == "*" || Outcome::read(&value).map(|read| self.stated = Some(read)).is_some()
            }
            "dealt" => value.parse().map(|dealt| self.dealt = dealt).is_ok(),
            "timecontrol" => time_control(&value)
                .map(|clock| (self.black_clock, self.white_clock) = (Some(clock), Some(clock)))
                .is_some(),
            "blacktimecontrol" => time_control(&value).map(|clock| self.black_clock = Some(clock)).is_some(),
            "whitetimecontrol" => time_control(&value).map(|clock| self.white_clock = Some(clock)).is_some(),
            "variant" | "type" if is_anti(&value) => return Err(NotationError::variant("anti")),
            "variant" | "type" if self.dealt == 0 && is_xot(&value) => {
                self.dealt = XOT_MOVES;
                false
            }
            _ => false,
        };
        self.details.extend((!is_kept).then(|| label(name)).flatten().map(|name| (name, value)));
        Ok(())
    }

    /// Takes the result of a format in which a bare number is Black's lead.
    pub(super) fn set_result(&mut self, value: &str) -> Result<(), NotationError> {
        self.stated = Outcome::read_with_lead(value);
        if self.stated.is_some() { Ok(()) } else { self.set_tag("Result", value) }
    }

    /// Moves into the result those details that are parts of it, once all are read.
    pub(super) fn settle_result(&mut self) {
        if self.details.is_empty() {
            return;
        }
        let keys: Vec<String> = self.details.iter().map(|(name, _)| key(name)).collect();
        let find = |names: &[&str]| keys.iter().position(|key| names.contains(&key.as_str()));
        let (text, mut used) = (|at: usize| self.details[at].1.as_str(), Vec::new());
        if let Some(black) = find(&["blackdiscs", "blackdisks", "blackscore"])
            && let Some(white) = find(&["whitediscs", "whitedisks", "whitescore"])
            && let Some(outcome) = Outcome::read(&format!("{}-{}", text(black), text(white)))
            && self.stated.is_none_or(|stated| stated.lead.is_none())
        {
            let ending = self.stated.map_or(Ending::Normal, |stated| stated.ending);
            self.stated = Some(Outcome { ending, ..outcome });
            used.extend([black, white]);
        }
        if let Some(at) = find(&["winner"]).or(find(&["result"])).filter(|_| self.stated.is_none()) {
            let read = |text: &str| {
                side(text).map(|color| Outcome::won_by(color, Ending::Normal)).or_else(|| Outcome::read(text))
            };
            let named = |color| read(&format!("{color}{}", text(at).strip_prefix(self.player(color)?)?));
            self.stated = named(Color::Black).or_else(|| named(Color::White)).or_else(|| read(text(at)));
            used.extend(self.stated.map(|_| at));
        }
        let Some(stated) = &mut self.stated else { return };
        if let Some(at) = find(&["termination", "ending", "reason"]) {
            used.extend(Ending::read(text(at)).map(|ending| stated.ending = ending).map(|()| at));
        }
        if let Some(at) = find(&["blacklead"]) {
            let by = text(at).parse().ok().and_then(Outcome::stated).filter(|by| by.winner == stated.winner);
            stated.lead = by.and_then(|by| by.lead);
            used.push(at);
        }
        let mut index = 0..;
        self.details.retain(|_| index.next().is_some_and(|at| !used.contains(&at)));
    }

    /// The tags besides the names, the event, the date and the result. `result` is how the format writes that, and
    /// what it leaves out gets tags too.
    pub(super) fn further_tags(&self, result: &str) -> Vec<(String, String)> {
        let outcome = self.outcome().zip(Outcome::read_with_lead(result));
        let ending = outcome.filter(|(known, written)| known.ending != written.ending).map(|(known, _)| known.ending);
        let lead =
            outcome.filter(|(known, written)| known.lead != written.lead).map(|(known, _)| known.lead.map(Discs::get));
        let (black, white) = (self.black_clock.map(time_control_text), self.white_clock.map(time_control_text));
        let is_dealt =
            |(name, value): &(String, String)| is_xot(value) && matches!(key(name).as_str(), "variant" | "type");
        let implied = if self.details.iter().any(is_dealt) { XOT_MOVES } else { 0 };
        let own = [
            ("Termination", ending.map(|ending| ending.to_string())),
            ("BlackLead", lead.map(|lead| lead.map_or("unknown".to_owned(), |lead| lead.to_string()))),
            ("UTCTime", self.moment().map(|(_, time)| time.to_owned())),
            ("Title", self.title.clone()),
            ("TimeControl", black.clone().filter(|_| black == white)),
            ("BlackTimeControl", black.clone().filter(|_| black != white)),
            ("WhiteTimeControl", white.clone().filter(|_| black != white)),
        ];
        let own = own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        let details = self.details.iter().map(|(name, value)| (name.replace([' ', ':'], "_"), value.clone()));
        own.chain(details)
            .chain((self.dealt != implied).then(|| ("Dealt".to_owned(), self.dealt.to_string())))
            .collect()
    }

    /// The day and the time of day, if the date is a moment in UTC such as `2026-01-31T09:00:00Z`.
    pub(super) fn moment(&self) -> Option<(&str, &str)> {
        let (day, time) = self.date.as_deref()?.strip_suffix('Z')?.split_once('T')?;
        let is_numbers = |text: &str, mark| text.split(mark).filter(|part| part.parse::<f64>().is_ok()).count() == 3;
        (is_numbers(day, '-') && is_numbers(time, ':')).then_some((day, time))
    }
}

/// The parts of a comment line such as `Round: 3`, in which a format keeps a tag that it has no place for.
pub(super) fn tag_in_comment(line: &str) -> Option<(&str, &str)> {
    line.split_once(": ").filter(|(name, _)| !name.is_empty() && !name.contains(' '))
}

fn is_anti(variant: &str) -> bool {
    words(&variant.to_lowercase()).any(|word| ["anti", "antireversi", "antiothello"].contains(&word))
}

fn is_xot(variant: &str) -> bool {
    variant.to_lowercase().contains("xot")
}

/// Whether the field has this value now.
fn fill(field: &mut Option<String>, value: &str) -> bool {
    field.get_or_insert_with(|| value.to_owned()) == value
}

/// Seconds at the start, then any increment and any extra time: `300+2`.
fn time_control(text: &str) -> Option<TimeControl> {
    let mut parts = text.split('+').map(duration);
    let mut next = || parts.next().unwrap_or(Some(Default::default()));
    Some(TimeControl { main: next()?, increment: next()?, extra: next()? })
}

fn time_control_text(clock: TimeControl) -> String {
    let extra = if clock.extra.is_zero() { String::new() } else { format!("+{}", seconds(clock.extra)) };
    format!("{}+{}{extra}", seconds(clock.main), seconds(clock.increment))
}
