//! `outflank book`.

use std::process::{Command, Stdio};
use std::{fs, thread};

use outflank::book::entry::{Value, position};
use outflank::book::{Book, Format, Graph};
use outflank::notation::transcript;
use serde_json::json;

use crate::{Folder, OUTFLANK, QUICK, WIPEOUT, after, encoded, game, made_up};

fn has_every_leaf(graph: &Graph) -> bool {
    (0..graph.len()).all(|index| !graph.lacks_leaf(index))
}

fn depths(graph: &Graph) -> Vec<u8> {
    graph.iter().filter_map(|entry| entry.leaf).map(|leaf| leaf.value.depth).collect()
}

#[test]
fn show_lists_the_moves_best_first_with_the_names_that_they_reach() {
    let folder = Folder::new();
    folder.write("book", encoded(&made_up(&[("f5d6c3d3", "c2", -650), ("f5d6c3d3c4", "f4", 0)]), Format::Outflank));
    let record = |mv, score, name| json!({"move": mv, "score": score, "certainty": "estimate", "depth": 20, "opening": name, "lines": 1});
    assert_eq!(
        folder.json("show e6 f4 c3 c4 --book book"),
        [record("d3", json!(0), "Tiger"), record("b3", json!(-6.5), "Perpendicular")]
    );
    let csv = folder.book(&format!("show '{}' --book book --format csv", after("f5d6c3d3"))).out;
    assert_eq!(csv, "move,score,certainty,depth,opening,lines\nc4,0,estimate,20,Tiger,1\nc2,-6.5,estimate,20,,1\n");
    assert_eq!(folder.book("show f5f4 --book book").out, "");
    assert_eq!(folder.json("show").len(), 4);
    assert_eq!(folder.json("show --book none").len(), 0);
    assert!(folder.run("book show f5 --book missing.book", "").err.starts_with("error: missing.book: "));
}

