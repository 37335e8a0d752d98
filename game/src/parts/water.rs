use pawnkit::{
    environment::Pool,
    nodes,
    prelude::*,
    script::{Frame, Runs, ViewNodes},
};

/// Its model is so much smaller, in m, so that it does not flicker against walls that are flush with it.
const INSET: f32 = 0.004;

/// A box of water round this node. Characters swim in it, dynamic bodies float, and shots slow.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "a96e2d48-5c13-4b7f-b085-7e4f1c3a69d2")]
#[visit(optional)]
pub struct Water {
    /// The full extents of the box, in m. Its top is the surface.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(Vec3::new(10.0, 4.0, 10.0).into())]
    pub size: Setting<Vec3>,
    /// How it flows, in m/s along this node's axes.
    #[reflect(min_value = -1000.0, max_value = 1000.0)]
    pub current: Setting<Vec3>,
    /// In kg/m³. A body floats if it is less dense than this.
    #[reflect(min_value = 0.001, max_value = 100000.0)]
    #[default(1000.0.into())]
    pub density: Setting<f32>,
    /// A child with a cube of 1 m, which play stretches to `size`. Clear it to draw the water your own way.
    pub model: Setting<Handle<Node>>,
    /// A child that is put round the eye while that is under water, and hidden otherwise.
    pub murk: Setting<Handle<Node>>,
    #[reflect(hidden)]
    murks: Live<ViewNodes>,
}

impl Water {
    /// The water that it makes, for its node at `pose`.
    pub fn pool(&self, pose: Pose) -> Pool {
        Pool::new(pose, *self.size, pose.rotation * *self.current, *self.density)
    }
}

fn unsaved_copy(graph: &mut Graph, node: Handle<Node>) -> Handle<Node> {
    let copy = graph.copy_node_inplace(node, &mut |_, _| true).0;
    graph[copy].set_tag(nodes::UNSAVED.into());
    copy
}

impl ScriptTrait for Water {}

impl Part for Water {
    const PHASE: Phase = Phase::Controllers;
    const RUNS: Runs = Runs::Apart;

    fn tick(&mut self, tick: &mut Tick) {
        let pool = self.pool(tick.pose());
        tick.environment_mut().waters.add(pool);
    }

    fn present(&mut self, tick: &mut Tick) {
        let scale = self.size.map(|extent| (extent - INSET).max(INSET));
        if let Some(model) =
            tick.scene.graph.try_get_node_mut(*self.model).ok().filter(|it| **it.local_transform().scale() != scale)
        {
            model.set_scale(scale);
        }
        let murk = *self.murk;
        if tick.graph().is_valid_handle(murk) {
            self.murks.fit(tick, |graph, view| if view == 0 { murk } else { unsaved_copy(graph, murk) });
        }
    }

    fn draw(&mut self, tick: &mut Tick, frame: Frame) {
        let is_under = self.pool(tick.pose()).volume().holds(frame.eye.position);
        let graph = &mut tick.scene.graph;
        let murk = if frame.view == 0 { *self.murk } else { self.murks.of(&frame) };
        if graph.try_get_node(murk).is_ok_and(|murk| is_under || murk.visibility()) {
            graph[murk].set_visibility(is_under);
            nodes::set_pose(graph, murk, frame.eye);
            graph.update_hierarchical_data_for_descendants(murk);
        }
    }

    fn check(&self, check: &mut Check) {
        check.has_size("size", self.size.as_slice());
        check.optional_child("model", *self.model);
        check.optional_child("murk", *self.murk);
        check.sized_by("size");
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        gizmos.color = Color::opaque(70, 170, 255);
        gizmos.block(pose, *self.size);
        gizmos.arrow(pose.point(UP * self.size.y / 2.0), pose.rotation * *self.current);
    }
}
