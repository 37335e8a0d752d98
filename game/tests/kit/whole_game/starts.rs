use super::*;
use pawnkit::{control::PlayerController, input::Device};

pub fn join(rig: &mut Rig, pad: u32) -> Handle<Node> {
    let controller = rig.start().spawn("player_controller", [0.0; 3]);
    rig.script_mut::<PlayerController>(controller).claim_device(Some(Device::Pad(pad)));
    rig.run(0.1).script::<PlayerController>(controller).pawn()
}

#[test]
fn a_player_gets_the_starts_pawn_facing_its_way() {
    for (prefab, height) in [("third_person", 0.0), ("car", 0.0), ("drone", 1.2)] {
        let mut rig = rig_at(60.0);
        rig.add(Block::floor(100.0));
        rig.spawn("floater", [20.0, 2.0, 0.0]);
        let start = rig.spawn("player_start", facing([3.0, 0.0, 4.0], 90.0));
        if prefab != "third_person" {
            rig.set(start, &format!("pawn = 'data/pawns/{prefab}.rgs'"));
        }
        let pawn = rig.start().possessed();

        assert_eq!(rig.graph()[pawn].name(), prefab);
        assert_near!(rig.position(pawn), Vec3::new(3.0, height, 4.0), 1e-3);
        assert_near!(rig.view().pose.angles().yaw, 90.0, 0.1);
        assert_eq!(rig.run(1.0).notices(), [""; 0]);
    }
}

#[test]
fn a_pawn_that_the_level_means_comes_before_a_start_and_one_that_is_removed_is_replaced() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(100.0));
    rig.spawn("player_start", [3.0, 0.0, 4.0]);
    let meant = rig.spawn("floater", [20.0, 2.0, 0.0]);
    assert_eq!(rig.set(meant, "'pawn.auto_possess' = true").run(0.1).possessed(), meant);

    let next = rig.remove(meant).run(0.1).possessed();
    assert_near!(rig.position(next), Vec3::new(3.0, 0.0, 4.0), 0.01);
}

#[test]
fn four_players_at_two_starts_are_never_inside_each_other_or_a_wall() {
    for is_mesh in [false, true] {
        let mut rig = rig_at(60.0);
        rig.add(Block::floor(100.0).as_mesh(is_mesh));
        rig.add(wall([0.5, 0.0, 0.0], 90.0, 0.1).as_mesh(is_mesh));
        [0.0, 10.0].into_iter().for_each(|z| _ = rig.spawn("player_start", [0.0, 0.0, z]));
        let first = rig.start().possessed();
        let pawns = [first, join(&mut rig, 0), join(&mut rig, 1), join(&mut rig, 2)];
        let places = pawns.map(|pawn| rig.pawn(pawn).reset_point().position);

        assert_eq!(places[..2], [ZERO, FORWARD * 10.0]);
        for (index, place) in places.iter().enumerate() {
            assert!(places[..index].iter().all(|other| (other - place).norm() >= 0.7), "{places:?}");
            assert!(place.x < 0.2 && place.y.abs() < 1e-3, "{place}");
        }
        assert!(rig.notices()[1].contains("more players (4) than starts (2)"), "{:?}", rig.notices());
    }
}

#[test]
fn with_no_start_players_take_free_pawns_and_then_copies_of_the_first() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(100.0));
    let [first, free] = [0.0, 20.0].map(|x| rig.spawn("car", [x, 0.0, 0.0]));

    assert_eq!(join(&mut rig, 0), free);
    let copy = join(&mut rig, 1);
    assert_eq!(rig.graph()[copy].name(), "car");
    assert_in!((rig.run(1.0).position(copy) - rig.position(first)).norm(), 2.0..6.0);
    assert_near!(horizontal(rig.position(first)), ZERO, 0.01);
}

#[test]
fn a_copy_of_the_first_player_is_as_mortal_and_on_their_team_but_whole() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(100.0));
    let first = mortal(&mut rig, "third_person", [0.0; 3]);
    rig.set(first, "'health/team' = 3, 'health/max' = 70");
    hurt(&mut rig, first, 20.0);

    let copy = join(rig.run(0.1), 0);
    assert_eq!([first, copy].map(|pawn| health(&rig, pawn)), [50.0, 70.0]);
    assert_eq!(*Health::of(rig.graph(), copy).unwrap().team, 3);
}

#[test]
fn two_that_share_a_reset_point_come_back_side_by_side() {
    for (mut rig, prefab) in each(["car", "drone", "cruiser", "floater", "third_person"]) {
        for delay in [0.0, 1.0] {
            let floor = rig.add(Block::floor(200.0).as_mesh(delay > 0.0));
            let point = UP * if ["drone", "floater"].contains(&prefab) { 2.0 } else { 0.0 };
            let pawns = [20.0, 40.0].map(|x| rig.spawn(prefab, point + LEFT * x));
            rig.run(0.1);
            for pawn in pawns {
                rig.pawn_mut(pawn).set_reset_point(point.into());
                rig.pawn_mut(pawn).reset();
                rig.run(delay);
            }

            let [first, second] = pawns.map(|pawn| horizontal(rig.run(1.0).position(pawn)));
            assert_near!(first, ZERO, 0.01);
            assert_in!(second.norm(), 0.6..6.0);
            assert!(pawns.iter().all(|&pawn| rig.velocity(pawn).norm() < 0.05));
            rig.remove(pawns[0]).remove(pawns[1]).remove(floor).tick();
        }
    }
}
