//! Things to get into: a truck and a turret by the plaza, a lake with a boat, and an airstrip with a plane.

use super::Area;
use crate::{
    model::{at, Model},
    palette::Paint,
    Outcome,
};
use pawnkit::{parts::Water, prelude::*};

const LAKE: Vec3 = Vec3::new(0.0, 0.0, -115.0);
/// Half of its width and of its length, and the height of its banks, in m.
const LAKE_HALF: [f32; 2] = [45.0, 30.0];
const BANK: f32 = 1.4;
const BANK_WIDTH: f32 = 9.0;
const STRIP: Vec3 = Vec3::new(-105.0, 0.0, 15.0);
const STRIP_HALF: [f32; 2] = [9.0, 150.0];

/// Whether a tree here would be in the way.
pub fn is_cleared(point: Vec3) -> bool {
    let is_near =
        |centre: Vec3, [x, z]: [f32; 2]| (point.x - centre.x).abs() < x + 14.0 && (point.z - centre.z).abs() < z + 14.0;
    is_near(LAKE, LAKE_HALF) || is_near(STRIP, STRIP_HALF)
}

pub fn build(area: &mut Area) -> Outcome {
    area.instance("pawns/quadcopter", "quadcopter", [-1.8, 1.4, -3.0])?;
    area.instance("pawns/truck", "truck", [-8.5, 0.0, 30.0])?;
    area.instance("pawns/turret", "turret", at([-8.0, 0.0, 20.0], -70.0, 0.0, 0.0))?;
    lake(area)?;
    airstrip(area)
}

fn lake(area: &mut Area) -> Outcome {
    let [x, z] = LAKE_HALF;
    let ring = |beyond: f32, height: f32| {
        [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]]
            .map(|[i, k]| Vec3::new(i * (x + beyond), height, k * (z + beyond)))
            .to_vec()
    };
    let mut banks = Model::default();
    banks.loft(Paint::Grass, &[ring(BANK_WIDTH, -0.01), ring(2.0, BANK)], false);
    banks.loft(Paint::Paving, &[ring(2.0, BANK), ring(0.0, BANK), ring(-4.0, 0.02)], false);
    banks.face(Paint::Paving, &ring(-4.0, 0.02));
    banks.block(Paint::Wood, [0.0, BANK / 2.0, z - 5.0], [2.4, BANK + 0.02, 10.0]);
    area.solid("Lake banks", LAKE, &banks)?;
    let size = Vec3::new(2.0 * x, BANK - 0.25, 2.0 * z);
    let node = area.instance("parts/water", "Lake", LAKE + UP * (size.y / 2.0))?;
    let water = area.level.script_of::<Water>(node)?;
    *water.size = size;
    let model = *water.model;
    area.level.scene.graph[model].set_scale(size);
    let mooring = LAKE + Vec3::new(-2.4, size.y - 0.17, z - 8.0);
    area.instance("pawns/boat", "boat", Pose::new(mooring, Angles::from_yaw(180.0)))?;
    area.sign("SAIL", Paint::Teal, (LAKE + Vec3::new(7.0, 0.0, z + BANK_WIDTH + 1.0)).into(), 1.3, 3.0)
}

fn airstrip(area: &mut Area) -> Outcome {
    let [x, z] = STRIP_HALF;
    let patch = |model: &mut Model, paint: Paint, middle: Vec3, [x, z]: [f32; 2]| {
        model.face(paint, &[[-x, -z], [-x, z], [x, z], [x, -z]].map(|[x, z]| STRIP + middle + Vec3::new(x, 0.0, z)));
    };
    let mut strip = Model::default();
    patch(&mut strip, Paint::Road, UP * 0.02, [x, z]);
    for dash in -9..=9 {
        patch(&mut strip, Paint::White, Vec3::new(0.0, 0.05, dash as f32 * 15.0), [0.25, 4.0]);
    }
    area.marking("Airstrip", &strip)?;
    area.instance("pawns/plane", "plane", STRIP + FORWARD * (15.0 - z))?;
    area.sign("AIRSTRIP", Paint::Orange, (STRIP + Vec3::new(x + 9.0, 0.0, 35.0 - z)).into(), 1.3, 3.0)
}
