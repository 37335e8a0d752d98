//! A game's own mode.

use super::*;
use pawnkit::motion::modes::{Going, Mode};

/// Rises at 1 m/s for a second after `next_weapon` is pressed.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "6a0f3d92-1e75-4c48-b9a3-57d8e2c41f60")]
#[visit(optional)]
pub struct Levitation {
    has_stock_name: bool,
    #[reflect(hidden)]
    seconds: Live<f32>,
}

impl ScriptTrait for Levitation {}

impl Part for Levitation {
    const PHASE: Phase = Phase::Pawns;

    fn start(&mut self, tick: &mut Tick) {
        tick.add_mode(self);
    }
}

impl Mode for Levitation {
    fn name(&self) -> &'static str {
        if self.has_stock_name {
            "swim"
        } else {
            "levitate"
        }
    }

    fn begins(&mut self, going: &mut Going) -> bool {
        *self.seconds = 0.0;
        going.input.was_pressed(Action::NEXT_WEAPON)
    }

    fn step(&mut self, going: &mut Going) -> bool {
        going.glide(going.up() * 1.0);
        *self.seconds += going.dt;
        *self.seconds < 1.0 - going.dt / 2.0
    }
}

/// The hero, and the node under it that has the mode.
fn magician(rate: f32) -> (Rig, Handle<Node>, Handle<Node>) {
    let mut rig = Rig::with(Pawnkit::new().register::<Levitation>(), rate);
    rig.add(Block::floor(100.0));
    let hero = rig.spawn("third_person", [0.0; 3]);
    let charm = add_pivot(&mut rig, "charm", [0.0; 3]);
    rig.graph_mut().link_nodes(charm, hero);
    rig.graph_mut()[charm].add_script(Levitation::default());
    (rig, hero, charm)
}

#[test]
fn it_takes_over_and_hands_its_velocity_back() {
    for (mut rig, hero, _) in TICK_RATES.map(magician) {
        assert_eq!(mode(rig.run(0.2).tap(Key::Q).run(0.5), hero), "levitate");

        assert_near!(apex(&mut rig, hero, 2.0), 1.0 + 1.0 / (2.0 * GRAVITY), 0.01);
        assert_eq!(mode(&rig, hero), "walk");
    }
}

#[test]
fn a_snapshot_in_the_middle_of_it_replays() {
    for (mut rig, hero, charm) in TICK_RATES.map(magician) {
        let kept = rig.run(0.2).tap(Key::Q).run(0.5).snapshot();
        let first_time = rig.run(0.7).position(hero);

        rig.remove(charm).run(0.2).restore(&kept).unwrap();

        assert_eq!(rig.run(0.7).position(hero), first_time);
    }
}

#[test]
fn a_launch_or_the_loss_of_its_script_ends_it() {
    for is_launched in [false, true] {
        let (mut rig, hero, charm) = magician(60.0);
        rig.run(0.2).tap(Key::Q).run(0.5);

        match is_launched {
            true => rig.pawn_mut(hero).launch(LEFT),
            false => _ = rig.remove(charm),
        }

        assert_eq!(mode(rig.run(0.1), hero), "air");
    }
}

#[test]
fn one_with_no_character_or_a_stock_name_is_named() {
    let (mut rig, _, charm) = magician(60.0);
    rig.script_mut::<Levitation>(charm).has_stock_name = true;
    let stray = add_pivot(&mut rig, "stray", [0.0; 3]);
    rig.graph_mut()[stray].add_script(Levitation::default());

    let faults = rig.faults().concat();

    assert!(faults.contains("\"charm\": its name will not do") && faults.contains("\"stray\": there is no character"));
}
