//! Two glTF files as a modelling program would export them. Both face -Z.

use base64::{engine::general_purpose::STANDARD, Engine};
use pawnkit::prelude::*;
use serde_json::{json, Value};

/// Each clip's name and seconds, and the degrees that the left leg swings forward at its start, middle and end.
const CLIPS: [(&str, f32, [f32; 3]); 5] = [
    ("Armature|Wave", 1.0, [170.0; 3]),
    ("Armature|Idle", 2.0, [5.0; 3]),
    ("Armature|Walk", 0.8, [-30.0, 30.0, -30.0]),
    ("Armature|Jump", 1.0, [60.0; 3]),
    ("Armature|Crouch", 1.0, [80.0; 3]),
];

/// A box: its centre, its size, and the joint that moves it.
type Piece = ([f32; 3], [f32; 3], u8);

#[derive(Default)]
struct Gltf {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Gltf {
    fn add(&mut self, kind: &str, component: u32, count: usize, bytes: Vec<u8>) -> usize {
        self.views.push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()}));
        self.bytes.extend(bytes);
        let view = self.views.len() - 1;
        self.accessors.push(json!({"bufferView": view, "componentType": component, "count": count, "type": kind}));
        view
    }

    fn floats<const WIDTH: usize>(&mut self, kind: &str, rows: &[[f32; WIDTH]]) -> usize {
        let index = self.add(kind, 5126, rows.len(), rows.iter().flatten().flat_map(|it| it.to_le_bytes()).collect());
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            self.accessors[index][key] = (0..WIDTH).map(|at| rows.iter().map(|row| row[at]).reduce(pick)).collect();
        }
        index
    }

    fn primitive(&mut self, material: usize, is_skinned: bool, pieces: &[Piece]) -> Value {
        let (mut corners, mut joints) = (Vec::<[f32; 3]>::new(), Vec::new());
        for &(centre, size, joint) in pieces {
            for (axis, side) in (0..6).map(|face| (face / 2, [0.5, -0.5][face % 2])) {
                for (u, v) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                    let mut corner = ZERO;
                    (corner[axis], corner[(axis + 1) % 3], corner[(axis + 2) % 3]) = (side, u * side, v * 0.5);
                    corners.push((Vec3::from(centre) + corner.component_mul(&Vec3::from(size))).into());
                    joints.extend([joint, 0, 0, 0]);
                }
            }
        }
        let mut attributes = json!({"POSITION": self.floats("VEC3", &corners)});
        if is_skinned {
            attributes["JOINTS_0"] = self.add("VEC4", 5121, corners.len(), joints).into();
            attributes["WEIGHTS_0"] = self.floats("VEC4", &vec![[1.0, 0.0, 0.0, 0.0]; corners.len()]).into();
        }
        json!({"attributes": attributes, "material": material})
    }

    /// The first node is the root. The first material is green, and the second, for the nose, red.
    fn finish(self, mut file: Value) -> String {
        let paint = |color: [f32; 4]| json!({"pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": 0}});
        let uri = format!("data:application/octet-stream;base64,{}", STANDARD.encode(&self.bytes));
        file["asset"] = json!({"version": "2.0"});
        file["scenes"] = json!([{"nodes": [0]}]);
        file["materials"] = json!([paint([0.1, 0.6, 0.3, 1.0]), paint([0.9, 0.1, 0.1, 1.0])]);
        file["buffers"] = json!([{"byteLength": self.bytes.len(), "uri": uri}]);
        (file["bufferViews"], file["accessors"]) = (self.views.into(), self.accessors.into());
        file.to_string()
    }
}

/// One skinned mesh on three joints, with [`CLIPS`].
pub fn robot() -> String {
    let mut gltf = Gltf::default();
    let leg = |x: f32, joint: u8| ([x, 0.45, 0.0], [0.18, 0.9, 0.18], joint);
    let body = [([0.0, 1.2, 0.0], [0.55, 0.6, 0.3], 0), ([0.0, 1.66, 0.0], [0.28; 3], 0), leg(-0.15, 1), leg(0.15, 2)];
    let nose = [([0.0, 1.66, -0.24], [0.1, 0.1, 0.2], 0)];
    let primitives = [gltf.primitive(0, true, &body), gltf.primitive(1, true, &nose)];
    let unbind = |x: f32| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, -x, -0.9, 0.0, 1.0];
    let matrices = gltf.floats("MAT4", &[0.0, -0.15, 0.15].map(unbind));
    let animations = CLIPS.map(|(name, seconds, swings)| {
        let times = gltf.floats("SCALAR", &[[0.0], [seconds / 2.0], [seconds]]);
        let samplers = [1.0, -1.0].map(|side: f32| {
            let turns = swings.map(|swing| Quat::from_scaled_axis(LEFT * side * swing.to_radians()).coords.into());
            json!({"input": times, "output": gltf.floats::<4>("VEC4", &turns)})
        });
        let channels = [0, 1].map(|leg| json!({"sampler": leg, "target": {"node": 2 + leg, "path": "rotation"}}));
        json!({"name": name, "samplers": samplers, "channels": channels})
    });
    gltf.finish(json!({
        "nodes": [
            {"name": "Armature", "children": [1, 4]},
            {"name": "Pelvis", "translation": [0, 0.9, 0], "children": [2, 3, 5]},
            {"name": "Leg.L", "translation": [-0.15, 0, 0]},
            {"name": "Leg.R", "translation": [0.15, 0, 0]},
            {"name": "Skin", "mesh": 0, "skin": 0},
            {"name": "Nose", "translation": [0, 0.76, -0.34]},
        ],
        "meshes": [{"primitives": primitives}],
        "skins": [{"joints": [1, 2, 3], "inverseBindMatrices": matrices}],
        "animations": animations,
    }))
}

