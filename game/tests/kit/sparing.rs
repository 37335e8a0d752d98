//! What is spared in a crowd and in a large level, and that no one can tell.

use crate::{heap, support::*};
use fyrox::gui::text::Text;
use pawnkit::pawns::Character;

/// The camera is at the origin, and looks along +Z.
fn watched(place: [f32; 3]) -> (Rig, Handle<Node>) {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(2000.0));
    rig.spawn("fixed_camera", [0.0, 2.0, 0.0]);
    let walker = rig.spawn("third_person", place);
    (rig, walker)
}

fn limbs(rig: &Rig, walker: Handle<Node>) -> Vec<Quat> {
    let parts = rig.graph().traverse_iter(walker).filter(|(_, node)| node.is_mesh());
    parts.map(|(_, node)| **node.local_transform().rotation()).collect()
}

/// In how many of 40 ticks its limbs move, once it runs steadily.
fn ticks_animated(rig: &mut Rig, walker: Handle<Node>) -> usize {
    let mut has_moved = || {
        let before = limbs(rig, walker);
        rig.pawn_mut(walker).drive(Intent::moving(FORWARD));
        limbs(rig.tick(), walker) != before
    };
    (0..100).map(|_| has_moved()).skip(60).filter(|&has_moved| has_moved).count()
}

#[test]
fn a_figure_is_animated_less_the_smaller_it_is_seen_and_not_at_all_behind_the_view() {
    for (z, ticks) in [(-10.0, 40), (15.0, 40), (50.0, 20), (150.0, 10), (-60.0, 0)] {
        let (mut rig, walker) = watched([3.0, 0.0, z]);
        assert_eq!(ticks_animated(&mut rig, walker), ticks, "at {z}");
    }
}

#[test]
fn one_that_comes_into_sight_is_as_far_through_its_stride_as_if_it_had_been_watched() {
    let poses = [false, true].map(|always| {
        let (mut rig, walker) = watched([0.0, 0.0, -60.0]);
        ticks_animated(rig.set(walker, "always_animates = true"), walker);
        rig.set(walker, &format!("always_animates = {always}"));
        assert_eq!(ticks_animated(&mut rig, walker), if always { 40 } else { 0 });
        for _ in 0..500 {
            rig.pawn_mut(walker).drive(Intent::moving(FORWARD));
            rig.tick();
        }
        limbs(&rig, walker)
    });

    assert!(poses[0].iter().zip(&poses[1]).all(|(spared, watched)| spared.angle_to(watched) < 0.02));
}

#[test]
fn an_unseen_figure_still_changes_its_clip() {
    let (mut rig, walker) = watched([0.0, 0.0, -60.0]);
    let clip = |rig: &Rig| rig.script::<Character>(walker).clip(rig.graph()).map(str::to_owned).unwrap();

    assert_eq!(clip(rig.run(2.0)), "idle");
    ticks_animated(&mut rig, walker);
    assert_eq!(clip(&rig), "run");
    assert_eq!(clip(rig.run(1.0)), "idle");
}

#[test]
fn an_unseen_figure_that_is_handed_a_script_is_animated_again() {
    let (mut rig, walker) = watched([0.0, 0.0, -60.0]);
    assert_eq!(ticks_animated(&mut rig, walker), 0);

    let torso = rig.find("Torso");
    listen_on(&mut rig, torso);

    assert_eq!(ticks_animated(&mut rig, walker), 40);
}

#[test]
fn a_machine_with_a_state_of_the_games_own_runs_unseen() {
    use fyrox::scene::animation::absm::{AnimationBlendingStateMachine, State};
    let (mut rig, walker) = watched([0.0, 0.0, -60.0]);
    let machine =
        rig.start().graph_mut().linear_iter_mut().find_map(|node| node.cast_mut::<AnimationBlendingStateMachine>());
    machine.unwrap().machine_mut().layers_mut()[0].add_state(State::new("Wave", Handle::NONE));

    assert_eq!(ticks_animated(&mut rig, walker), 40);
}

#[test]
fn a_figure_that_carries_a_script_or_is_on_a_monitor_is_animated_out_of_the_players_sight() {
    let (mut rig, walker) = watched([0.0, 0.0, -60.0]);
    let torso = rig.find("Torso");
    listen_on(&mut rig, torso);
    assert_eq!(ticks_animated(&mut rig, walker), 40);

    let (mut rig, walker) = watched([0.0, 0.0, -60.0]);
    let camera = rig.spawn("fixed_camera", [0.0, 2.0, -75.0]);
    let block = rig.add(Block::new([0.0, 1.0, 5.0], [1.0; 3]));
    let screen = rig.graph().find_by_name(block, "Mesh").unwrap().0;
    let mut monitor = pawnkit::parts::Monitor::default();
    *monitor.source = camera;
    rig.graph_mut()[screen].add_script(monitor);
    assert_eq!(ticks_animated(&mut rig, walker), 40);
}

