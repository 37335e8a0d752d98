//! The prefabs in `data/parts` that change how a character gets about.

use crate::{
    model::Model,
    palette::Paint,
    prefab::{pivot, Prefab},
    studio::Studio,
    Outcome,
};
use fyrox::scene::{
    mesh::{Mesh, RenderPath},
    Scene,
};
use pawnkit::{
    parts::{GravityZone, JumpPad, Ladder, Water},
    prelude::*,
};

pub fn write(studio: &Studio) -> Outcome {
    studio.write_scene("data/parts/water.rgs", || water(Prefab::new(studio, "water", pivot())))?;
    studio.write_scene("data/parts/ladder.rgs", || ladder(Prefab::new(studio, "ladder", pivot())))?;
    studio.write_scene("data/parts/jump_pad.rgs", || jump_pad(Prefab::new(studio, "jump_pad", pivot())))?;
    studio.write_scene("data/parts/gravity_zone.rgs", || {
        Prefab::new(studio, "gravity_zone", pivot()).finish(GravityZone::default())
    })
}

pub fn see_through(prefab: &mut Prefab, name: &str, model: &Model) -> Outcome<Handle<Node>> {
    let node = prefab.model(prefab.root, name, [0.0; 3], model)?;
    let mesh: &mut Mesh = prefab.scene.graph.try_get_mut_of_type(node)?;
    mesh.set_render_path(RenderPath::Forward);
    mesh.set_cast_shadows(false);
    Ok(node)
}

fn water(mut prefab: Prefab) -> Outcome<Scene> {
    let mut water = Water::default();
    let underside = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[x, z]| Vec3::new(x, 0.5, z));
    *water.model = see_through(
        &mut prefab,
        "Model",
        Model::default().block(Paint::Water, [0.0; 3], [1.0; 3]).face(Paint::Water, &underside),
    )?;
    prefab.scene.graph[*water.model].set_scale(*water.size);
    // It faces the eye, just beyond the near clip plane.
    let veil = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|[x, y]| Vec3::new(x, y, 0.12));
    *water.murk = see_through(&mut prefab, "Murk", Model::default().face(Paint::Murk, &veil))?;
    prefab.scene.graph[*water.murk].set_visibility(false);
    prefab.finish(water)
}

fn ladder(mut prefab: Prefab) -> Outcome<Scene> {
    let mut ladder = Ladder::default();
    let mut section = Model::default();
    for side in [-0.33, 0.33] {
        section.block(Paint::Yellow, [side, 0.5, 0.04], [0.06, 1.0, 0.08]);
    }
    for rung in 0..3 {
        section.block(Paint::Steel, [0.0, (rung as f32 + 0.5) / 3.0, 0.05], [0.6, 0.04, 0.04]);
    }
    *ladder.model = prefab.add(prefab.root, "Model", [0.0; 3], pivot());
    for metre in 0..*ladder.height as u32 {
        prefab.model(*ladder.model, "Section", UP * metre as f32, &section)?;
    }
    prefab.finish(ladder)
}

fn jump_pad(mut prefab: Prefab) -> Outcome<Scene> {
    let mut pad = JumpPad::default();
    let mut model = Model::default();
    model.turned(Paint::Ink, [0.0; 3], 20, &[[0.95, 0.0], [0.85, 0.04]]);
    model.hoop(Paint::Orange, [0.0, 0.04, 0.0], 0.7, 0.04).drum(Paint::Glow, [0.0, 0.04, 0.0], 0.4, 0.02);
    prefab.model(prefab.root, "Model", [0.0; 3], &model)?;
    *pad.sound = prefab.sound(prefab.root, "Sound", "launch", 0.4, false)?;
    prefab.finish(pad)
}
