//! The logistic model of one group of engines: its likeliest strengths, and how far they can be doubted.
//!
//! Strengths are in natural units, in which a lead of `x` earns `1 / (1 + exp(-x))` of the points. A *contrast* is a
//! weighted sum of strengths whose weights add up to 0, such as one engine's lead over another or over the mean.

use std::f64::consts::SQRT_2;

use super::matrix::{Factor, dot, moved};

/// The 95% point of the chi-squared distribution with one degree of freedom.
const THRESHOLD: f64 = 3.841_458_820_694_124;
/// Newton's method has converged once it would gain less log-likelihood than this.
const TOLERANCE: f64 = 1e-12;
const MAX_STEPS: usize = 200;
/// Far from the maximum the likelihood is nearly flat, and a whole Newton step would go wild.
const MAX_STEP: f64 = 4.0;
/// The pairs' worth of belief that a pairing's results vary as all others' do, and that those vary as much as any can.
const PRIOR_PAIRS: f64 = 2.0;

/// The results between two engines, from the side of the first.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub engines: [usize; 2],
    /// A known strength that the second plays with, on top of its own.
    pub head_start: f64,
    pub pairs: f64,
    /// The mean of the pairs' scores.
    pub score: f64,
    /// Their variance, unless one side won them all and nothing else connects the two.
    pub variance: Option<f64>,
}

impl Link {
    fn lead(&self, strengths: &[f64]) -> f64 {
        strengths[self.engines[0]] - strengths[self.engines[1]]
    }

    fn advantage(&self, strengths: &[f64]) -> f64 {
        self.lead(strengths) - self.head_start
    }

    fn expected(&self, strengths: &[f64]) -> f64 {
        (1.0 + libm::exp(-self.advantage(strengths))).recip()
    }

    /// The largest variance that a pair's score can have with the expected mean.
    fn ceiling(&self, strengths: &[f64]) -> f64 {
        (2.0 + 2.0 * self.advantage(strengths).cosh()).recip().max(f64::MIN_POSITIVE)
    }

    fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let lead = self.advantage(strengths);
        self.pairs * (self.score * lead - lead.max(0.0) - libm::log1p(libm::exp(-lead.abs())))
    }
}

/// The model at its maximum. The links must connect all engines, and no set of them may have won every point.
pub struct Fit {
    links: Vec<Link>,
    strengths: Vec<f64>,
    curvature: Factor,
    /// By link, the variance of its pairs as a share of the ceiling.
    dispersions: Vec<f64>,
}

impl Fit {
    pub fn new(engines: usize, links: Vec<Link>) -> Self {
        let strengths = climb(&links, vec![0.0; engines], None);
        let curvature = curvature(&links, &strengths);
        let dispersions = dispersions(&links, &strengths, &curvature);
        Self { links, strengths, curvature, dispersions }
    }

    /// The likeliest value of a contrast.
    pub fn value(&self, contrast: &[f64]) -> f64 {
        dot(contrast, &self.strengths)
    }

    /// The upper end of a contrast's 95% interval, where the profile likelihood has fallen by the threshold.
    pub fn upper_bound(&self, contrast: &[f64]) -> f64 {
        let target = THRESHOLD * self.dispersion(contrast);
        let variance = dot(contrast, &self.curvature.solve(contrast));
        let mut bound = self.value(contrast) + (target * variance).sqrt();
        let mut strengths = self.strengths.clone();
        // The deviance is convex in the bound, so Newton's method cannot miss.
        for _ in 0..MAX_STEPS {
            strengths = self.likeliest_with(contrast, bound, &strengths);
            let slope = -2.0 * dot(&gradient(&self.links, &strengths), contrast) / dot(contrast, contrast);
            let step = (target - self.deviance(&strengths)) / slope;
            bound += step.min(MAX_STEP);
            if step.abs() < 1e-3 * variance.sqrt() {
                break;
            }
        }
        bound
    }

    /// The likelihood that a contrast is above 0, which agrees with its interval.
    pub fn likelihood_above_zero(&self, contrast: &[f64]) -> f64 {
        let deviance = self.deviance(&self.likeliest_with(contrast, 0.0, &self.strengths)).max(0.0);
        let deviations = (deviance / self.dispersion(contrast)).sqrt().copysign(self.value(contrast));
        libm::erfc(-deviations / SQRT_2) / 2.0
    }

    fn likeliest_with(&self, contrast: &[f64], value: f64, near: &[f64]) -> Vec<f64> {
        let direction = self.curvature.solve(contrast);
        let start = moved(near, (value - dot(contrast, near)) / dot(contrast, &direction), &direction);
        climb(&self.links, start, Some(contrast))
    }

