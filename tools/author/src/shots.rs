//! The prefabs in `data/projectiles`.

use crate::{
    model::{at, Model},
    palette::Paint,
    prefab::{pivot, Prefab},
    studio::Studio,
    Outcome,
};
use pawnkit::{prelude::*, projectile::Projectile};

type Recipe = fn(&mut Projectile, &mut Model) -> [&'static str; 3];

pub fn write(studio: &Studio) -> Outcome {
    let recipes: [(&str, Recipe); 4] = [("ball", ball), ("bullet", bullet), ("grenade", grenade), ("missile", missile)];
    for (name, recipe) in recipes {
        studio.write_scene(&format!("data/projectiles/{name}.rgs"), || {
            let (mut prefab, mut shot, mut model) =
                (Prefab::new(studio, name, pivot()), Projectile::default(), Model::default());
            let sounds = recipe(&mut shot, &mut model);
            for (field, sound) in
                [&mut shot.payload.fire_sound, &mut shot.payload.hit_sound, &mut shot.payload.burst_sound]
                    .into_iter()
                    .zip(sounds)
            {
                **field = (!sound.is_empty()).then(|| studio.load(&format!("data/sounds/{sound}.wav"))).transpose()?;
            }
            *shot.visual = prefab.model(prefab.root, "Visual", [0.0; 3], &model)?;
            prefab.finish(shot)
        })?;
    }
    Ok(())
}

fn ball(_: &mut Projectile, model: &mut Model) -> [&'static str; 3] {
    model.ball(Paint::Orange, [0.0; 3], 0.05);
    [""; 3]
}

fn bullet(shot: &mut Projectile, model: &mut Model) -> [&'static str; 3] {
    (*shot.initial_speed, *shot.radius, *shot.mass, *shot.lifetime) = (150.0, 0.01, 0.03, 3.0);
    (*shot.pooled, *shot.remove_when_stopped, *shot.rotation_follows_velocity, *shot.payload.trail_time) =
        (true, true, true, 0.03);
    model.block(Paint::Yellow, [0.0; 3], [0.02, 0.02, 0.12]);
    ["shot", "knock", ""]
}

fn grenade(shot: &mut Projectile, model: &mut Model) -> [&'static str; 3] {
    (*shot.initial_speed, *shot.radius, *shot.mass, *shot.lifetime, *shot.reload_time) = (18.0, 0.08, 0.4, 2.5, 0.7);
    (*shot.should_bounce, *shot.bounciness, *shot.friction, *shot.show_arc) = (true, 0.35, 0.45, true);
    let payload = &mut shot.payload;
    (*payload.damage, *payload.burst_radius, *payload.trail_time, *payload.color) =
        (60.0, 5.0, 0.3, Color::opaque(255, 170, 70));
    model.ball(Paint::Ink, [0.0; 3], 0.08).hoop(Paint::Orange, [0.0; 3], 0.078, 0.014);
    ["launch", "knock", "burst"]
}

fn missile(shot: &mut Projectile, model: &mut Model) -> [&'static str; 3] {
    (*shot.initial_speed, *shot.max_speed, *shot.homing_acceleration, *shot.gravity_scale) = (40.0, 50.0, 120.0, 0.0);
    (*shot.radius, *shot.mass, *shot.lifetime, *shot.remove_when_stopped, *shot.rotation_follows_velocity) =
        (0.08, 0.5, 6.0, true, true);
    let payload = &mut shot.payload;
    (*payload.damage, *payload.burst_radius, *payload.trail_time, *payload.color) =
        (60.0, 3.5, 0.7, Color::opaque(235, 225, 210));
    let along = at([0.0; 3], 0.0, -90.0, 0.0);
    model.turned(Paint::White, along, 10, &[[0.05, -0.45], [0.055, -0.08]]).turned(
        Paint::Red,
        along,
        10,
        &[[0.055, -0.08], [0.0, 0.08]],
    );
    model
        .block(Paint::Red, [0.0, 0.0, -0.39], [0.26, 0.01, 0.12])
        .block(Paint::Red, [0.0, 0.0, -0.39], [0.01, 0.26, 0.12])
        .ball(Paint::Glow, [0.0, 0.0, -0.47], 0.045);
    ["launch", "", "burst"]
}
