//! The plot of Elo over games, as SVG.

use std::io::{self, Write};

use crate::support::html::escape;
use crate::support::text::printable;
use crate::tournament::standings::{Entrant, Standings};
use crate::tournament::stats::Estimate;

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 420.0;
/// The edges of the area inside the axes.
const LEFT: f64 = 56.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = HEIGHT - 48.0;
/// A longer curve is thinned out, so that the page stays small.
const MAX_POINTS: usize = 200;
/// About how many steps an axis has.
const STEPS: f64 = 8.0;
/// The Elo axis covers at least this much on each side of zero.
const MIN_REACH: f64 = 10.0;
/// Where an infinite lead is drawn.
const MAX_REACH: f64 = 1000.0;
/// Turning the hue by this many degrees for each engine keeps any number of them apart.
const GOLDEN_ANGLE: usize = 137;

struct Curve {
    /// As HTML.
    name: String,
    /// The estimate after so many games.
    points: Vec<(f64, Estimate)>,
}

impl Curve {
    fn of(entrant: &Entrant) -> Self {
        let pairs = entrant.progress().len();
        let stride = pairs.div_ceil(MAX_POINTS);
        let sampled =
            entrant.progress().filter(|sample| (pairs - sample.counts.pairs() as usize).is_multiple_of(stride));
        let points = sampled.filter_map(|sample| Some((2.0 * sample.counts.pairs() as f64, Estimate::of(sample)?)));
        Self { name: escape(&printable(&entrant.name)), points: points.collect() }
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
        let power = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * power);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> + '_ {
        (0..).map(|index| self.low + f64::from(index) * self.step).take_while(|&tick| tick <= self.high)
    }

    /// Where a value lies between two coordinates. One that is out of range stays at the edge.
    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        from + (to - from) * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

struct Frame {
    games: Axis,
    elo: Axis,
}

impl Frame {
    /// The first estimates swing wildly, so the scale is that of the last three quarters of each curve.
    fn around(curves: &[Curve]) -> Self {
        let settled = curves.iter().flat_map(|curve| &curve.points[curve.points.len() / 4..]);
        let (mut games, mut low, mut high) = (0.0f64, -MIN_REACH, MIN_REACH);
        for &(played, estimate) in settled {
            games = games.max(played);
            let bounds = [estimate.elo_low, estimate.elo_high].into_iter().filter(|bound| bound.is_finite());
            for elo in bounds.chain([estimate.elo]).map(|elo| elo.clamp(-MAX_REACH, MAX_REACH)) {
                (low, high) = (low.min(elo), high.max(elo));
            }
        }
        Self { games: Axis::covering(0.0, games), elo: Axis::covering(low, high) }
    }

    fn x(&self, games: f64) -> f64 {
        self.games.place(games, LEFT, RIGHT)
    }

    fn y(&self, elo: f64) -> f64 {
        self.elo.place(elo, BOTTOM, TOP)
    }

    fn write_axes(&self, out: &mut impl Write) -> io::Result<()> {
        for elo in self.elo.ticks() {
            let (y, class) = (self.y(elo), if elo == 0.0 { " class=\"zero\"" } else { "" });
            writeln!(out, r#"<line{class} x1="{LEFT}" x2="{RIGHT}" y1="{y:.1}" y2="{y:.1}"/>"#)?;
            writeln!(out, r#"<text x="{LEFT}" y="{y:.1}" dx="-8" dy="4" text-anchor="end">{elo:+}</text>"#)?;
        }
        for games in self.games.ticks() {
            writeln!(
                out,
                r#"<text x="{:.1}" y="{BOTTOM}" dy="20" text-anchor="middle">{games}</text>"#,
                self.x(games)
            )?;
        }
        writeln!(out, r#"<text x="{}" y="{BOTTOM}" dy="40" text-anchor="middle">games</text>"#, LEFT.midpoint(RIGHT))
    }

    fn write_curve(&self, out: &mut impl Write, curve: &Curve, colour: &str) -> io::Result<()> {
        let trace = |figure: fn(&Estimate) -> f64| -> Vec<String> {
            curve.points.iter().map(|(games, at)| format!("{:.1},{:.1}", self.x(*games), self.y(figure(at)))).collect()
        };
        let mut band = trace(|estimate| estimate.elo_high);
        band.extend(trace(|estimate| estimate.elo_low).into_iter().rev());
        writeln!(out, r#"<g color="{colour}"><title>{}</title>"#, curve.name)?;
        writeln!(out, r#"<polygon points="{}"/>"#, band.join(" "))?;
        writeln!(out, r#"<polyline points="{}"/>"#, trace(|estimate| estimate.elo).join(" "))?;
        if let Some(&(games, estimate)) = curve.points.last() {
            writeln!(out, r#"<circle cx="{:.1}" cy="{:.1}" r="4"/>"#, self.x(games), self.y(estimate.elo))?;
        }
        writeln!(out, "</g>")
    }
}

/// Draws each engine's lead with its interval. Of two engines only the first is drawn, as the second mirrors it.
pub fn write(standings: &Standings, out: &mut impl Write) -> io::Result<()> {
    let drawn = match standings.entrants() {
        pair @ [_, _] => &pair[..1],
        all => all,
    };
    let curves: Vec<Curve> = drawn.iter().map(Curve::of).filter(|curve| !curve.points.is_empty()).collect();
    if curves.is_empty() {
        return writeln!(out, "<p>No pair of games is complete yet.</p>");
    }
    let colour = |index: usize| format!("hsl({}, 70%, 45%)", (205 + index * GOLDEN_ANGLE) % 360);
    let frame = Frame::around(&curves);
    writeln!(out, r#"<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="Elo over games">"#)?;
    frame.write_axes(out)?;
    for (index, curve) in curves.iter().enumerate() {
        frame.write_curve(out, curve, &colour(index))?;
    }
    writeln!(out, "</svg>\n<p>")?;
    for (index, curve) in curves.iter().enumerate() {
        writeln!(out, r#"<span class="key"><b style="color: {}">&#9679;</b> {}</span>"#, colour(index), curve.name)?;
    }
    writeln!(out, r#"<span class="note">Shading shows the 95% interval.</span></p>"#)
}
