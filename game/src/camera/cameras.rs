use super::{
    hearing::Hearing,
    mouse_look::swing_since_last_tick,
    rivals::Rivals,
    smoothing::{Smoothing, Swings},
    viewpoint::{Viewpoint, Watcher},
    window_camera::{is_window_camera, WindowCamera},
    Viewport,
};
use crate::{
    control::{pawn_at, pawn_at_mut, Handling, Pawn, PlayerController, View, MOST_PLAYERS},
    engine::*,
    math::{horizontal, Vec2},
    nodes,
    script::{Frame, Gaze, Tick},
    sim::Simulation,
};

/// All of a walker, and its shadow, is taken to be within so many m of its feet.
const WALKERS_REACH: f32 = 6.0;

/// What one player is to be shown.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub controller: Handle<Node>,
    pub viewport: Viewport,
    /// The degrees of mouse look that no tick has seen yet.
    pub look: Vec2,
}

/// In the order of the window's views, with no gaps.
pub(crate) type Sights = [Option<Sight>; MOST_PLAYERS];

/// The views of one scene's controllers, and the cameras that draw the players'.
#[derive(Default, Visit)]
#[visit(optional)]
pub(crate) struct Cameras {
    viewpoints: Vec<Viewpoint>,
    windows: Vec<WindowCamera>,
    rivals: Rivals,
    hearing: Hearing,
    #[visit(skip)]
    smoothing: Smoothing,
}

impl Cameras {
    /// Ends a tick of `dt`: moves each controller's view to its pawn's, or on through a blend.
    pub fn follow(&mut self, sim: &mut Simulation, watcher_of: impl Fn(Handle<Node>) -> Watcher, dt: f32) -> Swings {
        note_pawns_views(&mut sim.tick);
        self.viewpoints.retain(|viewpoint| sim.tick.graph().is_valid_handle(viewpoint.controller));
        let mut swings = Swings::default();
        sim.direct();
        sim.tick.shared.gazes.clear();
        sim.tick.shared.gazes.extend(self.rivals.gazes(&sim.tick.scene.graph));
        let scripts = &sim.index.schedule;
        sim.tick.with_each(|controller: &mut PlayerController, tick| {
            let node = tick.node;
            if controller.is_remote() {
                return;
            }
            let swing = self.viewpoint_of(node).follow((tick, scripts), controller, watcher_of(node), dt);
            tick.shared.gazes.push(Gaze::new(&controller.view(), watcher_of(node).aspect));
            if let Some(own) = controller.player().and_then(|index| swings.get_mut(index as usize)) {
                *own = pawn_at(tick.graph(), controller.pawn()).map(|pawn| *pawn.head).zip(swing);
            }
        });
        sim.tick.shared.directions.offers.clear();
        sim.tick.shared.directions.jolts.clear();
        swings
    }

    /// Notes where things are at the end of a tick, to draw them between that and the next.
    pub fn note_poses(&mut self, sim: &Simulation, swings: &Swings) {
        let is_unseen = |pawn: &Pawn| {
            let place = pawn.last_position();
            let is_in_sight = sim.tick.is_viewed_from_near(place, WALKERS_REACH)
                || sim.tick.share_of_view(place, WALKERS_REACH) > 0.0;
            pawn.handling() == Handling::Walks && !pawn.is_possessed() && !is_in_sight
        };
        let graph = sim.tick.graph();
        let seen = sim.index.movers().filter(|&mover| !pawn_at(graph, mover).is_some_and(is_unseen));
        self.smoothing.record(graph, seen, swings);
    }

    /// Has the window show what the players saw at the end of the tick.
    pub fn show(&mut self, graph: &mut Graph, sights: &Sights) {
        self.fit_windows(graph, sights);
        let mut seen = sights.map(|sight| Seen::by(graph, sight?, self.viewpoint_of(sight?.controller)));
        hide_each_model_once(&mut seen, graph);
        for (window, seen) in self.windows.iter_mut().zip(seen) {
            window.show_all_but(graph, seen.map(|seen| seen.hidden).unwrap_or_default());
        }
        for (place, (window, seen)) in self.windows.iter_mut().zip(seen).enumerate() {
            let Some(Seen { view, viewport, camera, hidden }) = seen else { continue };
            window.show(graph, &view, viewport, place);
            window.copy_look_of(graph, camera, viewport, place);
            window.hide(graph, hidden, place);
        }
        self.switch_off_rivals(graph);
        self.rivals.revisit_nodes(graph);
        let mut ears = seen.iter().flatten().map(|seen| seen.view.pose.position);
        self.hearing.mix(graph, ears.next().unwrap_or_default(), ears);
    }

