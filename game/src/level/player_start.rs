use super::{open_prefab, spots::STANDING};
use crate::{collide::Filter, control::pawn_at, files::FileError, nodes, prelude::*};
use fyrox::{asset::manager::ResourceManager, resource::model::ModelResource};
use std::path::Path;

const STOCK_PAWN: &str = "data/pawns/third_person.rgs";

/// Where a player who has no pawn is given one, facing this node's +Z. An exit names one by its node's name.
#[derive(Clone, ComponentProvider, Debug, Reflect, Default, TypeUuidProvider, Visit)]
#[type_uuid(id = "607b0ebf-b808-454c-85f1-35d974642df7")]
#[visit(optional)]
pub struct PlayerStart {
    /// The pawn's prefab. Unset, one who comes through an exit keeps their kind of pawn, and others get `third_person`.
    pub pawn: Setting<Option<ModelResource>>,
}

impl PlayerStart {
    /// The enabled ones, as the editor lists them.
    pub(crate) fn all(graph: &Graph) -> Vec<Handle<Node>> {
        let is_start = |&node: &Handle<Node>| graph[node].has_script::<Self>() && nodes::is_live(graph, node);
        nodes::in_tree_order(graph, graph.get_root()).filter(is_start).collect()
    }

    /// The prefab that the start on `node` names, if that has a pawn.
    pub(crate) fn prefab_at(graph: &Graph, node: Handle<Node>) -> Option<ModelResource> {
        (*graph.try_get_script_of::<Self>(node).ok()?.pawn).clone().filter(has_pawn)
    }

    pub(crate) fn stock_prefab(resources: &ResourceManager) -> Result<ModelResource, FileError> {
        open_prefab(Path::new(STOCK_PAWN), resources)
    }
}

fn has_pawn(prefab: &ModelResource) -> bool {
    prefab.state().data().is_some_and(|model| {
        let graph = &model.get_scene().graph;
        graph.pair_iter().any(|(node, _)| pawn_at(graph, node).is_some())
    })
}

impl ScriptTrait for PlayerStart {}

impl Part for PlayerStart {
    const PHASE: Phase = Phase::Parts;

    fn check(&self, check: &mut Check) {
        let is_fine = self.pawn.as_ref().is_none_or(has_pawn);
        check.require(is_fine, "`pawn` cannot be loaded, or has no pawn in it. Pick a prefab from data/pawns.");
        let room = STANDING.moved(check.pose().position);
        if let Some(wall) = check.solids.overlap(room, 0.05, Filter::default()).filter(|contact| !contact.can_move) {
            let name = nodes::name(check.graph, wall.body);
            check.fault(format_args!("a pawn would start inside \"{name}\". Put it on the ground, in the open."));
        }
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        gizmos.capsule(STANDING.moved(pose.position));
        gizmos.arrow(pose.position + UP, pose.forward());
    }
}
