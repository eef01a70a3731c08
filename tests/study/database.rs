//! The library's filter and explorer.

use outflank::database::{Database, Filter, NamePattern};
use outflank::engine::{Limits, StopSignal};
use outflank::notation::{Reader, Record, parse_game};
use outflank::{Color, Game, Move, Position, Symmetry};

use crate::{ENDING, engine, minimax, random_game};

fn position(moves: &str) -> Position {
    parse_game(moves).unwrap().position()
}

fn positions(game: &Game) -> impl Iterator<Item = Position> {
    game.turns().map(|(position, _)| position).chain([game.position()])
}

/// Games that share their starts in many symmetries, with passes, early ends and set-up boards among them.
fn games() -> Vec<Game> {
    let turned =
        |seed: u64| random_game(seed % 40, (seed % 3 * 25) as usize).transformed(Symmetry::ALL[seed as usize % 7]);
    let set_up = |seed| {
        let whole = random_game(seed, 0);
        let mut game = Game::new(positions(&whole).nth(3).unwrap());
        whole.moves()[3..].iter().for_each(|&mv| game.play(mv).unwrap());
        game
    };
    let cut_at_pass = |seed: u64| {
        let mut game = random_game(seed % 40, 0);
        while game.moves().last().is_some_and(|&mv| mv != Move::Pass) {
            game.undo();
        }
        (seed >= 40).then(|| game.undo());
        game
    };
    (0..200).map(turned).chain((0..5).map(set_up)).chain((0..80).map(cut_at_pass)).collect()
}

#[test]
fn the_explorer_equals_a_plain_walk_through_the_games() {
    let games = games();
    let database: Database = games.iter().cloned().map(Record::from).collect();
    let canonical: Vec<Vec<Position>> =
        games.iter().map(|game| positions(game).map(Position::canonical).collect()).collect();
    let mut passes = 0;
    for asked in games.iter().step_by(9).flat_map(positions) {
        let found = database.explore(asked);
        let wanted = asked.canonical();
        let visits =
            || canonical.iter().filter_map(|course| Some(&course[course.iter().position(|&at| at == wanted)?..]));
        assert_eq!(found.tally.games, visits().count() as u64, "{asked}");
        let continued: u64 = found.moves.iter().map(|continuation| continuation.tally.games).sum();
        assert_eq!(continued, visits().filter(|rest| rest.len() > 1).count() as u64, "{asked}");
        for continuation in found.moves {
            let next = asked.play(continuation.turn).unwrap().canonical();
            let results = || visits().filter(|rest| rest.get(1) == Some(&next)).map(|rest| *rest.last().unwrap());
            let wins = results().filter(|end| end.is_over() && end.result_for(asked.side_to_move()).get() > 0);
            let tally = continuation.tally;
            assert_eq!((tally.games, tally.wins), (results().count() as u64, wins.count() as u64), "{asked}");
            assert_eq!(continuation.recent.len() as u64, tally.games.min(5));
            for sighting in continuation.recent {
                assert!(sighting.record.game.turns().any(|mv| mv == (asked, continuation.turn)));
                assert_eq!(database.record(sighting.game).unwrap().game, games[sighting.game]);
            }
            passes += usize::from(continuation.turn == Move::Pass);
        }
    }
    assert!(passes > 0);
}

const FILE: &str = r#"[Black "Roy René"]
[White "Ann Lee"]
[Event "Open de Genève"]
[Date "2003.05.01"]
[Result "40-24"]
f5 d6 c3 d3 c4

[Black "Ann Lee"]
[White "Bo Leeuwen"]
[Date "1999"]
[Result "30-34"]
e6 f4 c3 c4 d3

[Result "*"]
f5 d6 c4 d3 c3
"#;

fn file() -> impl Iterator<Item = Record> {
    Reader::new(FILE.as_bytes()).map(Result::unwrap)
}

#[test]
fn equal_moves_count_as_one_and_results_are_the_movers() {
    let database: Database = file().collect();
    let [first] = &database.explore(Position::START).moves[..] else { panic!() };
    assert_eq!((first.turn.to_string().as_str(), first.equals.len()), ("f5", 3));
    assert_eq!((first.tally.games, first.tally.wins, first.tally.losses, first.tally.mean()), (3, 1, 1, Some(6.0)));
    assert_eq!(first.recent.iter().map(|sighting| sighting.game).collect::<Vec<_>>(), [0, 1, 2]);
    let [reply] = &database.explore(position("c4")).moves[..] else { panic!() };
    assert_eq!((reply.turn.to_string().as_str(), reply.tally.mean()), ("e3", Some(-6.0)));
}

