//! The French federation's WTHOR files: binary games, with the names in two files beside them.
//!
//! A [`Reader`](crate::notation::Reader) gives them as records. [`Games`] gives them as they are stored, with no move played and
//! no name copied, for searching a whole archive.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;

use crate::board::{Color, Discs, Move, Square};
use crate::notation::error::{ErrorKind, NotationError, Place, ReadError};
use crate::notation::lines::{Bytes, Records};
use crate::notation::outcome::Outcome;
use crate::notation::record::{PerfectPlay, Record};
use crate::notation::text::label;

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;
/// An index has 16 bits.
const MAX_NAMES: usize = 1 << 16;
/// What fills the moves of a short game: zeros, but 92 from Edax.
const PADDING: [u8; 2] = [0, 92];

/// Whether the bytes are a header's century, year, month and day, which no text starts with.
pub fn starts_header(head: &[u8]) -> bool {
    matches!(head, [19..=21, _, 0..=12, 0..=31] | [0, 0, 0, 0])
}

pub(in crate::notation) fn open<'a>(input: Bytes<'a>, path: Option<&Path>) -> Result<Records<'a>, ReadError> {
    let games = Games::new(BufReader::new(input))?;
    let names = path.map(Names::beside).unwrap_or_default();
    Ok(Box::new(games.map(move |game| game?.record(&names))))
}

/// The games of a `.wtb` file. A file that is cut short ends with an error.
pub struct Games<R> {
    /// None once it has ended.
    input: Option<R>,
    promised: u64,
    found: u64,
    year: u16,
    solved_at: u8,
}

impl<R: Read> Games<R> {
    /// Reads the header from an input, which should be buffered.
    ///
    /// # Errors
    /// If it is not that of a file of 8x8 games.
    pub fn new(mut input: R) -> Result<Self, ReadError> {
        let place = Place::Game(1);
        let refuse = |cause: &str| Err(ReadError { place, cause: NotationError::new(cause) });
        let mut header = [0; HEADER_BYTES];
        if input.read_exact(&mut header).is_err() {
            return refuse("the WTHOR header is cut short");
        }
        let promised = u32::from_le_bytes([header[4], header[5], header[6], header[7]]).into();
        match (promised, word(&header, 8), header[12], header[13]) {
            _ if header == [0; HEADER_BYTES] => return refuse("the file starts with NUL bytes"),
            (0, 1.., ..) => return refuse("this is a WTHOR file of names; give the .wtb file beside it"),
            (_, _, 0 | 8, 0) => {}
            (_, _, 0 | 8, _) => return refuse("WTHOR puzzle files are not supported"),
            _ => return Err(ReadError { place, cause: NotationError::wrong_size() }),
        }
        Ok(Self { input: Some(input), promised, found: 0, year: word(&header, 10), solved_at: header[14] })
    }
}

impl<R: Read> Iterator for Games<R> {
    type Item = Result<StoredGame, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let place = Place::Game(self.found + 1);
        let mut bytes = [0; GAME_BYTES];
        let Err(error) = self.input.as_mut()?.read_exact(&mut bytes) else {
            self.found += 1;
            return Some(Ok(StoredGame { bytes, year: self.year, solved_at: self.solved_at, number: self.found }));
        };
        self.input = None;
        if error.kind() != io::ErrorKind::UnexpectedEof {
            return Some(Err(ReadError { place, cause: NotationError::of(ErrorKind::Input, error) }));
        }
        let miscount = format!("header says {} games, found {}", self.promised, self.found);
        (self.found != self.promised).then(|| Err(ReadError { place, cause: NotationError::new(miscount) }))
    }
}

/// A game as it is stored. Its moves have not been checked.
#[derive(Clone, Copy)]
pub struct StoredGame {
    bytes: [u8; GAME_BYTES],
    year: u16,
    /// The empty squares at which the perfect-play score is taken, or 0 if that is not known.
    solved_at: u8,
    number: u64,
}

impl StoredGame {
    /// Its index among the [`Names::tournaments`].
    pub fn tournament(&self) -> u16 {
        word(&self.bytes, 0)
    }

    /// A side's index among the [`Names::players`].
    pub fn player(&self, color: Color) -> u16 {
        word(&self.bytes, if color == Color::Black { 2 } else { 4 })
    }

    /// The year of its file.
    pub fn year(&self) -> Option<u16> {
        (self.year > 0).then_some(self.year)
    }

