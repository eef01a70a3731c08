//! What an engine finds, as Python sees it.

use std::cmp::Ordering;

use outflank::book::opening_name;
use outflank::engine::{Certainty, Line, Report};
use outflank::notation::Record;
use outflank::review::{Review, Verdict};
use outflank::{Color, Score};
use pyo3::prelude::*;

use crate::games::game_object;
use crate::position::{Position, PyMove, color_name, py_moves};
use crate::records::{Object, each, record};

/// A bound is never shown as a value.
fn value(line: &Line) -> Option<f64> {
    line.bound.is_none().then(|| line.score.discs())
}

/// `is_wld` says that the search tells only who wins.
pub fn search_result<'py>(py: Python<'py>, position: outflank::Position, report: &Report, is_wld: bool) -> Object<'py> {
    let outcome = |line: &Line| {
        // An estimate has not seen the end of the game.
        (is_wld && line.certainty != Certainty::Estimate).then(|| match line.score.cmp(&Score::ZERO) {
            Ordering::Greater => "win",
            Ordering::Equal => "draw",
            Ordering::Less => "loss",
        })
    };
    let line = |line: &Line| {
        record!(py, "Line", {
            "move": line.pv.first().copied().map(PyMove),
            "score": value(line),
            "outcome": outcome(line),
            "certainty": line.certainty.to_string(),
            "depth": line.depth.plies(),
            "pv": py_moves(&line.pv),
        })
    };
    let best = report.best();
    record!(py, "SearchResult", {
        "move": report.best_move().map(PyMove),
        "score": value(best),
        "outcome": outcome(best),
        "certainty": best.certainty.to_string(),
        "depth": best.depth.plies(),
        "pv": py_moves(&best.pv),
        "board": Position(position),
        "nodes": report.nodes,
        "time_ms": report.time.as_millis() as u64,
        "lines": each(report.lines.iter().filter(|line| !line.pv.is_empty()), line)?,
    })
}

pub fn review<'py>(py: Python<'py>, game: &Record, review: &Review) -> Object<'py> {
    let decisive_ply = review.decisive().map(|verdict| verdict.ply);
    let verdict = |verdict: &Verdict| {
        record!(py, "Verdict", {
            "ply": verdict.ply,
            "number": verdict.number,
            "color": color_name(verdict.color()),
            "board": Position(verdict.position),
            "move": PyMove(verdict.played),
            "score": verdict.score.discs(),
            "best": PyMove(verdict.best),
            "best_score": verdict.best_score.discs(),
            "loss": verdict.loss().discs(),
            "certainty": verdict.certainty.to_string(),
            "mistake": verdict.is_mistake(),
            "decisive": Some(verdict.ply) == decisive_ply,
            "forced": verdict.forced,
            "line": py_moves(&verdict.line),
            "refutation": py_moves(&verdict.refutation),
        })
    };
    record!(py, "Review", {
        "game": game_object(py, game)?,
        "moves": each(&review.verdicts, verdict)?,
        "opening": opening_name(&game.game),
        "black_loss": review.loss(Color::Black).discs(),
        "white_loss": review.loss(Color::White).discs(),
        "decisive_ply": decisive_ply,
        "nodes": review.nodes,
    })
}
