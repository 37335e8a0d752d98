//! Seats, wheels, and the vehicles that fly, float and aim.

mod boat;
mod piloted;
mod plane;
mod quadcopter;
mod riders;
mod seats;
mod soak;
mod turret;
mod wheels;

use crate::support::*;
use pawnkit::parts::Seat;

const SEATED: [&str; 6] = ["car", "cruiser", "truck", "plane", "boat", "turret"];

/// A floor with a vehicle at the origin, and the player's character `away` m to the left of that, facing it.
fn beside(rig: &mut Rig, vehicle: &str, away: f32) -> [Handle<Node>; 2] {
    rig.add(Block::floor(4000.0));
    let hero = rig.spawn("third_person", facing([away, 0.0, 0.0], -90.0));
    let vehicle = rig.spawn(vehicle, [0.0; 3]);
    rig.run(0.3);
    [hero, vehicle]
}

fn driving(rig: &mut Rig, vehicle: &str) -> [Handle<Node>; 2] {
    let [hero, vehicle] = beside(rig, vehicle, if vehicle == "plane" { 6.0 } else { 2.0 });
    assert_eq!(rig.tap(Key::F).run(0.2).possessed(), vehicle);
    [hero, vehicle]
}

fn put_in(rig: &mut Rig, seat: &str, rider: Handle<Node>) {
    let seat = rig.find(seat);
    rig.script_mut::<Seat>(seat).take_in(rider);
    assert_eq!(rig.run(0.1).pawn(rider).seat(), seat);
}

/// Its surface is at height 0.
fn add_sea(rig: &mut Rig) -> Handle<Node> {
    let sea = rig.spawn("water", [0.0, -10.0, 0.0]);
    rig.set(sea, "size = [4000, 20, 4000]");
    sea
}

/// In degrees.
fn tilt(rig: &Rig, node: Handle<Node>) -> f32 {
    (rig.pose(node).rotation * UP).angle(&UP).to_degrees()
}

fn turned_over(position: [f32; 3], roll: f32) -> Pose {
    Pose::new(position, Angles::new(0.0, 0.0, roll))
}

#[track_caller]
fn assert_fault(rig: &mut Rig, words: &str) {
    let faults = rig.faults();
    assert!(faults.iter().any(|fault| fault.contains(words)), "no {words:?} in {faults:?}");
}
