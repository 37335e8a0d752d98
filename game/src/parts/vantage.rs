use pawnkit::{control::View, prelude::*};

/// How far above the floor the eye stays, as a share of its distance.
const GROUND_CLEARANCE: f32 = 0.02;
/// It is raised by this much more than that, so that it does not find the same floor again.
const CLEARANCE_SLACK: f32 = 1.01;
const MOST_RAISES: usize = 4;
/// A surface whose normal rises by less than this is no floor.
const STEEPEST_FLOOR: f32 = 0.3;
/// A ray that rises or drops by less than this sees a horizontal plane edge on.
const EDGE_ON: f32 = 0.05;
/// How far off it can grab a surface, drag one and zoom at the ground, in its own distances.
const GRAB_REACH: f32 = 30.0;
const DRAG_REACH: f32 = 60.0;
const ZOOM_REACH: f32 = 4.0;
/// Easing ends once it is within this share of its goal.
const ARRIVED: f32 = 1e-5;

/// A way of looking at a point, as an orbiting camera has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub struct Vantage {
    /// What it looks at.
    pub point: Vec3,
    /// The way that it looks.
    pub angles: Angles,
    /// From the point to the eye, in m.
    pub distance: f32,
}

/// A point of the world that is held under the cursor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub struct Grip {
    point: Vec3,
    /// Of the plane that it moves in.
    normal: Vec3,
}

/// A `pointer` is a place in the view, as in `Intent::pointer`, and a `lens` is any view with that field of view.
/// An orthographic one has the size that it would have 1 m from the point, and grows with the distance.
impl Vantage {
    /// Where it looks from.
    pub fn eye(&self) -> Pose {
        let rotation = self.angles.rotation();
        Pose { position: self.point - rotation * FORWARD * self.distance, rotation }
    }

    /// What it sees.
    pub fn view(&self, lens: View) -> View {
        let mut view = lens.at(self.eye());
        view.size *= self.distance;
        view
    }

    /// A share of the way to `goal`. Its yaw is not wrapped, so it follows a long turn the long way round.
    pub fn towards(self, goal: Self, share: f32) -> Self {
        let mix =
            |from: f32, to: f32| if (to - from).abs() < ARRIVED * to.abs() { to } else { from + (to - from) * share };
        let yaw = mix(self.angles.yaw, goal.angles.yaw);
        let pitch = mix(self.angles.pitch, goal.angles.pitch);
        Self {
            point: self.point.zip_map(&goal.point, mix),
            angles: Angles::new(yaw, pitch, goal.angles.roll),
            distance: mix(self.distance, goal.distance),
        }
    }

    /// At a new `distance`, scaled about a point under the cursor so that this stays under it.
    pub fn zoomed(self, distance: f32, lens: View, pointer: Vec2) -> Self {
        let view = self.view(lens);
        let ray = view.ray(pointer);
        let to_ground = (self.point.y - view.ray_start(pointer).y) / ray.y;
        let to_view_plane = self.distance / ray.dot(&view.pose.forward());
        let reach = if to_ground > 0.0 && to_ground < to_view_plane * ZOOM_REACH { to_ground } else { to_view_plane };
        let anchor = view.ray_start(pointer) + ray * reach;
        Self { point: anchor + (self.point - anchor) * (distance / self.distance), distance, ..self }
    }

    /// Takes hold of the surface under the cursor, or else of the view's plane through the point.
    pub fn grab(&self, tick: &Tick, lens: View, pointer: Vec2) -> Grip {
        let view = self.view(lens);
        let eye = view.ray_start(pointer);
        let ray = view.ray(pointer);
        let forward = view.pose.forward();
        match tick.solids().ray(eye, ray * self.distance * GRAB_REACH, Filter::ignoring(tick.node)) {
            // Seen edge on, a horizontal plane would fling the view away.
            Some(hit) if ray.y.abs() > EDGE_ON => Grip { point: hit.contact.point, normal: UP },
            Some(hit) => Grip { point: hit.contact.point, normal: forward },
            None => Grip { point: eye + ray * (self.distance / ray.dot(&forward)), normal: forward },
        }
    }

    /// Moved so that `grip` is under the cursor, if it can be.
    pub fn dragged(mut self, grip: Grip, lens: View, pointer: Vec2) -> Self {
        let view = self.view(lens);
        let to_grip = grip.point - view.ray_start(pointer);
        let ray = view.ray(pointer);
        let reach = to_grip.dot(&grip.normal) / ray.dot(&grip.normal);
        if reach > 0.0 && reach < self.distance * DRAG_REACH {
            self.point += to_grip - ray * reach;
        }
        self
    }

    /// Tipped down until its eye is clear of the ground.
    pub fn above_ground(mut self, tick: &Tick) -> Self {
        let clearance = self.distance * GROUND_CLEARANCE;
        for _ in 0..MOST_RAISES {
            let Some(floor) = self.floor_at_eye(tick, clearance) else { break };
            let height = floor + clearance * CLEARANCE_SLACK - self.point.y;
            let highest_pitch = -(height / self.distance).clamp(-1.0, 1.0).asin().to_degrees();
            self.angles.pitch = self.angles.pitch.min(highest_pitch);
        }
        self
    }

    /// The height of a fixed floor that the eye is under, or less than `clearance` above.
    fn floor_at_eye(&self, tick: &Tick, clearance: f32) -> Option<f32> {
        let eye = self.eye().position;
        // From no higher than the point, a ray finds the floor but not a roof.
        let top = Vec3::new(eye.x, self.point.y.max(eye.y) + 2.0 * clearance, eye.z);
        let floor = tick.solids().ray(top, eye - UP * clearance - top, Filter::ignoring(tick.node))?.contact;
        (floor.normal.y > STEEPEST_FLOOR && !floor.can_move).then_some(floor.point.y)
    }
}
