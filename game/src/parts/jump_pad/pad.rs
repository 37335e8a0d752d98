use super::flight::{Arc, Flier};
use pawnkit::{
    control::{pawn_at, pawn_at_mut},
    environment::{Link, Passage, Volume},
    motion::Wheels,
    nodes,
    parts::replay,
    prelude::*,
    script::{Runs, Waymarks},
};

/// A pawn that is still on it after so many seconds is launched again.
const RELOAD_SECONDS: f64 = 0.5;
/// A throw within so many radians of up is straight up.
const UPRIGHT: f32 = 0.1;
/// Arcs of so many times `arc_height` are tried in turn, until one is clear.
const ARC_FACTORS: [f32; 4] = [1.0, 2.0, 4.0, 8.0];
/// A pawn's way through a tick is looked at in no more places than this.
const MOST_PLACES: f32 = 32.0;

/// Launches a pawn that touches it: along its own axes, or so as to land on a target.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "c12f7a85-96e3-40bd-8a57-2d9b4e61f0c8")]
#[visit(optional)]
pub struct JumpPad {
    /// What it launches at, in m/s along this node's axes, unless it has a `target`.
    #[reflect(min_value = -10000.0, max_value = 10000.0)]
    #[default(Vec3::new(0.0, 10.0, 0.0).into())]
    pub velocity: Setting<Vec3>,
    /// A node to land at, or a body to land on top of.
    pub target: Setting<Handle<Node>>,
    /// How far a flight to the target rises above its higher end, in m. It goes higher if something is in the way.
    #[reflect(min_value = 0.01, max_value = 10000.0)]
    #[default(2.0.into())]
    pub arc_height: Setting<f32>,
    /// The fastest that it launches at a target, in m/s.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(100.0.into())]
    pub max_speed: Setting<f32>,
    /// The full extents of the box round this node that a pawn must touch, in m.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(Vec3::new(1.2, 0.2, 1.2).into())]
    pub size: Setting<Vec3>,
    /// A Sound that is played at each launch, if any.
    pub sound: Setting<Handle<Node>>,
    #[reflect(hidden)]
    launched: Live<Vec<Launch>>,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
struct Launch {
    pawn: Handle<Node>,
    time: f64,
}

impl JumpPad {
    /// The lowest arc that is clear. Failing that, the lowest, with what is in its way.
    fn plan(&self, graph: &Graph, flier: &Flier) -> Option<(Arc, Option<Handle<Node>>)> {
        let to = self.landing(graph, flier)?;
        let arcs = ARC_FACTORS.iter().filter_map(|factor| flier.arc(to, *self.arc_height * factor));
        let is_good = |arc: &Arc| arc.velocity.norm() <= *self.max_speed && flier.obstacle(*arc, to).is_none();
        let arc = arcs.clone().find(is_good).or(arcs.clone().next())?;
        Some((arc, flier.obstacle(arc, to)))
    }

    fn landing(&self, graph: &Graph, flier: &Flier) -> Option<Vec3> {
        let origin = graph.is_valid_handle(*self.target).then(|| nodes::pose(graph, *self.target).position)?;
        let is_solid = nodes::first_collider(graph, *self.target).is_some();
        let reach = nodes::drawn_bounds(graph, *self.target).map_or(0.0, |bounds| bounds.half_extents().norm());
        let down = direction(flier.gravity) * (2.0 * reach + *self.arc_height);
        let top = is_solid.then(|| flier.solids.ray(origin - down, down, flier.filter)).flatten();
        Some(top.filter(|top| top.contact.body == *self.target).map_or(origin, |top| top.contact.point))
    }

    /// `None` for a pawn that cannot be launched, or has not touched it in this tick.
    fn launch_for(&self, tick: &Tick, node: Handle<Node>) -> Option<Vec3> {
        let graph = tick.graph();
        let of_body = || Some(nodes::dynamic_body(graph, node)?.gravity_scale());
        let gravity_scale = tick.solids().bulk(node).map(|bulk| bulk.gravity_scale).or_else(of_body)?;
        let pawn = pawn_at(graph, node).filter(|_| graph[node].is_globally_enabled())?;
        let pose = nodes::pose(graph, node);
        let shape = nodes::outline(graph, node);
        let way_back = if pawn.was_teleported() { ZERO } else { pawn.velocity() * -tick.dt };
        if !self.is_touched(tick.pose(), down_to_origin(shape, &pose), way_back) {
            return None;
        }
        let gravity = tick.gravity_at(shape.centre()) * if gravity_scale > 0.0 { gravity_scale } else { 1.0 };
        let flier =
            Flier { solids: tick.solids(), filter: Filter::ignoring(node), from: pose.position, shape, gravity };
        let aimed = self.plan(graph, &flier).map(|(arc, _)| arc.velocity.cap_magnitude(*self.max_speed));
        let thrown = tick.pose().rotation * *self.velocity;
        // It cannot steer in the air, so it would come down on the pad for ever.
        let rolls_on = graph[node].try_get_script_component::<Wheels>().is_some() && thrown.angle(&-gravity) < UPRIGHT;
        let up = direction(thrown);
        let kept = if rolls_on { pawn.velocity() - up * pawn.velocity().dot(&up) } else { ZERO };
        Some(aimed.unwrap_or(thrown + kept))
    }

