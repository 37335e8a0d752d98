use super::{mantling, Going, Mode};
use crate::{
    environment::Wet,
    input::Action,
    math::{direction, ease, smoothstep, Vec3, ZERO},
    motion::CharacterMovement,
};

pub const NAME: &str = "swim";
/// Shares of its height. It swims in water over its chest, floats with it up to its neck, and stops at its waist.
const CHEST: f32 = 0.7;
const NECK: f32 = 0.8;
const WAIST: f32 = 0.6;
/// How fast water takes it to the velocity that it asks for, per second.
const DRAG_RATE: f32 = 6.0;
/// It rises at so many m/s for each m that it is too deep. At a quarter of the drag it never bobs.
const FLOAT_RATE: f32 = DRAG_RATE / 4.0;
const FASTEST_FLOAT: f32 = 2.0;
/// Within this of where it floats, in m, it is at the surface.
const SURFACE: f32 = 0.3;
/// It gets out on a bank up to this far above the water, in m.
const HIGHEST_BANK: f32 = 0.5;
/// A view that is tilted by less than the first, in degrees, swims level. From the second on it is followed exactly.
const TILTS_UNDER_WATER: [f32; 2] = [15.0, 25.0];
/// A chase camera looks well down on a swimmer who has no wish to dive.
const TILTS_AT_SURFACE: [f32; 2] = [25.0, 30.0];

/// In water over its chest.
pub struct Swimming<'a>(pub &'a CharacterMovement);

/// The water at a share of its height.
#[inline]
fn water_at(going: &Going, share: f32) -> Option<Wet> {
    going.around.environment.waters.at(going.feet() + going.up() * (*going.body.height * share))
}

/// Where it is asked to go, with a length of up to 1.
fn stroke(going: &Going, [level, tilted]: [f32; 2]) -> Vec3 {
    let up = going.up();
    let look = going.input.look();
    let ahead = direction(up.horizontal(look));
    let pitch = up.height(look).clamp(-1.0, 1.0).asin();
    let pitch = pitch * smoothstep((pitch.abs().to_degrees() - level) / (tilted - level));
    let wish = going.wish();
    let forward = wish.dot(&ahead);
    let is_rising = going.input.is_held(Action::JUMP) || going.input.stride.jump;
    let lift = f32::from(is_rising) - f32::from(going.input.stride.crouch);
    (wish + ahead * (forward * (pitch.cos() - 1.0)) + up * (forward * pitch.sin() + lift)).cap_magnitude(1.0)
}

impl Swimming<'_> {
    /// Through the water, `too_deep` m below where it floats.
    fn wanted_velocity(&self, going: &Going, too_deep: f32) -> Vec3 {
        let up = going.up();
        let stroke = stroke(going, if too_deep < SURFACE { TILTS_AT_SURFACE } else { TILTS_UNDER_WATER });
        let velocity = stroke * *self.0.swim_speed;
        let floating = (too_deep * FLOAT_RATE).min(FASTEST_FLOAT);
        let rising = up.rise(velocity);
        if stroke == ZERO || (too_deep < SURFACE && rising >= 0.0) {
            // What it cannot spend on going up takes it on.
            return going.wish() * *self.0.swim_speed + up * floating;
        }
        velocity
    }
}

impl Mode for Swimming<'_> {
    fn name(&self) -> &'static str {
        NAME
    }

    #[inline]
    fn begins(&mut self, going: &mut Going) -> bool {
        water_at(going, CHEST).is_some()
    }

    fn step(&mut self, going: &mut Going) -> bool {
        let Some(water) = water_at(going, WAIST).or_else(|| water_at(going, CHEST)) else {
            going.glide(going.state.velocity());
            return false;
        };
        going.state.gain_footing();
        going.crouch(0.0);
        let height = *going.body.height;
        let depth = water.depth + height * WAIST;
        let too_deep = depth - height * NECK;
        let wanted = self.wanted_velocity(going, too_deep) + water.current;
        let before = going.state.velocity();
        let share = ease(DRAG_RATE, going.dt);
        let mean = wanted + (before - wanted) * (share / (DRAG_RATE * going.dt));
        let moved = going.glide(mean);
        if moved.wall.is_none() && !going.state.ground.is_grounded() {
            going.state.ground.push(before + (wanted - before) * share - going.state.velocity());
        }
        let is_at_bank = moved.wall.is_some() && too_deep < SURFACE;
        let bank =
            is_at_bank.then(|| mantling::ledge_ahead(going, depth + HIGHEST_BANK - going.up().height(moved.offset)));
        if let Some(ledge) = bank.flatten() {
            mantling::take_hold(going, ledge);
        }
        let is_wading = going.state.ground.is_grounded() && water_at(going, CHEST).is_none();
        !is_wading
    }
}