    fn deviance(&self, strengths: &[f64]) -> f64 {
        2.0 * gain(&self.links, strengths, &self.strengths)
    }

    /// What turns the model's variance of a contrast into the sandwich estimate: the links' dispersions, each weighted
    /// by its part in that variance. It is raised when few pairs stand behind it, as Student's t is above the normal.
    fn dispersion(&self, contrast: &[f64]) -> f64 {
        let direction = self.curvature.solve(contrast);
        let (mut whole, mut dispersed, mut doubt) = (0.0, 0.0, 0.0);
        for (link, dispersion) in self.links.iter().zip(&self.dispersions) {
            let part = link.pairs * link.ceiling(&self.strengths) * link.lead(&direction).powi(2);
            whole += part;
            dispersed += part * dispersion;
            doubt += part * part / (link.pairs + PRIOR_PAIRS);
        }
        dispersed / whole * (1.0 + 2.0 * doubt / (whole * whole))
    }
}

/// A pair varies less than the ceiling, by draws and since its games offset each other's opening. A link with few
/// pairs takes its figure mostly from the whole group.
fn dispersions(links: &[Link], strengths: &[f64], curvature: &Factor) -> Vec<f64> {
    // For each link, its squared residuals in units of the ceiling, and their degrees of freedom.
    let evidence = links.iter().map(|link| {
        let mut contrast = vec![0.0; strengths.len()];
        (contrast[link.engines[0]], contrast[link.engines[1]]) = (1.0, -1.0);
        let ceiling = link.ceiling(strengths);
        let leverage = link.pairs * ceiling * link.lead(&curvature.solve(&contrast));
        let squares = link.pairs * (link.variance? + (link.score - link.expected(strengths)).powi(2));
        Some((squares / ceiling, (link.pairs - leverage).max(0.0)))
    });
    let evidence: Vec<Option<(f64, f64)>> = evidence.collect();
    let shrunk = |(squares, freedom): (f64, f64), prior: f64| (squares + PRIOR_PAIRS * prior) / (freedom + PRIOR_PAIRS);
    let pooled = shrunk(evidence.iter().flatten().fold((0.0, 0.0), |sum, own| (sum.0 + own.0, sum.1 + own.1)), 1.0);
    // One upset between distant engines is a huge residual, which must not blur all other links.
    evidence.into_iter().map(|own| own.map_or(1.0, |own| shrunk(own, pooled.min(1.0)))).collect()
}

/// Newton's method, keeping the value of `held` as it is at the start.
fn climb(links: &[Link], mut strengths: Vec<f64>, held: Option<&[f64]>) -> Vec<f64> {
    for _ in 0..MAX_STEPS {
        let (gradient, curvature) = (gradient(links, &strengths), curvature(links, &strengths));
        let mut step = curvature.solve(&gradient);
        if let Some(held) = held {
            let direction = curvature.solve(held);
            step = moved(&step, -dot(held, &step) / dot(held, &direction), &direction);
        }
        let promise = dot(&gradient, &step);
        let longest = step.iter().fold(MAX_STEP, |longest, part| part.abs().max(longest));
        let halvings = std::iter::successors(Some(MAX_STEP / longest), |length| Some(length / 2.0));
        let tries = halvings.take_while(|length| length * promise > TOLERANCE);
        match tries.map(|length| moved(&strengths, length, &step)).find(|next| gain(links, &strengths, next) > 0.0) {
            Some(next) => strengths = next,
            None => break,
        }
    }
    strengths
}

fn gain(links: &[Link], from: &[f64], to: &[f64]) -> f64 {
    links.iter().map(|link| link.log_likelihood(to) - link.log_likelihood(from)).sum()
}

fn gradient(links: &[Link], strengths: &[f64]) -> Vec<f64> {
    let mut gradient = vec![0.0; strengths.len()];
    for link in links {
        let surplus = link.pairs * (link.score - link.expected(strengths));
        gradient[link.engines[0]] += surplus;
        gradient[link.engines[1]] -= surplus;
    }
    gradient
}

/// Minus the Hessian. Only leads matter, so that is singular; adding 1 throughout mends it and changes no contrast.
fn curvature(links: &[Link], strengths: &[f64]) -> Factor {
    let mut rows = vec![vec![1.0; strengths.len()]; strengths.len()];
    for link in links {
        let ([one, other], weight) = (link.engines, link.pairs * link.ceiling(strengths));
        rows[one][one] += weight;
        rows[other][other] += weight;
        rows[one.max(other)][one.min(other)] -= weight;
    }
    Factor::of(rows)
}
