use crate::{control::pawn_holding, nodes, prelude::*};

/// Marks its node, with all under it and their scripts' state, as the players'. It goes with them to the next level,
/// in place of any belonging of the same name there. One under a pawn goes only if a player has that pawn.
#[derive(Clone, ComponentProvider, Debug, Reflect, Default, TypeUuidProvider, Visit)]
#[type_uuid(id = "a256e213-c552-472c-932c-505676fe967a")]
#[visit(optional)]
pub struct Belonging {}

impl ScriptTrait for Belonging {}

impl Part for Belonging {
    const PHASE: Phase = Phase::Parts;

    fn check(&self, check: &mut Check) {
        let is_no_pawn = pawn_holding(check.graph, check.node) != check.node;
        check.require(
            is_no_pawn,
            "it is on a pawn itself, and a player is given a new one. Put it on a child of the pawn.",
        );
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let bounds = nodes::drawn_bounds(gizmos.graph, gizmos.node);
        let (centre, size) = bounds.map_or((gizmos.pose().position, ZERO), |it| (it.center(), it.half_extents() * 2.0));
        gizmos.block(centre.into(), size.add_scalar(0.3));
    }
}
