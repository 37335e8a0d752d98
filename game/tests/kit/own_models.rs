//! The steps of docs/own-models.md: a level is set up as in the editor, saved, and played from its file.

mod clips;
mod shapes;

use crate::own_project::OwnProject;
use approx::assert_abs_diff_eq;
use fyrox::scene::mesh::Mesh;
use pawnkit::{input::Key, prelude::*, Block, Rig, TICK_RATES};

const LEVEL: &str = "data/own.rgs";

/// A project whose level has `prefab` wearing `model`, with these further `fields` set.
fn dressed(prefab: &str, height: f32, model: &str, fields: &str) -> OwnProject {
    let project = OwnProject::with_stock_files();
    project.write("data/own.gltf", model);
    project.write("data/own.gltf.meta", "(resource_id: \"7a1d5c30-64be-4f29-8d07-c2e91b5f3a68\")");
    let mut rig = Rig::with(project.kit(), 60.0);
    rig.add(Block::floor(200.0));
    let pawn = rig.spawn(prefab, [0.0, height, 0.0]);
    let stock_body = rig.find("Body");
    rig.graph_mut()[stock_body].set_enabled(false);
    let model = rig.spawn("data/own.gltf", Pose::new([0.0; 3], Angles::from_yaw(180.0)));
    rig.graph_mut().link_nodes(model, pawn);
    rig.set(pawn, &format!("body = 'own.gltf', {fields}"));
    project.save(&mut rig, LEVEL);
    project
}

fn play(project: &OwnProject, rate: f32) -> Rig {
    let mut rig = Rig::with(project.kit().with_level(LEVEL), rate);
    assert_eq!(rig.faults(), [""; 0]);
    rig
}

fn robot() -> OwnProject {
    dressed("third_person", 0.0, &shapes::robot(), "")
}

fn hexacopter() -> OwnProject {
    dressed("drone", 5.0, &shapes::hexacopter(), "rotors = ['Prop1', 'Prop2', 'Prop3', 'Prop4', 'Prop5', 'Prop6']")
}

/// The degrees by which the left leg is ahead of straight down.
fn swing(rig: &Rig) -> f32 {
    let leg = rig.pose(rig.possessed()).rotation.inverse() * rig.pose(rig.find("Leg.L")).rotation * -UP;
    leg.z.atan2(-leg.y).to_degrees()
}

#[test]
fn a_rigged_model_stands_jumps_and_crouches_by_the_names_of_its_clips() {
    let project = robot();
    let mut rig = play(&project, 60.0);
    assert_abs_diff_eq!(swing(rig.run(0.5)), 5.0, epsilon = 0.1);
    assert_abs_diff_eq!(swing(rig.tap(Key::Space).run(0.4)), 60.0, epsilon = 0.1);
    assert_abs_diff_eq!(swing(rig.run(1.0)), 5.0, epsilon = 0.1);
    assert_abs_diff_eq!(swing(rig.hold(Key::ControlLeft).run(0.5)), 80.0, epsilon = 0.1);
}

#[test]
fn the_machine_that_it_makes_is_no_setting_of_its_own() {
    let project = robot();
    let mut rig = play(&project, 60.0);

    rig.run(0.5);

    let character = rig.script::<pawnkit::pawns::Character>(rig.possessed());

    assert!(!rig.graph()[*character.state_machine].is_globally_enabled());
    assert!(rig.graph()[character.machine()].is_globally_enabled());
}

#[test]
fn its_walk_loops_at_the_pace_that_it_was_made_with() {
    let project = robot();
    for rate in TICK_RATES {
        let (mut rig, mut swings) = (play(&project, rate), Vec::new());

        rig.hold(Key::W).run(1.0).watch(4.0, |rig| swings.push(swing(rig)));

        // A stride of 0.8 s goes 30° each way, at 150°/s.
        assert_eq!(swings.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count(), 5, "at {rate} Hz");
        assert_abs_diff_eq!(swings.iter().copied().fold(0.0, f32::max), 30.0, epsilon = 150.0 / rate);
    }
}

#[test]
fn it_faces_the_way_that_it_walks_and_its_skin_hangs_on_its_own_bones() {
    let project = robot();
    let mut rig = play(&project, 60.0);

    rig.hold(Key::A).run(1.0);

    let nose = rig.position(rig.find("Nose")) - rig.position(rig.possessed());
    assert_abs_diff_eq!(nose, Vec3::new(0.34, 1.66, 0.0), epsilon = 0.01);
    let skin = rig.graph()[rig.find("Skin")].cast::<Mesh>().unwrap();
    assert_eq!(skin.surfaces()[0].bones(), ["Pelvis", "Leg.L", "Leg.R"].map(|bone| rig.find(bone)));
    assert!(skin.is_globally_enabled() && !rig.graph()[rig.find("Torso")].is_globally_enabled());
}

#[test]
fn six_rotors_spin_about_their_own_axes_against_their_neighbours() {
    let project = hexacopter();
    for rate in TICK_RATES {
        let mut rig = play(&project, rate);
        let rotors = [1, 2, 3, 4, 5, 6].map(|place| rig.find(&format!("Prop{place}")));
        rig.run(0.5);
        let (mut last, mut turned) = (rotors.map(|rotor| rig.pose(rotor).rotation), [ZERO; 6]);

        rig.watch(2.0, |rig| {
            for (place, now) in rotors.map(|rotor| rig.pose(rotor).rotation).into_iter().enumerate() {
                turned[place] += (std::mem::replace(&mut last[place], now).inverse() * now).scaled_axis();
            }
        });

        for place in 0..6 {
            let way = if place % 2 == 0 { UP } else { -UP };
            assert_abs_diff_eq!(turned[place].map(f32::to_degrees), way * 2.0 * 500.0, epsilon = 1.0);
            assert_abs_diff_eq!((last[place] * UP).angle(&UP).to_degrees(), 10.0, epsilon = 0.1);
        }
    }
}

#[test]
fn a_drone_model_that_was_turned_round_dips_its_nose_to_fly_forward() {
    let project = hexacopter();
    let mut rig = play(&project, 60.0);

    rig.hold(Key::W).run(2.0);

    let nose = rig.position(rig.find("Nose")) - rig.position(rig.possessed());
    let (sine, cosine) = 30.0f32.to_radians().sin_cos();
    assert_abs_diff_eq!(nose, Vec3::new(0.0, -sine, cosine) * 0.45, epsilon = 0.005);
}
