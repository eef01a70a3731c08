use super::*;
use crate::board::Move;
use crate::notation::{ggf, parse_game};

/// White has just played, Black has passed, and White is to move with 2.5 s left.
fn after_a_pass() -> GameState {
    let mut game = parse_game("f5f6d3g5h5h4f7h6").unwrap();
    game.play(Move::Pass).unwrap();
    let mut times = vec![None; game.moves().len()];
    times[7] = Some(Duration::from_millis(600));
    let clock =
        Clock { remaining: Duration::from_millis(2500), increment: Duration::from_millis(100), moves_to_go: None };
    GameState { game, times, clocks: [None, Some(clock)] }
}

fn engine(proto: Protocol) -> EngineSettings {
    let options = [("hash".to_owned(), "16".to_owned())].into();
    EngineSettings { proto, tc: "3+0.1".parse().ok(), options, ..EngineSettings::default() }
}

/// Goes from the greeting to one move. Returns the answer and all that the engine was told.
fn converse(engine: &EngineSettings, replies: &str) -> (Result<Answer, Fault>, Vec<String>) {
    let (mut script, mut dialect, situation) = (Script::new(replies), for_engine(engine), after_a_pass());
    let answer = (|| {
        dialect.greet(&mut script, false)?;
        dialect.new_game(&mut script, &situation)?;
        dialect.catch_up(&mut script, &situation)?;
        dialect.think(&mut script, &situation)
    })();
    (answer, script.heard)
}

fn answer(word: &str, centidiscs: Option<i32>) -> Result<Answer, Fault> {
    Ok(Answer { word: word.to_owned(), eval: centidiscs.map(Score::from_centidiscs) })
}

#[test]
fn ugi_names_the_pass_and_keeps_the_best_lines_score() {
    let replies = "id name Outflank 1\nugiok\nreadyok\nreadyok\nreadyok\ninfo multipv 1 score cp -35 pv c5\ninfo multipv 2 score cp -900\n\
                   info score cp 50 lowerbound\ninfo string cp 7\nbestmove c5 ponder b5";
    let (reply, heard) = converse(&EngineSettings { depth: Some(4), ..engine(Protocol::Ugi) }, replies);
    assert_eq!(reply, answer("c5", Some(-35)));
    assert_eq!(heard[1], "setoption name hash value 16");
    assert_eq!(heard[5], "position startpos moves f5 f6 d3 g5 h5 h4 f7 h6 pass");
    assert_eq!(heard[6..], ["isready", "go p1time 2500 p2time 2500 p1inc 100 p2inc 100 depth 4"]);
}

/// The greeting, and all that the engine was told in it.
fn greet(engine: &EngineSettings, replies: &str) -> (Handshake, Vec<String>) {
    let mut script = Script::new(replies);
    (for_engine(engine).greet(&mut script, false).unwrap(), script.heard)
}

#[test]
fn ugi_sends_a_stranger_one_kind_of_limit_unless_it_is_said_to_take_more() {
    let replies = "ugiok\nreadyok\nreadyok\nreadyok\nbestmove c5";
    let both = EngineSettings { depth: Some(4), options: [].into(), ..engine(Protocol::Ugi) };
    assert_eq!(converse(&both, replies).1.last().unwrap(), "go depth 4");
    assert!(greet(&both, replies).0.warnings[0].starts_with("is sent only \"go depth 4\""));
    let clock = "go p1time 2500 p2time 2500 p1inc 100 p2inc 100";
    for (engine, go) in [
        (EngineSettings { depth: None, ..both.clone() }, clock.to_owned()),
        (EngineSettings { combine: true, ..both }, format!("{clock} depth 4")),
    ] {
        assert_eq!(converse(&engine, replies).1.last(), Some(&go));
        assert_eq!(greet(&engine, replies).0.warnings, [""; 0]);
    }
}

#[test]
fn an_option_that_is_not_listed_brings_up_the_nearest() {
    let rejections = |listed| {
        let replies = format!("option name Threads type spin\noption name {listed} type spin\nugiok\nreadyok");
        greet(&engine(Protocol::Ugi), &replies).0.rejections
    };
    assert_eq!(rejections("Hash"), [""; 0]);
    assert_eq!(rejections("HashMB"), ["lists no option \"hash\"; the nearest is \"HashMB\""]);
    let refusal = greet(&engine(Protocol::Gtp), "= 2\n\n= play\nset_hash\n\n=\n\n? unknown command\n\n").0.rejections;
    assert!(refusal[0].ends_with("the nearest is \"set_hash\""), "{refusal:?}");
}

#[test]
fn the_book_is_turned_off_where_it_is_offered_unless_the_user_sets_it() {
    for (proto, offer, rest, command) in [
        (Protocol::Ugi, "option name ownbook type check\n", "ugiok\nreadyok", "setoption name ownbook value"),
        (Protocol::Gtp, "= 2\n\n= outflank-ownbook\n\n", "=\n\n=\n\n=\n\n", "outflank-ownbook"),
        (Protocol::NBoard, "set myname Outflank\n", "pong 1", "set ownbook"),
    ] {
        let about_books = |options: &[(String, String)], offer: &str| {
            let engine = EngineSettings { proto, options: options.iter().cloned().collect(), ..Default::default() };
            let heard = greet(&engine, &format!("{offer}{rest}")).1;
            Vec::from_iter(heard.into_iter().filter(|line| line.contains("book")))
        };
        assert_eq!(about_books(&[], offer), [format!("{command} false")]);
        assert_eq!(about_books(&[("ownbook".into(), "true".into())], offer), [format!("{command} true")]);
        assert_eq!(about_books(&[], ""), [""; 0]);
    }
}

