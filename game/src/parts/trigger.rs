use fyrox::scene::collider::{Collider, ColliderShape};
use pawnkit::{
    control::pawn_at,
    nodes,
    prelude::*,
    script::{Crossing, EventKind, Subject},
};

/// The most capsules to each side of a box's middle one.
const MOST_LANES: i32 = 4;

/// Reports pawns that enter and leave the sensor at or under this node, as `Crossing` messages.
/// A pawn that passes right through within a tick does both.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "39c8d5f0-1ae6-4b72-85d9-f4a07b6c2e13")]
#[visit(optional)]
pub struct Trigger {
    /// Turn it on to report only pawns that a player has.
    pub players_only: Setting<bool>,
    #[reflect(hidden)]
    inside: Live<Vec<Handle<Node>>>,
}

impl Trigger {
    /// The pawns that are in it.
    pub fn inside(&self) -> &[Handle<Node>] {
        &self.inside
    }

    /// Whether any pawn is in it.
    pub fn is_occupied(&self) -> bool {
        !self.inside.is_empty()
    }

    /// The one on the node `chosen`. If that is unset, the first on a child of `parent`.
    pub fn chosen_or_child(graph: &Graph, chosen: Handle<Node>, parent: Handle<Node>) -> Option<&Self> {
        if chosen.is_some() {
            return graph.try_get_script_of(chosen).ok();
        }
        graph.try_get_node(parent).ok()?.children().iter().find_map(|&child| graph[child].try_get_script())
    }

    fn cross(tick: &mut Tick, pawn: Handle<Node>, entered: bool) {
        let trigger = tick.node;
        tick.send(Crossing::new(trigger, pawn, entered));
        let kind = if entered { EventKind::Enter } else { EventKind::Leave };
        tick.record(kind, Subject::Node(pawn), trigger, nodes::pose(tick.graph(), pawn).position, ZERO);
    }

    /// Whether the pawn is in the sensor now, and whether it was at any time in this tick.
    fn finds(&self, tick: &Tick, node: Handle<Node>) -> Option<(bool, bool)> {
        let is_wanted = |pawn: &&Pawn| pawn.is_possessed() || !*self.players_only;
        let pawn =
            pawn_at(tick.graph(), node).filter(is_wanted).filter(|_| tick.graph()[node].is_globally_enabled())?;
        let solids = tick.solids();
        let sensors = Filter::sensors_of(tick.node);
        let mut shapes = filling(tick.graph(), node);
        let is_inside = shapes.clone().any(|shape| solids.overlap(shape, 0.0, sensors).is_some());
        let way_back = if pawn.was_teleported() { ZERO } else { pawn.velocity() * -tick.dt };
        Some((is_inside, is_inside || shapes.any(|shape| solids.sweep(shape, way_back, sensors).is_some())))
    }
}

/// Capsules that fill a pawn's first collider. A box that is wide or tall takes several, side by side.
fn filling(graph: &Graph, pawn: Handle<Node>) -> impl Iterator<Item = Capsule> + Clone {
    let middle = nodes::outline(graph, pawn);
    let (spare, rotation) = match nodes::first_collider(graph, pawn) {
        Some((collider, ColliderShape::Cuboid(shape))) => {
            (shape.half_extents.xy().add_scalar(-middle.radius), nodes::pose(graph, collider).rotation)
        }
        _ => (Vec2::zeros(), Quat::identity()),
    };
    let offsets = move |spare: f32| {
        let steps = ((spare / (1.5 * middle.radius)).ceil() as i32).clamp(0, MOST_LANES);
        (-steps..=steps).map(move |step| spare * step as f32 / steps.max(1) as f32)
    };
    offsets(spare.x).flat_map(move |x| offsets(spare.y).map(move |y| middle.moved(rotation * Vec3::new(x, y, 0.0))))
}

impl ScriptTrait for Trigger {}

impl Part for Trigger {
    const PHASE: Phase = Phase::Parts;

    fn after_physics(&mut self, tick: &mut Tick) {
        while let Some(gone) = self.inside.iter().position(|&pawn| !tick.graph().is_valid_handle(pawn)) {
            Self::cross(tick, self.inside.remove(gone), false);
        }
        for index in 0..tick.pawns().len() {
            let pawn = tick.pawns()[index];
            let (is_inside, has_touched) = self.finds(tick, pawn).unwrap_or_default();
            if has_touched && !self.inside.contains(&pawn) {
                self.inside.push(pawn);
                Self::cross(tick, pawn, true);
            }
            if !is_inside && self.inside.contains(&pawn) {
                self.inside.retain(|&other| other != pawn);
                Self::cross(tick, pawn, false);
            }
        }
    }

    fn check(&self, check: &mut Check) {
        let graph = check.graph;
        let is_sensor = |node: &Node| {
            node.cast::<Collider>().is_some_and(Collider::is_sensor)
                && graph.try_get_node(node.parent()).is_ok_and(|parent| parent.is_rigid_body())
        };
        let has_sensor = graph.traverse_iter(check.node).any(|(_, node)| is_sensor(node));
        check.require(
            has_sensor,
            "it has no sensor, so nothing can enter it. Put it on a Rigid Body with a Collider whose Is Sensor is on.",
        );
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let graph = gizmos.graph;
        for (node, found) in graph.traverse_iter(gizmos.node) {
            if found.cast::<Collider>().is_some_and(Collider::is_sensor) {
                gizmos.collider(node);
            }
        }
    }
}
