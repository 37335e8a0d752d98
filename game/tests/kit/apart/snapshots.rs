//! What a snapshot brings back.

use crate::support::*;
use fyrox::scene::{
    base::BaseBuilder,
    collider::BitMask,
    light::{
        point::{PointLight, PointLightBuilder},
        BaseLightBuilder,
    },
};
use pawnkit::{math::Random, parts::Trigger, sim::SnapshotError};

/// A game's own script, which sets itself up in `start` as people write it.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "7e3a91c5-04bd-4f68-9d12-c58b6a2e07f4")]
#[visit(optional)]
struct Gambler {
    #[reflect(hidden)]
    purse: Live<f32>,
    #[reflect(hidden)]
    dice: Live<Random>,
}

impl ScriptTrait for Gambler {}

impl Part for Gambler {
    const PHASE: Phase = Phase::Parts;

    fn start(&mut self, tick: &mut Tick) {
        *self.purse = 100.0;
        *self.dice = Random::seeded(tick.new_seed());
    }

    fn tick(&mut self, _: &mut Tick) {
        *self.purse += self.dice.signed();
    }
}

fn casino() -> (Rig, Handle<Node>) {
    let mut rig = Rig::with(Pawnkit::new().register::<Gambler>().register::<Listener>(), 60.0);
    rig.add(Block::floor(200.0));
    let table = add_pivot(&mut rig, "table", [0.0; 3]);
    rig.graph_mut()[table].add_script(Gambler::default());
    (rig, table)
}

fn purse(rig: &Rig, table: Handle<Node>) -> f32 {
    *rig.script::<Gambler>(table).purse
}

#[test]
fn a_games_own_script_goes_back_even_if_its_node_or_the_script_has_gone() {
    let harms: [fn(&mut Rig, Handle<Node>); 4] = [
        |_, _| {},
        |rig, table| _ = rig.remove(table),
        |rig, table| _ = rig.remove(table).run(0.5),
        |rig, table| rig.graph_mut()[table].remove_script(0),
    ];
    for harm in harms {
        let (mut rig, table) = casino();
        let kept = rig.run(1.0).snapshot();
        let later = purse(rig.run(1.0), table);
        harm(&mut rig, table);

        rig.restore(&kept).unwrap();

        assert_eq!((kept.tick(), rig.time()), (60, 1.0));
        assert_eq!(purse(rig.run(1.0), table), later);
    }
}

#[test]
fn a_script_does_not_start_again_when_an_earlier_one_of_its_node_is_removed() {
    let [untouched, moved_up] = [false, true].map(|is_removed| {
        let (mut rig, _) = casino();
        let table = add_pivot(&mut rig, "second table", [0.0; 3]);
        listen_on(&mut rig, table);
        rig.graph_mut()[table].add_script(Gambler::default());
        rig.run(0.5);
        is_removed.then(|| rig.graph_mut()[table].remove_script(0));
        purse(rig.run(0.5), table)
    });

    assert_eq!(moved_up, untouched);
}

#[test]
fn what_came_since_goes_and_what_went_comes_back_solid_and_in_its_place_in_the_tree() {
    for (mut rig, is_mesh) in boxes_and_meshes() {
        rig.add(Block::floor(200.0));
        let hero = rig.spawn("third_person", [0.0; 3]);
        let gate = rig.add(wall([0.0, 0.0, 4.0], 0.0, 0.5).as_mesh(is_mesh));
        let prop = add_pivot(&mut rig, "prop", [1.0, 2.0, 3.0]);
        let kept = rig.run(0.2).snapshot();
        let tree = |rig: &Rig| rig.graph().traverse_handle_iter(rig.graph().get_root()).collect::<Vec<_>>();
        let before = tree(&rig);

        rig.remove(gate).run(0.2);
        let newcomer = rig.add(wall([0.0, 0.0, 2.0], 0.0, 0.5));
        rig.graph_mut().link_nodes(prop, newcomer);
        rig.run(0.2).restore(&kept).unwrap();

        assert_eq!(tree(&rig), before);
        assert_eq!(rig.position(prop), Vec3::new(1.0, 2.0, 3.0));
        // Its radius is 0.3 m.
        assert_near!(rig.hold(Key::W).run(2.0).position(hero).z, 3.7, 0.01);
    }
}

