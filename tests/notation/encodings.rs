//! Names in the encodings that systems save.

use encoding_rs::{EUC_KR, Encoding, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use outflank::notation::{ReadOptions, Reader};

use crate::only;

fn table(name: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(&format!("black,moves\r\n{name},f5d6\r\n")).0.into_owned()
}

#[test]
fn short_names_survive() {
    let names = [
        (SHIFT_JIS, "山田,鈴木,林,表,たろう,髙橋 A,対局者A,ﾔﾏﾀﾞ,ｻﾄｳ,ｽｽﾞｷ ｲﾁﾛｳ"),
        (WINDOWS_1252, "Hélène,Renée,Émile,O’Neil,Šimon,ÅÄÖ,Jääskeläinen,a – b,« Zoë »,É. Roy,ça,Þórður,22 °C 82 µm"),
        (WINDOWS_1251, "Иван Петров"),
        (EUC_KR, "김민수"),
    ];
    for (encoding, names) in names {
        for name in names.split(',') {
            let record = only(table(name, encoding));
            assert_eq!(record.black.unwrap(), name);
            assert!(record.notes[0].contains(encoding.name()), "{name}");
        }
    }
}

#[test]
fn circles_are_read_from_shift_jis() {
    let cells = crate::START[..64].replace('X', "●").replace('O', "○").replace('-', "＋");
    let rows: Vec<String> = cells.chars().collect::<Vec<_>>().chunks(8).map(String::from_iter).collect();
    assert_eq!(crate::read(SHIFT_JIS.encode(&rows.join("\r\n")).0), [crate::START]);
}

#[test]
fn joined_files_keep_both_their_encodings() {
    let file = [&table("Zoë", WINDOWS_1252)[..], "\u{feff}Zoë,f5\n".as_bytes(), &table("Zoë", WINDOWS_1252)].concat();
    assert_eq!(Reader::new(&file[..]).map(|record| record.unwrap().black.unwrap()).collect::<Vec<_>>(), ["Zoë"; 3]);
}

#[test]
fn the_user_can_name_the_encoding() {
    let mut options = ReadOptions::default();
    options.encoding = Some("windows-1250".parse().unwrap());
    let record = Reader::new(&table("Dvořák", WINDOWS_1250)[..]).with(options).next().unwrap().unwrap();
    assert_eq!(record.black.unwrap(), "Dvořák");
    assert!("klingon".parse::<outflank::notation::Encoding>().is_err());
}
