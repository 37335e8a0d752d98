//! A cluttered yard, and seeded play in it.

use crate::support::*;
use pawnkit::{
    control::{Command, PlayerController},
    math::Random,
    projectile::{Projectile, ShotPool},
};

pub const SWEPT_PAWNS: [&str; 6] = ["first_person", "third_person", "cruiser", "floater", "travel", "orbit"];

/// Steps, slopes and walls round the origin, of which some move and turn, and a turntable under it.
pub fn build_yard(rig: &mut Rig, seed: u64, is_mesh: bool) {
    let mut random = Random::seeded(seed);
    rig.add(Block::floor(400.0).as_mesh(is_mesh));
    rig.add(Block::new([0.0, -0.1, 0.0], [3.0, 0.2, 3.0]).spinning(40.0 * (seed % 2) as f32));
    for index in 0..40 {
        let centre = Angles::from_yaw(random.signed() * 180.0).rotation() * FORWARD * (5.0 + 10.0 * random.unit());
        let size = [1.0 + 3.0 * random.unit(), 0.4 + 2.0 * random.unit(), 1.0 + 3.0 * random.unit()];
        let angles = Angles::new(random.signed() * 180.0, [0.0, 20.0, 55.0][index % 3], 0.0);
        let block = Block::new(centre, size).turned(angles).as_mesh(is_mesh);
        rig.add(match index % 8 {
            0 => block.moving(horizontal(random.direction())),
            1 => block.spinning(30.0),
            _ => block,
        });
    }
    let wind = rig.spawn("wind", [0.0; 3]);
    rig.set(wind, "gust_speed = 3");
}

/// A player who presses and lets go of keys, and looks about.
pub struct Fidget {
    random: Random,
    keys: Vec<Key>,
}

impl Fidget {
    pub fn new(seed: u64, more_keys: &[Key]) -> Self {
        let keys = [Key::W, Key::W, Key::A, Key::S, Key::D, Key::Space, Key::ControlLeft, Key::ShiftLeft];
        Self { random: Random::seeded(seed), keys: [&keys, more_keys].concat() }
    }

    /// Plays a tick, and returns the command that came of it.
    pub fn tick(&mut self, rig: &mut Rig) -> Command {
        if self.random.unit() < 12.0 * rig.dt() {
            let key = self.keys[(self.random.unit() * self.keys.len() as f32) as usize];
            rig.input(if self.random.unit() < 0.55 { RawInput::Press(key) } else { RawInput::Release(key) });
            rig.mouse(self.random.signed() * 400.0, self.random.signed() * 60.0);
        }
        let pawn = rig.tick().possessed();
        *rig.pawn(pawn).command()
    }
}

pub fn play(rig: &mut Rig, command: Command) {
    let player = rig.start().player();
    rig.script_mut::<PlayerController>(player).send(command);
    rig.tick();
}

/// The bits of these pawns' poses, velocities and control rotations, and of every shot's place.
pub fn bits(rig: &Rig, pawns: &[Handle<Node>]) -> Vec<u32> {
    let mut numbers = Vec::new();
    for &pawn in pawns {
        let (pose, look) = (rig.pose(pawn), rig.pawn(pawn).control_rotation());
        numbers.extend(pose.position.iter().chain(&pose.rotation.coords).chain(&rig.velocity(pawn)));
        numbers.extend([look.yaw, look.pitch, look.roll]);
    }
    let mut shots: Vec<Vec3> = Vec::new();
    for (handle, node) in rig.graph().pair_iter() {
        shots.extend(node.has_script::<Projectile>().then(|| rig.position(handle)));
        shots.extend(
            node.try_get_script::<ShotPool>().into_iter().flat_map(|pool| pool.shots()).map(|it| it.position()),
        );
    }
    shots.sort_by(|a, b| a.x.total_cmp(&b.x));
    numbers.extend(shots.iter().flatten());
    numbers.into_iter().map(f32::to_bits).collect()
}
