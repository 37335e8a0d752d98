use super::Area;
use crate::{
    lettering,
    model::{at, Model},
    palette::Paint,
    prefab::{body, collider},
    Outcome,
};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType::KinematicVelocityBased};
use pawnkit::{playground::Mover, prelude::*};

const DECK_HEIGHT: f32 = 3.0;
/// Where the deck's near face is.
const DECK_EDGE: f32 = 30.0;

pub fn build(area: &mut Area) -> Outcome {
    area.sign("WALK", Paint::Teal, at([16.5, 0.0, 15.5], 40.0, 0.0, 0.0), 1.0, 3.0)?;
    area.block("Deck", Paint::Course, [25.0, DECK_HEIGHT / 2.0, DECK_EDGE + 3.0], [16.0, DECK_HEIGHT, 6.0])?;
    for step in 0..10 {
        let (height, z) = (0.3 * (step + 1) as f32, DECK_EDGE - 0.4 * (9.5 - step as f32));
        area.block(&format!("Stair {}", step + 1), Paint::Stone, [19.0, height / 2.0, z], [3.0, height, 0.4])?;
    }
    for (degrees, paint, x) in [(40.0_f32, Paint::Course, 24.0), (50.0, Paint::Clay, 28.5)] {
        let run = DECK_HEIGHT / degrees.to_radians().tan();
        area.solid(
            &format!("Ramp {degrees}"),
            [x, 0.0, DECK_EDGE],
            Model::default().hull(
                paint,
                [0.0; 3],
                &[[-run, 1.5, 1.5, -0.01, 0.0], [0.0, 1.5, 1.5, -0.01, DECK_HEIGHT]],
            ),
        )?;
        let mut words = Model::default();
        lettering::write(
            &mut words,
            Paint::White,
            at([x, DECK_HEIGHT / 2.0 + 0.02, DECK_EDGE - run / 2.0], 0.0, degrees - 90.0, 0.0),
            &format!("{degrees}°"),
            0.9,
        );
        area.marking(&format!("Letters {degrees}"), &words)?;
    }
    area.block("Low step", Paint::Course, [21.0, 0.2, 19.0], [2.0, 0.4, 2.0])?;
    area.block("High step", Paint::Clay, [24.0, 0.25, 19.0], [2.0, 0.5, 2.0])?;
    area.block("Low roof", Paint::Course, [33.0, 1.55, 22.0], [4.0, 0.3, 4.0])?;
    for side in [-1.0, 1.0] {
        area.block("Roof wall", Paint::Stone, [33.0 + side * 1.85, 0.7, 22.0], [0.3, 1.4, 4.0])?;
    }

    let lift =
        area.block_of(KinematicVelocityBased, "Lift", Paint::Yellow, [34.6, -0.05, DECK_EDGE + 3.0], [3.0, 0.3, 3.0])?;
    let mut rising = Mover::default();
    *rising.travel = UP * (DECK_HEIGHT - 0.1);
    area.level.script(lift, rising);

    let table = area.level.add(area.group, "Turntable", [29.0, 0.1, 14.5], body(KinematicVelocityBased).build_node());
    area.level.add(table, "Collider", [0.0; 3], collider(ColliderShape::cylinder(0.1, 3.0), 0.9).build_node());
    let mut top = Model::default();
    top.drum(Paint::Yellow, [0.0; 3], 3.0, 0.2).block(Paint::Ink, [0.0, 0.1, 0.0], [5.8, 0.01, 0.3]).block(
        Paint::Ink,
        [0.0, 0.1, 0.0],
        [0.3, 0.012, 5.8],
    );
    area.level.model(table, "Mesh", [0.0; 3], &top)?;
    let mut turning = Mover::default();
    *turning.spin = 35.0;
    area.level.script(table, turning);

    for (index, [x, z]) in [[17.0, 21.0], [16.2, 23.0], [27.0, 22.0]].into_iter().enumerate() {
        area.instance(
            "props/crate",
            &format!("Course crate {}", index + 1),
            at([x, 0.4, z], index as f32 * 25.0, 0.0, 0.0),
        )?;
    }
    Ok(())
}
