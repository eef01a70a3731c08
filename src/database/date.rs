//! Dates as game files write them, and the order of day and month in a file.

use chrono::{DateTime, Datelike, Days, NaiveDate};

/// The forms whose order is plain. A time of day may follow.
const PLAIN: [&str; 5] = ["%Y %m %d", "%Y %B %d", "%d %B %Y", "%B %d %Y", "%d %B %y"];
/// The forms with the day first, and the same with the month first.
const EITHER: [[&str; 2]; 2] = [["%d %m %Y", "%m %d %Y"], ["%d %m %y", "%m %d %y"]];
/// The day from which spreadsheets count.
const SERIAL_EPOCH: NaiveDate = NaiveDate::from_ymd_opt(1899, 12, 30).expect("it is a date");

/// A date, as far as it takes to choose games by year and to put them in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Date {
    pub year: u16,
    /// These two are 0 if they are not known.
    month: u8,
    day: u8,
}

/// What a text means with the day before the month, and with the month before the day. It is at least one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Readings([Option<Date>; 2]);

impl Date {
    fn of(date: NaiveDate) -> Option<Self> {
        let year = u16::try_from(date.year()).ok().filter(|year| (1000..=9999).contains(year))?;
        Some(Self { year, month: date.month() as u8, day: date.day() as u8 })
    }

    fn parse(words: &str, form: &str) -> Option<Self> {
        let (date, rest) = NaiveDate::parse_and_remainder(words, form).ok()?;
        Self::of(date).filter(|_| !rest.starts_with(char::is_numeric))
    }

    /// A year, a spreadsheet's serial number, a date run together, or a Unix time in seconds or milliseconds.
    fn of_number(digits: &str) -> Option<Self> {
        let number: i64 = digits.parse().ok()?;
        match digits.len() {
            4 => Some(Self { year: number as u16, month: 0, day: 0 }),
            5 => Self::of(SERIAL_EPOCH.checked_add_days(Days::new(number as u64))?),
            8 | 14 => Self::parse(digits.get(..8)?, "%Y%m%d"),
            9 | 10 => Self::of(DateTime::from_timestamp(number, 0)?.date_naive()),
            12 | 13 => Self::of(DateTime::from_timestamp_millis(number)?.date_naive()),
            _ => None,
        }
    }
}

impl Readings {
    pub fn of(text: &str) -> Option<Self> {
        let mut words: Vec<&str> = text.split(|mark: char| !mark.is_ascii_alphanumeric()).collect();
        words.retain(|word| !word.is_empty() && word.parse::<chrono::Weekday>().is_err());
        for word in words.iter_mut().filter(|word| word.starts_with(char::is_numeric)) {
            *word = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
        }
        let plain = |date| Self([Some(date); 2]);
        // A serial number has the time of day as its fraction.
        if let [number] | [number, _] = words[..]
            && (words.len() == 1 || number.len() > 4)
            && let Some(date) = Date::of_number(number)
        {
            return Some(plain(date));
        }
        let text = words.join(" ");
        let either = || {
            EITHER
                .iter()
                .map(|forms| Self(forms.map(|form| Date::parse(&text, form))))
                .find(|found| found.0 != [None; 2])
        };
        let year = || words.iter().filter(|word| matches!(word.len(), 4 | 8)).find_map(|word| Date::of_number(word));
        PLAIN.iter().find_map(|form| Date::parse(&text, form)).map(plain).or_else(either).or_else(|| year().map(plain))
    }

    /// The date in a file that has shown these orders. Where that does not settle it, it is the year alone.
    fn date(self, shown: [bool; 2]) -> Option<Date> {
        match (self.0, shown) {
            ([date, _], [true, false]) | ([_, date], [false, true]) if self.is_ambiguous() => date,
            ([Some(date), _], _) if self.is_ambiguous() => Some(Date { month: 0, day: 0, ..date }),
            ([one, other], _) => one.or(other),
        }
    }

    fn is_ambiguous(self) -> bool {
        matches!(self.0, [Some(one), Some(other)] if one != other)
    }

    pub fn year(self) -> Option<u16> {
        Some(self.date([false; 2])?.year)
    }
}

/// The dates of games. Those of one file tell each other whether the day or the month comes first.
#[derive(Clone, Debug, Default)]
pub(super) struct Dates {
    of_games: Vec<Option<Date>>,
    /// The games of the current file whose dates can be read both ways.
    open: Vec<(usize, Readings)>,
    /// Whether a date of that file makes sense only with the day first, and whether one does only with the month first.
    shown: [bool; 2],
}

impl Dates {
    pub fn get(&self, game: usize) -> Option<Date> {
        self.of_games[game]
    }

    /// Takes the next game's date.
    pub fn push(&mut self, text: Option<&str>) {
        let readings = self.learn_from(text);
        self.open.extend(readings.filter(|readings| readings.is_ambiguous()).map(|open| (self.of_games.len(), open)));
        self.of_games.push(readings.and_then(|readings| readings.date(self.shown)));
    }

    pub fn learn_from(&mut self, text: Option<&str>) -> Option<Readings> {
        let readings = Readings::of(text?)?;
        let shown = [self.shown[0] || readings.0[1].is_none(), self.shown[1] || readings.0[0].is_none()];
        if std::mem::replace(&mut self.shown, shown) != shown {
            self.open.iter().for_each(|&(game, open)| self.of_games[game] = open.date(shown));
        }
        Some(readings)
    }

    /// Returns the first game of the file whose date is still not settled.
    pub fn end_file(&mut self) -> Option<usize> {
        let (open, [day_first, month_first]) = (std::mem::take(&mut self.open), std::mem::take(&mut self.shown));
        open.first().filter(|_| day_first == month_first).map(|&(game, _)| game)
    }
}
