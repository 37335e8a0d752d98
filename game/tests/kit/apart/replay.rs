//! The same commands give the same bits.

use super::yard::*;
use crate::support::*;
use fyrox::core::visitor::VisitorFlags;
use pawnkit::control::Command;

const WEAPON_KEYS: [Key; 3] = [Key::MouseLeft, Key::MouseLeft, Key::Q];

fn sent_and_received(command: &Command) -> Command {
    serde_json::from_str(&serde_json::to_string(command).unwrap()).unwrap()
}

#[test]
fn every_swept_pawn_replays_from_a_snapshot_to_the_same_bits() {
    let cases = SWEPT_PAWNS.into_iter().flat_map(|name| [(name, false), (name, true)]);
    for (seed, (mut rig, (name, is_mesh))) in (0..).zip(each(cases)) {
        build_yard(&mut rig, seed, is_mesh);
        let pawn = place_over_floor(&mut rig, name, 37.0 * seed as f32);
        let bystander = rig.spawn("third_person", facing([1.2, 0.0, 1.2], 140.0));
        let mut player = Fidget::new(seed, &[WEAPON_KEYS.as_slice(), &[Key::R]].concat());
        for _ in 0..(2.5 / rig.dt()) as u32 {
            player.tick(&mut rig);
        }

        let kept = rig.snapshot();
        let at_first = bits(&rig, &[pawn, bystander]);
        let played: Vec<_> = (0..120).map(|_| (player.tick(&mut rig), bits(&rig, &[pawn, bystander]))).collect();
        assert_ne!(played[119].1, at_first, "nothing moved");

        for _ in 0..2 {
            assert_eq!(bits(rig.restore(&kept).unwrap(), &[pawn, bystander]), at_first);
            for (command, first_time) in &played {
                play(&mut rig, sent_and_received(command));
                assert_eq!(rig.pawn(pawn).command(), command);
                assert_eq!(&bits(&rig, &[pawn, bystander]), first_time, "in tick {}", command.tick);
            }
        }
        assert_eq!(rig.notices(), [""; 0]);
    }
}

#[test]
fn taking_snapshots_changes_nothing() {
    for name in ["first_person", "car", "drone"] {
        let [plain, interrupted] = [false, true].map(|is_interrupted| {
            let mut rig = rig_at(60.0);
            build_yard(&mut rig, 3, true);
            let pawn = place_over_floor(&mut rig, name, 0.0);
            let mut player = Fidget::new(3, &WEAPON_KEYS);
            for tick in 0..300 {
                player.tick(&mut rig);
                (is_interrupted && tick % 20 == 0).then(|| rig.snapshot());
            }
            bits(&rig, &[pawn])
        });

        assert_eq!(plain, interrupted, "{name}");
    }
}

fn every_pawn_in_a_yard(kit: Pawnkit, rate: f32, is_mesh: bool) -> (Rig, Vec<Handle<Node>>) {
    let mut rig = Rig::with(kit, rate);
    build_yard(&mut rig, 1, is_mesh);
    let pawns = (0..).zip(MOVING_PAWNS).map(|(place, name)| {
        let height = if ["orbit", "travel", "drone", "floater"].contains(&name) { 3.0 } else { 0.0 };
        let way = Angles::from_yaw(45.0 * place as f32);
        rig.spawn(name, Pose::new(way.rotation() * FORWARD * -21.0 + UP * height, way))
    });
    let pawns: Vec<_> = pawns.collect();
    (rig, pawns)
}

#[test]
fn the_same_commands_give_the_same_bits_with_no_camera_sound_or_hud() {
    for (rate, is_mesh) in [(30.0, true), (60.0, false), (144.0, true), (240.0, false)] {
        let (mut shown, pawns) = every_pawn_in_a_yard(Pawnkit::new(), rate, is_mesh);
        let (mut bare, same_pawns) = every_pawn_in_a_yard(Pawnkit::new().without_presentation(), rate, is_mesh);
        assert_eq!(pawns, same_pawns);
        // The orbit's camera says how it looks at its point, and the first person's carries its weapon.
        let is_for_show = |&(handle, node): &(Handle<Node>, &Node)| {
            let is_orbits = pawnkit::control::pawn_holding(bare.graph(), handle) == pawns[0];
            node.is_sound() || (node.is_camera() && !is_orbits && node.children().is_empty())
        };
        let for_show: Vec<_> = bare.graph().pair_iter().filter(is_for_show).map(|(handle, _)| handle).collect();
        for_show.into_iter().for_each(|node| _ = bare.graph_mut()[node].set_enabled(false));
        let mut player = Fidget::new(rate as u64, &WEAPON_KEYS);
        let ticks_for_each = (2.5 * rate) as usize;

        for tick in 0..pawns.len() * ticks_for_each {
            if tick % ticks_for_each == ticks_for_each - 1 {
                shown.tap(Key::Tab);
            }
            let command = player.tick(&mut shown);
            play(&mut bare, command);

            assert_eq!(bits(&bare, &pawns), bits(&shown, &pawns), "in tick {tick} at {rate} Hz");
            shown.draw(0.37);
        }
        assert_eq!(shown.events(EventKind::Possess).len(), 1 + pawns.len());
        assert!(!shown.events(EventKind::Hit).is_empty());
        assert_eq!(bare.events(EventKind::Hit), shown.events(EventKind::Hit));
        assert_eq!((bare.cameras(), bare.hud().as_str()), (0, ""));
        assert!(bare.graph().linear_iter().all(|node| !(node.is_sound() && node.is_enabled())));
    }
}

/// A clone of a script has its settings and none of its state.
fn settings_of(node: &Node, flags: VisitorFlags) -> Vec<String> {
    let written = |script: &fyrox::script::Script| {
        let mut visitor = Visitor::new();
        visitor.flags = VisitorFlags::from_bits_retain(flags.bits());
        script.clone().visit("Script", &mut visitor).unwrap();
        visitor.save_ascii_to_string()
    };
    node.scripts().map(written).collect()
}

#[test]
fn a_minute_of_play_changes_no_setting() {
    let mut rig = Rig::with(Pawnkit::new().with_level("data/levels/playground.rgs"), 60.0);
    let all_settings = |node: &Node| settings_of(node, VisitorFlags::SERIALIZE_EVERYTHING);
    let placed: Vec<_> = rig.start().graph().pair_iter().map(|(handle, node)| (handle, all_settings(node))).collect();
    let mut player = Fidget::new(5, &WEAPON_KEYS);
    let mut shots_seen = 0;

    for tick in 1..=3600 {
        if tick % 300 == 0 {
            rig.tap(Key::Tab);
        }
        player.tick(&mut rig);
        let is_shot = |node: &&Node| node.has_script::<pawnkit::projectile::Projectile>() && tick % 30 == 0;
        for shot in rig.graph().linear_iter().filter(is_shot) {
            // Only a setting that has been written to is stored.
            assert!(!settings_of(shot, VisitorFlags::NONE).concat().contains("Flags"), "{}", shot.name());
            shots_seen += 1;
        }
    }

    assert!(shots_seen > 0);
    for (handle, settings) in placed {
        assert!(all_settings(&rig.graph()[handle]) == settings, "a setting of {}", rig.graph()[handle].name());
    }
}
