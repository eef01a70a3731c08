//! The library's reviews.

use outflank::book::Book;
use outflank::engine::{Certainty, Depth, Options, StopSignal};
use outflank::notation::{Comment, Format, Reader, Record, Variation, parse_game};
use outflank::review::{Decision, Effort, Phase, Review, Settings, Stopped, Summary, review};
use outflank::{Color, Game, Move, Score, Symmetry, study};

use crate::{CLOSE_GAMES, ENDING, engine, random_game};

fn quick(effort: Effort) -> Settings {
    let mut settings = Settings::default();
    (settings.effort, settings.exact_empties) = (effort, 10);
    settings
}

fn reviewed(record: &Record, settings: &Settings) -> Review {
    review(&mut engine(), record, settings, &StopSignal::new(), |_| {}).unwrap()
}

fn records() -> impl Iterator<Item = Record> {
    let close = CLOSE_GAMES.map(|moves| parse_game(moves).unwrap());
    close.into_iter().chain((0..5).map(|seed| random_game(seed, 0))).map(Record::from)
}

/// White throws away a win with h2, and both sides then play their best.
fn thrown_win() -> Record {
    let mut game = parse_game(&format!("{ENDING} h2")).unwrap();
    let rest = engine().search(game.position(), &Default::default()).best().pv.clone();
    rest.into_iter().for_each(|mv| game.play(mv).unwrap());
    game.into()
}

#[test]
fn a_deciding_move_is_the_losers_last_chance() {
    let mut decided = 0;
    for (record, effort) in records().zip([Effort::Nodes(3_000), Effort::Depth(Depth::new(3))].into_iter().cycle()) {
        let review = reviewed(&record, &quick(effort));
        let Some(verdict) = review.decisive() else { continue };
        let loser = !record.outcome().unwrap().winner.unwrap();
        let least = if verdict.certainty == Certainty::Estimate { -2 } else { 0 };
        assert!(verdict.color() == loser && verdict.is_mistake() && verdict.best_score >= Score::from_discs(least));
        assert!(review.verdicts[verdict.ply - 1..].iter().all(|later| later.after(loser) < Score::ZERO));
        assert!(review.verdicts[verdict.ply..].iter().all(|later| later.before(loser) < Score::ZERO));
        decided += 1;
    }
    assert!(decided >= 4);
}

#[test]
fn verdicts_have_legal_lines_and_numbers_without_passes() {
    for record in records().skip(2) {
        let review = reviewed(&record, &quick(Effort::Nodes(2_000)));
        let numbers: Vec<usize> = review.verdicts.iter().filter_map(|verdict| verdict.number).collect();
        assert_eq!(numbers, (1..=60 - record.game.position().empties()).collect::<Vec<_>>());
        for verdict in &review.verdicts {
            assert_eq!(verdict.number.is_none(), verdict.played == Move::Pass);
            assert_eq!((verdict.line[0], verdict.refutation[0]), (verdict.best, verdict.played));
            assert!(
                verdict.loss() >= Score::ZERO && (verdict.loss() == Score::ZERO) == (verdict.best == verdict.played)
            );
            for (line, score) in [(&verdict.line, verdict.best_score), (&verdict.refutation, verdict.score)] {
                let end = line.iter().fold(verdict.position, |position, &mv| position.play(mv).unwrap());
                let ends_so = end.is_over() && Score::from(end.result_for(verdict.color())) == score;
                assert!(ends_so || verdict.certainty != Certainty::Exact, "{verdict:?}");
            }
        }
    }
}

#[test]
fn a_game_with_no_result_has_no_deciding_move_and_a_resigned_one_may() {
    let mut record = Record::from(parse_game(&format!("{ENDING} h2")).unwrap());
    assert_eq!(reviewed(&record, &Settings::default()).decision, Decision::NoResult);
    record.stated = thrown_win().outcome();
    assert_eq!(reviewed(&record, &Settings::default()).decision, Decision::Move(0));
}

