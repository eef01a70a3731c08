//! Dates as game files write them.

/// Any run of this many digits is a Unix time, as GGS writes it. A date run together has eight.
const UNIX_DIGITS: std::ops::RangeInclusive<usize> = 9..=10;
const DAYS_IN_400_YEARS: u64 = 146_097;

/// A date, as far as it takes to choose games by year and to put them in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Date {
    pub year: u16,
    /// These two are 0 unless they follow the year: in front of it, their order differs from country to country.
    month: u8,
    day: u8,
}

impl Date {
    pub fn read(text: &str) -> Option<Self> {
        let mut numbers = text.split(|character: char| !character.is_ascii_digit()).filter(|run| !run.is_empty());
        let is_first = |run: &str| text.trim_start().starts_with(run);
        let small = |run: Option<&str>| run.and_then(|run| run.parse().ok()).unwrap_or(0);
        let run = numbers.find(|run| matches!(run.len(), 4 | 8) || UNIX_DIGITS.contains(&run.len()))?;
        let (month, day) = match run.len() {
            4 if is_first(run) => (numbers.next(), numbers.next()),
            4 => (None, None),
            8 => (run.get(4..6), run.get(6..)),
            _ => return Some(Self::of_unix_day(run.parse::<u64>().ok()? / (24 * 60 * 60))),
        };
        Some(Self { year: run[..4].parse().ok()?, month: small(month), day: small(day) })
    }

    /// Counts years from 1 March of the year 0, so that a leap day is the last of its year.
    fn of_unix_day(day: u64) -> Self {
        const DAYS_BEFORE_1970: u64 = 719_468;
        let first_day = |year: u64| 365 * year + year / 4 - year / 100 + year / 400;
        let day = day + DAYS_BEFORE_1970;
        let latest = day * 400 / DAYS_IN_400_YEARS + 1;
        let year = (0..=latest).rev().find(|&year| first_day(year) <= day).unwrap_or(0);
        // From March, every five months have 153 days.
        let months = (5 * (day - first_day(year)) + 2) / 153;
        let day = day - first_day(year) - (153 * months + 2) / 5 + 1;
        Self { year: (year + (months + 2) / 12) as u16, month: ((months + 2) % 12 + 1) as u8, day: day as u8 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_in_the_forms_of_game_files() {
        let read = |text| Date::read(text).map(|date| (date.year, date.month, date.day));
        for text in ["2020.01.31_09:00:00.MST", "2020-01-31 09:00:00 GMT", "20200131", "1580461200"] {
            assert_eq!(read(text), Some((2020, 1, 31)), "{text}");
        }
        for text in ["2020", "2020.??.??", "31/01/2020 09:00", "Jan 31, 2020"] {
            assert_eq!(read(text), Some((2020, 0, 0)), "{text}");
        }
        let edges = ["1577836799", "1577836800", "951782400", "last year"].map(read);
        assert_eq!(edges, [Some((2019, 12, 31)), Some((2020, 1, 1)), Some((2000, 2, 29)), None]);
    }
}
