//! Behind the plaza: a corridor of fixed shots, a walk beside a rail, a map room, and a side-on course.

use super::Area;
use crate::{model::at, palette::Paint, prefab::pivot, Outcome};
use fyrox::scene::camera::{Camera, OrthographicProjection, Projection};
use pawnkit::{
    nodes,
    parts::{CameraRig, CameraZone},
    prelude::*,
};

const CORRIDOR_X: f32 = -8.0;
const COURSE_Z: f32 = -29.0;

pub fn build(area: &mut Area) -> Outcome {
    area.sign("FILM", Paint::Ink, at([CORRIDOR_X, 0.0, -14.0], 180.0, 0.0, 0.0), 1.0, 3.2)?;
    corridor(area)?;
    rail(area)?;
    map_room(area)?;
    for (name, pose) in [
        ("shoulder", at([-16.5, 0.0, -12.0], -110.0, 0.0, 0.0)),
        ("top_down", at([-20.0, 0.0, -12.5], 180.0, 0.0, 0.0)),
        ("side_scroller", at([36.5, 0.0, COURSE_Z], -90.0, 0.0, 0.0)),
    ] {
        let pawn = area.instance(&format!("pawns/{name}"), name, pose)?;
        area.level.instance(pawn, "parts/health", "health", [0.0; 3])?;
    }
    for (x, top, width) in [(32.0, 0.8, 2.5), (28.0, 1.6, 2.0), (23.5, 2.8, 2.5), (18.0, 2.0, 3.0)] {
        area.block("Platform", Paint::Orange, [x, top - 0.2, COURSE_Z], [width, 0.4, 2.0])?;
    }
    Ok(())
}

/// Returns its camera.
fn zone(area: &mut Area, name: &str, centre: Vec3, size: [f32; 3], eye: Vec3) -> Outcome<Handle<Node>> {
    let node = area.instance("parts/camera_zone", name, centre)?;
    let zone = area.level.script_of::<CameraZone>(node)?;
    *zone.size = size.into();
    let camera = *zone.camera;
    nodes::set_pose(&mut area.level.scene.graph, camera, Pose::new(eye, Angles::facing(centre - eye)));
    Ok(camera)
}

fn corridor(area: &mut Area) -> Outcome {
    for side in [-2.2, 2.2] {
        area.block("Corridor wall", Paint::Clay, [CORRIDOR_X + side, 1.3, -24.0], [0.4, 2.6, 18.0])?;
    }
    let shots = [
        ("Shot from behind", -18.0, [1.5, 3.0, 6.0]),
        ("Shot from above", -24.0, [-1.6, 7.0, 0.0]),
        ("Shot from ahead", -30.0, [-1.4, 0.6, -7.0]),
    ];
    for (name, z, [x, y, along]) in shots {
        let centre = Vec3::new(CORRIDOR_X, 1.3, z);
        zone(area, name, centre, [4.0, 2.6, 6.0], Vec3::new(CORRIDOR_X + x, y, z + along))?;
    }
    Ok(())
}

fn rail(area: &mut Area) -> Outcome {
    let points = [[-13.0, 3.0, -36.0], [-9.0, 3.0, -44.0], [3.0, 3.5, -44.0], [13.0, 4.5, -41.0], [15.0, 5.0, -33.0]];
    let rail = area.level.add(area.group, "Rail", [0.0; 3], pivot());
    for point in points {
        area.level.add(rail, "Rail point", point, pivot());
    }
    for x in [-3.0, 0.0, 3.0, 6.0] {
        area.block("Column", Paint::White, [x, 1.5, -34.0], [0.6, 3.0, 0.6])?;
    }
    let camera = zone(area, "Rail walk", Vec3::new(0.0, 1.3, -36.5), [22.0, 2.6, 7.0], points[0].into())?;
    let rig = area.level.script_of::<CameraRig>(camera)?;
    *rig.stays_put = false;
    *rig.rail = rail;
    *rig.offset = ZERO;
    *rig.damping = 0.3;
    Ok(())
}

fn map_room(area: &mut Area) -> Outcome {
    let centre = Vec3::new(6.0, 1.3, -25.0);
    for (x, z, width, depth) in [(-3.0, 0.0, 0.4, 6.0), (1.0, 3.0, 4.0, 0.4), (2.0, -2.0, 2.0, 2.0)] {
        area.block("Hedge", Paint::Leaf, [centre.x + x, 0.6, centre.z + z], [width, 1.2, depth])?;
    }
    // No instance of the prefab, as the engine logs an error for one whose lens is of another kind.
    let room = area.level.add(area.group, "Map room", centre, pivot());
    let eye = Vec3::new(12.0, 14.0, -12.0);
    let camera = area.level.camera(room, Pose::new(eye, Angles::facing(-eye)), 45.0);
    let (mut zone, mut rig) = (CameraZone::default(), CameraRig::default());
    *zone.size = Vec3::new(11.0, 2.6, 11.0);
    *zone.camera = camera;
    *rig.takes_view = false;
    *rig.turns = false;
    *rig.stays_put = true;
    area.level.script(room, zone);
    area.level.script(camera, rig);
    let lens = Projection::Orthographic(OrthographicProjection { z_near: 0.05, z_far: 500.0, vertical_size: 6.5 });
    area.level.scene.graph[camera].cast_mut::<Camera>().ok_or("the zone has no camera")?.set_projection(lens);
    Ok(())
}
