use crate::support::*;
use pawnkit::{playground::Target, projectile::Weapon};

#[test]
fn held_fire_keeps_its_rate_at_any_tick_rate() {
    for (mut rig, rate) in each([10.0, 7.0, 100.0]) {
        rig.add(Block::floor(20.0));
        let pawn = rig.spawn("first_person", [0.0; 3]);

        rig.set(pawn, &format!("'Weapon/fire_rate' = {rate}")).hold(Key::MouseLeft).run(10.0);

        assert_near!(rig.events(EventKind::Fire).len() as f32, rate * 10.0);
    }
}

#[test]
fn a_shot_goes_to_what_the_crosshair_covers() {
    for distance in [3.0, 12.0] {
        for (mut rig, (name, weapon)) in each([("first_person", 0), ("first_person", 1), ("drone", 0)]) {
            rig.add(Block::floor(100.0));
            rig.add(wall([0.0, 0.0, distance], 0.0, 1.0));
            place_over_floor(&mut rig, name, 0.0);
            if weapon == 1 {
                rig.tap(Key::Q);
            }
            let eye = rig.mouse(80.0, -30.0).run(0.1).view().pose;
            let covered = eye.position + eye.forward() * ((distance - eye.position.z) / eye.forward().z);

            let hit = rig.tap(Key::MouseLeft).run(1.5).events(EventKind::Hit).remove(0);

            assert_near!(hit.position, covered, 0.05);
        }
    }
}

#[test]
fn with_the_muzzle_through_a_wall_the_hit_is_on_the_near_side_and_the_gun_draws_back() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(20.0));
        rig.add(wall([0.0, 0.0, 0.31], 0.0, 0.02).as_mesh(is_mesh));
        rig.spawn("first_person", [0.0; 3]);

        let hit = rig.tick().tap(Key::MouseLeft).run(0.5).events(EventKind::Hit).remove(0);

        assert!(rig.position(rig.find("Weapon")).z > 0.33);
        assert_near!(hit.position.z, 0.31, 0.001);
        assert_near!(hit.normal, -FORWARD, 1e-4);
        assert!(rig.position(rig.find("Gun")).z < 0.31);
    }
}

#[test]
fn a_drone_at_full_speed_never_hits_itself() {
    for mut rig in rigs() {
        rig.spawn("drone", [0.0, 50.0, 0.0]);

        rig.hold(Key::W).run(5.0).hold(Key::A).hold(Key::MouseLeft);
        for _ in 0..60 {
            rig.mouse(400.0, 20.0).run(1.0 / 6.0);
        }

        assert_near!(rig.events(EventKind::Fire).len() as f32, 20.0, 1.0);
        assert_eq!(rig.events(EventKind::Hit).len(), 0);
    }
}

#[test]
fn a_missile_locks_on_the_target_nearest_the_crosshair_and_fells_it() {
    for mut rig in floors() {
        rig.spawn("drone", [0.0, 3.0, 0.0]);
        let [near, far] = [3.0, -7.0].map(|x| rig.spawn("target", [x, 0.0, 40.0]));
        body(&mut rig, near).set_lin_vel(LEFT * 3.0);

        rig.run(0.1);
        assert_eq!(rig.script::<Weapon>(rig.find("FireSocket")).lock(), near);
        assert!(rig.hud().contains("[ ]"));

        rig.tap(Key::MouseLeft).run(1.5);
        assert_eq!([near, far].map(|target| rig.script::<Target>(target).is_down()), [true, false]);
        assert!(!rig.run(3.0).script::<Target>(near).is_down());
    }
}

#[test]
fn a_grenade_pushes_what_is_near_but_not_what_is_behind_a_wall() {
    for mut rig in floors() {
        rig.add(wall([0.0, 0.0, 1.0], 0.0, 0.2));
        let places = [[2.0, 0.4, -1.0], [0.0, 0.4, 2.5], [-9.0, 0.4, -1.0]];
        let crates = places.map(|place| rig.spawn("crate", place));
        let grenade = rig.spawn("grenade", [0.0, 0.1, -1.0]);

        rig.set(grenade, "initial_speed = 0, velocity = [0, 0, 0]").run(4.0);

        let moved = [0, 1, 2].map(|index| (rig.position(crates[index]) - Vec3::from(places[index])).norm() > 0.5);
        assert_eq!(moved, [true, false, false]);
        assert!(!rig.graph().is_valid_handle(grenade));
    }
}

#[test]
fn spread_keeps_shots_within_its_cone() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(20.0));
    rig.add(wall([0.0, 0.0, 10.68], 0.0, 1.0));
    let pawn = rig.spawn("first_person", [0.0; 3]);

    rig.set(pawn, "'Weapon/spread' = 5").hold(Key::MouseLeft).run(10.0);

    let strays = rig.events(EventKind::Hit).into_iter().map(|hit| (hit.position.xy() - Vec2::new(0.0, 1.65)).norm());
    let widest = 10.0 * 5_f32.to_radians().tan();
    assert_in!(strays.fold(0.0, f32::max), widest * 0.9..widest * 1.02);
}

#[test]
fn holding_fire_for_ten_minutes_leaves_the_counts_level() {
    for (name, weapon) in [("first_person", 0), ("first_person", 1), ("drone", 0)] {
        let mut rig = rig_at(30.0);
        rig.add(Block::floor(100.0));
        rig.add(wall([0.0, 0.0, 20.0], 0.0, 1.0));
        place_over_floor(&mut rig, name, 0.0);
        if weapon == 1 {
            rig.tap(Key::Q);
        }
        rig.forget_events().hold(Key::MouseLeft);
        let mut peak = |seconds: f32| {
            let mut peak = (0, 0);
            rig.watch(seconds, |rig| peak = peak.max((rig.graph().node_count(), sounds(rig))));
            (peak, crate::heap::held())
        };

        let (early, _, late) = (peak(60.0), peak(480.0), peak(60.0));

        assert_eq!(late.0, early.0);
        assert_in!(late.1 - early.1, -100_000..100_000);
    }
}

#[test]
fn a_shot_is_seen_and_heard() {
    use fyrox::scene::{
        mesh::Mesh,
        sound::{Sound, Status},
    };
    let mut rig = Rig::at(60.0);
    rig.add(Block::floor(100.0));
    rig.spawn("first_person", [0.0; 3]);
    let signs = |rig: &mut Rig| {
        rig.draw(1.0);
        let sprites = rig.graph()[rig.find("Shot Sprites")].cast::<Mesh>().unwrap();
        let mut sounds = rig.graph().linear_iter().filter_map(|node| node.cast::<Sound>());
        let is_seen = !sprites.surfaces()[0].data_ref().data_ref().geometry_buffer.is_empty();
        (is_seen, sounds.any(|sound| sound.status() == Status::Playing))
    };

    assert_eq!(signs(rig.run(0.5)), (false, false));
    assert_eq!(signs(rig.tap(Key::MouseLeft).run(0.05)), (true, true));
}
