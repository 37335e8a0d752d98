//! Walking and facing in a view that the player's look does not turn.

use crate::{
    control::{Command, Handling, Outlook, Pawn},
    engine::*,
    math::{direction, ease, horizontal, wrap_degrees, Angles, Vec2, Vec3, LEFT, ZERO},
};

/// A direction has been let go when the cosine of its angle to the one that was held is under this.
const STILL_HELD: f32 = 0.1;
/// How fast the pawn comes to look where it walks, per second.
const TURN_RATE: f32 = 8.0;
/// A point nearer than this to the pawn's axis, in m, is in no direction.
const UNDERFOOT: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Compass {
    /// In the last tick: the camera, what was held, and the yaw that forward meant.
    camera: Handle<Node>,
    held: Vec3,
    forward: f32,
    kept: Option<Kept>,
    last_pointer: Vec2,
    /// Whether a stick has been used since the mouse was.
    is_by_stick: bool,
}

/// A direction that has been held across a change of view.
#[derive(Clone, Copy, Debug, Default, Visit)]
struct Kept {
    held: Vec3,
    /// What forward means: in the pawn's own view, from the way that it looks.
    forward: f32,
}

/// What a player points with.
pub(super) struct Pointing {
    /// The point of the world under the cursor, and from the pawn to that. `None` with no mouse.
    pub cursor: Option<(Vec3, Vec3)>,
    /// Left and up.
    pub tilt: Vec2,
    pub is_on_pad: bool,
}

impl Compass {
    /// Makes a command's movement relative to the view, and has its pawn face what is pointed at, or else where it goes.
    pub(super) fn orient(
        &mut self,
        command: &mut Command,
        pawn: &Pawn,
        outlook: &Outlook,
        pointing: Option<Pointing>,
        dt: f32,
    ) {
        let held = horizontal(command.intent.movement).cap_magnitude(1.0);
        // A camera's left is level even when it looks straight down.
        let screen =
            outlook.directed.map(|camera| Angles::facing(pawn.frame().inverse() * camera.rotation * LEFT).yaw - 90.0);
        let forward = self.forward(held, outlook.camera, screen, command.control_rotation.yaw);
        if !matches!(pawn.handling(), Handling::Walks | Handling::Glides) || (screen.is_none() && self.kept.is_none()) {
            return;
        }
        let way = Angles::from_yaw(forward).rotation() * held;
        if let Some(screen) = screen {
            let now = command.control_rotation.yaw;
            let to_way = if held == ZERO { 0.0 } else { wrap_degrees(Angles::facing(way).yaw - now) };
            let pointed = pointing.and_then(|pointing| self.pointed(command, pawn, &pointing, screen));
            let turn = pointed.map_or(to_way * ease(TURN_RATE, dt), |yaw| wrap_degrees(yaw - now));
            command.control_rotation = pawn.looked(command.intent.look + Vec2::new(turn, 0.0));
        }
        let level = Angles::from_yaw(-command.control_rotation.yaw).rotation() * way;
        command.intent.movement = Vec3::new(level.x, command.intent.movement.y, level.z);
    }

    /// The yaw that forward means. `screen` is that of a directed view.
    fn forward(&mut self, held: Vec3, camera: Handle<Node>, screen: Option<f32>, look: f32) -> f32 {
        let base = if screen.is_some() { 0.0 } else { look };
        let was_held = std::mem::replace(&mut self.held, held);
        if std::mem::replace(&mut self.camera, camera) != camera {
            self.kept = Some(Kept { held: was_held, forward: self.forward - base });
        }
        self.kept = self.kept.filter(|kept| direction(kept.held).dot(&direction(held)) > STILL_HELD);
        self.forward = self.kept.map(|kept| kept.forward + base).or(screen).unwrap_or(look);
        self.forward
    }

    /// The yaw that is pointed along, if any. The cursor gives the command its aim too.
    fn pointed(&mut self, command: &mut Command, pawn: &Pawn, pointing: &Pointing, screen: f32) -> Option<f32> {
        let has_moved = std::mem::replace(&mut self.last_pointer, command.intent.pointer) != command.intent.pointer;
        let is_tilted = pointing.tilt != Vec2::zeros();
        self.is_by_stick = is_tilted || (pointing.is_on_pad && self.held != ZERO) || (self.is_by_stick && !has_moved);
        let cursor = pointing.cursor.filter(|_| !self.is_by_stick);
        command.aim = cursor.map(|(point, _)| point);
        let offset = cursor.map(|(_, offset)| horizontal(pawn.frame().inverse() * offset));
        let by_stick = is_tilted.then(|| screen + pointing.tilt.x.atan2(pointing.tilt.y).to_degrees());
        by_stick.or(offset.filter(|offset| offset.norm() > UNDERFOOT).map(|offset| Angles::facing(offset).yaw))
    }
}
