//! What a query passes through.

use crate::support::*;
use pawnkit::collide::Solids;

/// Walls across the way forward, one every 2 m from 2 m on.
fn walls(rig: &mut Rig, is_mesh: bool) -> (Vec<Handle<Node>>, Solids) {
    let wall = |place: u8| Block::new([0.0, 0.0, 2.0 * f32::from(place)], [4.0, 4.0, 0.5]).as_mesh(is_mesh);
    let walls: Vec<Handle<Node>> = (1..=8).map(|place| rig.add(wall(place))).collect();
    (walls, Solids::of(rig.start().graph()))
}

fn first_met(solids: &Solids, ignored: &[Handle<Node>]) -> Handle<Node> {
    let filter = ignored.iter().copied().fold(Filter::default(), Filter::and_ignoring);
    let by_ray = solids.ray(ZERO, FORWARD * 30.0, filter).unwrap().contact.body;
    assert_eq!(solids.sweep(Capsule::ball(ZERO, 0.3), FORWARD * 30.0, filter).unwrap().contact.body, by_ray);
    by_ray
}

#[test]
fn a_filter_that_ignores_five_nodes_ignores_all_five() {
    for is_mesh in [false, true] {
        let (walls, solids) = walls(&mut rig_at(60.0), is_mesh);

        for count in 0..=6 {
            assert_eq!(first_met(&solids, &walls[..count]), walls[count]);
        }
    }
}

#[test]
fn an_unset_or_repeated_node_takes_no_room() {
    let (walls, solids) = walls(&mut rig_at(60.0), false);
    let padded: Vec<Handle<Node>> = walls[..6].iter().flat_map(|&wall| [Handle::NONE, wall, wall]).collect();

    assert_eq!(first_met(&solids, &padded), walls[6]);
}

#[test]
fn a_seventh_node_is_met_and_logged_and_the_six_stay_ignored() {
    let (walls, solids) = walls(&mut rig_at(60.0), false);
    let log = listen_to_log();

    assert_eq!(first_met(&solids, &walls[..7]), walls[6]);
    assert_eq!(log("`Filter` ignores at most 6 nodes"), 1);
}
