use super::Rig;
use crate::{
    control::View,
    files::FileError,
    sim::{Snapshot, SnapshotError},
};
use fyrox::engine::ApplicationLoopController;
use std::cell::Cell;

/// The tick rates at which the kit's own behaviour is tested.
pub const TICK_RATES: [f32; 4] = [30.0, 60.0, 144.0, 240.0];

/// Stepping.
impl Rig {
    /// Starts the scene without moving it: scripts are checked and the first pawn is taken. The first tick does this too.
    pub fn start(&mut self) -> &mut Self {
        if !self.has_started {
            self.with_running(|_| ());
        }
        self
    }

    /// Plays one tick.
    pub fn tick(&mut self) -> &mut Self {
        self.tick_around(|engine_part| engine_part())
    }

    /// Plays one tick. `around` must call the engine's part of it, so a benchmark can tell that from the kit's.
    pub fn tick_around(&mut self, around: impl FnOnce(&mut dyn FnMut())) -> &mut Self {
        self.start().each_plugin(0.0, |plugin, mut ctx| plugin.update(&mut ctx));
        self.deliver_ui_messages();
        self.register_scenes();
        around(&mut || {
            let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
            self.engine.update(1.0 / self.rate, controller, &mut 0.0, Default::default());
        });
        self.each_plugin(0.0, |plugin, mut ctx| plugin.post_update(&mut ctx));
        self.follow_scenes();
        self
    }

    /// Plays the one long tick that the engine's own executor gives after a stall of so many seconds.
    pub fn stall(&mut self, seconds: f32) -> &mut Self {
        let rate = std::mem::replace(&mut self.start().rate, 1.0 / seconds);
        self.kit_mut().options.has_steady_ticks = false;
        self.tick().kit_mut().options.has_steady_ticks = true;
        self.rate = rate;
        self
    }

    /// Plays for so many seconds, to the nearest tick.
    pub fn run(&mut self, seconds: f32) -> &mut Self {
        self.watch(seconds, |_| {})
    }

    /// Plays for so many seconds, and calls `after_tick` after each tick.
    pub fn watch(&mut self, seconds: f32, mut after_tick: impl FnMut(&mut Self)) -> &mut Self {
        for _ in 0..(seconds * self.rate).round() as u64 {
            after_tick(self.tick());
        }
        self.start()
    }

    /// Plays until `is_done`, and returns the seconds that took. `None` if it takes over `limit` seconds.
    pub fn run_until(&mut self, limit: f32, mut is_done: impl FnMut(&Self) -> bool) -> Option<f32> {
        (1..=(limit * self.rate).round() as u64).find(|_| is_done(self.tick())).map(|ticks| ticks as f32 / self.rate)
    }

    /// Prepares a frame `share` of a tick after the last one, as a window would, and returns its view.
    /// Until the next tick, nodes are where that frame draws them. From the first call on, ticks are smoothed.
    pub fn draw(&mut self, share: f32) -> View {
        self.start().kit_mut().session.is_drawn = true;
        self.each_plugin(share / self.rate, |plugin, ctx| plugin.before_rendering(ctx));
        self.kit().session.drawn.unwrap_or_default()
    }

    /// Plays what is left of its playtest, and panics if one of its `[[expect]]` entries fails.
    #[track_caller]
    pub fn play_out(&mut self) -> &mut Self {
        assert!(self.kit().scenario.is_some(), "there is no playtest to play out. Make the rig with `Rig::playtest`.");
        let failures = self.play_to_end().unwrap_or_else(|error| panic!("{error}"));
        assert!(failures.is_empty(), "{}", failures.iter().map(|failure| format!("{failure}\n")).collect::<String>());
        self
    }

    /// The whole simulation as it is now.
    pub fn snapshot(&mut self) -> Snapshot {
        self.with_running(|running| running.snapshot())
    }

    /// Goes back to a snapshot. The keys that are held stay held.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<&mut Self, SnapshotError> {
        while self.with_running(|running| running.sim.must_wait_to_restore(snapshot)) && self.can_tick() {
            self.tick();
        }
        self.with_running(|running| running.restore(snapshot))?;
        Ok(self)
    }

    /// Stops keeping [`Self::events`], which a long run has no room for.
    pub fn forget_events(&mut self) -> &mut Self {
        self.start().kit_mut().session.shared_mut().into_iter().for_each(|shared| shared.journal = None);
        self
    }

    /// Returns the expectations that failed.
    pub(crate) fn play_to_end(&mut self) -> Result<Vec<FileError>, FileError> {
        while !self.kit().session.is_over {
            self.tick();
        }
        self.kit().session.failure.clone().map_or(Ok(self.kit().failed_expectations()), Err)
    }

    fn can_tick(&self) -> bool {
        let session = &self.kit().session;
        !session.is_over && !session.is_paused && *self.engine.scenes[session.scene].enabled
    }
}
