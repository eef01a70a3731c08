//! What an analysis board needs and UGI lacks. Each command answers with its name and one JSON object.

mod command;
mod exercises;
mod objects;
mod shelf;

use serde::Serialize;
use serde_json::json;

use crate::board::Game;
use crate::database;
use crate::notation::{Format, Record};
use crate::protocol::session::Session;
use crate::review::{self, Progress, Review, Verdict};
use crate::support::json::Number;
pub use command::Command;
use exercises::Exercises;
use objects::{GameObject, Tags};
use shelf::Shelf;

/// What lies on the desk besides the session's game.
#[derive(Default)]
pub struct Desk {
    /// The players and the result of the session's game.
    tags: Tags,
    shelf: Shelf,
    exercises: Exercises,
    /// The last review, with what it was of.
    reviewed: Option<(Record, review::Settings, Review)>,
}

impl Desk {
    /// The session has another game now.
    pub fn forget_tags(&mut self) {
        self.tags = Tags::default();
    }

    pub fn obey(&mut self, command: Command<'_>, session: &mut Session) -> Result<(), String> {
        let position = session.game.position();
        let answer = match command {
            Command::Echo(text) => format!("echo {text}"),
            Command::Tags(tags) => {
                self.tags = tags;
                return Ok(());
            }
            Command::Upload(text) => return self.shelf.upload(text),
            Command::Game => self.game(session),
            Command::Read(options, text) => {
                let (first, summary) = self.shelf.read(text, options, &session.stop_signal())?;
                self.adopt(first, session);
                reply("read", &summary)
            }
            Command::Archive(options) => reply("archive", &self.shelf.read_archive(options, session)?),
            Command::List { from, words } => reply("list", &self.shelf.list(from, words, session)),
            Command::Open(index) => {
                self.adopt(self.shelf.record(index, session)?, session);
                self.game(session)
            }
            Command::Book => reply("book", &book_moves(session)?),
            Command::Explore => {
                let archive = self.shelf.archive(session);
                let mut found = archive.explore(position);
                found.follow(&session.game);
                let object = |found| database::json::MoveObject::new(found, |game| game as u64 + 1);
                let moves: Vec<_> = found.moves.iter().map(object).collect();
                reply("explore", &json!({ "archive": archive.len(), "games": found.tally.games, "moves": moves }))
            }
            Command::Review { skip } => self.review(skip, session)?,
            Command::Export(format) => reply("export", &json!({ "text": self.export(format, &session.game) })),
            Command::Deal => {
                let game = self.exercises.deal(session)?;
                self.adopt(game.into(), session);
                self.game(session)
            }
            Command::Puzzle(empties) => {
                let (record, puzzle) = self.exercises.puzzle(empties, &self.shelf.archive(session), session)?;
                self.adopt(record, session);
                reply("puzzle", &puzzle)
            }
            Command::Answer(turn) => reply("answer", &exercises::judge(turn, session)?),
        };
        session.conclude(answer.trim_end());
        Ok(())
    }

    fn adopt(&mut self, record: Record, session: &mut Session) {
        self.tags = Tags::of(&record);
        session.game = record.game;
    }

    fn game(&self, session: &Session) -> String {
        reply("game", &GameObject::new(&self.tags.record(&session.game)))
    }

    /// Sends the verdicts as they come and change. The same review is not made twice running.
    fn review(&mut self, skip: usize, session: &mut Session) -> Result<String, String> {
        let (record, settings) = (self.tags.record(&session.game), review::Settings { skip, ..Default::default() });
        let known = self.reviewed.take_if(|(earlier, asked, _)| (&*earlier, *asked) == (&record, settings));
        let mut review = match known {
            Some((.., review)) => review,
            None => {
                let (stop, send, mut sent) = (session.stop_signal(), session.sender(), Vec::<Verdict>::new());
                let progress = |Progress { verdicts, done, .. }: Progress<'_>| {
                    let changed = verdicts.iter().filter(|verdict| !sent.contains(verdict));
                    let moves: Vec<_> = changed.map(|verdict| review::json::MoveObject::new(verdict, false)).collect();
                    send(reply("verdicts", &json!({ "done": Number::rounded(done), "moves": moves })));
                    sent = verdicts.to_vec();
                };
                review::review(&mut session.engine, &record, &settings, &stop, progress)
                    .map_err(|cause| cause.to_string())?
            }
        };
        review.mark_book(session.book(), &record.game).map_err(|cause| cause.to_string())?;
        let answer = reply("review", &review::json::GameObject::new(1, &record, &review));
        self.reviewed = Some((record, settings, review));
        Ok(answer)
    }

    fn export(&self, format: Format, game: &Game) -> String {
        let record = self.tags.record(game);
        match &self.reviewed {
            Some((reviewed, _, review)) if *reviewed == record => format.write(&review.annotated(&record)),
            _ => format.write(&record),
        }
    }
}

fn book_moves(session: &Session) -> Result<impl Serialize, String> {
    let moves = session.book().map(|book| book.moves(session.game.position())).transpose();
    let moves = moves.map_err(|cause| cause.to_string())?.unwrap_or_default().into_iter().map(|found| {
        let (score, depth) = (found.score, found.depth.plies());
        json!({ "move": found.turn, "score": score, "depth": depth, "certainty": found.certainty })
    });
    Ok(json!({ "moves": moves.collect::<Vec<_>>() }))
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
