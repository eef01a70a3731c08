//! The saved review page, in Chromium, which must be on the `PATH`.

use assert_cmd::Command;

use crate::{WIPEOUT, games, run};

#[test]
#[ignore = "needs Chromium"]
fn external_chromium_steps_through_a_review_on_a_desktop_and_a_phone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("page.html");
    let input = format!("{}\nz9\n\nBlack: <b>Ann\n{WIPEOUT}\n", games(1));
    run(&format!("review - --depth 2 --exact 8 --html '{}'", file.display()), &input);
    let driver = format!("<script type=\"module\">{}</script>", include_str!("drive.js"));
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap() + &driver).unwrap();
    for size in ["1280,800", "500,900"] {
        let mut chromium = Command::new("chromium");
        chromium.timeout(std::time::Duration::from_secs(180));
        chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
        chromium.args(["--disable-background-networking", "--disable-component-update"]);
        chromium.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
        // Chromium refuses to start its sandbox as root.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&file.metadata().unwrap()) == 0 {
            chromium.arg("--no-sandbox");
        }
        chromium.args([&format!("--window-size={size}"), "--virtual-time-budget=20000", "--dump-dom"]);
        let document = chromium.arg(format!("file://{}#game=1&ply=7", file.display())).output().unwrap().stdout;
        let document = String::from_utf8_lossy(&document);
        let verdict = document.split("data-verdict=\"").nth(1).and_then(|rest| rest.split('"').next());
        assert_eq!(verdict, Some("passed"), "{size}");
    }
}
