//! A match's settings as a TOML file.

use std::io::Read;

use toml::{Table, Value};

use super::{Draft, EngineDraft};
use crate::support::files::read_text;
use crate::support::text::excerpt;

const VERSION: i64 = 1;

impl Draft {
    /// Reads a settings file.
    pub fn from_toml(input: impl Read) -> Result<Self, String> {
        let text = read_text(input).map_err(|error| error.to_string())?;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err("the text is not valid UTF-8".to_owned());
        }
        let table: Table = text.parse().map_err(|error| syntax_error(&text, &error))?;
        if table.get("version").is_some_and(|version| version.as_integer() != Some(VERSION)) {
            return Err(format!("this release reads only version {VERSION} of the settings file"));
        }
        let mut draft = Self::default();
        for (key, value) in &table {
            match (key.as_str(), value) {
                ("version", _) | ("sprt", Value::Boolean(false)) => {}
                ("engine", Value::Array(engines)) => {
                    for settings in engines {
                        let mut engine = EngineDraft::default();
                        set_engine(&mut engine, settings)?;
                        draft.engines.push(engine);
                    }
                }
                ("engine", _) => return Err("each engine is a table headed [[engine]]".to_owned()),
                ("each", settings) => set_engine(&mut draft.each, settings)?,
                ("sprt", Value::Boolean(true)) => draft.set(key, "")?,
                ("sprt", Value::Table(bounds)) => {
                    let words = bounds.iter().map(|(name, bound)| Ok(format!("{name}={}", scalar(name, bound)?)));
                    draft.set(key, &words.collect::<Result<Vec<_>, String>>()?.join(" "))?;
                }
                _ => draft.set(key, &scalar(key, value)?)?,
            }
        }
        Ok(draft)
    }
}

fn syntax_error(text: &str, error: &toml::de::Error) -> String {
    let before = error.span().map_or(0, |span| span.start);
    let line = text.bytes().take(before).filter(|&byte| byte == b'\n').count() + 1;
    format!("line {line}: {}", excerpt(error.message()))
}

fn set_engine(engine: &mut EngineDraft, settings: &Value) -> Result<(), String> {
    for (key, value) in settings.as_table().ok_or("an engine's settings must be a table")? {
        match (key.as_str(), value) {
            ("option", Value::Table(options)) => {
                for (name, value) in options {
                    engine.set(&format!("option.{name}"), &scalar(name, value)?)?;
                }
            }
            ("cmd", Value::Array(words)) => {
                let words: Vec<String> = words.iter().map(|word| scalar(key, word)).collect::<Result<_, _>>()?;
                engine.set(key, &shell_words::join(words))?;
            }
            _ => engine.set(key, &scalar(key, value)?)?,
        }
    }
    Ok(())
}

/// A value as it would be typed on the command line.
fn scalar(key: &str, value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(flag) => Ok(flag.to_string()),
        other => Err(format!("{}: unexpected {}", excerpt(key), other.type_str())),
    }
}