    fn is_touched(&self, pose: Pose, shape: Capsule, way_back: Vec3) -> bool {
        let volume = Volume::Box { pose, size: *self.size };
        let length = (shape.end - shape.start).norm();
        let places = |length: f32| {
            let count = (length / shape.radius).ceil().clamp(1.0, MOST_PLACES);
            (0..=count as u32).map(move |place| place as f32 / count)
        };
        let touches = |back: f32| {
            places(length)
                .any(|along| volume.is_within(shape.start.lerp(&shape.end, along) + way_back * back, shape.radius))
        };
        volume.is_within(shape.centre(), shape.radius + length + way_back.norm())
            && places(way_back.norm()).any(touches)
    }
}

/// A car's collider rides well above its wheels, which its origin is level with.
fn down_to_origin(shape: Capsule, pose: &Pose) -> Capsule {
    let lowest = pose.local_point(shape.start).y.min(pose.local_point(shape.end).y) - shape.radius;
    shape.moved(pose.rotation * UP * -lowest.max(0.0))
}

impl ScriptTrait for JumpPad {}

impl Part for JumpPad {
    const PHASE: Phase = Phase::Parts;
    const RUNS: Runs = Runs::Apart;

    fn after_physics(&mut self, tick: &mut Tick) {
        self.launched.retain(|launch| tick.time < launch.time + RELOAD_SECONDS);
        for index in 0..tick.pawns().len() {
            let node = tick.pawns()[index];
            let is_new = self.launched.iter().all(|launch| launch.pawn != node);
            let Some(velocity) = is_new.then(|| self.launch_for(tick, node)).flatten() else { continue };
            pawn_at_mut(&mut tick.scene.graph, node).into_iter().for_each(|pawn| pawn.launch(velocity));
            self.launched.push(Launch { pawn: node, time: tick.time });
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        if self.launched.last().is_some_and(|launch| launch.time == tick.time) {
            replay(&mut tick.scene.graph, *self.sound, 1.4);
        }
    }

    fn check(&self, check: &mut Check) {
        check.has_size("size", self.size.as_slice());
        check.optional_node("sound", *self.sound, "a Sound node", |node| node.is_sound());
        if self.target.is_none()
            || !check.node("target", *self.target, "a node to land at, or clear the field", |_| true)
        {
            return;
        }
        let most = *self.max_speed;
        let (cause, cure) = match self.plan(check.graph, &Flier::stock(check.graph, check.solids, check.node)) {
            None => ("there is no gravity here to bring a pawn down".to_owned(), "Clear `target`, and set `velocity`"),
            Some((arc, _)) if arc.velocity.norm() > most => {
                (format!("that takes {:.0} m/s", arc.velocity.norm()), "Move it nearer, or raise `max_speed`")
            }
            Some((_, Some(body))) => (
                format!("\"{}\" is in the way", nodes::name(check.graph, body)),
                "Move one of them, or change `arc_height`",
            ),
            Some(_) => return,
        };
        check.fault(format_args!("it cannot reach its `target`, as {cause}. {cure}."));
    }

    fn mark_ways(&self, marks: &mut Waymarks) {
        let pose = marks.pose();
        marks.ways.keep_off(Volume::Box { pose, size: *self.size });
        let flier = Flier::stock(marks.graph, marks.solids, marks.node);
        let landing = match self.plan(marks.graph, &flier) {
            Some((arc, None)) if arc.velocity.norm() <= *self.max_speed => self.landing(marks.graph, &flier),
            Some(_) => None,
            None => flier.landing(pose.rotation * *self.velocity),
        };
        if let Some(landing) = landing {
            let mut link = Link::new(pose.position, landing, Passage::Launch);
            link.girth = horizontal(*self.size).norm() / 2.0;
            marks.ways.link(link);
        }
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        gizmos.color = Color::opaque(255, 150, 40);
        gizmos.block(pose, *self.size);
        let flier = Flier::stock(gizmos.graph, gizmos.solids(), gizmos.node);
        let velocity = pose.rotation * *self.velocity;
        let back_down = -2.0 * velocity.dot(&flier.gravity) / flier.gravity.norm_squared();
        let unaimed = Arc { velocity, seconds: if back_down > 0.0 { back_down } else { 1.0 } };
        gizmos.path(flier.path(self.plan(gizmos.graph, &flier).map_or(unaimed, |(arc, _)| arc)));
    }
}
