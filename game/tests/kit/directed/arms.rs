//! What the spring arm ignores, and what it hides.

use super::*;

fn arm_length(rig: &Rig) -> f32 {
    (eye(rig) - rig.position(rig.find("third_person/Arm"))).norm()
}

#[test]
fn its_length_holds_past_a_row_of_poles_and_past_a_bar() {
    for (spacing, behind, yaw) in [(1.0, 1.5, 0.0), (0.5, 0.6, 45.0), (0.7, 2.9, 20.0)] {
        for (mut rig, is_mesh) in boxes_and_meshes() {
            rig.add(Block::floor(200.0));
            let hero = rig.spawn("third_person", [0.0; 3]);
            for index in 0..20 {
                let pole = Block::new([1.0 + index as f32 * spacing, 3.0, -behind], [0.1, 6.0, 0.1]);
                rig.add(pole.turned(Angles::from_yaw(yaw)).as_mesh(is_mesh));
            }
            rig.add(Block::new([-5.0, 1.9, -1.5], [8.0, 0.1, 0.1]).as_mesh(is_mesh));

            rig.hold(Key::A).watch(2.0, |rig| assert_near!(arm_length(rig), 3.0, 1e-3));
            rig.release(Key::A).hold(Key::D).watch(3.5, |rig| assert_near!(arm_length(rig), 3.0, 1e-3));

            assert!(rig.position(hero).x < -5.0);
        }
    }
}

#[test]
fn it_still_comes_in_for_a_pillar_a_sheet_a_walls_end_and_a_wall_behind_a_pole() {
    let pole = ([0.0, 3.0, -1.2], [0.1, 6.0, 0.1]);
    let scenes: [&[([f32; 3], [f32; 3])]; 5] = [
        &[([0.0, 3.0, -1.75], [0.5, 6.0, 0.5])],
        &[([0.0, 3.0, -1.505], [9.0, 6.0, 0.01])],
        &[([0.0, 3.0, -3.5], [0.1, 6.0, 4.0])],
        &[([1.05, 3.0, -1.55], [2.0, 6.0, 0.1])],
        &[pole, ([0.0, 3.0, -1.505], [9.0, 6.0, 0.01])],
    ];
    for (scene, is_mesh) in scenes.into_iter().flat_map(|scene| [(scene, false), (scene, true)]) {
        let (mut rig, _) = stage();
        scene.iter().for_each(|&(centre, size)| _ = rig.add(Block::new(centre, size).as_mesh(is_mesh)));

        assert_in!(eye(rig.run(0.2)).z, -1.4..-1.2);
    }
}

#[test]
fn its_length_holds_as_a_character_or_a_floater_passes() {
    for (name, height) in [("first_person", 0.3), ("floater", 1.9)] {
        let (mut rig, hero) = stage();
        rig.add(Block::new([0.0, 0.15, -1.5], [40.0, 0.3, 1.0]));
        let other = rig.spawn(name, facing([-5.0, height, -1.5], 90.0));

        rig.possess(hero).watch(2.5, |rig| {
            rig.pawn_mut(other).drive(Intent::moving(FORWARD));
            assert_near!(arm_length(rig), 3.0, 1e-3);
        });

        assert!(rig.position(other).x > 3.0);
    }
}

#[test]
fn a_character_too_near_the_camera_is_hidden_from_it() {
    let is_drawn = |rig: &Rig, path: &str| {
        let camera = rig.graph()[rig.find("Player Camera")].cast::<Camera>().unwrap();
        camera.render_mask.0 & rig.graph()[rig.find(path)].render_mask.0 != 0
    };
    let (mut rig, hero) = stage();
    let other = rig.spawn("first_person", [0.0, 0.6, -2.8]);
    rig.add(Block::new([0.0, 0.3, -2.8], [1.0, 0.6, 1.0]));
    rig.possess(hero).run(1.0);
    assert!(is_drawn(&rig, "third_person/Torso") && !is_drawn(&rig, "first_person/Torso"));

    rig.pawn_mut(other).teleport([9.0, 0.0, 9.0].into());
    rig.add(wall([0.0, 0.0, -0.35], 180.0, 0.5));

    assert!(!is_drawn(rig.run(0.2), "third_person/Torso") && is_drawn(&rig, "first_person/Torso"));
}
