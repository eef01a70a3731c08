//! The files of games in a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::options::InputFormat;

/// The files of games in a folder and in those under it, in the order of their paths. Hidden files are left out.
///
/// # Errors
/// If a folder cannot be read, or none of the files has one of the [`InputFormat::EXTENSIONS`].
pub fn game_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut folders, endings) = (Vec::new(), vec![folder.to_owned()], InputFormat::EXTENSIONS);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let path = entry.path();
            let is_games =
                path.extension().is_some_and(|end| endings.iter().any(|known| end.eq_ignore_ascii_case(known)));
            match entry.file_type()? {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                // A link to a folder is not followed, since it may lead in a circle.
                kind if kind.is_dir() => folders.push(path),
                _ if is_games && path.is_file() => files.push(path),
                _ => {}
            }
        }
    }
    if files.is_empty() {
        return Err(io::Error::other(format!("no file in this folder ends in .{}", endings.join(", ."))));
    }
    files.sort();
    Ok(files)
}