    /// Places what is drawn `share` of the way through the last tick, and returns the views.
    pub fn draw(&mut self, sim: &mut Simulation, share: f32, sights: &Sights) -> [Option<View>; MOST_PLAYERS] {
        let graph = &mut sim.tick.scene.graph;
        let ago = sim.tick.dt * (1.0 - share);
        self.fit_windows(graph, sights);
        let mut swings = Swings::default();
        let views: [Option<View>; MOST_PLAYERS] = std::array::from_fn(|place| {
            let Sight { controller: node, look, .. } = sights[place]?;
            let controller = graph.try_get_script_of::<PlayerController>(node).ok()?;
            let viewpoint = *self.viewpoint_of(node);
            let pawn = pawn_at(graph, controller.pawn())
                .filter(|_| !viewpoint.is_blending() && controller.outlook().directed.is_none());
            swings[place] = pawn.and_then(|pawn| {
                Some((*pawn.head, swing_since_last_tick(graph, (controller.pawn(), pawn), look, ago)?))
            });
            let view = viewpoint.between(controller.view(), share);
            Some(View { pose: swings[place].map_or(view.pose, |(_, swing)| swing.apply(view.pose)), ..view })
        });
        self.smoothing.displace(graph, share, &swings);
        for place in (0..self.windows.len()).rev() {
            let Some((view, sight)) = views[place].zip(sights[place]) else { continue };
            self.windows[place].show(&mut sim.tick.scene.graph, &view, sight.viewport, place);
            sim.draw(Frame { eye: view.pose, ago, view: place });
        }
        self.switch_off_rivals(&mut sim.tick.scene.graph);
        views
    }

    /// The camera of each of the window's views.
    pub fn window_cameras(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.windows.iter().map(|window| window.camera)
    }

    /// Undoes what the last frame did to the nodes.
    pub fn undraw(&mut self, graph: &mut Graph) {
        self.smoothing.restore(graph);
    }

    /// Also shows the models that it hides, and looks at the pawns' cameras again in the next tick.
    pub fn let_go_of_nodes(&mut self, graph: &mut Graph) {
        self.undraw(graph);
        self.hearing.undo(graph);
        self.windows.iter_mut().for_each(|window| window.forget_pawn(graph));
    }

    /// The scene has jumped, so nothing is drawn or blended from where it was.
    pub fn cut(&mut self, graph: &mut Graph) {
        self.viewpoints.clear();
        self.smoothing = Smoothing::default();
        // A snapshot brings back the cameras of players who have left since.
        let is_stray = |(node, found): &(Handle<Node>, &Node)| {
            is_window_camera(found) && self.windows.iter().all(|window| window.camera != *node)
        };
        let strays: Vec<Handle<Node>> = graph.pair_iter().filter(is_stray).map(|(node, _)| node).collect();
        graph.remove_nodes(&strays);
    }

    fn fit_windows(&mut self, graph: &mut Graph, sights: &Sights) {
        let count = sights.iter().flatten().count().max(1);
        self.windows.drain(count.min(self.windows.len())..).for_each(|window| window.remove(graph));
        self.windows.resize_with(count, WindowCamera::default);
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
        let first = &self.windows[0];
        self.rivals.switch_off(graph, [first.camera, first.listener]);
    }
}

/// What a player saw at the end of a tick.
#[derive(Clone, Copy)]
struct Seen {
    view: View,
    viewport: Viewport,
    /// The one that they look through.
    camera: Handle<Node>,
    /// The model that they are inside.
    hidden: Handle<Node>,
}

impl Seen {
    fn by(graph: &Graph, sight: Sight, viewpoint: &Viewpoint) -> Option<Self> {
        let controller = graph.try_get_script_of::<PlayerController>(sight.controller).ok()?;
        pawn_at(graph, controller.pawn())?;
        Some(Self {
            view: controller.view(),
            viewport: sight.viewport,
            camera: viewpoint.camera,
            hidden: viewpoint.hidden,
        })
    }
}

/// A model can be hidden from only one view: that of the player who is nearest to it.
fn hide_each_model_once(seen: &mut [Option<Seen>; MOST_PLAYERS], graph: &Graph) {
    let all = *seen;
    for (place, own) in seen.iter_mut().enumerate().filter_map(|(place, own)| Some((place, own.as_mut()?))) {
        let model = nodes::pose(graph, own.hidden).position;
        let rivals = all
            .iter()
            .enumerate()
            .filter_map(|(place, other)| Some((place, other.filter(|other| other.hidden == own.hidden)?)));
        let distance = |other: &Seen| horizontal(other.view.pose.position - model).norm();
        if rivals
            .min_by(|one, other| distance(&one.1).total_cmp(&distance(&other.1)))
            .is_some_and(|(nearest, _)| nearest != place)
        {
            own.hidden = Handle::NONE;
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
