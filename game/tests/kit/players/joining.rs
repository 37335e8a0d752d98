use super::*;
use pawnkit::script::{PlayerJoined, PlayerLeft};
use proptest::prelude::*;

/// A game's own script, which keeps the numbers of those who come and, below 0, of those who go.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "93b1d6a8-27c4-4e05-8f3a-d05e7c41b962")]
#[reflect(hide_all)]
struct Doorkeeper {
    heard: Vec<i32>,
}

impl ScriptTrait for Doorkeeper {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<PlayerJoined>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<PlayerLeft>(ctx.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, _: &mut ScriptMessageContext) -> GameResult {
        self.heard.extend(message.downcast_ref::<PlayerJoined>().map(|joined| joined.number as i32));
        self.heard.extend(message.downcast_ref::<PlayerLeft>().map(|left| -(left.number as i32)));
        Ok(())
    }
}

#[test]
fn a_pad_joins_with_start_and_leaves_from_the_menu_and_scripts_hear_of_both() {
    let (mut rig, pawns) = party_of(Pawnkit::new().with_joining(), 60.0, &["third_person", "car"]);
    let keeper = add_pivot(&mut rig, "keeper", [0.0; 3]);
    rig.graph_mut()[keeper].add_script(Doorkeeper::default());

    tap_on(tap_on(rig.tick(), 1, Key::PadStart), 2, Key::PadStart);
    let added = rig.possessed_by(3);
    assert_eq!((rig.possessed_by(2), rig.graph()[added].name(), rig.cameras()), (pawns[1], "third_person", 3));
    assert!(!rig.hud().contains("Paused"));

    leave(&mut rig, 2);
    assert_eq!((numbers(&rig), rig.possessed_by(3), rig.pawn(pawns[1]).is_possessed()), (vec![1, 3], added, false));
    leave(&mut rig, 3);
    assert!(!rig.graph().is_valid_handle(added) && rig.cameras() == 1);
    assert_eq!(rig.script::<Doorkeeper>(keeper).heard, [2, 3, -2, -3]);
    assert_eq!([EventKind::Join, EventKind::Quit].map(|kind| rig.events(kind).len()), [2, 2]);
    assert_eq!(rig.notices(), [""; 0]);
}

#[test]
fn start_opens_the_menu_if_the_game_or_the_level_forbids_joining_or_the_first_plays_with_that_pad() {
    let joining = || Pawnkit::new().with_joining();
    for (kit, is_allowed, is_in_use) in [
        (Pawnkit::new(), true, false),
        (joining().with_most_players(1), true, false),
        (joining(), false, false),
        (joining(), true, true),
    ] {
        let (mut rig, _) = party_of(kit, 60.0, &["floater"; 2]);
        let first = rig.player();
        rig.set(first, &format!("allow_joining = {is_allowed}")).tick();
        rig.input_from(Device::Pad(1), tilt(0.0, if is_in_use { 1.0 } else { 0.01 }));

        assert!(tap_on(&mut rig, 1, Key::PadStart).hud().contains("Paused"));
        assert_eq!(numbers(&rig), [1]);
    }
}

#[test]
fn one_more_than_the_game_takes_is_told_that_it_is_full() {
    for most in 2..=4 {
        let (mut rig, _) = party_of(Pawnkit::new().with_joining().with_most_players(most), 60.0, &["floater"]);
        (0..most as u32).for_each(|pad| _ = tap_on(&mut rig, pad, Key::PadStart));

        assert_eq!((numbers(&rig).len(), rig.cameras()), (most, most));
        assert!(rig.hud().contains(&format!("The game is full: it has {most} players")), "{}", rig.hud());
    }
}

#[test]
fn a_game_that_asks_for_too_many_or_none_is_told_and_plays_with_what_it_can() {
    for (kit, count, cause) in [
        (Pawnkit::new().with_players(5), 4, "5 players cannot play this game on one screen. Ask for 1 to 4."),
        (Pawnkit::new().with_players(0), 1, "0 players cannot play"),
        (Pawnkit::new().with_players(3).with_most_players(2), 2, "Ask for 1 to 2."),
        (Pawnkit::new().with_most_players(9), 1, "`with_most_players` is given 9. Give it 1 to 4."),
    ] {
        let (mut rig, _) = party_of(kit, 60.0, &["floater"]);
        assert!(matches!(rig.tick().notices(), [notice] if notice.contains(cause)), "{:?}", rig.notices());
        assert_eq!(numbers(&rig).len(), count);
    }
}

#[test]
fn whoever_comes_and_goes_each_has_a_pawn_and_a_camera_of_their_own_and_nothing_is_left_behind() {
    let outcome = seeded(6).run(&prop::collection::vec((2..=4u32, 0..3), 30), |steps| {
        let (mut rig, _) = party_of(Pawnkit::new().with_joining(), 60.0, &["first_person", "floater"]);
        rig.spawn("water", [0.0, 0.0, 50.0]);
        let nodes = rig.run(0.1).graph().node_count();
        for (player, step) in steps {
            match step {
                _ if rig.controller_of(player).is_none() => _ = tap_of(&mut rig, player, Key::PadStart).run(0.1),
                0 => leave(&mut rig, player),
                _ => _ = tap_of(&mut rig, player, Key::PadRightBumper),
            }
            rig.draw(0.5);
            let pawns: std::collections::HashSet<_> =
                numbers(&rig).into_iter().map(|it| rig.possessed_by(it)).collect();
            prop_assert!(pawns.iter().all(|&pawn| rig.pawn(pawn).is_possessed()));
            prop_assert_eq!([pawns.len(), rig.cameras()], [numbers(&rig).len(); 2]);
        }
        numbers(&rig)[1..].iter().for_each(|&player| leave(&mut rig, player));
        prop_assert_eq!((rig.graph().node_count(), rig.notices()), (nodes, &[][..]));
        Ok(())
    });
    outcome.unwrap();
}