#[test]
fn a_book_grows_to_its_size_at_its_depth_and_the_same_on_any_threads() {
    let folder = Folder::new();
    for threads in [1, 2] {
        folder.book(&format!("grow --out {threads} --positions 12 --depth 9 --threads {threads} --eval squares"));
    }
    assert_eq!(folder.bytes("1"), folder.bytes("2"));
    let graph = folder.graph("1");
    assert!(graph.len() == 12 && has_every_leaf(&graph) && depths(&graph).iter().all(|&depth| depth == 9));
    folder.book("check 1");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn growth_goes_on_from_a_book_and_searches_deeper_where_it_is_told_to() {
    let folder = Folder::new();
    folder.book(&format!("grow --out small --positions 40 {QUICK}"));
    let small = folder.bytes("small");
    folder.book(&format!("grow --from small --out large --positions 90 --main-depth 4 --main-lines 5 {QUICK}"));
    let (large, depths_of) = (folder.graph("large"), |name| depths(&folder.graph(name)));
    assert!(large.len() == 90 && folder.graph("small").iter().all(|entry| large.find(entry.board).is_some()));
    assert!(depths_of("large").contains(&2) && depths_of("large").iter().filter(|&&depth| depth == 4).count() >= 5);
    assert_eq!(Book::from(large).moves(after("")).unwrap()[0].depth.plies(), 4);
    assert_eq!(folder.bytes("small"), small);

    folder.book("grow --out small --positions 1 --depth 3 --deepen --eval squares");
    assert!(folder.graph("small").len() == 40 && depths_of("small").iter().all(|&depth| depth == 3));
}

#[test]
fn a_killed_run_resumes_to_the_same_book() {
    let (folder, flags) = (Folder::new(), "--positions 200 --depth 4 --threads 1 --hash 1");
    folder.book(&format!("grow --out whole {flags} --eval squares"));
    let line = format!("grow --out killed {flags} --eval squares");
    let mut command = Command::new(OUTFLANK);
    let mut child =
        command.current_dir(folder.path("")).arg("book").args(line.split(' ')).stderr(Stdio::null()).spawn().unwrap();
    while fs::metadata(folder.path("killed.journal")).map_or(0, |file| file.len()) < 500
        && child.try_wait().unwrap().is_none()
    {
        thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    // On a loaded machine the run may be over before the kill.
    if folder.path("killed.journal").exists() && !folder.path("killed").exists() {
        let journal = [folder.bytes("killed.journal"), vec![40, 0, 0]].concat();
        folder.write("killed.journal", &journal);
        let other = folder.run(&format!("book grow --out killed {flags}"), "");
        assert!(other.status == 1 && other.err.contains("eval=squares"), "{}", other.err);
        assert_eq!(folder.bytes("killed.journal"), journal);
        assert!(folder.book(&line).err.contains("from the earlier run"));
        assert!(!folder.path("killed.journal").exists());
    }
    assert_eq!(folder.bytes("killed"), folder.bytes("whole"));
}

#[test]
fn shards_do_different_work_and_merge_alike_in_any_order() {
    let folder = Folder::new();
    for part in 1..=3 {
        folder.book(&format!("grow --out {part} --positions 198 --shard {part}/3 {QUICK}"));
        assert_eq!(folder.graph(&part.to_string()).len(), 98);
    }
    folder.book("grow --out deep --positions 30 --depth 4 --eval squares");
    folder.book("merge 1 2 3 deep --out one");
    folder.book("merge deep 3 1 2 1 --out other");
    assert_eq!(folder.bytes("one"), folder.bytes("other"));
    folder.book("check one");
    assert!(folder.graph("one").len() > 170 && depths(&folder.graph("one")).contains(&4));

    folder.book(&format!("grow --out one --positions 220 {QUICK}"));
    assert!(has_every_leaf(&folder.graph("one")));
}

#[test]
fn a_merge_prefers_a_leaf_that_still_leads_out_of_the_book() {
    let folder = Folder::new();
    folder.write("a", encoded(&made_up(&[("f5", "d6", 500)]), Format::Edax));
    folder.write("b", encoded(&made_up(&[("f5", "f6", -100), ("f5d6", "c3", 200)]), Format::Packed));
    folder.book("merge a b --out c");
    assert_eq!(crate::listed(&folder.graph("c").into(), "f5"), "f6 -1, d6 -2");
}

#[test]
fn a_lost_line_is_not_repeated_once_it_is_learned() {
    let folder = Folder::new();
    // White's last move is the book's choice, until the book sees what follows.
    let (before, last) = (&WIPEOUT[..14], &WIPEOUT[14..16]);
    folder.write("book", encoded(&made_up(&[(before, last, 2000)]), Format::Outflank));
    let run = folder.run(&format!("book learn - --out book {QUICK}"), &format!("f5f5\n{WIPEOUT}\n"));
    assert!(run.status == 1 && run.err.contains("line 1"), "{}", run.err);
    let moves = folder.json(&format!("show {before} --book book"));
    assert!(moves.len() == 2 && moves[0]["move"] != last, "{moves:?}");
    assert_eq!((&moves[1]["score"], &moves[1]["certainty"]), (&json!(-64), &json!("exact")));
    assert!(folder.graph("book").len() == 10 && has_every_leaf(&folder.graph("book")));

    folder.book(&format!("learn {} --moves 5 --out short {QUICK}", transcript(&game(1))));
    assert_eq!(folder.graph("short").len(), 6);
}

#[test]
fn pruning_keeps_the_scores_of_what_stays() {
    let folder = Folder::new();
    folder.varied_book("book");
    let whole = folder.graph("book");
    for (flags, root) in
        [("--positions 30", ""), ("--moves 4", ""), ("--loss 1.5", ""), ("--root f5d6 --positions 5", "f5d6")]
    {
        folder.book(&format!("prune book --out part --force {flags}"));
        folder.book("check part");
        let part = folder.graph("part");
        assert!(part.len() < whole.len() && has_every_leaf(&part), "{flags}");
        assert_eq!(position(part[0].board).board(), after(root).canonical().board());
        for entry in part.iter() {
            assert_eq!(entry.value.map(Value::score), whole[whole.find(entry.board).unwrap()].value.map(Value::score));
        }
        let statistics = &folder.json("stats part")[0];
        assert!(statistics["positions"] == part.len() && (statistics["unreachable"] == 0) == root.is_empty());
        assert!(flags != "--positions 30" || part.len() == 30);
        assert!(flags != "--moves 4" || part.last().unwrap().board.empty().len() == 56);
    }
}

#[test]
fn check_names_a_value_that_its_moves_do_not_give() {
    let (folder, mut graph) = (Folder::new(), made_up(&[("f5", "f6", -100), ("f5d6", "c3", 25)]));
    graph.set_value(0, graph[0].leaf.map(|leaf| leaf.value));
    folder.write("book", encoded(&graph, Format::Outflank));
    let run = folder.run("book check book", "");
    assert!(run.status == 1 && run.out.ends_with(": its value is -1, but its moves give -0.25\n"), "{}", run.out);
}

#[test]
fn a_merge_adds_to_its_output_and_keeps_its_inputs() {
    let folder = Folder::new();
    let (old, new) = (made_up(&[("f5", "d6", 0)]), encoded(&made_up(&[("f5f6", "e6", 0)]), Format::Outflank));
    folder.write("w.book", encoded(&old, Format::Outflank));
    folder.write("w.book.part", &new);
    folder.book("merge w.book.part --out w.book");
    assert_eq!((folder.graph("w.book").len(), folder.bytes("w.book.part")), (2, new));
}

#[test]
fn pruning_in_place_drops_the_lines_of_other_boards_only_by_force() {
    let folder = Folder::new();
    let whole = encoded(&made_up(&[("", "f5", 0), ("f5", "d6", 0), ("f5d6c3d3", "c4", 0)]), Format::Outflank);
    folder.write("book", &whole);
    let refused = folder.run("book prune book --out book", "");
    assert!(refused.status == 1 && refused.err.contains("from other boards"), "{}", refused.err);
    assert_eq!(folder.bytes("book"), whole);
    assert!(folder.book("prune book --out copy").err.contains("from other boards"));
    folder.book("prune book --out book --force");
    assert_eq!((folder.graph("book").len(), folder.bytes("book")), (2, folder.bytes("copy")));
}

#[test]
fn a_name_that_stands_for_something_else_is_not_taken_for_a_file() {
    let folder = Folder::new();
    for name in ["built-in", "none", "-"] {
        folder.book(&format!("grow --out ./{name} --positions 5 {QUICK}"));
        let before = folder.bytes(name);
        let run = folder.run(&format!("book grow --out {name} --positions 9 {QUICK}"), "");
        assert!(run.status == 1 && run.err.contains(&format!("./{name}")), "{}", run.err);
        assert_eq!(folder.bytes(name), before);
    }
    folder.book(&format!("grow --out piped --positions 7 {QUICK}"));
    let mut check = assert_cmd::Command::new(OUTFLANK);
    check.current_dir(folder.path("")).args(["book", "check", "-"]).write_stdin(folder.bytes("piped"));
    check.assert().stdout("7 positions, all consistent\n");
}

#[test]
fn a_task_of_a_slurm_array_grows_its_own_shard() {
    let folder = Folder::new();
    folder.book(&format!("grow --out named --positions 60 --shard 2/3 {QUICK}"));
    let array = [("ID", "1"), ("COUNT", "3"), ("MIN", "0"), ("MAX", "2"), ("STEP", "1")];
    let mut task = assert_cmd::Command::new(OUTFLANK);
    task.envs(array.map(|(name, value)| (format!("SLURM_ARRAY_TASK_{name}"), value))).current_dir(folder.path(""));
    task.args(format!("book grow --out auto --positions 60 --shard auto {QUICK}").split(' ')).assert().success();
    assert_eq!(folder.bytes("auto"), folder.bytes("named"));
}

#[test]
fn the_lines_to_learn_are_all_the_opponents_best_replies_and_the_players_easiest() {
    let book = Book::from(made_up(&[
        ("f5", "f4", -800),
        ("f5d6", "c5", -300),
        ("f5f6", "e6", 50),
        // After d6 Black has two best moves, of which c3 leaves one reply and c4 two.
        ("f5d6c3", "d3", 0),
        ("f5d6c4", "d3", 0),
        ("f5d6c4g5", "c6", 25),
    ]));
    let lines = |before: &str, played| book.lines_to_learn(after(before), crate::named_move(played)).unwrap();
    assert_eq!([lines("f5d6", "c3"), lines("f5d6", "c4"), lines("", "f5"), lines("f5", "d6")], [1, 2, 2, 2].map(Some));
    let (late, played) = game(1).turns().nth(22).unwrap();
    assert_eq!([book.lines_to_learn(late, played).unwrap(), lines("", "a1")], [None, None]);
}

#[test]
fn lines_are_followed_until_a_search_to_the_end_values_them_also_in_shards() {
    let (folder, root) = (Folder::new(), outflank::board::random::position(2, 17));
    let grow = |more: &str| folder.book(&format!("grow --lines '{root}' --to-end 13 --depth 3 --threads 2 {more}"));
    let best = |name: &str| folder.json(&format!("show '{root}' --book {name}")).remove(0);
    let solved: serde_json::Value =
        serde_json::from_str(&folder.run(&format!("solve '{root}' --format json"), "").out).unwrap();
    grow("--out whole --positions 5000 --effort 100000");
    assert!(folder.graph("whole").len() < 5000 && has_every_leaf(&folder.graph("whole")));
    assert_eq!((&best("whole")["certainty"], &best("whole")["score"]), (&json!("probable"), &solved["score"]));
    folder.book("check whole");

    grow("--out brief --positions 5000 --effort 100000 --searches 1");
    assert!(folder.graph("brief").len() <= 2 && has_every_leaf(&folder.graph("brief")));
    grow("--out parts --positions 4");
    assert_eq!(folder.graph("parts").len(), 4);
    for part in 1..=2 {
        grow(&format!("--from parts --out part{part} --positions 5000 --effort 100000 --shard {part}/2"));
    }
    folder.book("merge part1 part2 --out parts");
    grow("--out parts --positions 5000 --effort 100000");
    assert_eq!(best("parts")["score"], solved["score"]);
}

/// Follows the lines from a position with these options, and gives the book's first choice and its size.
fn followed(folder: &Folder, root: &str, options: &str) -> (serde_json::Value, usize) {
    folder.book(&format!("grow --lines '{root}' --out book --threads 1 --hash 2 {options}"));
    (folder.json(&format!("show '{root}' --book book")).remove(0), folder.graph("book").len())
}

#[test]
fn short_runs_that_follow_lines_add_up_although_each_tests_the_bounds_again() {
    let (folder, root) = (Folder::new(), "--XO---XX-O---X-OOXOOOOOOOXXOOOXOOOXOOX--XXOXX--XXXXX---X--XXXX- X");
    let options = "--depth 3 --to-end 12 --effort 10000 --positions 5000";
    let mut before = Vec::new();
    while followed(&folder, root, &format!("{options} --searches 20")).1 > 0 && folder.bytes("book") != before {
        before = folder.bytes("book");
    }
    followed(&folder, root, options);
    assert_eq!(folder.bytes("book"), before);
}

#[test]
fn the_best_line_is_solved_in_a_book_that_has_no_room_left() {
    let (folder, root) = (Folder::new(), "XXXX----XXXXX---XXOXXXX--OXXOOO-OOXOXOOOOOOXOOO-OOX-OO---X-OOOO- X");
    assert_eq!(followed(&folder, root, "--depth 3 --to-end 15 --positions 6").1, 6);
    assert_eq!(folder.graph("book")[0].value.unwrap().depth, 63);
}

#[test]
fn a_line_ends_where_the_depth_alone_solves_it() {
    let (folder, root) = (Folder::new(), "-XXX-----XXOX--O-XXXOXO-OOOXXOXOOOXXXXOOOXOXOXXOX-OOOOXO--OX-X-X X");
    let (best, _) = followed(&folder, root, "--depth 5 --effort 100 --positions 400 --to-end 8");
    assert!(best["certainty"] == "probable" && folder.graph("book").iter().all(|it| it.board.empty().len() >= 10));
}