#[test]
fn a_pawn_that_was_removed_comes_back_possessed_and_hears_its_messages() {
    let mut rig = rig_at(60.0);
    rig.add(Block::floor(200.0));
    rig.add(wall([0.0, 0.0, 4.0], 0.0, 0.5));
    let hero = rig.spawn("first_person", [0.0; 3]);
    listen_on(&mut rig, hero);
    let kept = rig.run(0.2).snapshot();

    rig.remove(hero).restore(&kept).unwrap().hold(Key::W).run(2.0);

    assert_eq!(rig.possessed(), hero);
    assert_eq!(rig.script::<Listener>(hero).impacts.len(), 1);
    assert!(rig.hud().contains("Jump"));
    assert_eq!(rig.cameras(), 1);
    let model = *rig.pawn(hero).hidden_from_own_view;
    let other = rig.spawn("orbit", [0.0, 0.0, -20.0]);
    assert_eq!(*rig.possess(other).run(1.0).graph()[model].render_mask, BitMask::all());
}

#[test]
fn what_a_script_has_changed_of_a_node_goes_back() {
    let (mut rig, table) = casino();
    let lamp = PointLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new()).with_intensity(2.0));
    let lamp = lamp.build(rig.graph_mut()).to_base();
    let door = rig.add(Block::new([0.0, 1.0, 5.0], [2.0; 3]));
    let kept = rig.run(0.1).snapshot();

    rig.set(lamp, "intensity = 9, visibility = false").set(door, "'Collider/is_sensor' = true, name = 'open'");
    rig.graph_mut()[table].set_enabled(false);
    rig.run(0.1).restore(&kept).unwrap().run(0.1);

    assert_eq!(rig.graph()[lamp].cast::<PointLight>().unwrap().base_light_ref().intensity(), 2.0);
    assert!(rig.graph()[lamp].global_visibility() && rig.graph()[table].is_globally_enabled());
    assert_eq!(rig.graph()[door].name(), "box");
    assert_eq!(rig.solids().ray(UP, FORWARD * 9.0, Filter::default()).map(|hit| hit.contact.body), Some(door));
}

#[test]
fn a_car_a_drone_and_a_falling_crate_go_on_within_a_centimetre() {
    for (mut rig, (name, is_mesh)) in each([("car", false), ("car", true), ("drone", false)]) {
        rig.add(Block::floor(400.0).as_mesh(is_mesh));
        let pawn = place_over_floor(&mut rig, name, 150.0);
        let falling = rig.add(Block::new([20.0, 90.0, 0.0], [1.0; 3]).weighing(5.0).spinning(100.0));
        let kept = rig.hold(Key::W).hold(Key::A).run(1.5).snapshot();
        let first_time = [rig.run(2.0).pose(pawn), rig.pose(falling)];

        rig.restore(&kept).unwrap().run(2.0);

        for (node, pose) in [pawn, falling].into_iter().zip(first_time) {
            assert_near!(rig.position(node), pose.position, 0.01);
            assert_near!(rig.pose(node).forward(), pose.forward(), 0.01);
        }
    }
}

#[test]
fn a_message_that_was_on_its_way_arrives_again() {
    let mut rig = rig_at(60.0);
    let gate = rig.add(Block::new([0.0, 2.0, 3.0], [6.0, 6.0, 1.0]).sensor());
    rig.graph_mut()[gate].add_script(Trigger::default());
    listen_on(&mut rig, gate);
    rig.spawn("floater", [0.0, 2.0, 0.0]);
    rig.hold(Key::W).run_until(2.0, |rig| !rig.script::<Trigger>(gate).inside().is_empty()).unwrap();
    let kept = rig.snapshot();
    assert_eq!(rig.script::<Listener>(gate).crossings.len(), 0);

    rig.tick().restore(&kept).unwrap().tick();

    assert_eq!(rig.script::<Listener>(gate).crossings.len(), 2);
}

#[test]
fn a_script_keeps_and_restores_snapshots_by_name() {
    let (mut rig, table) = casino();
    listen_on(&mut rig, table);
    let ask = |rig: &mut Rig, request: fn(&mut Tick)| {
        rig.script_mut::<Listener>(table).once = Some(request);
        rig.tick();
    };
    ask(rig.run(0.5), |tick| tick.keep_snapshot("gate"));
    let (then, time) = (purse(&rig, table), rig.time());

    ask(rig.run(1.0), |tick| tick.restore_snapshot("gate"));
    assert_eq!((purse(&rig, table), rig.time()), (then, time));

    ask(&mut rig, |tick| tick.restore_snapshot("gat"));
    assert_eq!(rig.notices(), ["There is no snapshot \"gat\". Did you mean \"gate\"?"]);
    ask(&mut rig, |tick| (0..100).for_each(|number| tick.keep_snapshot(number.to_string())));
    assert!(rig.notices()[1].starts_with("No more snapshots are kept"));
}

#[test]
fn a_snapshot_of_another_scene_is_refused() {
    let kept = casino().0.snapshot();
    let (mut rig, table) = casino();
    let before = purse(rig.run(0.5), table);

    assert_eq!(rig.restore(&kept).err(), Some(SnapshotError::OtherScene));
    assert_eq!(purse(&rig, table), before);
}