/// A hull with six arms, and `Prop1` to `Prop6` on their ends, which share a mesh and lean outwards.
pub fn hexacopter() -> String {
    let mut gltf = Gltf::default();
    let hull = [
        gltf.primitive(0, false, &[([0.0; 3], [0.4, 0.2, 0.5], 0)]),
        gltf.primitive(1, false, &[([0.0, 0.0, -0.35], [0.12, 0.1, 0.2], 0)]),
    ];
    let arm = [gltf.primitive(0, false, &[([0.35, 0.0, 0.0], [0.7, 0.05, 0.05], 0)])];
    let blade = [gltf.primitive(1, false, &[([0.0; 3], [0.55, 0.02, 0.07], 0)])];
    let turn = |degrees: Vec3| <[f32; 4]>::from(Quat::from_scaled_axis(degrees.map(f32::to_radians)).coords);
    let mut nodes = vec![
        json!({"name": "Hull", "mesh": 0, "children": [1, 2, 4, 6, 8, 10, 12]}),
        json!({"name": "Nose", "translation": [0, 0, -0.45]}),
    ];
    for place in 1..=6 {
        let (around, lean) = (turn(UP * 60.0 * place as f32), turn(FORWARD * -10.0));
        nodes.push(json!({"name": format!("Arm{place}"), "mesh": 1, "rotation": around, "children": [2 * place + 1]}));
        nodes.push(json!({"name": format!("Prop{place}"), "mesh": 2, "translation": [0.7, 0.07, 0], "rotation": lean}));
    }
    gltf.finish(json!({"nodes": nodes, "meshes": [{"primitives": hull}, {"primitives": arm}, {"primitives": blade}]}))
}

/// A clip of [`puppet`]: its name and seconds, how far its root goes forward, and where its hand is at its start and end.
/// With no place for the hand, it has no track for that.
pub type PuppetClip = (&'static str, f32, f32, Option<[f32; 2]>);

/// A root with a hand that rests 1 m up. Its armature is turned and scaled, as exporters leave one.
pub fn puppet(clips: &[PuppetClip]) -> String {
    let mut gltf = Gltf::default();
    let body = gltf.primitive(0, false, &[([0.0; 3], [10.0; 3], 0)]);
    let animations = clips.iter().map(|&(name, seconds, travel, hand)| {
        let times = gltf.floats("SCALAR", &[[0.0], [seconds]]);
        let root = [[0.0; 3], [0.0, 100.0 * travel, 0.0]];
        let tracks = [Some(root), hand.map(|heights| heights.map(|height| [0.0, 0.0, 100.0 * height]))];
        let (samplers, channels): (Vec<Value>, Vec<Value>) = (tracks.into_iter().flatten().enumerate())
            .map(|(place, keys)| {
                let channel = json!({"sampler": place, "target": {"node": 1 + place, "path": "translation"}});
                (json!({"input": times, "output": gltf.floats("VEC3", &keys)}), channel)
            })
            .unzip();
        json!({"name": name, "samplers": samplers, "channels": channels})
    });
    let animations: Vec<Value> = animations.collect();
    let z_up: [f32; 4] = Quat::from_scaled_axis(LEFT * -90.0_f32.to_radians()).coords.into();
    gltf.finish(json!({
        "nodes": [
            {"name": "Armature", "rotation": z_up, "scale": [0.01, 0.01, 0.01], "children": [1]},
            {"name": "Root", "mesh": 0, "children": [2]},
            {"name": "Hand", "translation": [0, 0, 100]},
        ],
        "meshes": [{"primitives": [body]}],
        "animations": animations,
    }))
}
