//! Controllers and players after the first.

use crate::support::*;
use pawnkit::{
    control::PlayerController,
    input::{Device, Stick},
};

/// The first player with a character at the origin, and so many more controllers and characters, 10 m apart.
fn crowd(rig: &mut Rig, more: usize) -> (Vec<Handle<Node>>, Vec<Handle<Node>>) {
    rig.add(Block::floor(400.0));
    let pawns = (0..=more).map(|place| rig.spawn("third_person", [10.0 * place as f32, 0.0, 0.0])).collect();
    let controllers = (0..=more).map(|_| rig.spawn("player_controller", [0.0; 3])).collect();
    rig.start();
    (controllers, pawns)
}

fn controller(rig: &mut Rig, node: Handle<Node>) -> &mut PlayerController {
    rig.script_mut(node)
}

#[test]
fn a_second_controller_is_driven_plainly_and_has_a_view() {
    let ways: [fn(&mut Rig, Handle<Node>, Intent); 2] = [
        |rig, node, intent| controller(rig, node).feed(intent),
        |rig, node, intent| controller(rig, node).clone().drive(rig.graph_mut(), intent),
    ];
    for (mut rig, drive) in each(ways) {
        let (controllers, pawns) = crowd(&mut rig, 1);
        controller(&mut rig, controllers[1]).possess(pawns[1]);

        rig.hold(Key::W).watch(2.0, |rig| drive(rig, controllers[1], Intent::moving(FORWARD)));

        assert_near!(rig.velocity(pawns[1]), FORWARD * 6.0, 0.01);
        let behind = |rig: &Rig, place: usize| {
            rig.script::<PlayerController>(controllers[place]).view().pose.position - rig.position(pawns[place])
        };
        assert_near!(behind(&rig, 1), behind(&rig, 0), 0.01);
        assert_eq!(rig.cameras(), 1);
    }
}

#[test]
fn each_player_has_their_own_device_and_the_first_has_the_rest() {
    let mut rig = rig_at(60.0);
    let (controllers, pawns) = crowd(&mut rig, 2);
    controller(&mut rig, controllers[1]).claim_device(Some(Device::Pad(0)));
    controller(&mut rig, controllers[2]).claim_device(Some(Device::Pad(1)));
    let tilt = |x: f32, y: f32| RawInput::Stick(Stick::Left, Vec2::new(x, y));

    rig.input_from(Device::Pad(0), tilt(0.0, -1.0)).input_from(Device::Pad(1), tilt(0.0, 1.0));
    rig.input_from(Device::Pad(7), tilt(-1.0, 0.0)).run(0.5);
    for (pawn, way) in pawns.iter().zip([LEFT, -FORWARD, FORWARD]) {
        assert_near!(rig.velocity(*pawn), way * 6.0, 0.01);
    }

    // No pawn is free to switch to.
    rig.input_from(Device::Pad(0), RawInput::PadUnplugged)
        .input_from(Device::Pad(1), RawInput::Press(Key::PadRightBumper));
    rig.run(0.5);
    for (pawn, way) in pawns.iter().zip([LEFT, ZERO, FORWARD]) {
        assert_near!(rig.velocity(*pawn), way * 6.0, 0.01);
    }

    rig.remove(controllers[2]).input_from(Device::Pad(1), tilt(0.0, -1.0)).run(0.5);
    assert_near!(rig.velocity(pawns[0]), FORWARD * -6.0, 0.01);
    assert_eq!(rig.velocity(pawns[2]), ZERO);
    assert!(!rig.pawn(pawns[2]).is_possessed());
    assert_eq!(rig.notices(), [""; 0]);
}

#[test]
fn any_players_menu_pauses_the_game() {
    let mut rig = rig_at(60.0);
    let (controllers, _) = crowd(&mut rig, 1);
    controller(&mut rig, controllers[1]).claim_device(Some(Device::Pad(0)));

    rig.run(0.5).input_from(Device::Pad(0), RawInput::Press(Key::PadStart)).run(1.0);
    assert_near!(rig.time(), 0.5, 1e-4);
    assert!(rig.hud().contains("Paused"));

    rig.input_from(Device::Pad(0), RawInput::Press(Key::PadEast)).run(1.0);
    assert_near!(rig.time(), 1.5, 1e-4);
}

#[test]
fn a_device_that_is_taken_and_a_fifth_player_are_refused() {
    for (pads, cause) in [(&[0, 0][..], "another player has Pad(0)"), (&[0, 1, 2, 3], "there are 4 players already")] {
        let mut rig = rig_at(60.0);
        let (controllers, _) = crowd(&mut rig, pads.len());
        for (&node, &pad) in controllers[1..].iter().zip(pads) {
            controller(&mut rig, node).claim_device(Some(Device::Pad(pad)));
        }

        rig.run(0.1);

        assert!(matches!(rig.notices(), [notice] if notice.contains(cause)), "{:?}", rig.notices());
        assert!(controller(&mut rig, controllers[pads.len()]).pawn().is_none());
    }
}
