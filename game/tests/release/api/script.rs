use fyrox::{
    asset::manager::ResourceManager,
    core::{color::Color, pool::Handle, visitor::Visit},
    scene::{graph::Graph, node::Node, Scene},
    script::{ScriptMessagePayload, ScriptTrait},
};
use pawnkit::{
    math::{Capsule, Pose, Vec3},
    script::{
        Check, Crossing, Event, EventKind, Fault, Fired, Gizmos, Hit, Impact, Live, Part, Phase, Possess,
        PossessRefused, Possessed, Setting, Stopped, Tick,
    },
    sweep::{Contact, Solids},
};
use serde::Serialize;
use std::{
    error::Error,
    fmt::{Debug, Display},
    ops::{Deref, DerefMut},
};
use strum::VariantArray;

fn free_items() {
    let _: fn(Setting<f32>) -> fyrox::core::variable::InheritableVariable<f32> = |same| same;
}

fn check<'a>() {
    has! { Check<'a>: node: Handle<Node>, graph: &'a Graph, solids: &'a Solids }
    let _: fn(&Check<'a>) -> Pose = Check::pose;
    let _: fn(&mut Check<'a>, &str, Handle<Node>) = Check::optional_child;
    let _: fn(&Check<'a>, Handle<Node>) -> bool = Check::is_child;
    let _: fn(&mut Check<'a>, (&str, f32), (&str, f32)) = Check::ordered;
    let _: fn(&mut Check<'a>) = Check::dynamic_body;
    let _: fn(&mut Check<'a>) = Check::swept_body;
    let _: fn(&mut Check<'a>, Capsule) = Check::clear_of_solids;
}

fn check_fault<'a>(this: &mut Check<'a>, cause_and_cure: impl Display) {
    Check::fault(this, cause_and_cure)
}

fn check_require<'a>(this: &mut Check<'a>, is_fine: bool, cause_and_cure: impl Display) -> bool {
    Check::require(this, is_fine, cause_and_cure)
}

fn check_node<'a>(
    this: &mut Check<'a>,
    field: &str,
    node: Handle<Node>,
    wanted: &str,
    fits: impl Fn(&Node) -> bool,
) -> bool {
    Check::node(this, field, node, wanted, fits)
}

fn check_optional_node<'a>(
    this: &mut Check<'a>,
    field: &str,
    node: Handle<Node>,
    wanted: &str,
    fits: impl Fn(&Node) -> bool,
) {
    Check::optional_node(this, field, node, wanted, fits)
}

fn check_child_with<'a, T: ScriptTrait>(this: &mut Check<'a>, field: &str, node: Handle<Node>, script: &str) {
    Check::child_with::<T>(this, field, node, script)
}

fn fault() {
    implements! { Fault: Clone + Debug + Display + Error + PartialEq + Send + Sync }
    has! { Fault: node: Handle<Node>, message: String }
}

fn gizmos<'a>() {
    has! { Gizmos<'a>: node: Handle<Node>, graph: &'a Graph, color: Color }
    let _: fn(&Gizmos<'a>) -> Pose = Gizmos::pose;
    let _: fn(&Gizmos<'a>) -> &'a Solids = Gizmos::solids;
    let _: fn(&mut Gizmos<'a>, Vec3, Vec3) = Gizmos::arrow;
    let _: fn(&mut Gizmos<'a>, Vec3, Vec3, f32) = Gizmos::circle;
    let _: fn(&mut Gizmos<'a>, Capsule) = Gizmos::capsule;
    let _: fn(&mut Gizmos<'a>, Pose, Vec3) = Gizmos::block;
    let _: fn(&mut Gizmos<'a>, Handle<Node>) = Gizmos::collider;
    let _: fn(&mut Gizmos<'a>, Handle<Node>) = Gizmos::link;
}

fn gizmos_path<'a>(this: &mut Gizmos<'a>, points: impl IntoIterator<Item = Vec3>) {
    Gizmos::path(this, points)
}

fn live() {
    implements! { Live<f32>: Clone + Debug + Default + Deref<Target = f32> + DerefMut + Send + Sync + Visit }
}

fn crossing() {
    implements! { Crossing: Clone + Copy + Debug + PartialEq + ScriptMessagePayload + Send + Sync }
    has! { Crossing: trigger: Handle<Node>, pawn: Handle<Node>, entered: bool }
}

fn event() {
    implements! { Event: Clone + Debug + PartialEq + Send + Sync }
    has! {
        Event:
        kind: EventKind,
        time: f64,
        node: String,
        other: String,
        position: Vec3,
        normal: Vec3,
    }
}

fn event_kind() {
    implements! { EventKind: Clone + Copy + Debug + Eq + PartialEq + Send + Serialize + Sync }
    may_be! { EventKind: Possess, Fire, Hit, Stop, Burst, Impact, Enter, Leave }
}

fn fired() {
    implements! { Fired: Clone + Copy + Debug + PartialEq + ScriptMessagePayload + Send + Sync }
    has! { Fired: shooter: Handle<Node>, projectile: Handle<Node>, point: Vec3 }
}

fn hit() {
    implements! { Hit: Clone + Copy + Debug + PartialEq + ScriptMessagePayload + Send + Sync }
    has! {
        Hit:
        projectile: Handle<Node>,
        shooter: Handle<Node>,
        other: Handle<Node>,
        point: Vec3,
        normal: Vec3,
        velocity: Vec3,
        damage: f32,
        bounced: bool,
        is_burst: bool,
    }
}

fn impact() {
    implements! { Impact: Clone + Copy + Debug + PartialEq + ScriptMessagePayload + Send + Sync }
    has! { Impact: pawn: Handle<Node>, other: Handle<Node>, point: Vec3, normal: Vec3, speed: f32 }
}

fn possess() {
    implements! { Possess: Clone + Copy + Debug + Default + PartialEq + ScriptMessagePayload + Send + Sync }
    has_only! { Possess: pawn: Handle<Node>, controller: Handle<Node> }
    let _: fn(Handle<Node>) -> Possess = Possess::pawn;
}

fn possess_refused() {
    implements! { PossessRefused: Clone + Copy + Debug + PartialEq + ScriptMessagePayload + Send + Sync }
    has! { PossessRefused: controller: Handle<Node>, pawn: Handle<Node> }
}

fn possessed() {
    implements! { Possessed: Clone + Copy + Debug + PartialEq + ScriptMessagePayload + Send + Sync }
    has! { Possessed: controller: Handle<Node>, pawn: Handle<Node>, previous: Handle<Node> }
}

fn stopped() {
    implements! { Stopped: Clone + Copy + Debug + PartialEq + ScriptMessagePayload + Send + Sync }
    has! { Stopped: projectile: Handle<Node>, position: Vec3 }
}

fn tick<'a>() {
    implements! { Tick<'static>: Send }
    has! {
        Tick<'a>:
        dt: f32,
        time: f64,
        node: Handle<Node>,
        scene: &'a mut Scene,
        resources: &'a ResourceManager,
    }
    let _: for<'s> fn(&'s Tick<'a>) -> &'s Graph = Tick::graph;
    let _: for<'s> fn(&'s Tick<'a>) -> &'s Solids = Tick::solids;
    let _: fn(&Tick<'a>) -> Vec3 = Tick::gravity;
    let _: fn(&Tick<'a>, Vec3) -> Vec3 = Tick::wind_at;
    let _: fn(&Tick<'a>) -> Pose = Tick::pose;
    let _: fn(&mut Tick<'a>, Pose) = Tick::set_pose;
    let _: for<'s> fn(&'s Tick<'a>) -> &'s [Handle<Node>] = Tick::pawns;
    let _: fn(&mut Tick<'a>, &Contact, f32) = Tick::impact;
}

fn tick_all<'a, 's, T: Part>(this: &'s Tick<'a>) -> impl Iterator<Item = (Handle<Node>, &'s T)> + use<'a, 's, T> {
    Tick::all::<T>(this)
}

fn tick_send<'a>(this: &mut Tick<'a>, message: impl ScriptMessagePayload) {
    Tick::send(this, message)
}

fn tick_send_up<'a>(this: &mut Tick<'a>, node: Handle<Node>, message: impl ScriptMessagePayload) {
    Tick::send_up(this, node, message)
}

fn tick_send_to<'a>(this: &mut Tick<'a>, node: Handle<Node>, message: impl ScriptMessagePayload) {
    Tick::send_to(this, node, message)
}

fn tick_report<'a>(this: &mut Tick<'a>, notice: impl Into<String>) {
    Tick::report(this, notice)
}

fn phase() {
    implements! {
        Phase: Clone + Copy + Debug + Eq + Ord + PartialEq + PartialOrd + Send + Sync +
        VariantArray
    }
    may_be! { Phase: Players, Controllers, Pawns, Parts, Projectiles }
}
