//! Set-up faults, and fields with values that no one should type.

use crate::support::*;
use fyrox::core::variable::InheritableVariable;

/// The prefab, what is set on it, and what its one fault must say.
const MISTAKES: &[(&str, &str, &str)] = &[
    (
        "drone",
        "up_thruster = ''",
        "Drone \"drone\": `up_thruster` is not set. Pick a child that has a Thruster script.",
    ),
    ("drone", "forward_thruster = 'Body'", "`forward_thruster` is \"Body\", which will not do"),
    ("drone", "forward_thruster = 'UpThruster'", "are the same node"),
    ("drone", "mass = 0", "`mass` is 0"),
    ("drone", "mass = -3", "`mass` is -3"),
    ("drone", "max_lift = 5", "cannot climb. Raise it"),
    ("drone", "tilt_rate = nan", "`tilt_rate` is NaN, so its default is used"),
    ("drone", "lift_ramp = 0", "`lift_ramp` is 0"),
    ("drone", "'Collider/is_sensor' = true", "it has no collider"),
    ("drone", "animation_player = ''", "`animation_player` is not set"),
    ("drone", "'UpThruster/axis' = [0, 0, 0]", "`axis` is zero"),
    ("drone", "'FireSocket/projectiles' = []", "`projectiles` is empty"),
    ("drone", "'FireSocket/projectiles' = ['data/props/crate.rgs']", "has no Projectile script"),
    ("drone", "local_position = [0, 0, 0]", "inside \"floor\". Move it into the open"),
    ("orbit", "camera = ''", "`pawn.camera` is not set"),
    ("orbit", "distance = -4", "`distance` is -4"),
    ("orbit", "min_distance = 30", "`distance` (20) is outside"),
    ("travel", "camera = 'Body'", "Pick a Camera node"),
    ("travel", "min_pitch = 20, max_pitch = -20", "Swap them"),
    ("first_person", "body_type = 'Dynamic'", "Set its Body Type to Kinematic Position Based"),
    ("first_person", "height = 0.5", "cannot be only 0.5 high"),
    ("first_person", "step_height = 2", "`step_height` (2) is not below"),
    ("first_person", "local_scale = [2, 2, 2]", "is scaled"),
    ("third_person", "local_position = [0, -0.6, 0]", "inside \"floor\""),
    ("floater", "radius = 0", "`movement.radius` is 0"),
    ("cruiser", "max_speed = -1", "`max_speed` is -1"),
    ("fixed_camera", "min_fov = 100", "Swap them"),
    ("car", "rear_left = ''", "`rear_left` is not set. Pick a child"),
    ("car", "front_left = 'WheelFrontRight', front_right = 'WheelFrontLeft'", "wrong corners"),
    ("car", "spring_frequency = 0.4", "springs are too weak"),
    ("car", "torque_curve = []", "`torque_curve` is empty"),
    ("car", "gear_ratios = []", "`gear_ratios` is empty"),
    ("car", "body_type = 'Static'", "not a dynamic rigid body"),
    ("ball", "radius = 1e9", "`radius` is 1000000000"),
    ("ball", "velocity = [0, 0, 0], initial_speed = 5", "has no direction"),
    ("missile", "pooled = true", "a pooled shot cannot home"),
    ("autopilot", "pawn = 'spare'", "no waypoints"),
    ("trigger", "'Sensor/is_sensor' = false", "it has no sensor"),
    ("water", "size = [5, 0, 5]", "`size` has a 0 in it"),
    ("water", "local_scale = [2, 1, 1]", "Set the scale to 1, and change `size`"),
    ("ladder", "height = 0", "`height` has a 0 in it"),
    ("jump_pad", "size = [0, 0, 0]", "`size` has a 0 in it"),
    ("gravity_zone", "size = [0, 1, 1]", "`size` has a 0 in it"),
    ("gravity_zone", "shape = 'sphere', radius = 0", "`radius` has a 0 in it"),
    ("third_person", "'clips.run' = 'rnu'", "`clips.run`: its model has no clip \"rnu\". Did you mean \"run\"?"),
    ("player_controller", "start_pawn = 'floor'", "`start_pawn` is \"floor\""),
];

fn stage(prefab: &str) -> (Rig, Handle<Node>) {
    let mut rig = Rig::at(30.0);
    rig.add(Block::floor(200.0));
    let node = place_over_floor(&mut rig, prefab, 0.0);
    let spare = rig.spawn("floater", [20.0, 3.0, 0.0]);
    rig.graph_mut()[spare].set_name("spare");
    (rig, node)
}

/// Works every control, and requires that everything stays a number.
#[track_caller]
fn assert_plays(rig: &mut Rig, seconds: f32) {
    for key in [Key::W, Key::A, Key::Space, Key::MouseLeft, Key::MouseRight, Key::ShiftLeft, Key::F] {
        rig.hold(key);
    }
    rig.watch(seconds, |rig| {
        let view = rig.mouse(20.0, 10.0).input(RawInput::Wheel(0.1)).draw(0.5);
        assert!(
            view.pose.position.norm().is_finite() && view.pose.forward().norm().is_finite() && view.fov > 0.0,
            "{view:?}"
        );
        let broken = rig.graph().linear_iter().find(|node| !node.global_transform().sum().is_finite());
        assert_eq!(broken.map(|node| node.name()), None);
        assert_eq!(rig.cameras(), 1);
    });
}

