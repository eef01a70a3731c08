//! The French federation's WTHOR files: binary games, with the names in two files beside them.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;

use crate::board::{Discs, Move, Square};
use crate::notation::error::{ErrorKind, NotationError, Place, ReadError};
use crate::notation::lines::Records;
use crate::notation::moves::play_list;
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

/// Reads the games of a `.wtb` file. One that is cut short ends with an error.
///
/// # Errors
/// If the header is not that of a file of 8x8 games.
pub fn read<'a>(input: impl Read + Send + 'a, names: Names) -> Result<Records<'a>, ReadError> {
    let (mut input, mut header) = (BufReader::new(input), [0; HEADER_BYTES]);
    let refuse = |cause| Err(NotationError::new(cause).at(Place::Game(1)));
    if input.read_exact(&mut header).is_err() {
        return refuse("the WTHOR header is cut short");
    }
    let promised = u64::from(u32::from_le_bytes([header[4], header[5], header[6], header[7]]));
    match (promised, word(&header, 8), header[12], header[13]) {
        _ if header == [0; HEADER_BYTES] => return refuse("the file starts with NUL bytes"),
        (0, 1.., ..) => return refuse("this is a WTHOR file of names; give the .wtb file beside it"),
        (_, _, 0 | 8, 0) => {}
        (_, _, 0 | 8, _) => return refuse("WTHOR puzzle files are not supported"),
        _ => return Err(NotationError::wrong_size().at(Place::Game(1))),
    }
    let mut input = Some(input);
    let games = (0..).map_while(move |found| {
        let (place, mut bytes) = (Place::Game(found + 1), [0; GAME_BYTES]);
        let Err(error) = input.as_mut()?.read_exact(&mut bytes) else {
            return Some(game(&bytes, &header, &names, place).map_err(|cause| cause.at(place)));
        };
        input = None;
        let cause = match error.kind() {
            io::ErrorKind::UnexpectedEof if found == promised => return None,
            io::ErrorKind::UnexpectedEof => NotationError::new(format!("header says {promised} games, found {found}")),
            _ => NotationError::of(ErrorKind::Input, error),
        };
        Some(Err(cause.at(place)))
    });
    Ok(Box::new(games))
}

/// An index stands in for a name that is missing.
fn game(bytes: &[u8; GAME_BYTES], header: &[u8], names: &Names, place: Place) -> Result<Record, NotationError> {
    let name = |names: &[Option<String>], offset| {
        let index = word(bytes, offset);
        names.get(usize::from(index)).cloned().flatten().or_else(|| Some(index.to_string()))
    };
    let (year, empties) = (word(header, 10), usize::from(header[14]));
    let mut record = Record {
        event: name(&names.tournaments, 0),
        black: name(&names.players, 2),
        white: name(&names.players, 4),
        date: (year > 0).then(|| year.to_string()),
        stated: lead(bytes[6]).map(Outcome::by),
        perfect_play: lead(bytes[7]).filter(|_| empties > 0).map(|lead| PerfectPlay { empties, lead }),
        place,
        ..Record::default()
    };
    let decode = |code: &u8| {
        let [row, column] = [code / 10, code % 10].map(|digit| usize::from(digit).wrapping_sub(1));
        Square::at(column, row).map(Move::Play).ok_or_else(|| NotationError::new(format!("{code} is not a square")))
    };
    let codes = &bytes[8..];
    let played = codes.iter().rposition(|code| !PADDING.contains(code)).map_or(0, |last| last + 1);
    play_list(&mut record.game, codes[..played].iter().map(decode))?;
    Ok(record)
}

fn lead(black_discs: u8) -> Option<Discs> {
    (black_discs <= 64).then(|| Discs::new(2 * i32::from(black_discs) - 64))
}

/// The names that games refer to by index. A list is empty if its file is missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    players: Vec<Option<String>>,
    tournaments: Vec<Option<String>>,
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
