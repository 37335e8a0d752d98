use pawnkit::{
    prelude::*,
    script::{Hit, Runs},
};

/// How far it leans back from a hit, and when it is down, in degrees.
const FLINCH_LEAN: f32 = 18.0;
const DOWN_LEAN: f32 = 88.0;
/// In degrees a second.
const FALL_RATE: f32 = 420.0;
const RISE_RATE: f32 = 140.0;

/// A target that flinches when it is hit, falls when it has had enough, and comes back.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "82d0f7c4-5a39-4be1-96c8-e14b7a03d5f2")]
#[visit(optional)]
pub struct Target {
    /// The damage that it takes to fell it, in the units of a shot's `damage`.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(25.0.into())]
    pub health: Setting<f32>,
    /// Seconds that it stays down.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    #[default(3.0.into())]
    pub down_time: Setting<f32>,
    /// The model that tips over, about its origin.
    pub model: Setting<Handle<Node>>,
    /// The Collider that is switched off while it is down.
    pub collider: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    damage: f32,
    down_for: f32,
    /// Degrees backwards.
    lean: f32,
}

impl Target {
    /// Whether it has been felled and is not yet back.
    pub fn is_down(&self) -> bool {
        self.live.down_for > 0.0
    }
}

impl ScriptTrait for Target {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Hit>(ctx.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, _: &mut ScriptMessageContext) -> GameResult {
        if let Some(hit) = message.downcast_ref::<Hit>().filter(|_| !self.is_down()) {
            self.live.damage += hit.damage;
            self.live.lean = self.live.lean.max(FLINCH_LEAN);
            if self.live.damage >= *self.health {
                self.live.damage = 0.0;
                self.live.down_for = *self.down_time;
            }
        }
        Ok(())
    }
}

impl Part for Target {
    const PHASE: Phase = Phase::Parts;
    const RUNS: Runs = Runs::Everywhere;

    fn tick(&mut self, tick: &mut Tick) {
        self.live.down_for = (self.live.down_for - tick.dt).max(0.0);
        let Ok(collider) = tick.scene.graph.try_get_node_mut(*self.collider) else { return };
        if collider.is_collider() && collider.is_enabled() == self.is_down() {
            collider.set_enabled(!self.is_down());
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        let before = self.live.lean;
        self.live.lean = if self.is_down() {
            approach(before, DOWN_LEAN, FALL_RATE * tick.dt)
        } else {
            approach(before, 0.0, RISE_RATE * tick.dt)
        };
        if let Some(model) = tick.scene.graph.try_get_node_mut(*self.model).ok().filter(|_| self.live.lean != before) {
            model.set_rotation(Angles::new(0.0, self.live.lean, 0.0).rotation());
        }
    }

    fn check(&self, check: &mut Check) {
        check.optional_child("model", *self.model);
        check.node("collider", *self.collider, "its Collider", |node| node.is_collider());
    }
}
