//! What keeps a match from being resumed, in the words that its settings were given in.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::values::seconds;
use super::{EngineSettings, Settings};
use crate::tournament::schedule::Mode;

impl Settings {
    /// The engine with this name.
    pub fn engine(&self, name: &str) -> Option<&EngineSettings> {
        self.engines.iter().find(|engine| engine.name == name)
    }

    /// A sentence for each way in which `new` differs, other than by further games or engines.
    /// Those may stand anywhere in the list, so only the order of the first `founders` counts.
    pub fn changes(&self, new: &Self, founders: usize) -> Vec<String> {
        // Under another ladder every opponent would be listed as changed.
        if let Some(ladder) = change("the rating ladder", self.ladder.clone(), new.ladder.clone()) {
            return vec![ladder];
        }
        let mut changes = Vec::new();
        if new.games < self.games {
            changes.push(format!("games was {} and is now {}, which is fewer", self.games, new.games));
        }
        let words = |settings: &Self| {
            [
                ("mode", Some(settings.mode.to_string())),
                ("seed", Some(settings.seed.to_string())),
                ("sprt", settings.sprt.map(|sprt| sprt.to_string())),
                ("timeout", settings.timeout_ms.map(|time| format!("{} s", seconds(time)))),
                ("margin", Some(format!("{} ms", settings.margin_ms))),
            ]
        };
        changes
            .extend(words(self).into_iter().zip(words(new)).filter_map(|((key, old), (_, new))| change(key, old, new)));
        for old in &self.engines {
            match new.engine(&old.name) {
                Some(new) => changes.extend(old.changes(new).map(|change| format!("engine {}: {change}", old.name))),
                None => changes.push(format!("engine {} was in the match and is now missing", old.name)),
            }
        }
        let order = |settings: &Self| -> Vec<String> {
            let is_founder = |name: &String| self.engines[..founders].iter().any(|engine| engine.name == *name);
            let names = settings.engines.iter().map(|engine| engine.name.clone());
            names.filter(|name| is_founder(name) && new.engine(name).is_some()).collect()
        };
        let reordered = change("the order of the engines", Some(order(self).join(", ")), Some(order(new).join(", ")));
        let host = |settings: &Self| (self.mode == Mode::Gauntlet).then(|| settings.engines[0].name.clone());
        changes.extend(reordered.or_else(|| change("the gauntlet's first engine", host(self), host(new))));
        changes
    }
}

impl EngineSettings {
    fn changes(&self, new: &Self) -> impl Iterator<Item = String> {
        let options: BTreeSet<&String> = self.options.keys().chain(new.options.keys()).collect();
        let words = |engine: &Self| {
            let fixed = [
                ("cmd", Some(format!("\"{}\"", shell_words::join(&engine.cmd)))),
                ("proto", Some(engine.proto.to_string())),
                ("dir", engine.dir.clone()),
                ("depth", engine.depth.map(|depth| depth.to_string())),
                ("nodes", engine.nodes.map(|nodes| nodes.to_string())),
                ("movetime", engine.movetime_ms.map(|time| format!("{time} ms"))),
                ("tc", engine.tc.map(|tc| tc.to_string())),
                // A record from before this setting has it on, and goes on so without being told.
                ("combine", Some((engine.combine || self.combine).to_string())),
            ];
            let own = options.iter().map(|&name| (format!("option.{name}"), engine.options.get(name).cloned()));
            fixed.into_iter().map(|(key, value)| (key.to_owned(), value)).chain(own).collect::<Vec<_>>()
        };
        let (old, new) = (words(self), words(new));
        old.into_iter().zip(new).filter_map(|((key, old), (_, new))| change(key, old, new))
    }
}

fn change(setting: impl Display, old: Option<String>, new: Option<String>) -> Option<String> {
    let [was, is] = [&old, &new].map(|value| value.as_deref().unwrap_or("not set"));
    (old != new).then(|| format!("{setting} was {was} and is now {is}"))
}
