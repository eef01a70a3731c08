//! The command line on Windows, where no shell expands wildcards and a double click starts a program.
#![allow(unsafe_code)]

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use glob::{MatchOptions, Pattern};
use windows_sys::Win32::System::Console::GetConsoleProcessList;

/// The words that the person means: `board` after a double click, and otherwise these with their wildcards expanded.
pub fn command_line(mut words: Vec<OsString>) -> Vec<OsString> {
    if cfg!(feature = "web") && words.len() == 1 && is_double_click() {
        words.push("board".into());
    }
    words.into_iter().flat_map(|word| matching_files(&word).unwrap_or_else(|| vec![word])).collect()
}

/// A double click gives the program a console of its own. A shell shares its console, and a GUI talks through pipes.
fn is_double_click() -> bool {
    let mut processes = [0; 1];
    // SAFETY: the pointer and the length are those of the array. If the array is too short, the count is still returned.
    let count = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) };
    count == 1 && io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// The files that a word such as `games*.ggf` names, if there are any. The word needs an extension, since `tam*` is
/// also a pattern for a player's name, and a program cannot rely on its caller to quote that.
fn matching_files(word: &OsString) -> Option<Vec<OsString>> {
    let word = word.to_str().filter(|word| word.contains('*'))?;
    Path::new(word)
        .extension()?
        .to_str()
        .filter(|extension| extension.bytes().all(|byte| byte.is_ascii_alphanumeric()))?;
    let pattern = word.split('*').map(Pattern::escape).collect::<Vec<_>>().join("*");
    let options = MatchOptions { case_sensitive: false, require_literal_leading_dot: true, ..MatchOptions::new() };
    let files: Vec<OsString> = glob::glob_with(&pattern, options).ok()?.flatten().map(Into::into).collect();
    Some(files).filter(|files| !files.is_empty())
}
