//! The protocol commands.

use super::Failure;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {}
}

#[derive(clap::Args)]
pub struct ServeArgs {
    #[command(flatten)]
    engine: super::common::EngineArgs,
}

pub fn serve(arguments: ServeArgs) -> Result<(), Failure> {
    crate::engine::Engine::new(arguments.engine.options()?)?;
    Ok(())
}
