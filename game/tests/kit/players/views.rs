use super::*;
use fyrox::scene::{
    base::BaseBuilder,
    camera::Camera,
    sound::{Sound, SoundBuilder, Status},
};

/// The camera that draws this player's view.
fn camera_of(rig: &Rig, player: u32) -> &Camera {
    let eye = controller(rig, player).view().pose.position;
    let mut cameras = rig.graph().linear_iter().filter_map(|node| node.cast::<Camera>());
    cameras.find(|camera| camera.is_enabled() && (camera.global_position() - eye).norm() < 1e-3).unwrap()
}

fn sees(rig: &Rig, player: u32, model: Handle<Node>) -> bool {
    let mask = camera_of(rig, player).render_mask.0;
    rig.graph().traverse_iter(model).any(|(_, node)| node.is_mesh() && node.render_mask.0 & mask != 0)
}

#[test]
fn each_view_has_the_shape_of_its_part_of_the_window() {
    for (count, aspect) in [(1, 1.5), (2, 3.0), (3, 1.5), (4, 1.5)] {
        let (mut rig, _) = party(60.0, count, &["floater"; 4]);
        rig.input(RawInput::Screen(Vec2::new(900.0, 600.0))).tick().draw(1.0);

        for player in 1..=count as u32 {
            let projection = camera_of(&rig, player).projection_matrix();
            assert_near!(projection.m22 / projection.m11, aspect, 1e-4);
            assert_eq!(camera_of(&rig, player).render_target().is_some(), count > 1);
        }
    }
}

#[test]
fn a_first_person_body_is_hidden_only_from_its_own_player_whoever_leaves() {
    let (mut rig, pawns) = party(60.0, 4, &["first_person"; 4]);
    for leaver in [2, 4, 3] {
        leave(&mut rig, leaver);
        for player in numbers(&rig) {
            for &pawn in &pawns {
                let model = *rig.pawn(pawn).hidden_from_own_view;
                assert_eq!(sees(&rig, player, model), pawn != rig.possessed_by(player), "player {player}");
            }
        }
    }
}

#[test]
fn each_has_their_own_hud_and_blend() {
    let (mut rig, pawns) = party(60.0, 2, &["drone", "car", "floater"]);
    rig.run(2.0).with_tick(|tick| _ = tick.hud_for(pawns[1]).counter("Laps", 2));
    assert!(rig.hud_of(1).contains("Thrust") && !rig.hud_of(1).contains("Laps"));
    assert!(rig.hud_of(2).contains("Laps 2") && !rig.hud_of(2).contains("Thrust"));

    let first = rig.view().pose.position;
    tap_of(&mut rig, 2, Key::PadRightBumper).run(0.15);
    assert_in!(controller(&rig, 2).view().pose.position.x, 105.0..195.0);
    assert_near!(rig.view().pose.position, first, 1e-3);
}

#[test]
fn the_mouse_points_within_the_first_players_part() {
    let mut rig = Rig::with(Pawnkit::new().with_players(4), 60.0);
    rig.spawn("orbit", [0.0; 3]);
    (1..4).for_each(|place| _ = rig.spawn("floater", [100.0 * place as f32, 0.0, 0.0]));
    let aimed_at = rig.spawn("drone", [0.0; 3]);

    assert_eq!(rig.tick().point([320.0, 180.0]).tap(Key::E).tick().possessed(), aimed_at);
}

#[test]
fn with_30_pawns_the_bar_of_a_quarter_shows_those_round_the_players_own_and_counts_the_rest() {
    let (mut rig, pawns) = party(60.0, 4, &["floater"; 30]);
    for (place, &pawn) in pawns.iter().enumerate() {
        rig.set(pawn, &format!("'pawn.title' = 'Scout {place}'"));
    }
    let hud = rig.possess(pawns[15]).tick().hud_of(1);
    let bar = hud.lines().find(|line| line.contains("[Scout 15]")).unwrap_or_else(|| panic!("{hud}"));
    let words: Vec<&str> = bar.split_whitespace().collect();
    let [before, after] = [words[1], words[words.len() - 2]].map(|count| count.parse::<usize>().expect(bar));

    assert!(bar.contains("Scout 14 [Scout 15] Scout 16"), "{bar}");
    // The other players have three.
    assert_eq!(before + bar.matches("Scout").count() + after, 27);
    // A letter takes about 6 of the quarter's 640 pixels.
    assert!(bar.len() < 100, "{bar}");
}

#[test]
fn a_sound_is_as_loud_as_it_is_for_the_nearest_player() {
    let (mut rig, _) = party(60.0, 2, &["floater"; 2]);
    let ears = [1, 2].map(|player| controller(rig.run(1.0), player).view().pose.position);
    let sound = SoundBuilder::new(BaseBuilder::new()).with_radius(1.0).with_status(Status::Playing).with_looping(true);
    let node = sound.build(rig.graph_mut()).to_base();

    for (nearest, distance) in [(1, 4.0), (0, 5.0), (1, 0.5)] {
        let place = ears[nearest] + UP * distance;
        pawnkit::nodes::set_pose(rig.graph_mut(), node, place.into());
        let blend = rig.run(0.1).graph()[node].cast::<Sound>().unwrap().spatial_blend();
        // The engine's listener is the first player's, and its gain is the radius over the distance.
        let gain = 1.0 - blend + blend / (place - ears[0]).norm();
        assert_near!(gain, (1.0 / distance).min(1.0), 1e-3);
    }
}
