use pawnkit::{
    environment::Draught,
    math::{smoothstep, Random},
    prelude::*,
    script::Runs,
};

/// Moving air, in a box or the whole scene. It moves the drone, the quadcopter, the cruiser, wings and shots with drag.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "c6a7f0d2-3b1e-4f58-8c29-7e4d5a90b361")]
#[visit(optional)]
pub struct Wind {
    /// The steady wind in m/s, along this node's axes.
    #[reflect(min_value = -1000.0, max_value = 1000.0)]
    #[default(Vec3::new(0.0, 0.0, 5.0).into())]
    pub velocity: Setting<Vec3>,
    /// Turn it off to blow only inside a box of `size` around this node.
    #[default(true.into())]
    pub everywhere: Setting<bool>,
    /// The full extents of the box, in m.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(Vec3::new(20.0, 20.0, 20.0).into())]
    pub size: Setting<Vec3>,
    /// The most that a gust adds, in m/s. At 0 the wind is steady.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub gust_speed: Setting<f32>,
    /// Seconds from one gust to the next.
    #[reflect(min_value = 0.05, max_value = 3600.0)]
    #[default(2.0.into())]
    pub gust_period: Setting<f32>,
    /// The same number gives the same gusts in every run.
    #[reflect(min_value = 0.0, max_value = 4294967295.0)]
    pub seed: Setting<u32>,
}

impl Wind {
    /// The gust at `time`, in the node's frame. It depends on nothing else, the tick rate included.
    fn gust(&self, time: f64) -> Vec3 {
        let beats = time / f64::from(*self.gust_period);
        let peak = |beat: u64| {
            let mut random = Random::seeded((u64::from(*self.seed) << 32) ^ beat);
            random.direction().component_mul(&Vec3::new(1.0, 0.25, 1.0))
        };
        peak(beats as u64).lerp(&peak(beats as u64 + 1), smoothstep(beats.fract() as f32)) * *self.gust_speed
    }
}

impl ScriptTrait for Wind {}

impl Part for Wind {
    const PHASE: Phase = Phase::Controllers;
    const RUNS: Runs = Runs::Apart;

    fn tick(&mut self, tick: &mut Tick) {
        let pose = tick.pose();
        let velocity = pose.rotation * (*self.velocity + self.gust(tick.time));
        let draught =
            if *self.everywhere { Draught::everywhere(velocity) } else { Draught::in_box(velocity, pose, *self.size) };
        tick.environment_mut().air.add(draught);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        gizmos.color = Color::opaque(120, 220, 255);
        let extent = if *self.everywhere { Vec3::repeat(6.0) } else { *self.size };
        if !*self.everywhere {
            gizmos.block(pose, extent);
        }
        for (x, z) in [(0.0, 0.0), (0.3, 0.3), (-0.3, 0.3), (0.3, -0.3), (-0.3, -0.3)] {
            gizmos.arrow(pose.point(Vec3::new(x * extent.x, 0.0, z * extent.z)), pose.rotation * *self.velocity);
        }
    }
}
