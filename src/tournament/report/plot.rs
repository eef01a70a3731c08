//! The plot of the lead or the ratings over games, as SVG.
//!
//! The picture has no fixed size. Its labels are placed in percent and only the curves are stretched, so text and lines
//! are as large on a phone as anywhere.

use std::io::{self, Write};

use super::Report;
use crate::support::html::escape;
use crate::support::text::printable;
use crate::tournament::stats::Estimate;
use crate::tournament::stats::ratings::{self, HeadToHead, Rating};

/// A longer curve is thinned out, so that the page stays small.
const MAX_POINTS: usize = 200;
/// Each point takes a fit of the whole field, so a large field gets fewer: this many, over its size squared.
const FIT_BUDGET: usize = 4000;
const MIN_POINTS: usize = 6;
/// The most steps of an axis, but for rounding. A phone has room for no more labels.
const STEPS: f64 = 5.0;
/// The Elo axis covers at least this much on each side of its origin.
const MIN_REACH: f64 = 10.0;
/// Where an infinite lead is drawn.
const INFINITE_LEAD: f64 = 1000.0;
/// Turning the hue by this many degrees for each engine keeps any number of them apart.
const GOLDEN_ANGLE: usize = 137;

struct Curve {
    /// As HTML.
    name: String,
    /// The figure after so many games of the whole match.
    points: Vec<(f64, Rating)>,
}

