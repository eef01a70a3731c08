//! Files that hold text in a form that is not read, and are refused with what to do about it.

use std::io::Read;
use std::path::Path;

use crate::notation::reader::{Bytes, Records};
use crate::notation::{ErrorKind, NotationError, Place, ReadError};

fn advice(head: &[u8]) -> Option<&'static str> {
    match head {
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => Some("UTF-32 is not supported; save the file as UTF-8"),
        [0x1f, 0x8b, ..] | b"BZh9" | b"\xfd7zX" | [0x28, 0xb5, 0x2f, 0xfd] => Some("the file is compressed; unpack it"),
        b"PK\x03\x04" => Some("this is a zip archive or a spreadsheet; unpack it, or export it as CSV"),
        _ => None,
    }
}

pub fn is_mine(head: &[u8]) -> bool {
    advice(head).is_some()
}

pub fn refuse<'a>(mut input: Bytes<'a>, _: Option<&Path>) -> Result<Records<'a>, ReadError> {
    let mut head = [0; 4];
    let advice = input.read(&mut head).ok().and_then(|read| advice(&head[..read])).unwrap_or_default();
    Err(ReadError { place: Place::default(), cause: NotationError::of(ErrorKind::UnknownFormat, advice) })
}
