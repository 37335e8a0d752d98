use pawnkit::{environment::Volume, parts::Threshold, prelude::*, script::Hit};

/// Hurts each pawn that comes within a metre.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "0c5b7e1a-43d9-4f62-9b80-6a2e1d7c53f4")]
#[visit(optional)]
pub struct Trap {
    #[reflect(hidden)]
    threshold: Live<Threshold>,
    #[reflect(hidden)]
    is_disarmed: Live<bool>,
}

impl ScriptTrait for Trap {}

impl Part for Trap {
    const PHASE: Phase = Phase::Parts;

    fn after_physics(&mut self, tick: &mut Tick) {
        *self.is_disarmed = tick.switched().unwrap_or(*self.is_disarmed);
        let volume = Volume::Sphere { centre: tick.pose().position, radius: 1.0 };
        for pawn in self.threshold.entrants(tick, volume, |_| !*self.is_disarmed) {
            tick.hit(pawn, Hit::new(25.0, tick.node));
            tick.hud_for(pawn).message("A trap!");
        }
    }
}
