use pawnkit::{
    environment::{Pull, Volume},
    prelude::*,
    script::{enum_editor, Runs},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The shape of a gravity zone, which also says where it pulls.
#[derive(
    AsRefStr, Clone, Copy, Debug, Default, EnumString, Eq, PartialEq, Reflect, TypeUuidProvider, VariantNames, Visit,
)]
#[type_uuid(id = "e4b19c60-27d5-4f83-a6c1-90d3f85b7e24")]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum ZoneShape {
    /// A box of `size`, which pulls along the node's -Y.
    #[default]
    Box,
    /// A ball of `radius`, which pulls towards the node.
    Sphere,
}

/// Replaces the scene's gravity round this node, for characters, vehicles, shots and dynamic bodies.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "3d8a5f17-b2c9-4e60-87a4-1f6c0e9d2b53")]
#[visit(optional)]
pub struct GravityZone {
    /// A box pulls along this node's -Y, and a sphere towards its centre.
    pub shape: Setting<ZoneShape>,
    /// The full extents of a box, in m.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(Vec3::new(20.0, 20.0, 20.0).into())]
    pub size: Setting<Vec3>,
    /// How far a sphere reaches, in m.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(20.0.into())]
    pub radius: Setting<f32>,
    /// How hard it pulls, in m/s². Below 0 it pushes, as inside a hollow world.
    #[reflect(min_value = -10000.0, max_value = 10000.0)]
    #[default(9.81.into())]
    pub strength: Setting<f32>,
    /// Where zones overlap the highest wins, and of equals the smallest.
    #[reflect(min_value = -1000000.0, max_value = 1000000.0)]
    pub priority: Setting<i32>,
}

impl GravityZone {
    /// The gravity that it makes, for its node at `pose`.
    pub fn pull(&self, node: Handle<Node>, pose: Pose) -> Pull {
        let volume = match *self.shape {
            ZoneShape::Box => Volume::Box { pose, size: *self.size },
            ZoneShape::Sphere => Volume::Sphere { centre: pose.position, radius: *self.radius },
        };
        Pull::new(node, volume, *self.strength, *self.priority)
    }
}

impl ScriptTrait for GravityZone {}

impl Part for GravityZone {
    const PHASE: Phase = Phase::Controllers;
    const RUNS: Runs = Runs::Apart;

    fn tick(&mut self, tick: &mut Tick) {
        let pull = self.pull(tick.node, tick.pose());
        tick.environment_mut().gravity.add(pull);
    }

    fn check(&self, check: &mut Check) {
        match *self.shape {
            ZoneShape::Box => check.has_size("size", self.size.as_slice()),
            ZoneShape::Sphere => check.has_size("radius", &[*self.radius]),
        };
        check.sized_by(if *self.shape == ZoneShape::Box { "size" } else { "radius" });
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        gizmos.color = Color::opaque(200, 130, 255);
        let reach = match *self.shape {
            ZoneShape::Box => {
                gizmos.block(pose, *self.size);
                *self.size * 0.3
            }
            ZoneShape::Sphere => {
                gizmos.capsule(Capsule::ball(pose.position, *self.radius));
                Vec3::repeat(*self.radius)
            }
        };
        for way in [LEFT, UP, FORWARD].into_iter().flat_map(|axis| [axis, -axis]) {
            let from = pose.point(way.component_mul(&reach));
            gizmos.arrow(from, direction(self.pull(gizmos.node, pose).at(from)) * reach.min() * 0.4);
        }
    }

    fn editors(editors: &Editors) {
        enum_editor::<ZoneShape>(editors);
    }
}
