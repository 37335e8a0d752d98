//! The scenes, as plain boxes that both sides build from.

use pawnkit::{prelude::*, Block, Pawnkit, Rig};

pub const ARENA: Vec3 = Vec3::new(60.0, 20.0, 60.0);

#[derive(Clone, Copy)]
pub struct Slab {
    pub pose: Pose,
    pub size: Vec3,
}

/// A number from -1 to 1 that depends only on its arguments.
pub fn scatter(index: usize, salt: u32) -> f32 {
    let mut hasher = std::hash::DefaultHasher::new();
    std::hash::Hash::hash(&(index, salt), &mut hasher);
    (std::hash::Hasher::finish(&hasher) >> 40) as f32 / (1 << 23) as f32 - 1.0
}

fn slab(centre: impl Into<Vec3>, size: impl Into<Vec3>, yaw: f32, pitch: f32) -> Slab {
    Slab { pose: Pose::new(centre, Angles::new(yaw, pitch, 0.0)), size: size.into() }
}

pub fn floor() -> Slab {
    slab(UP * -0.5, [2000.0, 1.0, 2000.0], 0.0, 0.0)
}

/// Six walls about the origin, and 394 blocks and pillars that stand on the lowest.
pub fn arena() -> Vec<Slab> {
    let walls = (0..6).map(|face| {
        let (axis, side, mut size) = (face / 2, [-1.0, 1.0][face % 2], ARENA.add_scalar(2.0));
        size[axis] = 1.0;
        slab(Vec3::ith(axis, side * (ARENA[axis] + 1.0) / 2.0), size, 0.0, 0.0)
    });
    let blocks = (0..394).map(|index| {
        let size =
            Vec3::new(1.0 + 0.5 * scatter(index, 0), 3.0 + 2.0 * scatter(index, 1), 1.0 + 0.5 * scatter(index, 2));
        let centre = [29.0 * scatter(index, 3), (size.y - ARENA.y) / 2.0, 29.0 * scatter(index, 4)];
        slab(centre, size, 180.0 * scatter(index, 5), 0.0)
    });
    walls.chain(blocks).collect()
}

/// Where the body of this number starts: on a grid of 8 m.
pub fn start(index: usize) -> Vec3 {
    Vec3::new((index % 40) as f32 * 8.0, 0.0, (index / 40) as f32 * 8.0)
}

/// A floor, and beside each start a step, a ramp or a wall.
pub fn course(count: usize) -> Vec<Slab> {
    let obstacles = (0..count).map(|index| {
        let (place, yaw) = (start(index) + FORWARD * 3.0, 20.0 * scatter(index, 6));
        match index % 3 {
            0 => slab(place + UP * 0.15, [5.0, 0.3, 2.0], yaw, 0.0),
            1 => slab(place, [5.0, 0.5, 4.0], yaw, 20.0),
            _ => slab(place + UP, [5.0, 2.0, 0.4], yaw, 0.0),
        }
    });
    obstacles.chain([floor()]).collect()
}

/// The way that the walker of this number goes: round a circle, over its obstacle or along it.
pub fn heading(index: usize, seconds: f32) -> Vec3 {
    Angles::from_yaw(120.0 * seconds - 90.0 + 60.0 * scatter(index, 7)).rotation() * FORWARD
}

/// A scene of these boxes, watched from far above.
pub fn rig(kit: Pawnkit, slabs: &[Slab]) -> Rig {
    let mut rig = Rig::with(kit, crate::measure::RATE);
    rig.spawn("fixed_camera", UP * 100.0);
    for slab in slabs {
        rig.add(Block::new(slab.pose.position, slab.size).turned(slab.pose.angles()));
    }
    rig
}