#[test]
fn a_lagging_arm_does_not_trail_by_the_way_that_its_pawn_went_unwatched() {
    let (mut rig, walker) = watched([0.0, 0.0, -60.0]);
    let arm =
        rig.graph().traverse_iter(walker).find(|(_, node)| node.has_script::<pawnkit::parts::SpringArm>()).unwrap().0;
    rig.set(arm, "lag = 0.5").run(0.1);
    (0..3).for_each(|_| _ = ticks_animated(&mut rig, walker));

    let camera = rig.possess(walker).run(0.1).graph().find(walker, &mut |node| node.is_camera()).unwrap().0;

    assert_in!((rig.position(camera) - rig.position(walker)).norm(), 2.0..7.0);
}

/// With a script of a game's own on the floor, and 1,500 boxes of which the last is far from everything.
fn large_level(kit: Pawnkit) -> (Rig, Handle<Node>, Handle<Node>) {
    let mut rig = Rig::with(kit.register::<Listener>(), 60.0);
    let floor = rig.add(Block::floor(40.0));
    listen_on(&mut rig, floor);
    let boxes = (0..1500).map(|index| rig.add(Block::new([100.0 + 3.0 * index as f32, 0.0, 0.0], [1.0; 3])));
    let far = boxes.last().unwrap();
    rig.graph_mut()[far].set_name("far");
    rig.add(Block::new([0.0, 1.0, 3.0], [4.0, 2.0, 1.0]).named("near"));
    rig.spawn("third_person", [0.0; 3]);
    rig.run(0.2);
    (rig, floor, far)
}

fn disable(tick: &mut Tick, name: &str) {
    let node = tick.graph().find_by_name_from_root(name).unwrap().0;
    tick.scene.graph[node].set_enabled(false);
}

fn is_solid_at(rig: &Rig, point: Vec3) -> bool {
    rig.solids().ray(point + UP * 5.0, UP * -4.9, Filter::default()).is_some()
}

#[test]
fn in_a_large_level_a_far_box_that_a_script_moves_is_solid_in_its_new_place_at_once() {
    let (mut rig, floor, far) = large_level(Pawnkit::new());
    let (from, to) = (rig.position(far), Vec3::new(3.0, 1.0, 0.0));
    rig.script_mut::<Listener>(floor).once = Some(|tick| {
        let node = tick.graph().find_by_name_from_root("far").unwrap().0;
        tick.scene.graph[node].set_position(Vec3::new(3.0, 1.0, 0.0));
    });

    assert!(is_solid_at(rig.tick(), to) && !is_solid_at(&rig, from));
}

#[test]
fn where_changes_are_announced_one_that_is_not_is_noticed_at_once_near_a_pawn_and_else_in_its_turn() {
    let announced = || large_level(Pawnkit::new().with_changes_announced());
    let (mut rig, floor, _) = announced();
    rig.script_mut::<Listener>(floor).once = Some(|tick| disable(tick, "near"));
    assert!(is_solid_at(&rig, FORWARD * 3.0) && !is_solid_at(rig.tick(), FORWARD * 3.0));

    let (mut rig, floor, far) = announced();
    let place = rig.position(far);
    rig.script_mut::<Listener>(floor).once = Some(|tick| {
        disable(tick, "far");
        tick.notice_changes();
    });
    assert!(is_solid_at(&rig, place) && !is_solid_at(rig.tick(), place));

    let (mut rig, floor, _) = announced();
    rig.script_mut::<Listener>(floor).once = Some(|tick| disable(tick, "far"));
    assert!(is_solid_at(rig.tick(), place) && !is_solid_at(rig.run(1.0), place));
}

fn playground(kit: Pawnkit) -> Rig {
    let mut rig = Rig::with(kit.with_level("data/levels/playground.rgs"), 60.0);
    rig.forget_events().tap(Key::Digit4).draw(1.0);
    rig.run(1.0).draw(1.0);
    rig
}

#[test]
fn a_hud_that_stays_the_same_allocates_nothing() {
    let [with, without] = [Pawnkit::new(), Pawnkit::new().without_hud()].map(|kit| {
        let mut rig = playground(kit);
        // At the end of a tick nothing is moved for the frame, so the engine's queue of moved nodes seldom grows.
        let frame = |_| {
            rig.tick();
            let before = heap::calls();
            rig.draw(1.0);
            heap::calls() - before
        };
        (0..40).map(frame).min()
    });

    assert_eq!(with, without);
}

#[test]
fn what_is_on_the_screen_never_lags_behind_the_game() {
    use Key::*;
    let keys = [Tab, W, Space, Q, T, G, F1, Escape, ArrowDown, MouseLeft, PadSouth, F, F5, Digit3, Digit4, Digit8];
    let mut rig = playground(Pawnkit::new());
    let mut random = pawnkit::math::Random::seeded(7);
    for step in 0..400 {
        let key = keys[(random.unit() * keys.len() as f32) as usize % keys.len()];
        rig.input(if step % 3 == 0 { RawInput::Press(key) } else { RawInput::Release(key) }).tick().draw(1.0);

        let widgets = rig.engine().user_interfaces.iter().flat_map(|ui| ui.nodes().iter());
        let shown: Vec<String> = widgets.filter_map(|widget| widget.cast::<Text>().map(Text::text)).collect();
        let hud = rig.hud();
        assert!(shown.iter().all(|words| hud.contains(words)), "{shown:?}\n{hud}");
        let letters = |text: &str| text.chars().filter(|letter| letter.is_alphabetic()).count();
        assert_eq!(letters(&shown.concat()), letters(&hud), "{shown:?}\n{hud}");
    }
}
