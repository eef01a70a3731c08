//! The French federation's WTHOR files: binary games, with the names in two files beside them.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;

use super::{Bytes, ReadError};
use crate::board::{Discs, Move, Square};
use crate::notation::typed::label;
use crate::notation::{NotationError, Outcome, PerfectPlay, Place, Record};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;
/// What fills the moves of a short game: zeros, but 92 from Edax.
const PADDING: [u8; 2] = [0, 92];

/// Whether the bytes are a header's century, year, month and day, which no text starts with.
pub(super) fn starts_header(head: &[u8]) -> bool {
    matches!(head, [19..=21, _, 0..=12, 0..=31] | [0, 0, 0, 0])
}

pub(super) struct Wthor<'a> {
    /// None once it has ended.
    input: Option<BufReader<Bytes<'a>>>,
    promised: u64,
    found: u64,
    year: u16,
    /// The empty squares at which the perfect-play score is taken, or 0 if that is not known.
    solved_at: u8,
    players: Vec<Option<String>>,
    tournaments: Vec<Option<String>>,
}

impl<'a> Wthor<'a> {
    pub fn new(mut input: BufReader<Bytes<'a>>, path: Option<&Path>) -> Result<Self, ReadError> {
        let refuse = |cause: &dyn std::fmt::Display| Err(ReadError::new(Place::Game(1), cause));
        let mut header = [0; HEADER_BYTES];
        if input.read_exact(&mut header).is_err() {
            return refuse(&"the WTHOR header is cut short");
        }
        let promised = u32::from_le_bytes([header[4], header[5], header[6], header[7]]).into();
        match (promised, word(&header, 8), header[12], header[13]) {
            _ if header == [0; HEADER_BYTES] => return refuse(&"the file starts with NUL bytes"),
            (0, 1.., ..) => return refuse(&"this is a WTHOR file of names; give the .wtb file beside it"),
            (_, _, 0 | 8, 0) => {}
            (_, _, 0 | 8, _) => return refuse(&"WTHOR puzzle files are not supported"),
            _ => return refuse(&NotationError::wrong_size()),
        }
        let names = |extension, width| path.and_then(|path| read_names(path, extension, width)).unwrap_or_default();
        let (players, tournaments) = (names("jou", PLAYER_BYTES), names("trn", TOURNAMENT_BYTES));
        let (year, solved_at) = (word(&header, 10), header[14]);
        Ok(Self { input: Some(input), promised, found: 0, year, solved_at, players, tournaments })
    }

    pub fn next(&mut self) -> Option<Result<Record, ReadError>> {
        let place = Place::Game(self.found + 1);
        let mut bytes = [0; GAME_BYTES];
        let Err(error) = self.input.as_mut()?.read_exact(&mut bytes) else {
            self.found += 1;
            return Some(self.game(&bytes, place).map_err(|cause| ReadError { place, cause }));
        };
        self.input = None;
        if error.kind() != io::ErrorKind::UnexpectedEof {
            return Some(Err(ReadError::new(place, error)));
        }
        let miscount = format!("header says {} games, found {}", self.promised, self.found);
        (self.found != self.promised).then(|| Err(ReadError::new(place, miscount)))
    }

    fn game(&self, bytes: &[u8; GAME_BYTES], place: Place) -> Result<Record, NotationError> {
        let name = |names: &[Option<String>], offset| {
            let index = word(bytes, offset);
            names.get(usize::from(index)).cloned().flatten().or_else(|| Some(index.to_string()))
        };
        let lead = |black: u8| (black <= 64).then(|| Discs::new(2 * i32::from(black) - 64));
        let empties = usize::from(self.solved_at);
        let mut record = Record {
            event: name(&self.tournaments, 0),
            black: name(&self.players, 2),
            white: name(&self.players, 4),
            date: (self.year > 0).then(|| self.year.to_string()),
            stated: lead(bytes[6]).map(Outcome::by),
            perfect_play: lead(bytes[7]).filter(|_| empties > 0).map(|lead| PerfectPlay { empties, lead }),
            place,
            ..Record::default()
        };
        let moves = &bytes[8..];
        let played = moves.iter().rposition(|code| !PADDING.contains(code)).map_or(0, |last| last + 1);
        for (number, &code) in (1..).zip(&moves[..played]) {
            let from_one = |digit: u8| usize::from(digit).wrapping_sub(1);
            let square = Square::at(from_one(code % 10), from_one(code / 10));
            let square =
                square.ok_or_else(|| NotationError::in_move(number, format_args!("{code} is not a square")))?;
            record.game.play(Move::Play(square)).map_err(|cause| NotationError::in_move(number, cause))?;
        }
        Ok(record)
    }
}

fn word(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]])
}

fn read_names(games: &Path, extension: &str, width: usize) -> Option<Vec<Option<String>>> {
    // An index has 16 bits.
    let most_bytes = HEADER_BYTES + (width << 16);
    let mut bytes = Vec::new();
    File::open(name_file(games, extension)?).ok()?.take(most_bytes as u64).read_to_end(&mut bytes).ok()?;
    let name =
        |field: &[u8]| label(&WINDOWS_1252.decode_without_bom_handling(field.split(|&byte| byte == 0).next()?).0);
    Some(bytes.get(HEADER_BYTES..)?.chunks_exact(width).map(name).collect())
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
