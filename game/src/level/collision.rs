use super::{bundles::build_each, posing::posed};
use crate::{control::Pawn, nodes, prelude::*, projectile::Projectile, script::Runs};
use fyrox::{
    graph::NodeHandleMap,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        mesh::{
            surface::{Surface, SurfaceResource},
            Mesh, MeshBuilder,
        },
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
    script::ScriptDeinitContext,
};

/// The tag of a mesh that only draws its parent's triangles a second time.
pub(super) const OVERLAY_TAG: &str = "Pawnkit overlay";

/// Makes the visible meshes at and under this node solid, exactly as they are drawn when play starts.
/// Meshes under a rigid body, a pawn or a projectile are left alone.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "a1c94e57-8b30-4d26-97fa-2e5d60b3c8f9")]
#[visit(optional)]
pub struct StaticCollision {
    /// How much wheels and dynamic bodies grip it: 0 is ice and 1 is rubber.
    #[reflect(min_value = 0.0, max_value = 10.0)]
    #[default(0.7.into())]
    pub friction: Setting<f32>,
    #[reflect(hidden)]
    bodies: Live<Vec<Handle<Node>>>,
}

impl StaticCollision {
    /// Builds the collision of every such script in the scene, so that the set-up checks can see it.
    pub(crate) fn build_all(graph: &mut Graph) {
        let nodes: Vec<Handle<Node>> =
            graph.pair_iter().filter(|(_, node)| node.has_script::<Self>()).map(|(node, _)| node).collect();
        for node in nodes {
            if let Some(mut script) = graph[node].try_get_script_mut::<Self>().map(std::mem::take) {
                script.build(graph, node);
                if let Some(slot) = graph[node].try_get_script_mut::<Self>() {
                    *slot = script;
                }
            }
        }
    }

    /// Removes the bodies that the script on `node` has built, so that it builds them anew when it next starts.
    pub(crate) fn discard(graph: &mut Graph, node: Handle<Node>) {
        let bodies = graph[node].try_get_script_mut::<Self>().map(|script| std::mem::take(&mut *script.bodies));
        graph.remove_nodes(&bodies.unwrap_or_default());
    }

    /// Follows its bodies to new handles.
    pub(crate) fn follow(&mut self, moves: &NodeHandleMap<Node>) {
        self.bodies.iter_mut().for_each(|body| _ = moves.try_map(body));
    }

    fn build(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if !self.bodies.is_empty() || !nodes::is_live(graph, node) {
            return;
        }
        graph.update_hierarchical_data_for_descendants(node);
        // Wheels take a friction of exactly 0 for one that was never set.
        let friction = if self.friction.is_finite() { self.friction.max(f32::EPSILON) } else { 0.0 };
        let meshes = meshes(graph, node);
        *self.bodies = build_each(graph, meshes, |graph, mesh| add_body(graph, mesh, friction));
    }
}

/// The engine bakes a mesh's whole transform into the collider only under an unscaled body at the root.
fn add_body(graph: &mut Graph, mesh: Handle<Node>, friction: f32) -> Handle<Node> {
    let mut base = BaseBuilder::new().with_name(graph[mesh].name()).with_tag(nodes::UNSAVED.into());
    let mut source = mesh;
    if let Some(triangles) = posed(graph, mesh) {
        let unseen = MeshBuilder::new(BaseBuilder::new().with_name("Posed Mesh").with_visibility(false));
        source =
            unseen.with_surfaces(vec![Surface::new(SurfaceResource::new_embedded(triangles))]).build(graph).to_base();
        base = base.with_child(source);
    }
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Static Collider"))
        .with_shape(ColliderShape::trimesh(vec![GeometrySource(source)]))
        .with_friction(friction)
        .build(graph);
    let body = RigidBodyBuilder::new(base.with_child(collider)).with_body_type(RigidBodyType::Static).build(graph);
    // Otherwise the first frame would draw the posed mesh.
    graph.update_hierarchical_data_for_descendants(body);
    body.to_base()
}

/// Those that a `StaticCollision` on `top` makes solid.
pub(super) fn meshes(graph: &Graph, top: Handle<Node>) -> Vec<Handle<Node>> {
    let mut meshes = Vec::new();
    let mut waiting = vec![top];
    while let Some(handle) = waiting.pop() {
        let node = &graph[handle];
        let is_another = node.is_rigid_body()
            || node.tag() == OVERLAY_TAG
            || node.has_script::<Projectile>()
            || node.has_script::<StaticCollision>()
            || node.try_get_script_component::<Pawn>().is_some();
        if node.visibility() && node.is_enabled() && (handle == top || !is_another) {
            let has_triangles = |mesh: &Mesh| {
                mesh.surfaces().iter().any(|surface| {
                    surface.data_ref().is_ok() && !surface.data_ref().data_ref().geometry_buffer.is_empty()
                })
            };
            meshes.extend(node.cast::<Mesh>().is_some_and(has_triangles).then_some(handle));
            waiting.extend(node.children().iter().rev());
        }
    }
    meshes
}

impl ScriptTrait for StaticCollision {
    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        ctx.scene.graph.remove_nodes(&self.bodies);
        Ok(())
    }
}

impl Part for StaticCollision {
    const PHASE: Phase = Phase::Parts;
    const RUNS: Runs = Runs::OnServer;

    fn start(&mut self, tick: &mut Tick) {
        self.build(&mut tick.scene.graph, tick.node);
    }

    fn check(&self, check: &mut Check) {
        let is_fine = !meshes(check.graph, check.node).is_empty() || !nodes::is_live(check.graph, check.node);
        check.require(
            is_fine,
            "there is no visible mesh of triangles at or under it, so nothing is solid. Put it on the root of the level's model.",
        );
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        for bounds in
            meshes(gizmos.graph, gizmos.node).into_iter().filter_map(|mesh| nodes::drawn_bounds(gizmos.graph, mesh))
        {
            gizmos.block(bounds.center().into(), bounds.half_extents() * 2.0);
        }
    }
}
