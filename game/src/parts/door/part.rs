use super::leaf::{block_of, drive, hinge_at_origin, is_blocked, volume_of};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use pawnkit::{
    environment::Opener,
    math::smoothstep,
    nodes,
    parts::{replay, Trigger},
    prelude::*,
    script::{Runs, Waymarks},
};

/// A trigger that is within so many m of the leaf opens it for whoever comes.
const AT_THE_DOOR: f32 = 3.0;

/// A door that slides or swings. `use`, a trigger, a switch or a script opens it, and it stops for what is in its way.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "89067b55-f08f-44a7-b037-80441da7cc3a")]
#[visit(optional)]
pub struct Door {
    /// The child that moves: a Rigid Body whose Body Type is Kinematic Velocity Based, placed shut.
    pub leaf: Setting<Handle<Node>>,
    /// How far the leaf slides, in m along this node's axes.
    #[reflect(min_value = -10000.0, max_value = 10000.0)]
    #[default(Vec3::new(1.6, 0.0, 0.0).into())]
    pub travel: Setting<Vec3>,
    /// How far the leaf swings to the left about its own origin, in degrees.
    #[reflect(min_value = -180.0, max_value = 180.0)]
    pub swing: Setting<f32>,
    /// Seconds from shut to open.
    #[reflect(min_value = 0.05, max_value = 3600.0)]
    #[default(0.8.into())]
    pub open_time: Setting<f32>,
    /// Seconds that it stays open before it shuts by itself. 0 is never.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub shuts_after: Setting<f32>,
    /// Whether it is open as the level begins.
    pub starts_open: Setting<bool>,
    /// Whether `use` only tells that it is locked. Triggers, switches and scripts still open it.
    pub locked: Setting<bool>,
    /// A Trigger that holds it open while a pawn is inside. Unset, a child that is one does.
    pub trigger: Setting<Handle<Node>>,
    /// A Sound that is played as it sets off, if any.
    pub sound: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    /// `None` until anything has opened or shut it.
    is_open: Option<bool>,
    /// The share of `open_time` that it is from shut.
    progress: f32,
    open_for: f32,
    /// The leaf's pose when it is shut, in this node's frame.
    shut: Option<Pose>,
    is_held: bool,
    /// Whether it was open when it last sounded.
    was_heard_open: Option<bool>,
}

impl Door {
    /// Whether it is open, or opening.
    pub fn is_open(&self) -> bool {
        self.live.is_open.unwrap_or(*self.starts_open)
    }

    /// How far open it is, from 0 to 1.
    pub fn openness(&self) -> f32 {
        smoothstep(self.live.progress)
    }

    /// Has it open or shut, locked or not.
    pub fn set_open(&mut self, is_open: bool) {
        self.live.is_open = Some(is_open);
        self.live.open_for = 0.0;
    }

    /// The leaf's pose in this node's frame.
    fn leaf_at(&self, shut: Pose, progress: f32) -> Pose {
        let share = smoothstep(progress);
        let rotation = shut.rotation * Angles::from_yaw(*self.swing * share).rotation();
        Pose { position: shut.position + *self.travel * share, rotation }
    }

    fn move_leaf(&mut self, tick: &mut Tick) {
        let frame = tick.pose();
        let end = f32::from(self.is_open());
        let shut = self.live.shut.unwrap_or_else(|| frame.inverse() * nodes::pose(tick.graph(), *self.leaf));
        if self.live.shut.replace(shut).is_none() && *self.starts_open {
            self.live.progress = 1.0;
            return nodes::set_pose(&mut tick.scene.graph, *self.leaf, frame * self.leaf_at(shut, 1.0));
        }
        let next = approach(self.live.progress, end, tick.dt / *self.open_time);
        let goal = (next != self.live.progress).then(|| frame * self.leaf_at(shut, next));
        let goal = goal.filter(|&goal| !is_blocked(tick, *self.leaf, goal));
        if goal.is_some() {
            self.live.progress = next;
        }
        drive(tick, *self.leaf, goal);
    }
}

