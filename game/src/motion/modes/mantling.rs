use super::{Going, Mode};
use crate::{
    math::{direction, Vec3, ZERO},
    motion::{character::Pull, CharacterMovement, CharacterState, Ledge},
};

pub const NAME: &str = "mantle";
/// It takes hold of a wall that is this near, in m.
const GRASP: f32 = 0.15;
/// The cosine of the widest angle at which it goes at a wall.
const AT_WALL: f32 = 0.5;
/// Its hands reach so many times its height above its feet.
const ARMS_REACH: f32 = 1.15;
/// It pulls at this speed, in m/s, or faster if that would take longer than this, in seconds.
const PULL_SPEED: f32 = 3.0;
const LONGEST_PULL: f32 = 0.6;
/// At the end it is put down from up to this height, in m.
const PUT_DOWN: f32 = 0.3;
/// It lets go if something takes more than this share of a tick's move.
const HINDERED: f32 = 0.5;

/// Pulling itself up onto a ledge.
pub struct Mantling<'a>(pub &'a CharacterMovement);

/// The ledge of the wall that it is going at, if that is up to `highest` m above its feet.
pub fn ledge_ahead(going: &Going, highest: f32) -> Option<Ledge> {
    let way = direction(going.wish());
    let walker = going.walker();
    let wall = walker.sweep(going.feet(), way * GRASP)?.contact;
    let inward = -direction(going.up().horizontal(wall.normal));
    let is_met = !walker.is_walkable(wall.normal) && inward.dot(&way) >= AT_WALL;
    is_met.then(|| walker.ledge(going.feet(), wall.point, inward, highest))?
}

/// Has it go up from the next tick on, whatever mode it is in.
pub fn take_hold(going: &mut Going, ledge: Ledge) {
    let speed = PULL_SPEED.max((ledge.rise + ledge.across.norm()) / LONGEST_PULL);
    going.state.legs.pull = Some(Pull { rise: ledge.rise, across: ledge.across, speed, collider: ledge.top.collider });
}

impl Mantling<'_> {
    /// One that it would clear anyway is left to the jump.
    fn ledge_to_grab(&self, going: &Going) -> Option<Ledge> {
        let up = going.up();
        let risen = up.height(going.feet() - going.state.legs.take_off?);
        let highest = (*self.0.mantle_height - risen).min(*going.body.height * ARMS_REACH);
        let ledge = (highest > 0.0).then(|| ledge_ahead(going, highest))??;
        let rising = going.state.ground.vertical_speed().max(0.0);
        (2.0 * -up.height(going.gravity()) * ledge.rise > rising * rising).then_some(ledge)
    }
}

impl Mode for Mantling<'_> {
    fn name(&self) -> &'static str {
        NAME
    }

    #[inline]
    fn begins(&mut self, going: &mut Going) -> bool {
        let may_grab = *self.0.mantle_height > 0.0 && going.state.mode() == CharacterState::AIR;
        if let Some(ledge) = may_grab.then(|| self.ledge_to_grab(going)).flatten() {
            take_hold(going, ledge);
        }
        going.state.legs.pull.is_some()
    }

    fn step(&mut self, going: &mut Going) -> bool {
        let Some(mut pull) = going.state.legs.pull else { return false };
        let up = going.up();
        let ledge_velocity = going.around.solids.velocity_at(pull.collider, going.feet());
        let budget = pull.speed * going.dt;
        let rise = pull.rise.min(budget);
        // Straight up and then straight on is the way that is known to be free.
        let across = if rise > 0.0 { ZERO } else { pull.across.cap_magnitude(budget) };
        going.face(pull.across);
        pull.rise -= rise;
        pull.across -= across;
        let motion: Vec3 = across + up * (rise + up.height(ledge_velocity) * going.dt);
        let moved = going.glide(motion / going.dt);
        going.state.ground.hang_on(ledge_velocity);
        going.state.legs.pull = Some(pull);
        let is_hindered = (moved.offset - motion).norm() > budget * HINDERED;
        if !is_hindered && (pull.rise > 0.0 || pull.across != ZERO) {
            return true;
        }
        let drop = if is_hindered { 0.0 } else { PUT_DOWN * going.walker().free_share(going.feet(), up * -PUT_DOWN) };
        going.glide(up * (-drop / going.dt));
        going.state.ground.hang_on(ledge_velocity);
        going.state.set_velocity(ledge_velocity + going.wish() * pull.speed.min(*self.0.speed));
        false
    }
}
