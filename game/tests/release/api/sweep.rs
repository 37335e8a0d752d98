use fyrox::{
    core::pool::Handle,
    scene::{collider::InteractionGroups, graph::Graph, node::Node},
};
use pawnkit::{
    math::Vec3,
    sweep::{Capsule, Contact, Filter, Solids, Sweep},
};
use std::fmt::Debug;

fn free_items() {
    let _: fn(Capsule) -> pawnkit::math::Capsule = |same| same;
}

fn contact() {
    implements! { Contact: Clone + Copy + Debug + Default + PartialEq + Send + Sync }
    has! {
        Contact:
        collider: Handle<Node>,
        body: Handle<Node>,
        point: Vec3,
        normal: Vec3,
        gap: f32,
        can_move: bool,
    }
}

fn filter() {
    implements! { Filter: Clone + Copy + Debug + Default + Send + Sync }
    let _: fn(Handle<Node>) -> Filter = Filter::ignoring;
    let _: fn(Filter, Handle<Node>) -> Filter = Filter::and_ignoring;
    let _: fn(Filter, InteractionGroups) -> Filter = Filter::with_groups;
}

fn sweep() {
    implements! { Sweep: Clone + Copy + Debug + PartialEq + Send + Sync }
    has! { Sweep: share: f32, contact: Contact }
}

fn solids() {
    implements! { Solids: Default + Send + Sync }
    let _: fn(&Solids, Vec3, Vec3, Filter) -> Option<Sweep> = Solids::ray;
    let _: fn(&Solids, Capsule, Vec3, Filter) -> Option<Sweep> = Solids::sweep;
    let _: fn(&Solids, Capsule, f32, Filter) -> Option<Contact> = Solids::overlap;
    let _: fn(&Graph) -> Solids = Solids::of;
    let _: fn(&Solids, Handle<Node>, Vec3) -> Vec3 = Solids::velocity_at;
}

fn solids_contacts(this: &Solids, capsule: Capsule, reach: f32, filter: Filter, found: impl FnMut(Contact)) {
    Solids::contacts(this, capsule, reach, filter, found)
}
