//! The exchange with the real Edax. `OUTFLANK_EDAX` is a command that starts it, with its weights.

use std::collections::BTreeMap;
use std::env;

use crate::Folder;

/// Has Edax carry out some commands, and gives what it says.
fn edax(folder: &Folder, commands: &str) -> String {
    let line = env::var("OUTFLANK_EDAX").expect("OUTFLANK_EDAX is not set");
    let words = shell_words::split(&line).unwrap();
    let mut command = assert_cmd::Command::new(&words[0]);
    command.args(&words[1..]).args(["-n", "1", "-book-file", "own.dat"]).current_dir(folder.path(""));
    let output = command.write_stdin(commands).output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{said}");
    said
}

/// For each board of an Edax file, its scored moves and then its value, read with none of our code.
fn records(bytes: &[u8]) -> BTreeMap<&[u8], Vec<&[u8]>> {
    let (mut rest, mut records) = (&bytes[42..], BTreeMap::new());
    while !rest.is_empty() {
        let record = rest.split_off(..42 + 2 * usize::from(rest[38])).unwrap();
        let mut moves: Vec<&[u8]> = record[40..].chunks(2).collect();
        moves.sort_unstable();
        moves.push(&record[32..34]);
        records.insert(&record[..16], moves);
    }
    records
}

#[test]
#[ignore = "needs Edax"]
fn rival_edax_changes_nothing_in_what_we_write() {
    let folder = Folder::new();
    folder.varied_book("grown");
    folder.book("prune grown --root f5d6 --out pruned");
    folder.book("convert grown --to egaroucid --out detour");
    for name in ["grown", "pruned", "detour", "built-in"] {
        folder.book(&format!("convert {name} --to edax --out ours.dat --force"));
        let said = edax(&folder, "book load ours.dat\nbook fix\nbook negamax\nbook save fixed.dat\n");
        assert!(!said.to_lowercase().contains("warning"), "{name}: {said}");
        assert!(records(&folder.bytes("ours.dat")) == records(&folder.bytes("fixed.dat")), "{name}");
    }
}

#[test]
#[ignore = "needs Edax"]
fn rival_edax_gets_its_own_book_back_whole() {
    let folder = Folder::new();
    let games = [crate::FORCED_PASS.to_owned(), outflank::notation::transcript(&crate::game(3))];
    let stores: String = games.iter().map(|game| format!("init\nplay {game}\nbook store\n")).collect();
    let commands = format!("book new 2 6\nbook deviate 2 4\nbook depth 60\n{stores}book fix\nbook save theirs.dat\n");
    edax(&folder, &commands);
    let theirs = folder.bytes("theirs.dat");
    folder.book("check theirs.dat");
    folder.book("convert theirs.dat --to outflank --out ours");
    folder.book("convert ours --to edax --out back.dat");
    assert!(records(&theirs).len() > 100 && records(&theirs) == records(&folder.bytes("back.dat")));
    assert_eq!(folder.bytes("theirs.dat"), theirs);
}
