use pawnkit::{nodes, prelude::*, script::Runs};

/// How fast it swings to the wind, per second.
const SWING_RATE: f32 = 5.0;

/// Turns this node to point where the wind blows, and lets it hang in a calm.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "cb47e1d9-0638-4f5a-8e72-b9a3f6c015d4")]
#[visit(optional)]
pub struct Windsock {
    /// The wind that lifts it half way, in m/s.
    #[reflect(min_value = 0.01, max_value = 1000.0)]
    #[default(2.5.into())]
    pub half_lift_speed: Setting<f32>,
}

impl ScriptTrait for Windsock {}

impl Part for Windsock {
    const PHASE: Phase = Phase::Parts;
    const RUNS: Runs = Runs::Apart;

    fn present(&mut self, tick: &mut Tick) {
        let pose = tick.pose();
        let wind = horizontal(tick.wind_at(pose.position)) / *self.half_lift_speed;
        let wanted = Pose::new(pose.position, Angles::facing(wind * wind.norm() - UP));
        nodes::set_pose(&mut tick.scene.graph, tick.node, pose.towards(&wanted, ease(SWING_RATE, tick.dt)));
    }
}