#[test]
fn edax_alone_gets_its_move_time_as_main_time_too() {
    let cmd = ["edax", "-l", "4"].map(str::to_owned).into();
    let engine = EngineSettings { proto: Protocol::Gtp, cmd, movetime_ms: Some(2000), ..EngineSettings::default() };
    for (name, settings, warnings) in [("Edax", "time_settings 2 2 1", 1), ("Other", "time_settings 0 2 1", 0)] {
        let replies = format!("= 2\n\n= name\nversion\ntime_settings\n\n= {name}\n\n= 4.6\n\n{}", "=\n\n".repeat(3));
        let handshake = greet(&engine, &replies).0;
        assert_eq!((handshake.version, handshake.warnings.len()), (Some(format!("{name} 4.6")), warnings));
        assert!(converse(&engine, &replies).1.iter().any(|line| line == settings));
    }
}

#[test]
fn an_engine_known_to_ignore_nboards_clock_needs_a_depth() {
    let warnings = |name, depth| {
        let engine = EngineSettings { depth, ..engine(Protocol::NBoard) };
        greet(&engine, &format!("set myname {name}\npong 1")).0.warnings.len()
    };
    assert_eq!([warnings("Ntest60", None), warnings("Edax4", Some(4)), warnings("Outflank", None)], [1, 0, 0]);
}

/// A GTP engine's replies as far as the last move before the pass.
fn gtp_replies(rest: &str) -> String {
    format!("a banner\n= 2\n\n= time_settings\ntime_left\n\n{}{rest}", "=\n\n".repeat(12))
}

#[test]
fn gtp_offers_the_pass_and_counts_whole_seconds() {
    for reply_to_pass in ["=", "? syntax error"] {
        let (reply, heard) =
            converse(&engine(Protocol::Gtp), &gtp_replies(&format!("{reply_to_pass}\n\n=\n\n= C5\n\n")));
        assert_eq!(reply, answer("C5", None));
        assert_eq!(heard[2..7], ["boardsize 8", "hash 16", "clear_board", "time_settings 3 0 0", "play black f5"]);
        assert_eq!(heard[14..], ["play black pass", "time_left white 2 0", "genmove white"]);
    }
}

#[test]
fn gtp_tells_refusal_from_resignation() {
    let reply = |text: &str| converse(&engine(Protocol::Gtp), &gtp_replies(&format!("=\n\n=\n\n{text}\n\n"))).0;
    assert_eq!(reply("= resign"), Err(Fault::Resigned));
    assert_eq!(reply("? no"), Err(Fault::Refused("\"genmove white\" got \"? no\"".to_owned())));
}

#[test]
fn a_limit_is_sent_if_the_engine_has_a_command_for_it_and_else_warned_of() {
    let greet = |proto, replies: &str| {
        let engine = EngineSettings { proto, depth: Some(4), nodes: Some(900), ..EngineSettings::default() };
        let mut script = Script::new(replies);
        let warnings = for_engine(&engine).greet(&mut script, false).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].starts_with("plays without nodes=900"), "{warnings:?}");
        script.heard
    };
    assert_eq!(greet(Protocol::Gtp, "= 2\n\n= outflank-depth\n\n=\n\n=\n\n")[3..], ["outflank-depth 4"]);
    assert_eq!(greet(Protocol::NBoard, "pong 1")[1], "set depth 4");
}

#[test]
fn gtp_needs_a_command_for_boards() {
    let outcome = for_engine(&engine(Protocol::Gtp)).greet(&mut Script::new(&gtp_replies("")), true);
    assert!(matches!(outcome, Err(Fault::Refused(cause)) if cause.contains("not boards")));
}

#[test]
fn nboard_reads_every_form_of_reply() {
    for (line, eval) in
        [("C5", None), ("C5//0.3", None), ("C5/-1.50/1E-4", Some(-150)), ("C5 2.00,1.00 0.0", Some(200))]
    {
        let replies = format!("pong 1\npong 2\n=== A1\npong 3\nstatus thinking\n=== {line}");
        assert_eq!(converse(&engine(Protocol::NBoard), &replies).0, answer("C5", eval));
    }
}

#[test]
fn nboard_moves_that_were_not_timed_leave_the_clock_alone() {
    let (_, heard) = converse(&engine(Protocol::NBoard), "pong 1\npong 2\npong 3\n=== C5");
    assert_eq!(heard[..3], ["nboard 2", "set depth 60", "set hash 16"]);
    let game = ggf::read(heard[4].strip_prefix("set game ").unwrap()).unwrap();
    assert_eq!(game.game, after_a_pass().game);
    assert_eq!(game.clock(Color::White).unwrap().main, Duration::from_secs(3));
    assert_eq!(game.time_used(Color::White), Duration::from_millis(3 * 100 + 600));
}

#[test]
fn nboard_hears_each_later_move_once() {
    let (engine, situation) = (engine(Protocol::NBoard), after_a_pass());
    let (mut script, mut dialect) = (Script::new("pong 1\npong 2\npong 3"), for_engine(&engine));
    let opening = GameState { game: parse_game("f5f6d3g5h5h4f7").unwrap(), ..GameState::default() };
    dialect.new_game(&mut script, &opening).unwrap();
    dialect.catch_up(&mut script, &situation).unwrap();
    dialect.catch_up(&mut script, &situation).unwrap();
    assert_eq!(script.heard[2..], ["move H6//0.600000", "move PA//0.100000", "ping 2", "ping 3"]);
}
