//! The prefabs in `data/parts` that direct the view.

use crate::{
    prefab::{camera, pivot, Prefab},
    studio::Studio,
    Outcome,
};
use pawnkit::{
    parts::{CameraRig, CameraZone},
    prelude::*,
};

const FOV: f32 = 60.0;

pub fn write(studio: &Studio) -> Outcome {
    studio.write_scene("data/parts/camera_rig.rgs", || {
        Prefab::new(studio, "camera_rig", camera(FOV)).finish(CameraRig::default())
    })?;
    studio.write_scene("data/parts/camera_zone.rgs", || {
        let mut prefab = Prefab::new(studio, "camera_zone", pivot());
        let mut zone = CameraZone::default();
        let corner = Vec3::new(3.5, 3.5, -5.0);
        *zone.camera = prefab.camera(prefab.root, Pose::new(corner, Angles::facing(-corner)), FOV);
        let mut rig = CameraRig::default();
        *rig.stays_put = true;
        *rig.takes_view = false;
        prefab.script(*zone.camera, rig);
        prefab.finish(zone)
    })
}
