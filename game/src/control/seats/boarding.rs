//! Getting in.

use super::carrying::carry;
use crate::{
    control::{outermost_pawn, pawn::Ride, pawn_at, pawn_at_mut, pawn_holding, PlayerController},
    engine::*,
    math::{Capsule, ZERO},
    motion::CharacterMovement,
    nodes,
    script::{EventKind, Seated, Subject, Tick},
};
use fyrox::scene::collider::Collider;

impl Tick<'_> {
    /// Puts `rider` in the seat at this script's node, from wherever it is. If the seat `drives`, the rider's player
    /// takes the pawn above it. `exit` may be unset. It is refused for a seat that is taken, a vehicle that another
    /// player has, and a rider that is dead, seated, a dynamic body or what the seat is on.
    pub fn seat(&mut self, rider: Handle<Node>, drives: bool, exit: Handle<Node>) -> bool {
        let graph = self.graph();
        let seat = self.node;
        let Some(pawn) = pawn_at(graph, rider) else { return false };
        let holder = pawn_holding(graph, seat);
        let vehicle = if drives { holder } else { Handle::NONE };
        let controller = pawn.controller();
        let is_taken = self.pawns().iter().filter_map(|&other| pawn_at(graph, other)).any(|other| other.seat() == seat);
        let is_anothers = controller.is_some() && pawn_at(graph, vehicle).is_some_and(|pawn| pawn.is_possessed());
        let carrier = outermost_pawn(graph, seat);
        let is_unfit = pawn.is_dead()
            || pawn.seat().is_some()
            || nodes::dynamic_body(graph, rider).is_some()
            || nodes::lineage(graph, seat).any(|above| above == rider)
            || pawn_at(graph, carrier).is_some_and(|carrier| carrier.is_dead() || carrier.seat().is_some());
        if is_taken || is_anothers || is_unfit || !self.has_authority() {
            return false;
        }
        let is_playable = controller.is_some() || *pawn.selectable;
        let since = self.number();
        let pose = self.pose();
        let ride = Ride { seat, carrier, vehicle, is_playable, exit, since, pose, ..Ride::default() };
        self.take_in(rider, ride);
        if vehicle.is_some() {
            self.with_script(controller, |controller: &mut PlayerController, tick| controller.take(tick, vehicle));
        }
        self.send(Seated { rider, seat, vehicle: holder, is_in: true });
        self.record(EventKind::Seat, Subject::Node(rider), holder, pose.position, ZERO);
        true
    }

    fn take_in(&mut self, rider: Handle<Node>, ride: Ride) -> Option<()> {
        let graph = &mut self.scene.graph;
        let shape = standing_shape(graph, rider);
        let is_solid = |&node: &Handle<Node>| graph[node].cast::<Collider>().is_some_and(|it| it.is_enabled());
        let colliders: Vec<Handle<Node>> = nodes::in_tree_order(graph, rider).filter(is_solid).collect();
        colliders.iter().for_each(|&collider| _ = graph[collider].set_enabled(false));
        graph.update_hierarchical_data_for_descendants(rider);
        colliders.iter().for_each(|&collider| self.shared.solids.notice(graph, collider));
        self.shared.solids.settle();
        let pawn = pawn_at_mut(graph, rider)?;
        pawn.disturb();
        let riding = pawn.riding_mut();
        riding.colliders.extend(colliders);
        riding.ride = Some(ride);
        riding.ends = [shape.start, shape.end];
        riding.radius = shape.radius;
        self.shared.riders.retain(|&(other, _)| other != rider);
        self.shared.riders.push((rider, true));
        let caller = std::mem::replace(&mut self.node, rider);
        carry(self, ride);
        self.node = caller;
        Some(())
    }
}

/// In its own frame.
fn standing_shape(graph: &Graph, rider: Handle<Node>) -> Capsule {
    let movement = graph[rider].try_get_script_component::<CharacterMovement>();
    movement.map_or_else(
        || nodes::outline(graph, rider).within(&nodes::pose(graph, rider)),
        |movement| movement.ground.shape_as_placed(ZERO.into()),
    )
}
