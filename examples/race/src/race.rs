use pawnkit::{
    nodes,
    parts::Trigger,
    prelude::*,
    script::{Crossing, Impact, Possess},
};

/// The rules. Its node's children are the rings, in order. The clock runs from the first to the last.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "e04a7d92-3b6c-4f15-8c2e-79a1f5d6b038")]
#[visit(optional)]
pub struct Race {
    /// Running into anything this fast, in m/s, sends the player back to the last ring.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(6.0.into())]
    pub crash_speed: Setting<f32>,
    /// A node that is kept at the next ring, to show the way.
    pub marker: Setting<Handle<Node>>,
    /// A pawn that the player is given at the finish, for another lap.
    pub prize: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    passed: u32,
    seconds: f32,
    best: Option<f32>,
}

/// The pawn at `node`, if the player has it.
fn racer(graph: &mut Graph, node: Handle<Node>) -> Option<&mut Pawn> {
    graph.try_get_node_mut(node).ok()?.try_get_script_component_mut::<Pawn>().filter(|pawn| pawn.is_possessed())
}

impl Race {
    /// How many rings of this lap have been passed.
    pub fn passed(&self) -> usize {
        self.live.passed as usize
    }

    /// The time of this lap so far, or of the last one.
    pub fn seconds(&self) -> f32 {
        self.live.seconds
    }

    /// The time of the fastest lap.
    pub fn best(&self) -> Option<f32> {
        self.live.best
    }

    fn cross(&mut self, crossing: &Crossing, ctx: &mut ScriptMessageContext) {
        let graph = &mut ctx.scene.graph;
        let rings = graph[ctx.handle].children();
        let (is_next, is_last) =
            (rings.get(self.passed()) == Some(&crossing.trigger), self.passed() + 1 == rings.len());
        let ring = nodes::pose(graph, crossing.trigger);
        let Some(pawn) = racer(graph, crossing.pawn).filter(|_| crossing.entered && is_next) else { return };
        // A ring may lean, but a pawn must come back level.
        pawn.set_reset_point(Pose::new(ring.position, Angles::from_yaw(ring.angles().yaw)));
        let lap = &mut *self.live;
        if lap.passed == 0 {
            lap.seconds = 0.0;
        }
        lap.passed += 1;
        if is_last {
            (lap.passed, lap.best) = (0, Some(lap.best.unwrap_or(f32::MAX).min(lap.seconds)));
            if self.prize.is_some() {
                ctx.message_sender.send_global(Possess::pawn(*self.prize));
            }
        }
    }
}

impl ScriptTrait for Race {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Crossing>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Impact>(ctx.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        if let Some(crossing) = message.downcast_ref::<Crossing>() {
            self.cross(crossing, ctx);
        }
        let crash = message.downcast_ref::<Impact>().filter(|impact| impact.speed >= *self.crash_speed);
        if let Some(pawn) = crash.and_then(|crash| racer(&mut ctx.scene.graph, crash.pawn)) {
            pawn.reset();
        }
        Ok(())
    }
}

impl Part for Race {
    const PHASE: Phase = Phase::Parts;

    fn tick(&mut self, tick: &mut Tick) {
        if self.live.passed > 0 {
            self.live.seconds += tick.dt;
        }
        let rings = tick.graph()[tick.node].children();
        let to_go = rings.len().saturating_sub(self.passed());
        if let Some(pose) = rings.get(self.passed()).map(|&next| nodes::pose(tick.graph(), next)) {
            nodes::set_pose(&mut tick.scene.graph, *self.marker, pose);
        }
        for node in tick.pawns().to_vec() {
            let Some(pawn) = racer(&mut tick.scene.graph, node) else { continue };
            pawn.show("Rings left", to_go as f32, "");
            pawn.show("Time", self.live.seconds, "s");
            if let Some(best) = self.live.best {
                pawn.show("Best", best, "s");
            }
        }
    }

    fn check(&self, check: &mut Check) {
        let graph = check.graph;
        let rings = graph[check.node].children();
        check.require(rings.len() >= 2, "it needs a start and a finish. Put two or more rings under it.");
        for ring in rings.iter().map(|&ring| &graph[ring]).filter(|ring| !ring.has_script::<Trigger>()) {
            check.fault(format_args!("its child \"{}\" has no Trigger. Give it one, or move it out.", ring.name()));
        }
        check.optional_node("marker", *self.marker, "a node, or clear the field", |_| true);
        check.optional_node("prize", *self.prize, "a pawn, or clear the field", |node| {
            node.try_get_script_component::<Pawn>().is_some()
        });
    }
}
