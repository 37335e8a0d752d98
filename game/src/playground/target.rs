use crate::{prelude::*, script::Hit};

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
            self.live.lean = self.live.lean.max(18.0);
            if self.live.damage >= *self.health {
                (self.live.damage, self.live.down_for) = (0.0, *self.down_time);
            }
        }
        Ok(())
    }
}

impl Part for Target {
    const PHASE: Phase = Phase::Parts;

    fn tick(&mut self, tick: &mut Tick) {
        self.live.down_for -= tick.dt;
        let (is_down, before) = (self.is_down(), self.live.lean);
        self.live.lean =
            approach(before, if is_down { 88.0 } else { 0.0 }, if is_down { 420.0 } else { 140.0 } * tick.dt);
        if let Some(model) = tick.scene.graph.try_get_node_mut(*self.model).ok().filter(|_| self.live.lean != before) {
            model.set_rotation(Angles::new(0.0, self.live.lean, 0.0).rotation());
        }
        if let Some(collider) = tick
            .scene
            .graph
            .try_get_node_mut(*self.collider)
            .ok()
            .filter(|node| node.is_collider() && node.is_enabled() == is_down)
        {
            collider.set_enabled(!is_down);
        }
    }

    fn check(&self, check: &mut Check) {
        check.optional_child("model", *self.model);
        check.node("collider", *self.collider, "its Collider", |node| node.is_collider());
    }
}
