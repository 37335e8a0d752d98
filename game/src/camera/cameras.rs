use super::{
    drivers::swing_since_last_tick,
    smoothing::Smoothing,
    swing::Swing,
    viewpoint::{Viewpoint, Watcher},
    window_camera::WindowCamera,
};
use crate::{
    control::{pawn_at, pawn_at_mut, PlayerController, View},
    engine::*,
    math::Vec2,
    nodes,
    script::{Frame, Tick},
    sim::Simulation,
};
use fyrox::scene::graph::event::GraphEvent;
use std::sync::mpsc::Receiver;

/// A blending view this near to the pawn's eyes, in m, is about to enter its model.
const INSIDE_OWN_MODEL: f32 = 0.7;

/// The views of one scene's controllers, and the camera that draws the first one's.
#[derive(Default, Visit)]
#[visit(optional)]
pub(crate) struct Cameras {
    viewpoints: Vec<Viewpoint>,
    window: WindowCamera,
    #[visit(skip)]
    smoothing: Smoothing,
    #[visit(skip)]
    changes: Option<Receiver<GraphEvent>>,
}

impl Cameras {
    /// Ends a tick of `dt`: moves each controller's view to its pawn's, or on through a blend.
    /// Returns the first controller's mouse look.
    pub fn follow(
        &mut self,
        sim: &mut Simulation,
        watcher_of: impl Fn(Handle<Node>) -> Watcher,
        dt: f32,
    ) -> Option<Swing> {
        note_pawns_views(&mut sim.tick);
        self.viewpoints.retain(|viewpoint| sim.tick.graph().is_valid_handle(viewpoint.controller));
        let first = *sim.first_controller;
        let mut first_swing: Option<Swing> = None;
        sim.tick.with_each(|controller: &mut PlayerController, tick| {
            let followed = self.viewpoint_of(tick.node).follow(tick.graph(), controller, watcher_of(tick.node), dt);
            let Some((view, swing)) = followed else { return };
            controller.set_view(Some(view));
            first_swing = first_swing.or(swing.filter(|_| tick.node == first));
        });
        first_swing
    }

    /// Notes where things are at the end of a tick, to draw them between that and the next.
    pub fn note_poses(&mut self, sim: &Simulation, swing: Option<Swing>) {
        let graph = sim.tick.graph();
        let controller = graph.try_get_script_of::<PlayerController>(*sim.first_controller).ok();
        let head = controller.and_then(|controller| pawn_at(graph, controller.pawn())).map(|pawn| *pawn.head);
        self.smoothing.record(graph, sim.index.movers(), head.zip(swing));
    }

    /// Has the window show what the first controller saw at the end of the tick.
    pub fn show_first_view(&mut self, sim: &mut Simulation, screen: Vec2) -> Option<()> {
        let graph = &mut sim.tick.scene.graph;
        self.switch_off_rivals(graph);
        self.window.revisit_nodes(graph);
        let controller = graph.try_get_script_of::<PlayerController>(*sim.first_controller).ok()?;
        let pawn = pawn_at(graph, controller.pawn())?;
        let view = controller.view();
        let camera = *pawn.camera;
        let is_inside = (view.pose.position - pawn.eye().position).norm() < INSIDE_OWN_MODEL;
        let hidden = if is_inside { *pawn.hidden_from_own_view } else { Handle::NONE };
        self.window.show(graph, &view, screen);
        self.window.copy_look_of(graph, camera);
        self.window.hide(graph, hidden);
        Some(())
    }

    /// Places what is drawn `share` of the way through the last tick, with the `look` since. Returns the view.
    pub fn draw(&mut self, sim: &mut Simulation, share: f32, look: Vec2, screen: Vec2) -> Option<View> {
        let graph = &mut sim.tick.scene.graph;
        self.switch_off_rivals(graph);
        let controller = graph.try_get_script_of::<PlayerController>(*sim.first_controller).ok()?;
        let viewpoint = *self.viewpoint_of(*sim.first_controller);
        let ago = sim.tick.dt * (1.0 - share);
        let pawn = pawn_at(graph, controller.pawn()).filter(|_| !viewpoint.is_blending());
        let looking = pawn
            .and_then(|pawn| Some((*pawn.head, swing_since_last_tick(graph, (controller.pawn(), pawn), look, ago)?)));
        let mut view = viewpoint.between(controller.view(), share);
        view.pose = looking.map_or(view.pose, |(_, swing)| swing.apply(view.pose));
        self.smoothing.displace(graph, share, looking);
        self.window.show(graph, &view, screen);
        sim.draw(Frame { eye: view.pose, ago });
        Some(view)
    }

    /// Undoes what the last frame did to the nodes.
    pub fn undraw(&mut self, graph: &mut Graph) {
        self.smoothing.restore(graph);
    }

    /// Also shows the model that it hides, and looks at the pawn's camera again in the next tick.
    pub fn let_go_of_nodes(&mut self, graph: &mut Graph) {
        self.undraw(graph);
        self.window.forget_pawn(graph);
    }

    /// The scene has jumped, so nothing is drawn or blended from where it was.
    pub fn cut(&mut self) {
        self.viewpoints.clear();
        self.smoothing = Smoothing::default();
    }

    fn viewpoint_of(&mut self, controller: Handle<Node>) -> &mut Viewpoint {
        let known = self.viewpoints.iter().position(|viewpoint| viewpoint.controller == controller);
        let index = known.unwrap_or_else(|| {
            self.viewpoints.push(Viewpoint::of(controller));
            self.viewpoints.len() - 1
        });
        &mut self.viewpoints[index]
    }

    fn switch_off_rivals(&mut self, graph: &mut Graph) {
        for change in self.changes.get_or_insert_with(|| nodes::comings_and_goings(graph)).try_iter() {
            if let GraphEvent::Added(node) = change {
                self.window.notice(graph, node);
            }
        }
    }
}

/// After the parts, when spring arms have placed the cameras.
fn note_pawns_views(tick: &mut Tick) {
    for &node in &tick.shared.awake_pawns {
        let view = View::of_pawn(&tick.scene.graph, node);
        if let Some((pawn, view)) = pawn_at_mut(&mut tick.scene.graph, node).zip(view) {
            pawn.set_last_view(view);
        }
    }
}
