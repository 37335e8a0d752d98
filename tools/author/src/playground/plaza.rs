use super::Area;
use crate::{
    model::{at, Model},
    palette::Paint,
    Outcome,
};
use fyrox::scene::{
    base::BaseBuilder,
    mesh::{
        surface::{SurfaceBuilder, QUAD},
        MeshBuilder,
    },
};
use pawnkit::{
    parts::Monitor,
    pawns::{Character, FixedCamera, Orbit},
    prelude::*,
};

pub fn build(area: &mut Area) -> Outcome {
    area.instance("parts/player_controller", "Player", [0.0; 3])?;
    let mut pawns = Vec::new();
    for (name, pose) in [
        ("orbit", at([0.0, 0.6, 12.0], 0.0, 0.0, 0.0)),
        ("travel", at([9.0, 4.0, -7.0], -25.0, -8.0, 0.0)),
        ("drone", at([0.0, 2.2, 0.0], 0.0, 0.0, 0.0)),
        ("first_person", at([-7.5, 0.0, 4.0], -38.0, 0.0, 0.0)),
        ("third_person", at([7.0, 0.0, 4.0], 33.0, 0.0, 0.0)),
        ("floater", at([11.5, 1.2, 6.5], 15.0, 0.0, 0.0)),
        ("cruiser", at([3.6, 0.0, 1.5], -3.0, 0.0, 0.0)),
        ("car", at([-3.8, 0.0, 2.0], 3.0, 0.0, 0.0)),
        ("fixed_camera", at([11.0, 5.0, 13.0], -140.0, -16.0, 0.0)),
    ] {
        pawns.push(area.instance(&format!("pawns/{name}"), name, pose)?);
    }
    for character in [pawns[3], pawns[4]] {
        let movement = &mut area.level.script_of::<Character>(character)?.movement;
        *movement.air_jumps = 1;
        *movement.mantle_height = 2.2;
    }
    *area.level.script_of::<Orbit>(pawns[0])?.distance = 21.0;
    let eye = area.level.scene.graph.find_by_name(pawns[0], "Camera").ok_or("the orbit has no camera")?.0;
    pawnkit::nodes::set_pose(
        &mut area.level.scene.graph,
        eye,
        at([0.0, 0.6, 12.0], 0.0, -9.5, 0.0) * Pose::from([0.0, 0.0, -21.0]),
    );
    *area.level.script_of::<FixedCamera>(pawns[8])?.track = pawns[2];
    area.solid("Camera mast", [11.35, 2.3, 13.42], Model::default().drum(Paint::Steel, [0.0; 3], 0.08, 4.6))?;

    let mut rings = Model::default();
    for (paint, x, z, radius) in [
        (Paint::Orange, 0.0, 0.0, 1.5),
        (Paint::Red, -7.5, 4.0, 0.8),
        (Paint::Blue, 7.0, 4.0, 0.8),
        (Paint::Teal, 11.5, 6.5, 0.7),
    ] {
        rings.turned(paint, [x, 0.012, z], 32, &[[radius, 0.0], [radius - 0.14, 0.001], [radius, 0.0]]);
    }
    area.marking("Starting rings", &rings)?;
    area.sign("PAWNKIT", Paint::Ink, [0.0, 0.0, 15.0].into(), 1.5, 4.2)?;

    let stand = at([-8.4, 0.0, 15.0], 0.0, 0.0, 0.0);
    area.solid(
        "Monitor stand",
        stand,
        Model::default().block(Paint::Ink, [0.0, 3.0, 0.14], [5.1, 3.0, 0.2]).block(
            Paint::Steel,
            [0.0, 0.8, 0.12],
            [0.5, 1.6, 0.16],
        ),
    )?;
    let quad =
        MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![SurfaceBuilder::new(QUAD.resource.clone()).build()]);
    let screen = area.level.add(area.group, "Monitor", stand * Pose::from([0.0, 3.0, 0.0]), quad.build_node());
    area.level.scene.graph[screen].set_scale(Vec3::new(4.8, 2.7, 1.0));
    let mut monitor = Monitor::default();
    *monitor.source = pawns[8];
    area.level.script(screen, monitor);
    Ok(())
}