    /// Black's lead at the end, as the file states it.
    pub fn lead(&self) -> Option<Discs> {
        lead(self.bytes[6])
    }

    /// The squares played, with no passes. A code that is no square is given as it is.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Result<Square, u8>> + '_ {
        let codes = &self.bytes[8..];
        let played = codes.iter().rposition(|code| !PADDING.contains(code)).map_or(0, |last| last + 1);
        let from_one = |digit: u8| usize::from(digit).wrapping_sub(1);
        codes[..played].iter().map(move |&code| Square::at(from_one(code % 10), from_one(code / 10)).ok_or(code))
    }

    /// Plays the moves and looks up the names. An index stands in for a name that is missing.
    ///
    /// # Errors
    /// If a move is not legal.
    pub fn record(&self, names: &Names) -> Result<Record, ReadError> {
        let name = |names: &[Option<String>], index: u16| {
            names.get(usize::from(index)).cloned().flatten().or_else(|| Some(index.to_string()))
        };
        let (place, empties) = (Place::Game(self.number), usize::from(self.solved_at));
        let mut record = Record {
            event: name(&names.tournaments, self.tournament()),
            black: name(&names.players, self.player(Color::Black)),
            white: name(&names.players, self.player(Color::White)),
            date: self.year().map(|year| year.to_string()),
            stated: self.lead().map(Outcome::by),
            perfect_play: lead(self.bytes[7]).filter(|_| empties > 0).map(|lead| PerfectPlay { empties, lead }),
            place,
            ..Record::default()
        };
        for (number, square) in (1..).zip(self.squares()) {
            let square = square.map_err(|code| NotationError::new(format_args!("{code} is not a square")));
            let played = square.and_then(|square| Ok(record.game.play(Move::Play(square))?));
            played.map_err(|cause| ReadError { place, cause: NotationError::in_move(number, cause) })?;
        }
        Ok(record)
    }
}

fn lead(black_discs: u8) -> Option<Discs> {
    (black_discs <= 64).then(|| Discs::new(2 * i32::from(black_discs) - 64))
}

/// The names that games refer to by index. A list is empty if its file is missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    /// From the `.jou` file.
    pub players: Vec<Option<String>>,
    /// From the `.trn` file.
    pub tournaments: Vec<Option<String>>,
}

impl Names {
    /// Reads the files of names that go with a file of games.
    pub fn beside(games: &Path) -> Self {
        let [players, tournaments] = ["jou", "trn"].map(|extension| read_names(games, extension).unwrap_or_default());
        Self::from_bytes(&players, &tournaments)
    }

    /// From the contents of a `.jou` and a `.trn` file. Either may be empty.
    pub fn from_bytes(players: &[u8], tournaments: &[u8]) -> Self {
        let name =
            |field: &[u8]| label(&WINDOWS_1252.decode_without_bom_handling(field.split(|&byte| byte == 0).next()?).0);
        let names = |bytes: &[u8], width| {
            bytes.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(width).take(MAX_NAMES).map(name).collect()
        };
        Self { players: names(players, PLAYER_BYTES), tournaments: names(tournaments, TOURNAMENT_BYTES) }
    }
}

fn word(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]])
}

fn read_names(games: &Path, extension: &str) -> Option<Vec<u8>> {
    let (mut bytes, max_bytes) = (Vec::new(), HEADER_BYTES + TOURNAMENT_BYTES * MAX_NAMES);
    File::open(name_file(games, extension)?).ok()?.take(max_bytes as u64).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// The file with this extension beside the games, in either case: their namesake, or `WTHOR`, or the only one.
fn name_file(games: &Path, extension: &str) -> Option<PathBuf> {
    let folder = games.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let paths = fs::read_dir(folder).ok()?.filter_map(|entry| Some(entry.ok()?.path()));
    let is = |part: Option<&OsStr>, wanted: &OsStr| part.is_some_and(|part| part.eq_ignore_ascii_case(wanted));
    let files: Vec<PathBuf> = paths.filter(|path| is(path.extension(), extension.as_ref()) && path.is_file()).collect();
    let called = |stem: &OsStr| files.iter().find(|path| is(path.file_stem(), stem));
    called(games.file_stem()?).or(called("wthor".as_ref())).or(files.first().filter(|_| files.len() == 1)).cloned()
}
