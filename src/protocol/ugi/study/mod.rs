//! What an analysis board needs and UGI lacks. Each command answers with its name and one JSON object.

mod command;

use serde::Serialize;
use serde_json::json;

use crate::board::{Color, Move};
use crate::book::BookMove;
use crate::database;
use crate::notation::Record;
use crate::protocol::session::Session;
use crate::review::{self, Progress, Verdict};
use crate::study::json::GameObject;
use crate::study::{self, Practice, Repertoire, Study, StudyError, wording};
use crate::support::json::Number;
pub use command::Command;

pub fn execute(command: Command<'_>, study: &mut Study, session: &mut Session) -> Result<(), String> {
    let answer = answer(command, study, session).map_err(|cause| cause.to_string())?;
    answer.into_iter().for_each(|answer| session.conclude(answer.trim_end()));
    Ok(())
}

fn answer(command: Command<'_>, study: &mut Study, session: &mut Session) -> Result<Option<String>, StudyError> {
    let (position, seed) = (session.game.position(), session.settings.skill.seed());
    let (games, archive) = study.databases(&session.settings.games, &session.settings.archive);
    let game = |study: &Study, session: &Session| reply("game", &GameObject::new(&study.record(&session.game)));
    Ok(Some(match command {
        Command::Echo(text) => format!("echo {text}"),
        Command::Tags(tags) => {
            study.set_tags(*tags);
            return Ok(None);
        }
        Command::Tree(json) => {
            session.game = study.open_tree(json)?;
            return Ok(None);
        }
        Command::Upload(text) => return study.games.upload(text).map(|()| None),
        Command::Names(file) => return study.games.take_names(file).map(|()| None),
        Command::Game => game(study, session),
        Command::Read(options, text) => {
            let (first, summary) = study.games.read(text, options, &session.stop_signal())?;
            session.game = study.open(first);
            reply("read", &summary)
        }
        Command::Archive(options) => reply("archive", &study.games.read_archive(options, &session.stop_signal())?),
        Command::List { from, words } => reply("list", &study::json::listing(&games, from, words)),
        Command::Open(index) => {
            session.game = study.open(games.record(index - 1).ok_or(StudyError::NoSuchGame(index, games.len()))?);
            game(study, session)
        }
        Command::Book => reply("book", &book_moves(session)?),
        Command::Explore(filter) => {
            let mut found = archive.explore_among(position, &filter);
            found.follow(&session.game);
            let object = |found| database::json::MoveObject::new(found, |game| game as u64 + 1);
            let moves: Vec<_> = found.moves.iter().map(object).collect();
            reply("explore", &json!({ "archive": archive.len(), "games": found.tally.games, "moves": moves }))
        }
        Command::Sample(filter) => {
            let found = archive.explore_among(position, &filter);
            let played = study.exercises.sample(seed, &found);
            let (mv, games) = (played.map(|played| played.turn), played.map_or(0, |played| played.tally.games));
            reply("sample", &json!({ "move": mv, "games": games, "of": found.tally.games }))
        }
        Command::Review { skip } => review(skip, study, session)?,
        Command::Export(format) => {
            let record = study.record(&session.game);
            let annotated = study.review_of(&record).map(|review| review.annotated(&record));
            let text = format.write(annotated.as_ref().unwrap_or(&record));
            reply("export", &json!({ "text": text, "losses": format.losses(&record), "reviewed": annotated.is_some() }))
        }
        Command::Deal => {
            let stop = session.stop_signal();
            let dealt = study.exercises.deal(seed, &mut session.engine, &stop)?;
            session.game = study.open(dealt.into());
            game(study, session)
        }
        Command::Puzzle(empties) => {
            let stop = session.stop_signal();
            let (puzzle, record) = study.exercises.puzzle(seed, empties, &archive, &mut session.engine, &stop)?;
            session.game = study.open(record);
            let goal = wording::goal(puzzle.result());
            reply("puzzle", &json!({ "board": puzzle.position, "goal": goal, "difficulty": puzzle.difficulty }))
        }
        Command::Answer(mv) => {
            let stop = session.stop_signal();
            reply("answer", &study::json::answer(mv, &study::judge(&mut session.engine, position, mv, &stop)?))
        }
        Command::Practise(color, steps) => practise(study.record(&session.game), color, &steps)?,
    }))
}

/// Sends the verdicts as they come and change.
fn review(skip: usize, study: &mut Study, session: &Session) -> Result<String, StudyError> {
    let (record, settings) = (study.record(&session.game), review::Settings { skip, ..Default::default() });
    let (stop, send, mut sent) = (session.stop_signal(), session.sender(), Vec::<Verdict>::new());
    let progress = |Progress { verdicts, done, .. }: Progress<'_>| {
        let changed = verdicts.iter().filter(|verdict| !sent.contains(verdict));
        let moves: Vec<_> = changed.map(|verdict| review::json::MoveObject::new(verdict, false)).collect();
        send(reply("verdicts", &json!({ "done": Number::rounded(done), "moves": moves })));
        sent = verdicts.to_vec();
    };
    let review = study.review((session.engine.options(), session.book()), &record, &settings, &stop, progress)?;
    Ok(reply("review", &review::json::GameObject::new(1, &record, review)))
}

/// The client sends every step so far, so that a practice outlives the engine that it began on.
fn practise(record: Record, color: Color, steps: &[Option<Move>]) -> Result<String, StudyError> {
    let (mut practice, mut attempt) = (Practice::new(Repertoire::new([record], color)?), None);
    for step in steps {
        attempt = step.map(|mv| practice.play(mv)).transpose()?;
        if step.is_none() {
            practice.next_line();
        }
    }
    Ok(reply("practise", &study::json::practice(&practice, attempt.as_ref())))
}

fn book_moves(session: &Session) -> Result<impl Serialize, StudyError> {
    let (position, mut moves) = (session.game.position(), Vec::new());
    if let Some(book) = session.book() {
        for BookMove { turn: mv, score, depth, certainty, .. } in book.moves(position)? {
            let (depth, lines) = (depth.plies(), book.lines_to_learn(position, mv)?);
            moves.push(json!({ "move": mv, "score": score, "depth": depth, "certainty": certainty, "lines": lines }));
        }
    }
    Ok(json!({ "moves": moves }))
}

/// The line is plain ASCII, so that no name in it can end the line or drive a terminal.
fn reply(name: &str, object: &impl Serialize) -> String {
    let mut line = format!("{name} ");
    for unit in serde_json::to_string(object).expect("its keys are strings").encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ b' '..=b'~') => line.push(byte.into()),
            _ => line += &format!("\\u{unit:04x}"),
        }
    }
    line
}
