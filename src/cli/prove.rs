//! `outflank prove`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use serde::Serialize;
use serde_json::json;

use super::failure::note;
use super::progress::progress_bar;
use super::shared_args::{EngineArgs, shard, within};
use super::{Failure, input, interrupt};
use crate::analysis::{Finding, PositionTask, Printer};
use crate::batch::Shard;
use crate::board::{Discs, Game};
use crate::engine::{Engine, Limits, StopSignal};
use crate::proof::{self, Bounds, Checked, Folder, Goal, Plan, Proof, ProofError, Prover, Round};
use crate::records::table::{self, Column, right};
use crate::records::{Layout, Rows, Style, plain};

/// About five seconds on one core.
const DEFAULT_JOB_NODES: u64 = 200_000_000;
/// Where stderr is no terminal, the progress gets a line this often, and whenever a bound changes.
const NOTE_INTERVAL: Duration = Duration::from_secs(60);

const EXAMPLES: &str = "Examples:
  outflank prove problem.obf --dir proof
  outflank prove problem.obf --dir proof --plan
  outflank prove problem.obf --dir proof --shard 3/16
  outflank prove problem.obf --dir proof --check

Rerun the same command to resume. On a cluster, run --plan and then every --shard, and repeat until no jobs are left.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ProveArgs {
    /// The position to solve: a board string, a transcript, an opening's name, a file with one position, or - for stdin
    #[arg(allow_hyphen_values = true)]
    position: OsString,
    /// The remaining words of a position that contains spaces
    more: Vec<OsString>,
    /// The folder that stores the jobs and their results
    #[arg(long)]
    dir: PathBuf,
    /// Only plan the next round of jobs, and print the proven bounds and the number of jobs
    #[arg(long, group = "step")]
    plan: bool,
    /// Run only part K of N of the planned jobs; auto takes K and N from a Slurm job array
    #[arg(long, group = "step", value_name = "K/N|auto", value_parser = shard)]
    shard: Option<Shard>,
    /// Verify the proof: rebuild the result from the stored jobs, and solve a sample of them again
    #[arg(long, group = "step")]
    check: bool,
    /// Find only whether the position is a win, a draw or a loss, which is faster
    #[arg(long)]
    wld: bool,
    /// The target size of a job, in nodes [default: as in the folder's last round, or 200000000]
    #[arg(long, value_name = "N", value_parser = within(1000..=u64::MAX >> 16))]
    job_nodes: Option<u64>,
    /// The output format
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Style,
    #[command(flatten)]
    read: input::ReadArgs,
    #[command(flatten, next_help_heading = "Engine")]
    engine: EngineArgs,
}

impl From<ProofError> for Failure {
    fn from(error: ProofError) -> Self {
        Self::run(error)
    }
}

/// What `--plan` prints.
#[derive(Serialize)]
struct Status {
    lower: Discs,
    upper: Discs,
    jobs: usize,
    nodes: u64,
    nodes_left: u64,
}

const STATUS: [Column; 5] =
    [right("lower", 5), right("upper", 5), right("jobs", 6), right("nodes", 16), right("nodes_left", 16)];

impl Rows for Status {
    fn object(&self) -> impl Serialize {
        self
    }

    fn table(&self, columns: &[Column]) -> String {
        table::line(columns, &STATUS.map(|column| plain(&json!(self)[column.heading])))
    }
}

