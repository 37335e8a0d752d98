use super::{fields::Order, Autopilot, Status};
use pawnkit::{math::is_finite, navigation::Path, prelude::*};

/// For scripts. An order stands until the next, and giving the same one again changes nothing.
impl Autopilot {
    /// Sends it to a point, to within `reach_radius`, in place of its waypoints. One that is not finite pauses it.
    ///
    /// ```
    /// use pawnkit::{ai::{Autopilot, Status}, prelude::*, Block, Rig};
    ///
    /// let mut rig = Rig::at(60.0);
    /// rig.add(Block::floor(100.0));
    /// rig.add(Block::new([0.0, 1.0, 5.0], [8.0, 2.0, 0.2]));
    /// rig.spawn("fixed_camera", [0.0, 20.0, 0.0]);
    /// let walker = rig.start().spawn("third_person", [0.0; 3]);
    ///
    /// let mut autopilot = Autopilot::default();
    /// *autopilot.scripted = true;
    /// rig.graph_mut()[walker].add_script(autopilot);
    /// rig.script_mut::<Autopilot>(walker).go_to(FORWARD * 10.0);
    /// assert_eq!(rig.run(6.0).script::<Autopilot>(walker).status(), Status::Arrived);
    /// ```
    pub fn go_to(&mut self, point: Vec3) {
        if is_finite(point) {
            self.give(Order::To(point));
        } else {
            self.pause();
        }
    }

    /// Sends it after a node, to within `follow_distance`.
    pub fn go_after(&mut self, node: Handle<Node>) {
        self.give(Order::After(node));
    }

    /// Sends it back to its waypoints or to `follow`.
    pub fn go_as_set(&mut self) {
        self.give(Order::AsSet);
    }

    /// Has it stand, until it is resumed or given an order. It still aims and fires.
    pub fn pause(&mut self) {
        self.live.is_paused = true;
    }

    /// Has it go on after a pause.
    pub fn resume(&mut self) {
        self.live.is_paused = false;
    }

    /// A speed in m/s in place of `cruise_speed`, or `None` for that again.
    pub fn set_speed(&mut self, speed: Option<f32>) {
        self.live.speed = speed.map(|speed| speed.max(0.0));
    }

    /// Turns its view and its weapon to a point, wherever it is going. With `None` it looks ahead again.
    pub fn aim_at(&mut self, point: Option<Vec3>) {
        self.live.aim = point.filter(|&point| is_finite(point));
    }

    /// Holds `fire` or lets it go. While it aims, it fires only once it has turned to the point.
    pub fn set_firing(&mut self, is_firing: bool) {
        self.live.is_firing = is_firing;
    }

    /// How it is getting on.
    pub fn status(&self) -> Status {
        self.live.status
    }

    /// The path that it is on.
    pub fn path(&self) -> Option<&Path> {
        self.live.guide.path()
    }

    /// Whether it has waypoints or something to follow. `node` is the one that it is on.
    pub fn has_route(&self, graph: &Graph, node: Handle<Node>) -> bool {
        self.follow.is_some() || !self.waypoints(graph, node).is_empty()
    }

    fn give(&mut self, order: Order) {
        self.resume();
        if std::mem::replace(&mut self.live.order, order) != order {
            self.begin_leg();
            self.live.passed_standing = 0;
            self.live.status = Status::Going;
        }
    }

    pub(super) fn begin_leg(&mut self) {
        self.live.has_arrived = false;
        self.live.has_complained = false;
        self.live.followed_from = None;
    }
}
