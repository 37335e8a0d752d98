use super::{mantling, Going, Mode};
use crate::{
    environment::Rungs,
    math::{approach, direction, Vec3, FORWARD, UP, ZERO},
    motion::{character::Hold, CharacterMovement},
};

pub const NAME: &str = "climb";
/// It takes hold from this far off, in m, and climbs with this gap.
const GRASP: f32 = 0.2;
const GAP: f32 = 0.08;
/// The cosine of the widest angle at which it goes at a ladder, and within which it climbs at full speed.
const AT_LADDER: f32 = 0.6;
/// The cosine of the most that a ladder may lean from its up.
const UPRIGHT: f32 = 0.7;
/// How fast it comes to the middle of the rungs, in m/s.
const CENTRING_SPEED: f32 = 2.5;
/// It looks for a place to step off within this of the top, in m, and steps up to one this far above its feet.
const NEAR_TOP: f32 = 1.3;
const STEP_OFF: f32 = 0.6;
/// From above, it gets on within this of the edge, in m.
const EDGE: f32 = 0.15;
/// It jumps off with this speed away, and this upwards, in m/s.
const JUMP_AWAY: f32 = 3.0;
const JUMP_UP: f32 = 2.0;
/// The share of its height at which its hands hold on.
const HANDS: f32 = 0.8;
/// A hold that has been left further behind than this, in m, is lost.
const FURTHEST_HOLD: f32 = 2.0;

/// On a ladder. Going at it climbs, and going away from it descends.
pub struct Climbing<'a>(pub &'a CharacterMovement);

/// How hard it is asked to go at the ladder, from -1 to 1.
fn pressing(going: &Going, ladder: &Rungs) -> f32 {
    going.wish().dot(&inward(going, ladder))
}

fn inward(going: &Going, ladder: &Rungs) -> Vec3 {
    -direction(going.up().horizontal(ladder.pose.forward()))
}

/// The height of its feet when it hangs from the lowest rung.
fn lowest(going: &Going) -> f32 {
    -*going.body.height * HANDS
}

fn can_take_hold(going: &Going, ladder: &Rungs) -> bool {
    let feet = ladder.pose.local_point(going.feet());
    let reach = standoff(going, ladder) - GAP + GRASP;
    let is_before_it = feet.x.abs() <= ladder.width / 2.0 && (-EDGE..reach).contains(&feet.z);
    if !is_before_it
        || ladder.node == going.state.legs.left_ladder
        || going.up().height(ladder.pose.rotation * UP) < UPRIGHT
    {
        return false;
    }
    let least = AT_LADDER * going.wish().norm();
    let is_on_top = going.state.ground.is_grounded() && feet.z < reach - GRASP - GAP;
    if is_on_top {
        (feet.y - ladder.height).abs() < NEAR_TOP && feet.y > STEP_OFF && -pressing(going, ladder) > least
    } else {
        (lowest(going)..ladder.height).contains(&feet.y) && pressing(going, ladder) > least
    }
}

/// How far its feet are from the wall as it climbs. A ladder that leans over it needs room for its head.
fn standoff(going: &Going, ladder: &Rungs) -> f32 {
    let lean = going.up().height(ladder.pose.forward());
    let radius = *going.body.radius;
    radius + GAP - (lean * radius).min(lean * (*going.body.height - radius))
}

impl Climbing<'_> {
    /// Where its feet go from `feet` in this tick, in the ladder's frame.
    fn next_place(&self, going: &Going, ladder: &Rungs, feet: Vec3, effort: f32) -> Vec3 {
        let centring = CENTRING_SPEED * going.dt;
        let height = feet.y + effort * *self.0.climb_speed * going.dt;
        Vec3::new(
            approach(feet.x, 0.0, centring * effort.abs()),
            height.min(ladder.height.max(feet.y)),
            approach(feet.z, standoff(going, ladder), centring),
        )
    }
}

impl Mode for Climbing<'_> {
    fn name(&self) -> &'static str {
        NAME
    }

    #[inline]
    fn begins(&mut self, going: &mut Going) -> bool {
        let ladders = going.around.environment.ladders.all();
        let Some(ladder) = ladders.iter().find(|ladder| can_take_hold(going, ladder)) else { return false };
        going.state.legs.hold = Some(Hold { ladder: ladder.node, feet: ladder.pose.local_point(going.feet()) });
        true
    }

    fn step(&mut self, going: &mut Going) -> bool {
        let ladders = going.around.environment.ladders.all();
        let held =
            going.state.legs.hold.and_then(|hold| Some((hold, ladders.iter().find(|it| it.node == hold.ladder)?)));
        let is_in_reach = |(hold, ladder): &(Hold, &Rungs)| {
            (ladder.pose.point(hold.feet) - going.feet()).norm() < FURTHEST_HOLD
                && going.up().height(ladder.pose.rotation * UP) >= UPRIGHT
        };
        let Some((hold, ladder)) = held.filter(is_in_reach) else {
            going.glide(ZERO);
            return false;
        };
        going.state.gain_footing();
        going.crouch(0.0);
        let inward = inward(going, ladder);
        if going.input.stride.jump {
            going.state.launch(going.up() * JUMP_UP - inward * JUMP_AWAY);
            going.moved.has_jumped = true;
            going.walk(ZERO);
            return false;
        }
        let effort = (pressing(going, ladder) / AT_LADDER).clamp(-1.0, 1.0) * going.wish().norm();
        let place = self.next_place(going, ladder, hold.feet, effort);
        going.face(inward);
        going.glide((ladder.pose.point(place) - going.feet()) / going.dt);
        let feet = ladder.pose.local_point(going.feet());
        going.state.legs.hold = Some(Hold { feet, ..hold });
        if effort > 0.0 && feet.y > ladder.height - NEAR_TOP {
            let face = ladder.pose.point(feet - FORWARD * feet.z);
            if let Some(ledge) = going.walker().ledge(going.feet(), face, inward, STEP_OFF) {
                mantling::take_hold(going, ledge);
            }
        }
        let is_out_from_top = feet.z > standoff(going, ladder) - GAP;
        let is_down = effort < 0.0 && going.state.ground.is_grounded() && is_out_from_top;
        !is_down && feet.y > lowest(going)
    }
}
