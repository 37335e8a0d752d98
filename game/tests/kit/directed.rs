//! Cameras that a designer directs, and the pawns that are made with them.

mod arms;
mod lenses;
mod own_drivers;
mod rigs;
mod shakes;
mod templates;
mod zones;

use crate::{support::*, whole_game::spawn_named};
use fyrox::scene::camera::{Camera, OrthographicProjection, Projection};
use pawnkit::{
    control::PlayerController,
    parts::{CameraRig, CameraZone},
    view::View,
};

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

/// A floor, and a character at the origin who faces along Z.
fn stages() -> impl Iterator<Item = (Rig, Handle<Node>)> {
    floors().map(|mut rig| {
        let hero = rig.spawn("third_person", [0.0; 3]);
        (rig, hero)
    })
}

fn stage() -> (Rig, Handle<Node>) {
    stages().nth(1).unwrap()
}

fn add_rig(rig: &mut Rig, fields: &str) -> Handle<Node> {
    let camera = rig.spawn("camera_rig", [0.0, 5.0, -5.0]);
    rig.set(camera, fields);
    camera
}

/// A zone with a camera that neither moves nor turns, which is returned too.
fn add_zone(rig: &mut Rig, centre: [f32; 3], fields: &str, eye: Pose) -> [Handle<Node>; 2] {
    let zone = rig.spawn("camera_zone", centre);
    let camera = rig.spawn("camera_rig", eye);
    rig.set(camera, "stays_put = true, turns = false").set(zone, fields);
    *rig.script_mut::<CameraZone>(zone).camera = camera;
    [zone, camera]
}

fn make_orthographic(rig: &mut Rig, camera: Handle<Node>, vertical_size: f32) {
    let lens = Projection::Orthographic(OrthographicProjection { vertical_size, ..Default::default() });
    rig.graph_mut()[camera].cast_mut::<Camera>().unwrap().set_projection(lens);
}

fn eye(rig: &Rig) -> Vec3 {
    rig.view().pose.position
}

fn is_in_view(view: &View, point: Vec3, screen: Vec2) -> bool {
    view.project(point, screen).is_some_and(|pixel| pixel.min() > 0.0 && (screen - pixel).min() > 0.0)
}

/// Plays on, and gives the fastest that the view has moved and turned, in m/s and degrees a second.
fn fastest(rig: &mut Rig, seconds: f32) -> [f32; 2] {
    let (mut last, mut most) = (rig.start().view().pose, [0.0_f32; 2]);
    rig.watch(seconds, |rig| {
        let now = rig.view().pose;
        assert!(now.is_finite());
        let steps = [(now.position - last.position).norm(), degrees_between(now, last)];
        most = [0, 1].map(|index| most[index].max(steps[index] / rig.dt()));
        last = now;
    });
    most
}

fn degrees_between(one: Pose, other: Pose) -> f32 {
    (2.0 * (one.rotation * other.rotation.inverse()).imag().norm().min(1.0).asin()).to_degrees()
}
