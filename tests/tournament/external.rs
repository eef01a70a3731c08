//! A match against an engine that is not ours. It needs Debian's `grhino`.

use outflank::Move;

use crate::sandbox::{AWKWARD_OPENINGS, Sandbox, replay};

#[test]
#[ignore = "needs gtp-rhino"]
fn external_grhino_plays_a_short_match_with_no_forfeit() {
    // Debian puts games where only a login shell looks for them.
    let program = ["/usr/games/gtp-rhino"].into_iter().find(|path| std::path::Path::new(path).exists());
    let sandbox = Sandbox::new();
    sandbox.write("o", AWKWARD_OPENINGS);
    let engines =
        format!("--engine cmd=OUTFLANK depth=2 --engine 'cmd={} -l 1' proto=gtp", program.unwrap_or("gtp-rhino"));
    sandbox.succeed(&format!("match {engines} --games 10 --tc 60+0.1 --concurrency 2 --out usual"));
    sandbox.succeed(&format!("match {engines} --games 6 --openings o --out awkward"));
    let games: Vec<_> =
        ["usual", "awkward"].iter().flat_map(|record| sandbox.games(record)).map(|game| replay(&game)).collect();
    assert_eq!(games.len(), 16);
    assert!(games.iter().any(|game| game.moves().contains(&Move::Pass)));
}
