//! Ending a run that has finished or failed.

use super::Pawnkit;
use crate::{engine::*, files::FileError};
use fyrox::plugin::PluginContext;
use std::fmt::Display;

/// Ends the program, for input that cannot be used.
pub(crate) fn fail(cause: &dyn Display) -> ! {
    eprintln!("error: {cause}");
    std::process::exit(2)
}

/// Prints the expectations that failed, and returns the exit status.
pub(crate) fn list_failures(failures: &[FileError]) -> u8 {
    failures.iter().for_each(|failure| eprintln!("failed: {failure}"));
    u8::from(!failures.is_empty())
}

impl Pawnkit {
    pub(crate) fn failed_expectations(&self) -> Vec<FileError> {
        self.scenario.as_ref().map(|scenario| scenario.failures()).unwrap_or_default()
    }

    /// Takes in the result of a call from the engine. A headless run is ended by whoever steps it.
    pub(super) fn conclude(&mut self, ctx: &PluginContext, result: Result<(), FileError>) -> GameResult {
        let session = &mut self.session;
        session.failure = session.failure.take().or(result.err());
        session.is_over |= session.failure.is_some() || (self.players.wants_quit && self.scenario.is_none());
        if !session.is_over {
            return Ok(());
        }
        if !self.options.is_headless {
            self.exit_if_failed();
        }
        ctx.loop_controller.exit();
        Ok(())
    }

    fn exit_if_failed(&self) {
        if let Some(failure) = &self.session.failure {
            fail(failure);
        }
        let failures = self.failed_expectations();
        if !failures.is_empty() {
            std::process::exit(list_failures(&failures).into());
        }
    }
}