#[test]
fn each_played_move_gets_its_value() {
    let games = ["h2", "d1"].map(|mv| Record::from(parse_game(&format!("{ENDING} {mv}")).unwrap()));
    let mut found = Database::from_iter(games).explore(position(ENDING));
    found.evaluate(&mut engine(), &Limits::solve(), &StopSignal::new());
    assert_eq!(found.moves.len(), 2);
    for continuation in found.moves {
        let value = -minimax(found.position.play(continuation.turn).unwrap());
        assert_eq!(continuation.value.unwrap().score.discs(), f64::from(value));
    }
}

#[test]
fn a_filter_chooses_by_every_condition() {
    let chosen = |set: fn(&mut Filter)| {
        let mut filter = Filter::default();
        set(&mut filter);
        file().map(|record| filter.matches(&record)).collect::<Vec<_>>()
    };
    assert_eq!(chosen(|filter| filter.player = Some(NamePattern::new("lee"))), [true, true, false]);
    assert_eq!(chosen(|filter| filter.white = Some(NamePattern::new("lee"))), [true, false, false]);
    assert_eq!(chosen(|filter| filter.black = Some(NamePattern::new("rene ROY"))), [true, false, false]);
    assert_eq!(chosen(|filter| filter.against = Some(NamePattern::new("roy"))), [true, false, false]);
    assert_eq!(chosen(|filter| filter.event = Some(NamePattern::new("geneve"))), [true, false, false]);
    assert_eq!(chosen(|filter| filter.years = Some(1990..=2002)), [false, true, false]);
    assert_eq!(chosen(|filter| filter.through = Some(position("f5d6c3"))), [true, true, false]);
    assert_eq!(chosen(|filter| filter.through = Some(position("e6f4c3c4d3"))), [true, true, true]);
}

#[test]
fn an_opponent_is_the_other_player_and_brackets_mark_a_program() {
    let game = |black: &str, white: &str| {
        let mut record = Record::from(parse_game("f5").unwrap());
        (record.black, record.white) = (Some(black.to_owned()), Some(white.to_owned()));
        record
    };
    let games = [game("Ann Lee", "Bo Lee"), game("Cy", "Ann Lee"), game("Ann Lee", "Zebra (Lee)")];
    let mut filter = Filter::default();
    (filter.player, filter.against) = (Some(NamePattern::new("ann")), Some(NamePattern::new("lee")));
    assert_eq!(games.each_ref().map(|game| filter.matches(game)), [true, false, true]);
    assert_eq!([Color::Black, Color::White].map(|color| filter.is_about(&games[0], color)), [true, false]);
    filter.humans = true;
    assert_eq!(games.each_ref().map(|game| filter.matches(game)), [true, false, false]);
    assert_eq!(Database::from_iter(games).explore_among(Position::START, &filter).tally.games, 1);
}

/// The dates of one file's games, the latest first, and what the user is told of them.
fn latest_first(dates: &[&str]) -> (Vec<String>, Option<String>) {
    let dated = |date: &&str| {
        let mut record = Record::from(parse_game("f5").unwrap());
        record.date = Some((*date).to_owned());
        record
    };
    let mut games: Database = dates.iter().map(dated).collect();
    let doubt = games.end_file();
    (
        games.explore(Position::START).moves.remove(0).recent.into_iter().filter_map(|seen| seen.record.date).collect(),
        doubt,
    )
}

#[test]
fn dates_are_put_in_order_however_they_are_written() {
    let tenth = [
        "2024-03-10",
        "2024.03.10_09:00:00.MST",
        "2024-03-10T09:00:00Z",
        "20240310",
        "1710061200",
        "45361",
        "45361.5",
        "10 March 2024",
        "Sun, Mar 10th, 2024",
        "10-Mar-24",
        "2024年3月10日",
    ];
    for date in tenth {
        let (found, doubt) = latest_first(&["2024-03-11", date, "2024-03-09", "2024.??.??"]);
        assert_eq!((found, doubt), (["2024-03-11", date, "2024-03-09", "2024.??.??"].map(String::from).into(), None));
    }
    assert_eq!(latest_first(&["01/12/2024", "15/06/2024", "31/01/2024"]).0[0], "01/12/2024");
    assert_eq!(latest_first(&["01/12/24", "06/15/24", "01/31/24"]).0[2], "01/12/24");
    for unsettled in [&["01/12/2024", "02/03/2024"][..], &["01/12/2024", "31/01/2024", "01/31/2024"]] {
        assert!(latest_first(unsettled).1.unwrap().contains("day or the month comes first in \"01/12/2024\""));
    }
}
