//! The files of `examples/heist`.

mod coast;
mod depot;

use crate::{
    area::Area,
    characters,
    model::Model,
    palette::Paint,
    pictures::scatter,
    playground::daylight,
    prefab::{body, collider, cuboid, pivot, Prefab},
    studio::Studio,
    Outcome,
};
use ::heist::{Loot, Mission, Objective, Tally};
use fyrox::scene::{rigidbody::RigidBodyType, Scene};
use pawnkit::{
    ai::{Autopilot, Guard, Senses},
    control::PlayerController,
    level::{Belonging, PlayerStart},
    parts::{Door, Health, Switch},
    pawns::Character,
    prelude::*,
    projectile::Weapon,
};

const THIEF: &str = "examples/heist/data/pawns/thief.rgs";
/// In m: a gate's opening.
const GATE: Vec2 = Vec2::new(9.0, 3.2);

pub fn write(studio: &Studio) -> Outcome {
    studio.write_scene(THIEF, || {
        thief(Prefab::new(studio, "thief", body(RigidBodyType::KinematicPositionBased).build_node()))
    })?;
    type Builder = fn(&mut Area, Handle<Node>) -> Outcome<Mission>;
    for (name, build) in [("depot", depot::build as Builder), ("coast", coast::build)] {
        studio.write_scene(&format!("examples/heist/data/levels/{name}.rgs"), || {
            let mut level = Prefab::new(studio, name, pivot());
            let area = &mut Area { group: level.root, level: &mut level };
            furnish(area)?;
            let node = area.level.add(area.group, "Mission", [0.0; 3], pivot());
            let mission = build(area, node)?;
            level.script(node, mission);
            Ok(level.scene)
        })?;
    }
    Ok(())
}

fn thief(mut prefab: Prefab) -> Outcome<Scene> {
    let mut health = Health::default();
    *health.team = 1;
    *health.max = 150.0;
    let holder = prefab.add(prefab.root, "health", [0.0; 3], pivot());
    prefab.script(holder, health);
    let root = prefab.root;
    let mut scene = characters::shoulder(prefab)?;
    let character = scene.graph[root].try_get_script_mut::<Character>().ok_or("the thief is no character")?;
    *character.pawn.title = "Thief".to_owned();
    Ok(scene)
}

/// What both levels have. The players start at the origin.
fn furnish(area: &mut Area) -> Outcome {
    daylight(area)?;
    let rules = area.instance("parts/player_controller", "Rules", [0.0; 3])?;
    *area.level.script_of::<PlayerController>(rules)?.allow_switching = false;
    let tally = area.level.add(area.group, "Tally", [0.0; 3], pivot());
    area.level.script(tally, Tally::default());
    area.level.script(tally, Belonging::default());
    for x in [0.0, 1.6, -1.6, 3.2] {
        let start = area.instance("parts/player_start", "Start", [x, 0.0, 0.0])?;
        *area.level.script_of::<PlayerStart>(start)?.pawn = Some(area.level.studio.load(THIEF)?);
    }
    Ok(())
}

fn objective(
    area: &mut Area,
    mission: Handle<Node>,
    name: &str,
    text: &str,
    place: [f32; 3],
    radius: f32,
) -> Handle<Node> {
    let mut objective = Objective::default();
    *objective.text = text.to_owned();
    *objective.radius = radius;
    let node = area.level.add(mission, name, place, pivot());
    area.level.script(node, objective);
    node
}

/// `ground` is under it.
fn gold(area: &mut Area, parent: Handle<Node>, ground: [f32; 3]) -> Outcome {
    let node = area.level.add(parent, "Gold", Vec3::from(ground) + UP * 0.9, pivot());
    let mut bars = Model::default();
    for [x, y] in [[-0.17, -0.2], [0.17, -0.2], [0.0, 0.0]] {
        bars.hull(Paint::Yellow, [x, y, 0.0], &[-0.32, 0.32].map(|z| [z, 0.16, 0.11, 0.0, 0.2]));
    }
    bars.hoop(Paint::Glow, [0.0, -0.85, 0.0], 0.8, 0.04);
    let mut loot = Loot::default();
    *loot.model = area.level.model(node, "Bars", [0.0; 3], &bars)?;
    *loot.sound = area.level.sound(node, "Sound", "launch", 0.5, false)?;
    area.level.script(node, loot);
    Ok(())
}