impl ScriptTrait for Door {}

impl Part for Door {
    const PHASE: Phase = Phase::Controllers;
    const RUNS: Runs = Runs::Everywhere;

    fn start(&mut self, tick: &mut Tick) {
        hinge_at_origin(&mut tick.scene.graph, *self.leaf);
    }

    fn tick(&mut self, tick: &mut Tick) {
        if !tick.graph().is_valid_handle(*self.leaf) {
            return;
        }
        if tick.has_authority() {
            self.move_leaf(tick);
        }
        let prompt = match (*self.locked, self.is_open()) {
            (true, true) => return,
            (true, false) => "Locked",
            (false, true) => "Close",
            (false, false) => "Open",
        };
        tick.offer_use(prompt, volume_of(tick.graph(), *self.leaf));
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        if !tick.has_authority() {
            return;
        }
        let is_held =
            Trigger::chosen_or_child(tick.graph(), *self.trigger, tick.node).is_some_and(Trigger::is_occupied);
        if std::mem::replace(&mut self.live.is_held, is_held) != is_held {
            // One that shuts by itself waits for that.
            self.set_open(is_held || (self.is_open() && *self.shuts_after > 0.0));
        }
        if tick.user().is_some() && !*self.locked {
            self.set_open(!self.is_open());
        }
        if let Some(is_on) = tick.switched() {
            self.set_open(is_on);
        }
        if self.live.progress == 1.0 && *self.shuts_after > 0.0 && !is_held {
            self.live.open_for += tick.dt;
            if self.live.open_for >= *self.shuts_after {
                self.set_open(false);
            }
        }
    }

    fn present(&mut self, tick: &mut Tick) {
        let is_open = self.is_open();
        if self.live.was_heard_open.replace(is_open).unwrap_or(*self.starts_open) != is_open {
            replay(&mut tick.scene.graph, *self.sound, 0.7);
        }
    }

    fn check(&self, check: &mut Check) {
        let is_child = check.is_child(*self.leaf);
        let wanted = "a child Rigid Body whose Body Type is Kinematic Velocity Based";
        check.node("leaf", *self.leaf, wanted, |node| {
            is_child
                && node.cast::<RigidBody>().is_some_and(|it| it.body_type() == RigidBodyType::KinematicVelocityBased)
        });
        check.require(
            *self.travel != ZERO || *self.swing != 0.0,
            "`travel` and `swing` are 0, so it never opens. Set one.",
        );
        check.optional_node("trigger", *self.trigger, "a Trigger, or clear the field", |node| {
            node.has_script::<Trigger>()
        });
        check.optional_node("sound", *self.sound, "a Sound node", |node| node.is_sound());
        check.sized_by("leaf");
    }

    fn mark_ways(&self, marks: &mut Waymarks) {
        let graph = marks.graph;
        let is_trigger = |node: &Handle<Node>| graph.try_get_node(*node).is_ok_and(|node| node.has_script::<Trigger>());
        let trigger = [*self.trigger].into_iter().chain(graph[marks.node].children().iter().copied()).find(is_trigger);
        let leaf = volume_of(graph, *self.leaf);
        let opener = match trigger {
            // Its leaf is then a wall like any other.
            _ if self.live.progress == 1.0 => return,
            Some(trigger) if leaf.is_within(nodes::pose(graph, trigger).position, AT_THE_DOOR) => Opener::Approach,
            _ if *self.locked => Opener::Other,
            _ => Opener::Use,
        };
        marks.ways.gate(*self.leaf, opener);
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let frame = gizmos.pose();
        let shut = nodes::pose(gizmos.graph, *self.leaf);
        let (pose, size) = block_of(gizmos.graph, *self.leaf);
        let open = frame * self.leaf_at(frame.inverse() * shut, 1.0) * shut.inverse() * pose;
        gizmos.block(open, size);
        gizmos.arrow(pose.position, open.position - pose.position);
        gizmos.link(*self.trigger);
    }
}
