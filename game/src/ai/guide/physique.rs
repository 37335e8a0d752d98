use fyrox::scene::collider::{Collider, ColliderShape};
use pawnkit::{
    control::pawn_at,
    motion::{CharacterMovement, GroundMovement, Mass, Wheels},
    navigation::{Gauge, Locomotion},
    nodes,
    pawns::Car,
    prelude::*,
};

/// It pushes aside a body of so many kg for each N of its `push_force`, or each kg of its own.
const PUSHED_PER_NEWTON: f32 = 1.0 / 16.0;
const PUSHED_PER_KILOGRAM: f32 = 1.0 / 20.0;
/// The room that a vehicle's path keeps at each side, in m.
const VEHICLE_ROOM: f32 = 0.3;
/// For a vehicle that does not say, in degrees, and in its own lengths.
const USUAL_LOCK: f32 = 30.0;
const USUAL_SLOPE: f32 = 30.0;
const USUAL_TURNING_RADIUS: f32 = 1.2;
/// The share of a wheel's radius that it rolls over.
const KERB_SHARE: f32 = 0.6;

/// A pawn's size, and how it moves, as a [`Guide`](super::Guide) needs them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Physique {
    /// What its paths are found for.
    pub gauge: Gauge,
    /// From its origin to its side, in m.
    pub half_width: f32,
    /// From its origin to its further end, in m.
    pub half_length: f32,
    /// A walker's speed at a full push, in m/s, if that is known.
    pub top_speed: Option<f32>,
    /// Of a vehicle that must roll to turn, and can back, in m.
    pub turning_radius: Option<f32>,
}

impl Physique {
    /// From the `CharacterMovement`, `GroundMovement` or `Wheels` in the pawn's script, whichever script that is, or
    /// else from its colliders. `None` for a plane, a boat, and a pawn that is fixed or has no body.
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let handling = pawn_at(graph, node)?.handling();
        let mut physique = match handling {
            Handling::Walks | Handling::Drives => {
                Self::of_movement(graph, node).or_else(|| Self::of_colliders(graph, node))
            }
            Handling::Flies | Handling::Glides => Self::of_flier(graph, node),
            _ => None,
        }?;
        if handling == Handling::Walks {
            physique.gauge.locomotion = Locomotion::Walks;
        }
        Some(physique)
    }

    /// Only from such a movement. This works in the editor too, where no pawn has declared its handling.
    pub fn of_movement(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let found = graph.try_get_node(node).ok()?;
        let walker = || {
            with_field(found, |movement: &CharacterMovement| {
                let mut physique = Self::of_capsule(&movement.ground, Locomotion::Walks);
                physique.top_speed = Some(*movement.speed).filter(|&speed| speed > 0.0);
                physique
            })
        };
        let hovering = || with_field(found, |ground: &GroundMovement| Self::of_capsule(ground, Locomotion::Drives));
        let wheeled = || with_field(found, |wheels: &Wheels| Self::of_wheeled(graph, node, wheels)).flatten();
        walker().or_else(hovering).or_else(wheeled).map(|physique| physique.with_groups(graph, node))
    }

    fn of_capsule(ground: &GroundMovement, locomotion: Locomotion) -> Self {
        let mut gauge = Gauge::new(locomotion, *ground.radius);
        gauge.height = *ground.height;
        gauge.step = *ground.step_height;
        gauge.slope = *ground.max_slope;
        gauge.pushes = *ground.push_force * PUSHED_PER_NEWTON;
        Self { gauge, half_width: gauge.radius, half_length: gauge.radius, ..Self::default() }
    }

    fn of_wheeled(graph: &Graph, node: Handle<Node>, wheels: &Wheels) -> Option<Self> {
        let mut physique = Self::of_colliders(graph, node)?;
        let [front, rear] = [*wheels.front_left, *wheels.rear_left].map(|wheel| nodes::pose(graph, wheel).position);
        let lock = graph[node].try_get_script::<Car>().map_or(USUAL_LOCK, |car| *car.max_steer);
        physique.turning_radius = Some(
            (front - rear).norm().clamp(physique.half_length, physique.half_length * 2.0)
                / lock.max(1.0).to_radians().tan(),
        );
        physique.gauge.step = *wheels.wheel_radius * KERB_SHARE;
        Some(physique)
    }

    fn of_colliders(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let reach = reach_of(graph, node)?;
        let mut gauge = Gauge::new(Locomotion::Drives, reach.x + VEHICLE_ROOM);
        gauge.height = reach.y;
        gauge.step = reach.y / 8.0;
        gauge.slope = USUAL_SLOPE;
        gauge.pushes = Mass::of(graph, node).map_or(0.0, |mass| mass.kilograms * PUSHED_PER_KILOGRAM);
        let turning_radius = Some(2.0 * reach.z * USUAL_TURNING_RADIUS);
        Some(
            Self { gauge, half_width: reach.x, half_length: reach.z, top_speed: None, turning_radius }
                .with_groups(graph, node),
        )
    }

    fn of_flier(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let radius = reach_of(graph, node)?.max();
        let gauge = Gauge::new(Locomotion::Flies, radius);
        Some(Self { gauge, half_width: radius, half_length: radius, ..Self::default() }.with_groups(graph, node))
    }

    fn with_groups(mut self, graph: &Graph, node: Handle<Node>) -> Self {
        if let Some((_, collider)) = colliders(graph, node).next() {
            self.gauge.groups = collider.collision_groups();
        }
        self
    }
}

fn colliders(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = (Handle<Node>, &Collider)> {
    let all = graph[node].children().iter().filter_map(|&child| Some((child, graph[child].cast::<Collider>()?)));
    all.filter(|(_, collider)| !collider.is_sensor() && collider.is_enabled())
}

/// How far its colliders reach from its origin, along its own axes.
fn reach_of(graph: &Graph, node: Handle<Node>) -> Option<Vec3> {
    let frame = nodes::pose(graph, node).inverse();
    let reaches = colliders(graph, node).map(|(child, collider)| {
        let half = match collider.shape() {
            ColliderShape::Cuboid(shape) => shape.half_extents,
            ColliderShape::Ball(shape) => Vec3::repeat(shape.radius),
            ColliderShape::Capsule(shape) => shape.begin.abs().sup(&shape.end.abs()).add_scalar(shape.radius),
            ColliderShape::Cylinder(shape) => Vec3::new(shape.radius, shape.half_height, shape.radius),
            ColliderShape::Cone(shape) => Vec3::new(shape.radius, shape.half_height, shape.radius),
            _ => nodes::drawn_bounds(graph, node).map_or(ZERO, |bounds| bounds.half_extents()),
        };
        let pose = frame * nodes::pose(graph, child);
        // Whole cm, so that rounding does not give each pawn a gauge of its own.
        (pose.position.abs() + pose.rotation.to_rotation_matrix().matrix().abs() * half.abs())
            .map(|metres| (metres * 100.0).round() / 100.0)
    });
    reaches.reduce(|all, one| all.sup(&one))
}

/// What `read` makes of the first field of this type in any script of a node.
fn with_field<T: Reflect, R>(node: &Node, read: impl Fn(&T) -> R) -> Option<R> {
    let mut result: Option<R> = None;
    for script in node.scripts() {
        script.fields_ref(&mut |fields| {
            let mut found = fields
                .iter()
                .filter_map(|field| (field.value.field_value_as_reflect() as &dyn std::any::Any).downcast_ref());
            result = result.take().or_else(|| found.next().map(&read));
        });
    }
    result
}
