//! Reading the commands for analysis boards.

use std::ops::RangeInclusive;

use crate::board::{Color, Move};
use crate::database::Filter;
use crate::notation::{Format, ReadOptions, parse_move};
use crate::protocol::request::split_keyword;
use crate::study::{Conditions, NameFile, Tags};
use crate::support::numbers::whole;
use crate::support::text::{excerpt, quoted};

/// A puzzle has this many empty squares, unless the client says otherwise.
const DEFAULT_PUZZLE_EMPTIES: RangeInclusive<usize> = 8..=14;
/// Smaller endings hold too few puzzles, and in larger ones the hunt takes too long.
const ALLOWED_PUZZLE_EMPTIES: RangeInclusive<usize> = 4..=20;

pub enum Command<'a> {
    Echo(String),
    Game,
    Tags(Box<Tags>),
    /// With no JSON, the upload holds it.
    Tree(&'a str),
    Upload(&'a str),
    Names(NameFile),
    Read(ReadOptions, &'a str),
    Archive(ReadOptions),
    List {
        from: usize,
        words: &'a str,
    },
    Open(usize),
    Book,
    Explore(Filter),
    Sample(Filter),
    Review {
        skip: usize,
    },
    Export(Format),
    Deal,
    Puzzle(RangeInclusive<usize>),
    Answer(Move),
    /// Each step is a move that was tried, or none for going on to the next line.
    Practise(Color, Vec<Option<Move>>),
}

impl<'a> Command<'a> {
    /// There is none if the keyword is none of these.
    pub fn parse(keyword: &str, rest: &'a str) -> Result<Option<Self>, String> {
        let number = |text: &str, range| whole(text, range).map_err(|cause| format!("{keyword}: {cause}"));
        let bare = |command| if rest.is_empty() { Ok(command) } else { Err(unexpected(rest, keyword)) };
        let (first, others) = split_keyword(rest);
        Ok(Some(match keyword {
            "echo" => Self::Echo(excerpt(rest)),
            "game" => bare(Self::Game)?,
            "tags" => Self::Tags(serde_json::from_str(rest).map_err(|cause| format!("tags: {cause}"))?),
            "tree" => Self::Tree(rest),
            "upload" => Self::Upload(rest),
            "names" if rest.eq_ignore_ascii_case("players") => Self::Names(NameFile::Players),
            "names" if rest.eq_ignore_ascii_case("tournaments") => Self::Names(NameFile::Tournaments),
            "names" => return Err(format!("names needs players or tournaments, not {}", quoted(rest))),
            "read" => read_options(rest).map(|(options, text)| Self::Read(options, text))?,
            "archive" => match read_options(rest)? {
                (options, "") => Self::Archive(options),
                (_, extra) => return Err(unexpected(extra, keyword)),
            },
            "list" if rest.is_empty() => Self::List { from: 1, words: "" },
            "list" => Self::List { from: number(&first, 1..=usize::MAX)?, words: others },
            "open" => Self::Open(number(rest, 1..=usize::MAX)?),
            "book" => bare(Self::Book)?,
            "explore" => Self::Explore(filter(keyword, rest)?),
            "sample" => Self::Sample(filter(keyword, rest)?),
            "review" if first == "skip" => Self::Review { skip: number(others, 0..=60)? },
            "review" => bare(Self::Review { skip: 0 })?,
            "export" => Self::Export(rest.parse().map_err(|cause| format!("export: {cause}"))?),
            "deal" => bare(Self::Deal)?,
            "puzzle" if rest.is_empty() => Self::Puzzle(DEFAULT_PUZZLE_EMPTIES),
            "puzzle" => {
                let fewest = number(&first, ALLOWED_PUZZLE_EMPTIES)?;
                Self::Puzzle(fewest..=number(others, fewest..=*ALLOWED_PUZZLE_EMPTIES.end())?)
            }
            "answer" => Self::Answer(parse_move(rest).map_err(|cause| cause.to_string())?),
            "practise" => {
                let step = |word: &str| (!word.eq_ignore_ascii_case("next")).then(|| parse_move(word)).transpose();
                let steps = others.split_whitespace().map(step).collect::<Result<_, _>>();
                let command = first.parse().and_then(|color| Ok(Self::Practise(color, steps?)));
                command.map_err(|cause| format!("practise: {cause}"))?
            }
            _ => return Ok(None),
        }))
    }

    /// Whether it can take long, so that `stop` ends it.
    pub fn is_search(&self) -> bool {
        matches!(
            self,
            Self::Read(..) | Self::Archive(_) | Self::Review { .. } | Self::Deal | Self::Puzzle(_) | Self::Answer(_)
        )
    }

    /// Whether it gives the session another game.
    pub fn sets_game(&self) -> bool {
        matches!(self, Self::Read(..) | Self::Tree(_) | Self::Open(_) | Self::Deal | Self::Puzzle(_))
    }

    /// Whether its answer is about the session's game.
    pub fn needs_game(&self) -> bool {
        !self.sets_game()
            && !matches!(self, Self::Echo(_) | Self::Upload(_) | Self::Names(_) | Self::Archive(_) | Self::List { .. })
    }
}

fn unexpected(rest: &str, keyword: &str) -> String {
    format!("unexpected {} after {keyword}", quoted(rest))
}

fn filter(keyword: &str, json: &str) -> Result<Filter, String> {
    let conditions = if json.is_empty() { Ok(Conditions::default()) } else { serde_json::from_str(json) };
    conditions.map(Filter::from).map_err(|cause| format!("{keyword}: {cause}"))
}

/// The options such as `side=O` that a text starts with, and the rest of it.
fn read_options(mut text: &str) -> Result<(ReadOptions, &str), String> {
    let mut options = ReadOptions::default();
    loop {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match word.split_once('=') {
            Some((name @ ("format" | "side" | "encoding"), value)) => {
                options.set(name, value).map_err(|cause| cause.to_string())?;
                text = rest.trim_start();
            }
            _ => return Ok((options, text)),
        }
    }
}
