//! Folders, and the flags that choose among games.

use std::path::Path;

use crate::run;

fn game(black: &str, white: &str, date: &str, moves: &str) -> String {
    format!("[Event \"Open de Genève\"]\n[Date \"{date}\"]\n[Black \"{black}\"]\n[White \"{white}\"]\n{moves}\n\n")
}

/// Four games, and files that hold none.
pub fn archive(folder: &Path) {
    std::fs::create_dir_all(folder.join("b/.hidden")).unwrap();
    let first =
        game("Roy René", "Ann Lee", "2003.05.01", "f5 d6 c3 d3 c4") + &game("Ann Lee", "=Bo", "1999", "e6 f4 c3 c4");
    let files = [
        ("a.PGN", first.as_str()),
        ("b/more.txt", "f5f6e6\nf5d6c4d3c3\n"),
        ("b/.hidden/other.txt", "zz"),
        ("notes.md", "zz"),
    ];
    files.into_iter().for_each(|(name, text)| std::fs::write(folder.join(name), text).unwrap());
}

#[test]
fn chosen_games_keep_their_numbers_in_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    archive(folder.path());
    let analyze =
        |flags: &str| run(&format!("analyze '{}' --depth 1 --format json {flags}", folder.path().display()), "");
    let cases: [(&str, &[u64]); 9] = [
        ("", &[1, 2, 3, 4]),
        ("--player 'LEE ann'", &[1, 2]),
        ("--black rene", &[1]),
        ("--white l*", &[1]),
        ("--event geneve --year 1990-2000", &[2]),
        ("--year 2003", &[1]),
        ("--through c4e3f6e6f5", &[1, 4]),
        ("--records 2-3", &[2, 3]),
        ("--records 2- --through f5d6", &[2, 4]),
    ];
    for (flags, indexes) in cases {
        let run = analyze(flags);
        let found: Vec<u64> = run.json().iter().map(|record| record["index"].as_u64().unwrap()).collect();
        assert_eq!((run.status, &found[..]), (0, indexes), "{flags}: {}", run.err);
    }
    let none = analyze("--player nobody");
    assert!(none.status == 1 && none.err.contains("no game in it meets the conditions"));
    for wrong in ["--year 2005-2001", "--year 04", "--records 0-3", "--through a1", "--player ' '"] {
        assert_eq!(analyze(wrong).status, 2, "{wrong}");
    }
}

#[test]
fn a_run_does_not_read_its_own_results_from_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let command = format!("analyze '{0}' --depth 1 --out '{0}/results.jsonl' --resume", folder.path().display());
    assert!(run(&command, "").err.contains("no file in this folder ends in .wtb"));
    archive(folder.path());
    assert_eq!([run(&command, "").status, run(&command, "").status], [0, 0]);
    assert_eq!(std::fs::read_to_string(folder.path().join("results.jsonl")).unwrap().lines().count(), 4);
}
