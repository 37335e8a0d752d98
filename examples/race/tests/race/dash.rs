//! The mode that docs/characters.md adds.

use pawnkit::{
    motion::modes::{Going, Mode},
    prelude::*,
};

/// A burst of speed when sprint is pressed, on the ground or in the air.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "f38c6b04-7d92-4a51-8e0f-c5a17d3e92b6")]
#[visit(optional)]
pub struct Dash {
    /// In m/s.
    #[default(20.0.into())]
    pub speed: Setting<f32>,
    /// How far it goes, in m.
    #[default(4.0.into())]
    pub length: Setting<f32>,
    #[reflect(hidden)]
    way_left: Live<Vec3>,
}

impl ScriptTrait for Dash {}

impl Part for Dash {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        tick.add_mode(self);
    }
}

impl Mode for Dash {
    fn name(&self) -> &'static str {
        "dash"
    }

    fn begins(&mut self, going: &mut Going) -> bool {
        let way = if going.wish() == ZERO { going.facing() } else { direction(going.wish()) };
        *self.way_left = way * *self.length;
        going.input.was_pressed(Action::SPRINT)
    }

    fn step(&mut self, going: &mut Going) -> bool {
        let motion = self.way_left.cap_magnitude(*self.speed * going.dt);
        *self.way_left -= motion;
        let is_stopped = going.glide(motion / going.dt).wall.is_some();
        *self.way_left != ZERO && !is_stopped
    }
}
