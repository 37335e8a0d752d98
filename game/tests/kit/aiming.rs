//! Where a weapon's shots go: by the command, the pawn's sight or the muzzle, and never by a camera.

use crate::support::*;
use pawnkit::{
    control::Command,
    nodes,
    projectile::{Projectile, Weapon},
};

/// Knocks its node askew in every tick, after the pawn has placed it.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "91c7e3a4-2b5f-4d80-a6e9-5f03d8b1c742")]
struct Shake {
    shift: Vec3,
}

impl ScriptTrait for Shake {}

impl Part for Shake {
    const PHASE: Phase = Phase::Parts;

    fn tick(&mut self, tick: &mut Tick) {
        let shaken = tick.pose() * Pose::new(self.shift * tick.dt, Angles::new(4.0, -3.0, 2.0));
        nodes::set_pose(&mut tick.scene.graph, tick.node, shaken);
    }
}

/// In its first tick it turns to the left, and fires the weapon on its node.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "3e58b0d7-c419-4f62-9b7a-e2a6f4c0d815")]
struct Turret {
    has_fired: bool,
}

impl ScriptTrait for Turret {}

impl Part for Turret {
    const PHASE: Phase = Phase::Parts;

    fn tick(&mut self, tick: &mut Tick) {
        if !std::mem::replace(&mut self.has_fired, true) {
            tick.set_pose(Pose::new(tick.pose().position, Angles::from_yaw(90.0)));
            tick.with_script(tick.node, |weapon: &mut Weapon, _| weapon.pull_trigger());
        }
    }
}

/// A stock pawn that no player has, and its weapon's node.
fn guard(rig: &mut Rig, name: &str) -> (Handle<Node>, Handle<Node>) {
    rig.spawn("fixed_camera", [0.0, 90.0, -50.0]);
    let pawn = place_over_floor(rig.start(), name, 0.0);
    let weapon = rig.graph().traverse_iter(pawn).find(|(_, node)| node.has_script::<Weapon>()).unwrap().0;
    (pawn, weapon)
}

/// Pulls the trigger, in a tick whose command aims at `aim`. With no aim it sends no command, as an AI need not.
fn fire(rig: &mut Rig, (pawn, weapon): (Handle<Node>, Handle<Node>), aim: Option<Vec3>) -> &mut Rig {
    if aim.is_some() {
        let mut command = Command::new(Intent::default(), rig.pawn(pawn).control_rotation());
        command.aim = aim;
        rig.pawn_mut(pawn).send(command);
    }
    rig.script_mut::<Weapon>(weapon).pull_trigger();
    rig.tick()
}

fn first_hit(rig: &mut Rig) -> Vec3 {
    rig.run_until(4.0, |rig| !rig.events(EventKind::Hit).is_empty()).expect("nothing was hit");
    rig.events(EventKind::Hit)[0].position
}

/// A weapon with no pawn, with the projectiles of a stock pawn's.
pub fn loose_weapon(rig: &mut Rig, like: &str, position: [f32; 3]) -> Handle<Node> {
    let pawn = rig.spawn(like, [0.0; 3]);
    let weapon = rig.graph().traverse_iter(pawn).find_map(|(_, node)| node.try_get_script::<Weapon>()).unwrap();
    let mut copy = Weapon::default();
    *copy.projectiles = weapon.projectiles.to_vec();
    let node = add_pivot(rig.remove(pawn), "gun", position);
    rig.graph_mut()[node].add_script(copy);
    node
}

#[test]
fn a_sent_command_hits_the_point_that_it_aims_at() {
    let near = Vec3::new(-4.0, 5.0, 12.0);
    let cases = [("first_person", near), ("drone", near), ("first_person", Vec3::new(20.0, 25.0, 290.0))];
    for is_mesh in [false, true] {
        for (mut rig, (name, mark)) in each(cases) {
            rig.add(Block::floor(20.0));
            rig.add(wall([0.0, 0.0, mark.z], 0.0, 1.0).as_mesh(is_mesh));
            let guard = guard(&mut rig, name);

            let hit = first_hit(fire(rig.run(0.1), guard, Some(mark)));

            assert_near!(hit, mark, 0.05);
        }
    }
}

#[test]
fn with_no_point_or_one_behind_the_muzzle_it_fires_along_the_pawns_sight() {
    for (mut rig, aim) in each([None, Some(Vec3::new(0.0, 1.0, -9.0)), Some(Vec3::repeat(f32::NAN))]) {
        rig.add(Block::floor(20.0));
        rig.add(wall([0.0, 0.0, 10.0], 0.0, 1.0));
        let guard = guard(&mut rig, "first_person");
        rig.tick().pawn_mut(guard.0).set_control_rotation(Angles::from_yaw(45.0));

        let hit = first_hit(fire(rig.tick(), guard, aim));

        // Falling back, it flies level with the sight from a muzzle that is 0.2 m to the right and below.
        let is_behind = aim.is_some_and(|aim| aim.z < 0.0);
        let dropped = GRAVITY / 2.0 * (13.6_f32 / 150.0).powi(2);
        let expected = if is_behind { [10.0 - 0.2 * 2_f32.sqrt(), 1.45 - dropped, 10.0] } else { [10.0, 1.65, 10.0] };
        assert_near!(hit, Vec3::from(expected), 0.05);
    }
}

