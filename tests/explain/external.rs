//! The graph in Graphviz and the page in Chromium, both of which must be on the `PATH`.

use assert_cmd::Command;

use crate::{EXAMPLE, json, output};

#[test]
#[ignore = "needs Graphviz"]
fn external_graphviz_draws_every_node() {
    for arguments in [&["--tree", EXAMPLE][..], &["--tree", "-1.5"], &["f5d6c3", "--order", "killer"]] {
        let graph = output(&[arguments, &["--format", "dot"]].concat());
        let drawing = Command::new("dot").arg("-Tsvg").write_stdin(graph).assert().success().stderr("");
        let drawn = String::from_utf8_lossy(&drawing.get_output().stdout).matches(r#"class="node""#).count();
        assert_eq!(drawn, json(arguments)["nodes"].as_array().unwrap().len());
    }
}

#[test]
#[ignore = "needs Chromium"]
fn external_chromium_steps_through_the_page() {
    for arguments in [&["--tree", EXAMPLE][..], &["startpos", "--depth", "4", "--eval", "squares", "--order", "killer"]]
    {
        let page = output(&[arguments, &["--format", "html"]].concat());
        let driven = page.replace("</body>", &format!("<script>{}</script></body>", include_str!("drive.js")));
        let document = run_in_chromium(&driven);
        let verdict = document.split("data-verdict=\"").nth(1).and_then(|rest| rest.split('"').next());
        assert_eq!(verdict, Some("passed"), "{arguments:?}");
    }
}

/// The document once its scripts and their timers have run.
fn run_in_chromium(page: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("page.html");
    std::fs::write(&file, page).unwrap();
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update", "--window-size=1280,800"]);
    chromium.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    // Chromium refuses to start its sandbox as root.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&file.metadata().unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    let run = chromium.args(["--virtual-time-budget=20000", "--dump-dom"]).arg(&file).assert().success();
    String::from_utf8_lossy(&run.get_output().stdout).into_owned()
}
