//! Ending a run that has finished or failed.

use super::Pawnkit;
use crate::{engine::*, files::FileError};
use fyrox::plugin::PluginContext;
use std::fmt::Display;

/// Ends the program, for input that cannot be used.
pub(crate) fn fail(cause: &dyn Display) -> ! {
    #[cfg(target_arch = "wasm32")]
    {
        tell_page(&format!("The game cannot go on: {cause}"));
        wasm_bindgen::throw_str(&cause.to_string())
    }
    #[cfg(not(target_arch = "wasm32"))]
    {
        eprintln!("error: {cause}");
        std::process::exit(2)
    }
}

#[cfg(target_arch = "wasm32")]
fn tell_page(words: &str) {
    crate::page::page().inspect(|page| page.end(words));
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
        #[cfg(feature = "net")]
        self.network.end();
        if !self.options.is_headless {
            self.tell_outcome();
        }
        ctx.loop_controller.exit();
        Ok(())
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn tell_outcome(&self) {
        if let Some(failure) = &self.session.failure {
            fail(failure);
        }
        let failures = self.failed_expectations();
        if !failures.is_empty() {
            std::process::exit(list_failures(&failures).into());
        }
    }

    #[cfg(target_arch = "wasm32")]
    fn tell_outcome(&self) {
        let failures: String = self.failed_expectations().iter().map(|failure| format!("\n{failure}")).collect();
        tell_page(&match (&self.session.failure, &self.scenario) {
            (Some(failure), _) => format!("The game cannot go on: {failure}"),
            (None, Some(_)) if failures.is_empty() => "The playtest has passed.".to_owned(),
            (None, Some(_)) => format!("The playtest has failed.{failures}"),
            (None, None) => "You have left the game.".to_owned(),
        });
    }
}