/// With one stop it stands there, facing the way that the players come from.
fn guard(area: &mut Area, stops: &[[f32; 3]]) -> Outcome {
    let node = area.instance("pawns/guard", "Guard", Pose::new(stops[0], Angles::from_yaw(180.0)))?;
    if stops.len() > 1 {
        let route = area.level.add(area.group, "Route", [0.0; 3], pivot());
        stops.iter().for_each(|&stop| _ = area.level.add(route, "Stop", stop, pivot()));
        *area.level.script_of::<Autopilot>(node)?.route = route;
    }
    let part = |area: &Area, name: &str| area.level.scene.graph.find_by_name(node, name).map(|(part, _)| part);
    let [health, senses, gun] =
        ["health", "senses", "Weapon"].map(|name| part(area, name).ok_or("the guard lacks a part"));
    let health = area.level.script_of::<Health>(health?)?;
    *health.max = 60.0;
    *health.respawns = false;
    let senses = area.level.script_of::<Senses>(senses?)?;
    *senses.range = 22.0;
    *senses.hearing_range = 18.0;
    let gun = area.level.script_of::<Weapon>(gun?)?;
    *gun.fire_rate = 1.5;
    *gun.spread = 3.5;
    *area.level.script_of::<Guard>(node)?.reaction_time = 0.9;
    Ok(())
}

/// A wall across the way, from side to side, with a gate that sinks into the ground. Returns the gate.
fn gate(area: &mut Area, z: f32, half_width: f32) -> Outcome<Handle<Node>> {
    let wing = half_width - GATE.x / 2.0;
    for side in [-0.5, 0.5] {
        area.block("Gate wall", Paint::Stone, [side * (GATE.x + wing), GATE.y / 2.0, z], [wing, GATE.y, 0.6])?;
    }
    let node = area.level.add(area.group, "Gate", [0.0, 0.0, z], pivot());
    let mut door = Door::default();
    *door.leaf =
        area.level.add(node, "Leaf", UP * GATE.y / 2.0, body(RigidBodyType::KinematicVelocityBased).build_node());
    let size = [GATE.x - 0.1, GATE.y, 0.3];
    area.level.add(*door.leaf, "Collider", [0.0; 3], collider(cuboid(size), 0.3).build_node());
    let mut leaf = Model::default();
    leaf.block(Paint::Red, [0.0; 3], size).block(Paint::White, [0.0, 0.4, 0.0], [size[0], 0.5, 0.34]);
    area.level.model(*door.leaf, "Model", [0.0; 3], &leaf)?;
    *door.travel = UP * -(GATE.y + 0.05);
    *door.open_time = 2.0;
    *door.locked = true;
    area.level.script(node, door);
    Ok(node)
}

fn lever(area: &mut Area, parent: Handle<Node>, name: &str, place: [f32; 3], target: Handle<Node>) -> Outcome {
    let node = area.level.instance(parent, "parts/switch", name, place)?;
    *area.level.script_of::<Switch>(node)?.targets = vec![target];
    Ok(())
}

/// Each is its x and z, and its width and depth.
fn cover(area: &mut Area, blocks: &[[f32; 4]]) -> Outcome {
    for (&[x, z, width, depth], paint) in blocks.iter().zip([Paint::Blue, Paint::Orange, Paint::Teal].iter().cycle()) {
        area.block("Container", *paint, [x, 1.25, z], [width, 2.5, depth])?;
    }
    Ok(())
}

fn crates(area: &mut Area, places: impl Iterator<Item = [f32; 3]>) -> Outcome {
    places.into_iter().try_for_each(|place| area.instance("props/crate", "Crate", place).map(drop))
}

/// A strip of road on the ground, through these x and z.
fn road(area: &mut Area, points: &[[f32; 2]]) -> Outcome {
    let mut strip = Model::default();
    for pair in points.windows(2) {
        let corners = [(0, -4.0), (1, -4.0), (1, 4.0), (0, 4.0)];
        strip.face(Paint::Road, &corners.map(|(end, side)| Vec3::new(pair[end][0] + side, 0.03, pair[end][1])));
    }
    area.marking("Road", &strip)
}

fn trees(area: &mut Area, feet: impl Iterator<Item = Vec3>) -> Outcome {
    let mut trees = Model::default();
    for (index, foot) in (0..).zip(feet) {
        let size = 0.8 + 0.7 * scatter(index, 21);
        let crown = [[2.6, 1.5], [1.1, 4.4], [1.9, 4.3], [0.0, 8.5]].map(|point| point.map(|part| part * size));
        trees.turned(Paint::Wood, foot, 4, &[[0.35 * size, 0.0], [0.3 * size, 1.6 * size]]);
        trees.turned(Paint::Leaf, foot, 6, &crown);
    }
    area.solid("Trees", [0.0; 3], &trees)
}

/// A ring of them.
fn hills(area: &mut Area, centre: Vec3, radius: f32) -> Outcome {
    let mut hills = Model::default();
    for index in 0..28 {
        let foot = centre + Angles::from_yaw(index as f32 * 360.0 / 28.0).rotation() * FORWARD * radius;
        let (width, height) = (radius * (0.22 + 0.12 * scatter(index, 22)), radius * (0.1 + 0.1 * scatter(index, 23)));
        hills.turned(Paint::Hill, foot, 7, &[[width, -4.0], [width * 0.5, height * 0.7], [0.0, height]]);
    }
    area.solid("Hills", [0.0; 3], &hills)
}