pub fn run(arguments: &ProveArgs) -> Result<(), Failure> {
    let game = input::only_game(input::open(&arguments.position, &arguments.more)?.reading(arguments.read.options()))?;
    let (mut folder, options) = (Folder::new(&arguments.dir, game.position()), arguments.engine.options()?);
    let round = folder.round()?;
    let mut proof =
        folder.proof(|damage| note(format_args!("warning: {damage}; its jobs from there on count as not done")))?;
    let job_nodes = arguments.job_nodes.or(round.as_ref().map(|round| round.job_nodes)).unwrap_or(DEFAULT_JOB_NODES);
    let (goal, dir) = (Goal { win_draw_loss: arguments.wld, job_nodes }, arguments.dir.display());
    if arguments.plan {
        let Plan { bounds: Bounds { lower, upper }, jobs, nodes_left, .. } = proof.plan(goal)?;
        let status = Status { lower, upper, jobs: jobs.len(), nodes: proof.searched_nodes, nodes_left };
        folder.publish(&Round { job_nodes, jobs })?;
        let layout =
            Layout { style: arguments.format, table: STATUS.to_vec(), csv: "lower,upper,jobs,nodes,nodes_left" };
        return Ok(io::stdout().write_all(layout.all([status]).as_bytes())?);
    }
    let stop = interrupt::stop_signal()?;
    let mut prover = Prover { engine: Engine::new(options)?, stop: &stop };
    if let Some(shard) = arguments.shard {
        let round = round.ok_or_else(|| Failure::run(format_args!("{dir}: no round is planned; run --plan first")))?;
        let (bar, mut done) = (progress_bar(Some(1)), 0);
        prover.work_on_shard(&mut folder, &proof, (&round, shard), |finished, all| {
            bar.set_length(all as u64);
            bar.set_position(finished as u64);
            done = finished;
        })?;
        bar.finish_and_clear();
        note(format_args!("shard {shard}: {done} jobs done, {} nodes", HumanCount(stop.nodes())));
        return unless_stopped(&stop);
    }
    let plan = if arguments.check {
        let plan = proof.plan(goal)?;
        let Checked { confirmed, proofs } = proof::check(&proof, &mut prover, job_nodes)?;
        note(format_args!("{confirmed} of {proofs} stored proofs were solved again, with no contradiction"));
        plan
    } else {
        folder.publish(&Round { job_nodes, jobs: proof.plan(goal)?.jobs })?;
        finish(&mut prover, &mut folder, &mut proof, goal)?
    };
    unless_stopped(&stop)?;
    print_result(arguments, game, plan)
}

fn unless_stopped(stop: &StopSignal) -> Result<(), Failure> {
    if stop.is_stopped() { Err(Failure::Interrupted) } else { Ok(()) }
}

fn between(Bounds { lower, upper }: Bounds) -> String {
    format!("the value is proved to be from {lower} to {upper}")
}

/// Works on this machine, and shows the progress.
fn finish(prover: &mut Prover<'_>, folder: &mut Folder, proof: &mut Proof, goal: Goal) -> Result<Plan, Failure> {
    let (bar, mut noted) = (progress_bar(None), None::<(Instant, Bounds)>);
    let plan = prover.finish(folder, proof, goal, |plan, spent| {
        let left = HumanCount(plan.nodes_left.saturating_sub(spent).max(plan.nodes_left / 100));
        let text = format!("{}; nodes left: roughly {left}", between(plan.bounds));
        if bar.is_hidden()
            && noted.is_none_or(|(time, bounds)| bounds != plan.bounds || time.elapsed() >= NOTE_INTERVAL)
        {
            noted = Some((Instant::now(), plan.bounds));
            note(&text);
        }
        bar.set_message(text);
        bar.inc(1);
    });
    bar.finish_and_clear();
    let plan = plan?;
    if plan.report.is_none() {
        note(format_args!("{}; the same command goes on from here", between(plan.bounds)));
    }
    folder.publish(&Round { job_nodes: goal.job_nodes, jobs: plan.jobs.clone() })?;
    Ok(plan)
}

fn print_result(arguments: &ProveArgs, game: Game, plan: Plan) -> Result<(), Failure> {
    let unfinished = format!("{}: the proof is not finished: {}", arguments.dir.display(), between(plan.bounds));
    let has_winner = plan.bounds.lower > Discs::new(0) || plan.bounds.upper < Discs::new(0);
    let advice = if has_winner { "; with --wld it tells who wins" } else { "" };
    let report = plan.report.ok_or_else(|| Failure::run(unfinished + advice))?;
    let limits = if arguments.wld { Limits::win_draw_loss() } else { Limits::solve() };
    let task = PositionTask { limits, every_position: false, check: false };
    let finding =
        Finding { ply: game.moves().len(), position: game.position(), nodes: report.nodes, report, check: None };
    let text = task.layout(arguments.format).all([task.rows(1, &game.into(), &Ok(finding))]);
    Ok(io::stdout().write_all(text.as_bytes())?)
}
