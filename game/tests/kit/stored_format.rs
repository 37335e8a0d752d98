//! Files as users have saved them. A failure here means that their files break: mend the code, never the fixture.

use crate::own_project::OwnProject;
use approx::assert_abs_diff_eq;
use fyrox::{
    asset::untyped::UntypedResource, core::reflect::ResolvePath, resource::model::ModelResource,
    scene::sound::SoundBufferResource,
};
use pawnkit::{
    input::Key,
    motion::Drive,
    parts::{Door, Health, ZoneShape},
    pawns::FlightMode,
    prelude::*,
    script::EventKind,
    Pawnkit, Rig,
};
use serde_json::{json, Value};
use std::{any::Any, fs, path::PathBuf};

fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

fn open(level: &str) -> Rig {
    Rig::with(Pawnkit::new().with_level(fixture(level)), 60.0)
}

/// A setting as a playtest would write it.
fn written(rig: &Rig, setting: &dyn Any) -> Value {
    let name = |node: &Handle<Node>| rig.graph().try_get_node(*node).map_or("", |node| node.name());
    let path = |asset: &UntypedResource| rig.engine().resource_manager.resource_path(asset);
    macro_rules! first_of {
        ($($type:ty => $write:expr,)*) => {
            None$(.or(setting.downcast_ref::<Setting<$type>>().map(|it| json!($write(&**it)))))*
        };
    }
    let value = first_of! {
        f32 => f32::clone,
        i32 => i32::clone,
        u32 => u32::clone,
        bool => bool::clone,
        String => String::clone,
        Vec<f32> => Vec::clone,
        Vec2 => |it: &Vec2| [it.x, it.y],
        Vec3 => |it: &Vec3| [it.x, it.y, it.z],
        Color => |it: &Color| [it.r, it.g, it.b],
        Cursor => |it: &Cursor| it.as_ref().to_owned(),
        Drive => |it: &Drive| it.as_ref().to_owned(),
        FlightMode => |it: &FlightMode| format!("{it:?}"),
        ZoneShape => |it: &ZoneShape| format!("{it:?}"),
        Option<ModelResource> => |it: &Option<ModelResource>| path(it.as_ref()?.as_ref()),
        Handle<Node> => name,
        Vec<Handle<Node>> => |it: &Vec<Handle<Node>>| it.iter().map(name).collect::<Value>(),
        Vec<Vec2> => |it: &Vec<Vec2>| it.iter().map(|pair| json!([pair.x, pair.y])).collect::<Value>(),
        Option<SoundBufferResource> => |it: &Option<SoundBufferResource>| path(it.as_ref()?.as_ref()),
        Vec<Option<ModelResource>> => |it: &Vec<Option<ModelResource>>| {
            it.iter().flatten().map(|prefab| json!(path(prefab.as_ref()))).collect::<Value>()
        },
    };
    value.unwrap_or(json!("a value of another type"))
}

/// `values` has a table for each node, with the fields that were set on its script before the level was saved.
fn assert_values(rig: &Rig, values: &str) {
    let nodes: serde_json::Map<String, Value> = toml::from_str(&fs::read_to_string(fixture(values)).unwrap()).unwrap();
    assert!(!nodes.is_empty());
    let mut lost = Vec::new();
    for (node, fields) in &nodes {
        let script = rig.graph()[rig.find(node)].script(0).unwrap_or_else(|| panic!("{node} has lost its script"));
        for (field, saved) in fields.as_object().unwrap() {
            let (group, name) = field.rsplit_once('.').unwrap_or(("", field));
            let mut loaded = json!("no such field");
            let mut read = |group: &dyn Reflect| {
                group.fields_ref(&mut |fields| {
                    for found in fields.iter().filter(|found| found.metadata.name == name) {
                        loaded = written(rig, found.value.field_value_as_reflect());
                    }
                });
            };
            match group {
                "" => read(script),
                _ => script.resolve_path(group, &mut |group| group.into_iter().for_each(&mut read)),
            }
            if loaded != *saved {
                lost.push(format!("{node}: `{field}` was saved as {saved}, and is now {loaded}"));
            }
        }
    }
    assert!(lost.is_empty(), "{}", lost.join("\n"));
}

