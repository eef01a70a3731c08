//! Names in the encodings that systems save.

use encoding_rs::{EUC_KR, Encoding, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use outflank::notation::Reader;

use crate::{only, option, read, read_with, refusal};

fn table(name: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(&format!("black,moves\r\n{name},f5d6\r\n{name},f5f6\r\n")).0.into_owned()
}

#[test]
fn text_that_is_not_utf_8_needs_its_encoding() {
    let names = [
        (SHIFT_JIS, "山田"),
        (WINDOWS_1252, "Hélène"),
        (WINDOWS_1250, "Dvořák Šťastný"),
        (WINDOWS_1251, "Иван"),
        (EUC_KR, "김민수"),
    ];
    for (encoding, name) in names {
        let pgn = encoding.encode(&format!("[Event \"a\"]\n[Black \"{name}\"]\n1. f5 d6\n")).0.into_owned();
        for file in [table(name, encoding), pgn] {
            assert!(refusal(&file).starts_with("line 2: ") && refusal(&file).contains("--encoding"), "{name}");
            let record = Reader::new(&file[..]).with(option("encoding", encoding.name())).next().unwrap().unwrap();
            assert_eq!(record.black.unwrap(), name);
        }
    }
    assert!(read_with(option("encoding", "shift_jis"), b"f5d6 (\x81)\n")[0].contains("--encoding"));
    assert!("klingon".parse::<outflank::notation::Encoding>().is_err());
}

#[test]
fn utf_16_needs_a_mark_or_its_name() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    assert!(refusal(utf16("f5d6\nf5f6\n")).contains("utf-16le"));
    assert_eq!(read_with(option("encoding", "utf-16le"), utf16("f5d6\n")), ["f5d6"]);
    assert_eq!(read_with(option("encoding", "shift_jis"), utf16("\u{feff}f5d6\n")), ["f5d6"]);
}

#[test]
fn each_sgf_game_has_the_encoding_that_it_declares() {
    assert_eq!(only(b"(;GM[2]CA[Shift_JIS]\nPB[\x95\x5c];B[fe])").black.unwrap(), "表");
    assert_eq!(only(b"(;GM[2]\nPB[Ren\xe9]\nCA[ISO-8859-1]\n;B[fe])").black.unwrap(), "René");
    assert_eq!(only(b"(;GM[2]\nPB[Ren\xe9]\nCA[ISO-8859-1];B[fe])").black.unwrap(), "René");
    let joined = [&b"(;GM[2]CA[latin1]PB[Zo\xeb])\n"[..], "(;GM[2]PB[Zoë])\n".as_bytes()].concat();
    assert_eq!(Reader::new(&joined[..]).map(|record| record.unwrap().black.unwrap()).collect::<Vec<_>>(), ["Zoë"; 2]);
    assert!(refusal(b"(;GM[2]PB[Ren\xe9];B[fe])").contains("--encoding"));
    assert!(read(b"(;GM[2];B[fe])\n(;GM[2]\nPB[Ren\xe9];B[fe])")[1].starts_with("line 3: "));
}

#[test]
fn a_chosen_encoding_serves_only_the_sgf_games_that_declare_none() {
    let declared = "(;GM[2]CA[UTF-8]PB[Dvořák])\n(;GM[2]PB[Dvořák]\nCA[UTF-8])\n";
    let file = [declared.as_bytes(), b"(;GM[2]PB[Dvo\xf8\xe1k])\n"].concat();
    let records = Reader::new(&file[..]).with(option("encoding", "windows-1250"));
    assert_eq!(records.map(|record| record.unwrap().black.unwrap()).collect::<Vec<_>>(), ["Dvořák"; 3]);
}

#[test]
fn an_sgf_game_that_declares_the_wrong_encoding_is_told_to_correct_it() {
    let file = b"(;GM[2]CA[UTF-8]PB[Dvo\xf8\xe1k])\n";
    let error = Reader::new(&file[..]).with(option("encoding", "windows-1250")).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("CA[UTF-8] but is in another encoding"), "{error}");
}