#[test]
fn each_mistake_is_named_once_in_the_game_and_in_the_editors_check_and_the_game_goes_on() {
    for &(prefab, fields, message) in MISTAKES {
        println!("{prefab}: {fields}");
        let (mut rig, node) = stage(prefab);
        let checked = Pawnkit::new().check(rig.set(node, fields).scene_mut());

        let faults = rig.faults();

        assert_eq!(faults.iter().filter(|fault| fault.contains(message)).count(), 1, "{faults:?}");
        // Its thrusters or its wheels may have something to say too.
        assert!(faults.len() == 1 || fields.contains("body_type"), "{faults:?}");
        assert_eq!(checked.iter().map(ToString::to_string).collect::<Vec<_>>(), faults);
        assert!(rig.hud().contains(message));
        assert_plays(&mut rig, 1.0);
        assert_in!(rig.view().pose.position.norm(), 0.0..200.0);
    }
}

#[test]
fn a_deleted_waypoint_is_named() {
    let (mut rig, route) = stage("autopilot");
    let stops = ["kept", "gone"].map(|name| add_pivot(&mut rig, name, [9.0; 3]));

    rig.set(route, "pawn = 'spare', waypoints = ['kept', 'gone']").remove(stops[1]);

    assert!(rig.faults()[0].contains("`waypoints[1]` is a node that was deleted"), "{:?}", rig.faults());
}

#[test]
fn an_instance_with_one_more_script_keeps_its_prefabs_fields() {
    let mut rig = Rig::with(Pawnkit::new().with_level("data/levels/playground.rgs"), 60.0);

    rig.start();
    let moving = rig.script::<pawnkit::playground::Target>(rig.find("Target 5"));

    assert_eq!(*moving.collider, rig.find("Target 5/Collider"));
}

/// Gives the number at place `wanted`, of all that are under `object`, a value. Returns its field's name.
fn spoil(object: &mut dyn Reflect, wanted: &mut isize, value: f32) -> Option<String> {
    fn take<T: 'static>(field: &mut dyn Reflect, wanted: &mut isize, change: impl Fn(&mut T)) -> bool {
        let setting = (field as &mut dyn std::any::Any).downcast_mut::<InheritableVariable<T>>();
        *wanted -= isize::from(setting.is_some());
        setting.filter(|_| *wanted == -1).map(|setting| change(setting)).is_some()
    }
    let mut spoilt = None;
    object.fields_mut(&mut |fields| {
        for field in fields {
            let (name, field) = (field.metadata.name, field.value.field_value_as_reflect_mut());
            let is_this = take::<f32>(field, wanted, |number| *number = value)
                || take::<u32>(field, wanted, |number| *number = value as u32)
                || take::<i32>(field, wanted, |number| *number = value as i32)
                || take::<Vec2>(field, wanted, |vector| vector.fill(value))
                || take::<Vec3>(field, wanted, |vector| vector.fill(value))
                || take::<Vec<f32>>(field, wanted, |list| list.fill(value))
                || take::<Vec<Vec2>>(field, wanted, |list| list.fill(Vec2::repeat(value)));
            let inner = (!is_this && field.type_name().starts_with("pawnkit")).then(|| spoil(field, wanted, value));
            spoilt = spoilt.take().or(is_this.then(|| name.to_owned())).or(inner.flatten());
        }
    });
    spoilt
}

#[test]
fn any_number_in_any_field_gives_a_message_or_a_game_that_plays() {
    // Each script is on a prefab, or is given to one.
    let scripts = [
        "orbit",
        "travel",
        "drone",
        "drone/UpThruster",
        "drone/Arm",
        "drone/FireSocket",
        "first_person",
        "floater",
        "cruiser",
        "car",
        "fixed_camera",
        "grenade",
        "missile",
        "wind",
        "autopilot",
        "player_controller",
        "target",
        "windsock/Sock",
        "Mover",
        "Monitor",
        "water",
        "ladder",
        "jump_pad",
        "gravity_zone",
        "ShotPool",
        "StaticCollision",
    ];
    let mut tried = 0;
    for (path, value) in
        scripts.into_iter().flat_map(|path| [0.0, -1.0, 90.0, 999.0, 1e30, f32::NAN].map(|value| (path, value)))
    {
        for place in 0.. {
            let (mut rig, node) = stage_script(path);
            let Some(field) = spoil(rig.graph_mut()[node].script_mut(0).unwrap(), &mut { place }, value) else { break };
            println!("{path}: {field} = {value}");

            assert_plays(&mut rig, 0.4);

            let is_unusable = value == 1e30 && field != "seed";
            assert!(!is_unusable || rig.notices().iter().any(|notice| notice.contains(&field)), "{:?}", rig.notices());
            tried += 1;
        }
    }
    assert!(tried > 6 * 200, "only {tried} were tried");
}

fn stage_script(path: &str) -> (Rig, Handle<Node>) {
    use pawnkit::{level::StaticCollision, parts::Monitor, playground::Mover, projectile::ShotPool};
    let is_bare = path.starts_with(char::is_uppercase);
    let (mut rig, root) = stage(if is_bare { "first_person" } else { path.split('/').next().unwrap() });
    if path == "autopilot" {
        rig.spawn("car", [-20.0, 0.0, 0.0]);
        rig.set(root, "pawn = 'car', follow = 'spare'");
    }
    if !is_bare {
        let node = rig.find(path);
        return (rig, node);
    }
    let block = rig.add(Block::new([0.0, 0.0, 5.0], [1.0; 3]).moving(ZERO).named("block"));
    let node = if path == "Mover" { block } else { rig.find("block/Mesh") };
    let holder = &mut rig.graph_mut()[node];
    match path {
        "Mover" => holder.add_script(Mover::default()),
        "Monitor" => holder.add_script(Monitor::default()),
        "ShotPool" => holder.add_script(ShotPool::default()),
        _ => holder.add_script(StaticCollision::default()),
    }
    (rig, node)
}