#[test]
fn every_field_of_every_script_keeps_its_value() {
    assert_values(&open("scripts.rgs"), "scripts.values.toml");
}

#[test]
fn instances_keep_their_overrides() {
    assert_values(&open("prefabs.rgs"), "prefabs.values.toml");
}

#[test]
fn instances_take_the_rest_from_their_prefabs() {
    let mut rig = open("prefabs.rgs");
    assert_values(&rig, "prefabs.inherited.toml");
    assert_eq!(rig.position(rig.find("crate")), Vec3::new(170.0, 0.5, 0.0));
    assert_eq!(rig.faults(), [""; 0]);
}

#[test]
fn the_bindings_keep_their_meaning() {
    let project = OwnProject::with_stock_files();
    project.write("data/input.toml", &fs::read_to_string(fixture("input.toml")).unwrap());
    let mut rig = Rig::with(project.kit(), 60.0);
    let [floater, drone] = [("floater", 0.0), ("drone", 10.0)].map(|(prefab, x)| rig.spawn(prefab, [x, 5.0, 0.0]));
    assert_eq!(rig.faults(), [""; 0]);
    let mut intent_of = |pawn: Handle<Node>, key: Key| {
        let intent = *rig.possess(pawn).run(0.1).hold(key).tick().pawn(pawn).intent();
        rig.release(key);
        intent
    };

    assert_eq!(intent_of(floater, Key::I).movement, FORWARD);
    assert_eq!(intent_of(floater, Key::PadUp).movement, FORWARD);
    assert_eq!(intent_of(floater, Key::W).movement, ZERO);
    assert_eq!(intent_of(floater, Key::S).movement, -FORWARD);
    assert!(intent_of(floater, Key::H).was_pressed(Action::named("horn")));
    assert_eq!([Key::Z, Key::X].map(|key| intent_of(floater, key).value(Action::named("lean"))), [-1.0, 1.0]);
    assert_eq!([Key::U, Key::Space].map(|key| intent_of(drone, key).movement), [UP, ZERO]);
    assert_eq!(intent_of(drone, Key::ControlLeft).movement, ZERO);
}

#[test]
fn the_playtest_keeps_its_meaning() {
    let mut rig = Rig::playtest(Pawnkit::new(), fixture("playtest.toml"));
    let [walker, lift, weight] = ["walker", "lift", "weight"].map(|name| rig.find(name));
    assert_eq!(rig.dt(), 1.0 / 50.0);

    // Under a gravity of 4, the weight falls 2 m in the first second.
    assert_abs_diff_eq!(rig.run(1.0).position(weight).y, 48.0, epsilon = 4.0 / 50.0);
    assert_eq!(rig.possessed(), walker);
    // It faces left, and walks at 2 m/s.
    assert_abs_diff_eq!(rig.velocity(walker), LEFT * 2.0, epsilon = 0.01);
    rig.play_out();

    assert_abs_diff_eq!(rig.time(), 3.0, epsilon = 1e-3);
    assert_abs_diff_eq!(rig.velocity(walker), ZERO, epsilon = 1e-3);
    // 100 counts to the right, at 0.25° times its `look_scale` of 2.
    assert_abs_diff_eq!(rig.pawn(walker).control_rotation().yaw, 90.0 - 50.0, epsilon = 0.01);
    assert_abs_diff_eq!(rig.position(lift), Vec3::new(-40.0, 1.0 + 3.0 * 0.5, 0.0), epsilon = 0.01);
    assert_abs_diff_eq!(rig.angles(lift).yaw, 15.0 + 3.0 * 10.0, epsilon = 0.1);
    assert!(!rig.graph().is_valid_handle(weight));
    let taken: Vec<String> = rig.events(EventKind::Possess).into_iter().map(|event| event.node).collect();
    assert_eq!(taken, ["floater", "walker", "orbit"]);
    assert_eq!(rig.notices(), [""; 0]);
}