#[test]
fn a_shaken_camera_does_not_move_a_shot() {
    let mark = Some(Vec3::new(3.0, 2.0, 15.0));
    // The first person's camera is its head and carries its gun, so its shot starts elsewhere. With no
    // point to aim at, a head that is moved does see from another place.
    let cases = [
        ("drone", None, LEFT, 0.0),
        ("drone", mark, LEFT, 0.0),
        ("first_person", mark, LEFT, 0.005),
        ("first_person", None, ZERO, 0.005),
    ];
    for (name, aim, shift, tolerance) in cases {
        let [calm, shaken] = [false, true].map(|is_shaken| {
            let mut rig = Rig::with(Pawnkit::new().register::<Shake>(), 60.0);
            rig.add(Block::floor(100.0));
            rig.add(wall([0.0, 0.0, 15.0], 0.0, 1.0));
            let guard = guard(&mut rig, name);
            if is_shaken {
                let camera = *rig.pawn(guard.0).camera;
                rig.graph_mut()[camera].add_script(Shake { shift });
            }
            first_hit(fire(rig.run(0.2), guard, aim))
        });

        assert_near!(shaken, calm, tolerance);
    }
}

#[test]
fn a_lock_goes_by_the_commands_aim() {
    for (mut rig, side) in each([0, 1]) {
        rig.add(Block::floor(200.0));
        let guard = guard(&mut rig, "drone");
        let targets = [20.0, -20.0].map(|x| rig.spawn("target", [x, 0.0, 40.0]));
        let aim = rig.tick().position(targets[side]) + LEFT * 2.0;

        fire(&mut rig, guard, Some(aim));

        assert_eq!(rig.script::<Weapon>(guard.1).lock(), targets[side]);
    }
}

#[test]
fn drop_is_made_up_for_whichever_way_gravity_pulls() {
    for (mut rig, gravity) in each([LEFT, UP, Vec3::new(-0.6, -0.8, 0.0), ZERO]) {
        rig.graph_mut().physics.gravity.set_value_and_mark_modified(gravity * GRAVITY);
        rig.add(Block::floor(20.0));
        rig.add(wall([0.0, 0.0, 100.0], 0.0, 1.0));
        let guard = guard(&mut rig, "first_person");
        let mark = Vec3::new(5.0, 8.0, 100.0);

        let hit = first_hit(fire(&mut rig, guard, Some(mark)));

        assert_near!(hit, mark, 0.05);
    }
}

#[test]
fn a_turret_fires_along_its_new_facing_in_the_tick_of_its_turn() {
    for is_turret_first in [false, true] {
        let mut rig = Rig::with(Pawnkit::new().register::<Turret>(), 60.0);
        let node = loose_weapon(&mut rig, "drone", [0.0, 5.0, 0.0]);
        let weapon = rig.script::<Weapon>(node).clone();
        rig.graph_mut()[node].remove_all_scripts();
        let scripts = &mut rig.graph_mut()[node];
        if is_turret_first {
            scripts.add_script(Turret::default());
            scripts.add_script(weapon);
        } else {
            scripts.add_script(weapon);
            scripts.add_script(Turret::default());
        }

        let missile = rig.tick().find("missile");

        assert_near!(rig.script::<Projectile>(missile).current_velocity(), LEFT * 40.0, 1e-3);
    }
}

#[test]
fn two_weapons_with_spread_scatter_differently_and_the_same_in_every_run() {
    let scatters = || {
        let mut rig = rig_at(60.0);
        rig.add(wall([0.0, 0.0, 10.0], 0.0, 1.0));
        let places = [-20.0, 20.0];
        let weapons = places.map(|x| loose_weapon(&mut rig, "first_person", [x, 0.0, 0.0]));
        for _ in 0..10 {
            for weapon in weapons {
                rig.set(weapon, "spread = 5").script_mut::<Weapon>(weapon).pull_trigger();
            }
            rig.run(0.2);
        }
        places.map(|x| {
            let strays = rig.events(EventKind::Hit).into_iter().map(|hit| hit.position.xy() - Vec2::new(x, 0.0));
            strays.filter(|stray| stray.norm() < 1.0).collect::<Vec<Vec2>>()
        })
    };

    let [one, other] = scatters();

    assert_eq!([one.len(), other.len()], [10; 2]);
    assert!(one.iter().zip(&other).all(|(one, other)| (one - other).norm() > 0.01), "{one:?} {other:?}");
    assert_eq!(scatters(), [one, other]);
}
