use super::*;

fn aimed_pad(rig: &mut Rig, target: [f32; 3]) -> Handle<Node> {
    add_pivot(rig, "goal", target);
    let pad = rig.spawn("jump_pad", [0.0, 0.0, 3.0]);
    *rig.script_mut::<pawnkit::parts::JumpPad>(pad).target = rig.find("goal");
    pad
}

#[test]
fn a_pad_launches_along_its_own_axes() {
    for (mut rig, hero, _) in heroes() {
        part(&mut rig, "jump_pad", facing([0.0; 3], 90.0), "velocity = [0, 10, 4]");

        assert_near!(apex(&mut rig, hero, 1.5), 5.10, 0.01);
        assert_near!(landing(&mut rig, hero), LEFT * 4.0 * 20.0 / GRAVITY, 0.02);
    }
}

#[test]
fn a_pad_lands_a_character_on_its_target_with_forward_held_and_at_any_gravity_scale() {
    for fields in ["", "gravity_scale = 2.5"] {
        for (mut rig, hero, is_mesh) in heroes() {
            rig.add(Block::new([0.0, 1.5, 18.0], [6.0, 3.0, 6.0]).as_mesh(is_mesh));
            aimed_pad(&mut rig, [0.0, 3.0, 18.0]);
            assert_eq!(rig.set(hero, fields).faults(), [""; 0]);

            assert_near!(landing(rig.hold(Key::W), hero), Vec3::new(0.0, 3.0, 18.0), 0.03);
        }
    }
}

#[test]
fn it_goes_higher_over_what_is_in_the_way_and_lands_on_top_of_a_body() {
    for (mut rig, hero, is_mesh) in heroes() {
        let island = rig.add(Block::new([0.0, 1.5, 18.0], [6.0, 3.0, 6.0]).as_mesh(is_mesh));
        rig.add(Block::new([0.0, 3.0, 10.0], [20.0, 6.0, 0.5]).as_mesh(is_mesh));
        let pad = rig.spawn("jump_pad", [0.0; 3]);
        *rig.script_mut::<pawnkit::parts::JumpPad>(pad).target = island;
        assert_eq!(rig.faults(), [""; 0]);

        assert_near!(landing(&mut rig, hero), Vec3::new(0.0, 3.0, 18.0), 0.03);
    }
}

#[test]
fn a_target_that_it_cannot_reach_is_named() {
    let roofed = |rig: &mut Rig| _ = rig.add(Block::new([0.0, 2.5, 10.0], [60.0, 0.2, 60.0]).named("roof"));
    let weightless = |rig: &mut Rig| *rig.graph_mut().physics.gravity = ZERO;
    type Change = fn(&mut Rig);
    let cases: [(f32, Change, &str); 3] =
        [(18.0, roofed, "\"roof\" is in the way"), (5000.0, |_| (), "that takes"), (18.0, weightless, "no gravity")];
    for (distance, change, words) in cases {
        let (mut rig, hero, _) = heroes().next().unwrap();
        aimed_pad(&mut rig, [0.0, 0.0, distance]);
        change(&mut rig);

        assert!(
            matches!(&rig.faults()[..], [fault] if fault.contains("cannot reach") && fault.contains(words)),
            "{words}"
        );
        rig.hold(Key::W).watch(2.0, |rig| assert!(rig.velocity(hero).norm() < 110.0));
    }
}

#[test]
fn it_launches_vehicles_and_one_that_crosses_it_within_a_tick() {
    for (mut rig, name) in each(["car", "cruiser", "third_person"]) {
        rig.add(Block::floor(600.0));
        let pawn = rig.spawn(name, [0.0; 3]);
        rig.spawn("jump_pad", [0.0, 0.0, 9.0]);

        rig.run(1.0).pawn_mut(pawn).launch(FORWARD * 100.0);

        assert_near!(apex(&mut rig, pawn, 1.5), 5.10, 0.2);
    }
}