/// It was saved when the engine's importer built the models.
#[test]
fn a_level_keeps_what_was_changed_in_its_gltf_models() {
    let project = pawnkit::level::Project::at(fixture("../format-1-models"));
    let mut rig = Rig::with(Pawnkit::new().with_project(project).with_level("data/models.rgs"), 60.0);

    rig.run(0.5);

    let moved = Vec3::new(-30.0, 3.0, 100.0);
    assert_abs_diff_eq!(rig.position(rig.find("swatch/q12/marker")), moved, epsilon = 1e-4);
    assert_abs_diff_eq!(rig.position(rig.find("swatch/q3")), Vec3::new(-3.0, 0.05, 102.0), epsilon = 1e-4);
    let ground = rig.solids().ray(moved + UP, UP * -2.0, Filter::default()).expect("the moved mesh is not solid");
    assert_abs_diff_eq!(ground.contact.point, moved, epsilon = 1e-3);
    let player: &fyrox::scene::animation::AnimationPlayer =
        rig.graph()[rig.find("sign/AnimationPlayer")].cast().unwrap();
    assert_eq!(player.animations().iter().map(|clip| (clip.name(), clip.speed())).collect::<Vec<_>>(), [("a", 0.5)]);
    assert!(rig.graph()[rig.find("skin/q0")].is_mesh());
}

#[test]
fn every_field_of_format_2_keeps_its_value() {
    assert_values(&open("../format-2/scripts.rgs"), "../format-2/scripts.values.toml");
}

/// It was saved at 1 s. The hero had been hurt by 35, had opened the door, broken a crate and thrown a grenade,
/// and was put at 3, 10, 4 with a speed of 2 m/s along +Z and 5 m/s upwards.
#[test]
fn a_saved_game_of_format_1_goes_on() {
    let mut rig = Rig::at(60.0);
    let hero = rig.load(fixture("../format-2/game.save")).unwrap().possessed();

    assert_eq!((rig.graph()[hero].name(), Health::of(rig.graph(), hero).unwrap().current()), ("hero", 65.0));
    assert!(rig.script::<Door>(rig.find("door")).is_open() && rig.graph().find_by_name_from_root("crate").is_none());
    assert!(rig.hud().contains("Coins 7"));
    assert_abs_diff_eq!(rig.time(), 1.0, epsilon = 1e-3);
    assert_abs_diff_eq!(rig.run(1.0).position(hero), Vec3::new(3.0, 15.0 - 9.81 / 2.0, 6.0), epsilon = 0.01);
    assert_eq!((rig.run(3.0).events(EventKind::Burst).len(), rig.notices()), (1, &[][..]));
}

#[test]
fn every_field_of_format_3_keeps_its_value() {
    assert_values(&open("../format-3/scripts.rgs"), "../format-3/scripts.values.toml");
}

#[test]
fn the_settings_and_strokes_of_format_3_keep_their_meaning() {
    let project = OwnProject::with_stock_files();
    let copy =
        |name: &str, to: &str| project.write(to, &fs::read_to_string(fixture("../format-3").join(name)).unwrap());
    copy("input.toml", "data/input.toml");
    copy("settings.toml", "settings.toml");
    let mut rig = Rig::with(project.kit().with_network_menu(), 60.0);
    let hero = rig.keep_settings_in(&project.path("settings.toml")).spawn("third_person", [0.0; 3]);

    assert!(rig.tick().tap(Key::ShiftLeft).run(0.2).pawn(hero).intent().is_held(Action::SPRINT));
    assert!(!rig.tap(Key::H).tick().pawn(hero).intent().was_pressed(Action::named("horn")));
    assert!(rig.run(0.1).tap(Key::H).tick().pawn(hero).intent().was_pressed(Action::named("horn")));
    assert!(rig
        .tap(Key::Escape)
        .tick()
        .hud()
        .lines()
        .any(|line| line.contains("Camera shake") && line.contains("25%")));
    let lobby = rig.click_on("Play together").tick().hud();
    assert!(["Zoë \"Z\"", "Host on port 6000", "Hide the ping"].iter().all(|words| lobby.contains(words)), "{lobby}");
}