impl Report<'_> {
    /// Draws the figure that the standings show, with its interval, as it developed.
    pub(super) fn write_plot(&self, out: &mut impl Write) -> io::Result<()> {
        let figure = if self.shows_leads() { "Elo" } else { "Ratings" };
        writeln!(out, "<h2>{figure} over games</h2>")?;
        let curves = self.curves();
        if curves.is_empty() {
            return writeln!(out, "<p>No pair of games is complete yet.</p>");
        }
        let colour = |index: usize| format!("hsl({}, 70%, 45%)", (205 + index * GOLDEN_ANGLE) % 360);
        let frame = Frame::around(&curves, self.anchor.map_or(0.0, |anchor| anchor.elo));
        writeln!(out, r#"<div class="plot"><svg role="img" aria-label="{figure} over games">"#)?;
        frame.write_axes(out)?;
        for (index, curve) in curves.iter().enumerate() {
            frame.write_curve(out, curve, &colour(index))?;
        }
        writeln!(out, "</svg></div>\n<p>")?;
        for (index, Curve { name, .. }) in curves.iter().enumerate() {
            writeln!(out, r#"<span class="key"><b style="color: {}">&#9679;</b> {name}</span>"#, colour(index))?;
        }
        writeln!(out, r#"<span class="note">Shading shows the 95% interval.</span></p>"#)
    }

    fn curves(&self) -> Vec<Curve> {
        let names = self.entrants().iter().map(|entrant| escape(&printable(&entrant.name)));
        let mut curves: Vec<Curve> = names.map(|name| Curve { name, points: Vec::new() }).collect();
        let points = (FIT_BUDGET / curves.len().pow(2).max(1)).clamp(MIN_POINTS, MAX_POINTS);
        for (games, meetings) in self.results.standings().progress(points) {
            for rating in self.figures(&meetings) {
                curves[rating.engine].points.push((games as f64, rating));
            }
        }
        curves.retain(|curve| !curve.points.is_empty());
        curves
    }

    /// Of two leads only the first is drawn, as the second mirrors it. A group is drawn once all its engines are
    /// connected, since its ratings have another origin until then.
    fn figures(&self, meetings: &[HeadToHead]) -> Vec<Rating> {
        if self.shows_leads() {
            let leads = meetings.iter().filter_map(|meeting| Estimate::of(meeting.sample));
            return leads
                .map(|lead| Rating { engine: 0, elo: lead.elo, low: lead.elo_low, high: lead.elo_high })
                .collect();
        }
        let is_whole = |ratings: &Vec<Rating>| {
            let mut last = self.groups.iter().map(|group| &group.ratings);
            last.any(|last| last.len() == ratings.len() && last.iter().any(|own| own.engine == ratings[0].engine))
        };
        let groups = ratings::rate(self.entrants().len(), meetings, self.anchor);
        groups.into_iter().map(|group| group.ratings).filter(is_whole).flatten().collect()
    }
}

/// A range that begins and ends on a multiple of a round step.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    fn covering(low: f64, high: f64) -> Self {
        let least = ((high - low) / STEPS).max(1.0);
        let power = libm::pow(10.0, libm::log10(least).floor());
        let step = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * power);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> + '_ {
        (0..).map(|index| self.low + f64::from(index) * self.step).take_while(|&tick| tick <= self.high)
    }

    /// How far along a value lies, in percent. One that is out of range stays at the edge.
    fn percent(&self, value: f64) -> f64 {
        100.0 * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

struct Frame {
    games: Axis,
    elo: Axis,
}

impl Frame {
    /// The first estimates swing wildly, so the scale is that of the last three quarters of each curve.
    fn around(curves: &[Curve], origin: f64) -> Self {
        let settled = curves.iter().flat_map(|curve| &curve.points[curve.points.len() / 4..]);
        let (mut games, mut low, mut high) = (0.0f64, origin - MIN_REACH, origin + MIN_REACH);
        for &(played, rating) in settled {
            games = games.max(played);
            let figure = if rating.elo.is_finite() { rating.elo } else { INFINITE_LEAD.copysign(rating.elo) };
            for elo in [rating.low, figure, rating.high].into_iter().filter(|elo| elo.is_finite()) {
                (low, high) = (low.min(elo), high.max(elo));
            }
        }
        Self { games: Axis::covering(0.0, games), elo: Axis::covering(low, high) }
    }

    fn x(&self, games: f64) -> f64 {
        self.games.percent(games)
    }

    fn y(&self, elo: f64) -> f64 {
        100.0 - self.elo.percent(elo)
    }

    fn write_axes(&self, out: &mut impl Write) -> io::Result<()> {
        for elo in self.elo.ticks() {
            let (y, class) = (self.y(elo), if elo == 0.0 { " class=\"zero\"" } else { "" });
            writeln!(out, r#"<line{class} x2="100%" y1="{y:.2}%" y2="{y:.2}%"/>"#)?;
            writeln!(out, r#"<text y="{y:.2}%" dx="-8" dy="4" text-anchor="end">{elo:+}</text>"#)?;
        }
        for games in self.games.ticks() {
            writeln!(out, r#"<text x="{:.2}%" y="100%" dy="20" text-anchor="middle">{games}</text>"#, self.x(games))?;
        }
        writeln!(out, r#"<text x="50%" y="100%" dy="40" text-anchor="middle">games</text>"#)
    }

    fn write_curve(&self, out: &mut impl Write, curve: &Curve, colour: &str) -> io::Result<()> {
        let trace = |figure: fn(&Rating) -> f64| -> Vec<String> {
            curve.points.iter().map(|(games, at)| format!("{:.2},{:.2}", self.x(*games), self.y(figure(at)))).collect()
        };
        let mut band = trace(|rating| rating.high);
        band.extend(trace(|rating| rating.low).into_iter().rev());
        writeln!(out, r#"<g color="{colour}"><title>{}</title>"#, curve.name)?;
        writeln!(out, r#"<svg viewBox="0 0 100 100" preserveAspectRatio="none">"#)?;
        writeln!(out, r#"<polygon points="{}"/>"#, band.join(" "))?;
        writeln!(out, r#"<polyline points="{}"/></svg>"#, trace(|rating| rating.elo).join(" "))?;
        if let Some(&(games, rating)) = curve.points.last() {
            writeln!(out, r#"<circle cx="{:.2}%" cy="{:.2}%" r="4"/>"#, self.x(games), self.y(rating.elo))?;
        }
        writeln!(out, "</g>")
    }
}