#[test]
fn dealt_moves_get_no_loss_and_no_blame() {
    let mut settings = quick(Effort::Nodes(1_000));
    settings.skip = 8;
    for game in [random_game(1, 0), random_game(1, 55)] {
        for verdict in reviewed(&game.into(), &settings).verdicts {
            assert_eq!(verdict.forced, verdict.ply <= 8);
            assert!(!verdict.forced || verdict.loss() == Score::ZERO);
        }
    }
    settings.skip = 1;
    assert_eq!(reviewed(&thrown_win(), &settings).decision, Decision::BehindFromTheStart(Color::White));
}

#[test]
fn a_review_repeats_reports_its_progress_and_stops() {
    let (record, settings, mut engine) = (records().next().unwrap(), quick(Effort::Nodes(3_000)), engine());
    let (mut steps, mut latest) = (Vec::new(), Vec::new());
    let first = review(&mut engine, &record, &settings, &StopSignal::new(), |progress| {
        steps.push((progress.done, progress.verdicts.len()));
        latest = progress.verdicts.to_vec();
    });
    assert_eq!(first, review(&mut engine, &record, &settings, &StopSignal::new(), |_| {}));
    assert!(steps.is_sorted() && steps[0].1 == 1 && steps.last().unwrap().0 <= 1.0);
    assert_eq!(latest, first.unwrap().verdicts);
    let stop = StopSignal::new();
    assert_eq!(review(&mut engine, &record, &settings, &stop, |_| stop.stop()), Err(Stopped));
}

#[test]
fn an_annotated_game_reads_back_and_names_the_better_move() {
    let record = thrown_win();
    let review = reviewed(&record, &Settings::default());
    for format in [Format::Ggf, Format::Sgf, Format::Pgn] {
        let text = format.write(&review.annotated(&record));
        let better = format!("This decided the game: it loses by 16, where {} wins by 2", review.verdicts[0].best);
        assert!(text.split_whitespace().collect::<Vec<_>>().join(" ").contains(&better), "{text}");
        let games: Vec<Game> = Reader::new(text.as_bytes()).map(|read| read.unwrap().game).collect();
        assert_eq!(games, std::slice::from_ref(&record.game));
    }
}

#[test]
fn a_summary_finds_the_same_mistake_in_any_symmetry_and_spelling() {
    let mut summary = Summary::default();
    for (number, name, symmetry) in [(4, "René Roy", Symmetry::ALL[0]), (9, "ROY Rene", Symmetry::ALL[3])] {
        let mut record = Record::from(thrown_win().game.transformed(symmetry));
        record.white = Some(name.to_owned());
        summary.add(number, &record, &reviewed(&record, &Settings::default()));
    }
    let [black, white] = summary.players()[..] else { panic!("{summary:?}") };
    assert_eq!((black.name.as_str(), black.habits().len(), black.wins_thrown_away.len()), ("Black", 0, 0));
    assert_eq!((white.name.as_str(), white.games, &white.wins_thrown_away[..]), ("René Roy", 2, &[4, 9][..]));
    assert_eq!(Phase::ALL.map(|phase| white.phase(phase).discs()), [0.0, 0.0, 36.0]);
    let [habit] = white.habits()[..] else { panic!("{white:?}") };
    assert_eq!((habit.verdict.played.to_string().as_str(), &habit.games[..]), ("h2", &[4, 9][..]));
}

