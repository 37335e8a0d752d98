//! The same run again, from the start, from a snapshot and from a saved game.

use super::*;
use crate::whole_game::mortal;

/// Walkers that cross through a field of pillars, a car, a drone, and a guard who has the player in sight.
fn bustle() -> (Site, Vec<Handle<Node>>) {
    let mut site = site(true);
    for index in 0..25 {
        let [x, z] = [index % 5, index / 5].map(|place| place as f32 * 4.0 - 8.0);
        site.solid([x - 1.0, 0.0, z - 1.0], [x + 1.0, 6.0, z + 1.0]);
    }
    let rim = (0..8).map(|index| Angles::from_yaw(45.0 * index as f32).rotation() * FORWARD * 15.0);
    let mut pawns: Vec<_> = rim.map(|start| site.walker(start, -start)).collect();
    pawns.push(site.send("car", [0.0, 0.0, -25.0], [0.0, 0.0, 25.0]));
    pawns.push(site.send("drone", [0.0, 4.0, -20.0], [0.0, 4.0, 20.0]));
    pawns.push(site.rig.spawn("guard", [40.0, 0.0, 0.0]));
    let player = mortal(&mut site.rig, "third_person", [40.0, 0.0, 24.0]);
    site.rig.start().possess(player);
    (site, pawns)
}

fn places(rig: &Rig, pawns: &[Handle<Node>]) -> Vec<Vec3> {
    pawns.iter().map(|&pawn| rig.position(pawn)).collect()
}

#[test]
fn every_run_is_the_same_to_the_bit() {
    let [first, second, third] = [(); 3].map(|()| {
        let (mut site, pawns) = bustle();
        places(site.rig.run(6.0), &pawns)
    });

    assert!(first[0].z < 0.0);
    assert_eq!([&second, &third], [&first; 2]);
}

#[test]
fn a_snapshot_replays_to_the_bit_while_it_is_baking_and_after() {
    for seconds in [0.05, 0.3, 2.5] {
        let (mut site, mut pawns) = bustle();
        // Rigid bodies do not come back to the bit.
        pawns.drain(8..10).for_each(|pawn| _ = site.rig.remove(pawn));
        let kept = site.rig.run(seconds).snapshot();
        let first = places(site.rig.run(3.0), &pawns);

        assert_eq!(places(site.rig.restore(&kept).unwrap().run(3.0), &pawns), first);
    }
}

#[test]
fn all_arrive_after_a_saved_game_is_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("slot.save");
    let (mut saved, pawns) = bustle();
    saved.rig.script_mut::<Autopilot>(pawns[0]).go_to(LEFT * -30.0);
    saved.rig.run(2.0).save(&file).unwrap();
    let mut site = Site { rig: rig_at(60.0), is_mesh: true };

    site.rig.load(&file).unwrap();

    assert!(matches!(site.rig.script::<pawnkit::ai::Guard>(pawns[10]).duty(), pawnkit::ai::Duty::Chase(_)));
    pawns[1..10].iter().for_each(|&pawn| {
        _ = site.rig.run_until(40.0, |rig| rig.script::<Autopilot>(pawn).status() == Status::Arrived).unwrap()
    });
    assert_near!(site.rig.position(pawns[0]), LEFT * -30.0, REACH);
}

#[test]
fn the_playtest_of_the_yard_passes() {
    let mut rig = Rig::playtest(Pawnkit::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../playtests/yard.toml"));

    assert_eq!(rig.play_out().notices(), [""; 0]);
}