#[test]
fn a_review_adds_to_the_players_notes_and_replaces_only_its_own() {
    let read = |text: &str| Reader::new(text.as_bytes()).next().unwrap().unwrap();
    let mut record = thrown_win();
    let mut own = Game::new(record.game.start());
    own.play("b3".parse().unwrap()).unwrap();
    (record.comment, record.comments) = (Some("Round 2".into()), vec![Comment::new(0, "I was short of time.")]);
    record.variations.push(Variation::new(0, own));
    let review = reviewed(&record, &Settings::default());
    for format in [Format::Ggf, Format::Sgf, Format::Pgn, Format::EdaxPgn] {
        let once = format.write(&review.annotated(&record));
        let twice = format.write(&review.annotated(&read(&once)));
        for words in ["Round 2", "short of time", "This decided the game", "Values are for", "Better"] {
            assert_eq!([once.matches(words).count(), twice.matches(words).count()], [1, 1], "{words}: {twice}");
        }
    }
    let mut annotated = review.annotated(&record);
    assert_eq!((annotated.variations.len(), &annotated.variations[0]), (2, &record.variations[0]));
    annotated.comments[0].text += " I see.";
    annotated.variations[1].comments.push(Comment::new(1, "And this?"));
    let again = review.annotated(&annotated);
    assert!(again.comments[0].text.starts_with("I was short of time.\nI see.\nThis decided"), "{again:?}");
    assert_eq!(again.variations, annotated.variations);
    for own in ["A mistake: my coach says so. Best play after it: d6 and so on.", "Better: c3"] {
        record.comments[0].text = own.to_owned();
        assert!(review.annotated(&review.annotated(&record)).comments[0].text.starts_with(own));
    }
    let mut changed = review.annotated(&record);
    changed.variations[1].game.undo();
    assert!(review.annotated(&changed).variations.contains(&changed.variations[1]));
}

#[test]
fn the_dealt_moves_of_a_record_get_no_blame() {
    let mut record = thrown_win();
    record.dealt = 1;
    let review = reviewed(&record, &Settings::default());
    assert_eq!((review.verdicts[0].forced, review.verdicts[1].forced, review.decisive()), (true, false, None));
}

#[test]
fn a_review_does_not_depend_on_the_table_or_the_threads_of_its_front_end() {
    let (record, settings) = (records().next().unwrap(), quick(Effort::Nodes(20_000)));
    let [small, large] = [(1, 1), (2, 64)].map(|size| {
        let mut options = Options::default();
        (options.threads, options.hash_mb) = size;
        study::review(&options, Some(&Book::built_in()), &record, &settings, &StopSignal::new(), |_| {}).unwrap()
    });
    assert_eq!(small, large);
    assert_eq!(Settings::default().engine_options(&Options::default()).hash_mb, 16);
}

#[test]
fn the_opening_has_the_books_values_and_the_search_joins_them_with_no_step() {
    let (book, settings) = (Book::built_in(), quick(Effort::Depth(Depth::new(2))));
    for record in records().take(3) {
        let [with, without] = [Some(&book), None].map(|book| {
            study::review(&Options::default(), book, &record, &settings, &StopSignal::new(), |_| {}).unwrap()
        });
        let left = with.left_book.unwrap();
        for verdict in &with.verdicts[..left] {
            let moves = book.moves(verdict.position).unwrap();
            let played = moves.iter().find(|found| found.turn == verdict.played).unwrap();
            assert_eq!((verdict.score, verdict.best_score), (played.score, moves[0].score));
        }
        assert_ne!(with.verdicts[0].score, without.verdicts[0].score);
        let first_searched = left + usize::from(book.value(with.verdicts[left].position).unwrap().is_some());
        for pair in with.verdicts[..=first_searched].windows(2) {
            assert_eq!(pair[0].after(Color::Black), pair[1].before(Color::Black), "{pair:?}");
        }
    }
}

#[test]
fn a_book_move_is_a_mistake_only_beyond_the_books_own_error() {
    for (line, loss, is_mistake) in [("f5d6c5", 2, false), ("f5f4", 6, true)] {
        let record = Record::from(parse_game(line).unwrap());
        let last = reviewed(&record, &quick(Effort::Depth(Depth::new(2)))).verdicts.pop().unwrap();
        assert_eq!((last.loss(), last.is_mistake()), (Score::from_discs(loss), is_mistake), "{line}");
    }
}

#[test]
fn dealt_moves_lead_up_to_the_books_value() {
    let mut record = Record::from(parse_game("f5d6c3d3c4f4").unwrap());
    record.dealt = 4;
    let verdicts = reviewed(&record, &quick(Effort::Depth(Depth::new(2)))).verdicts;
    let value = Book::built_in().value(verdicts[4].position).unwrap();
    assert!(verdicts[..5].iter().all(|verdict| Some(verdict.before(Color::Black)) == value));
}
