use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use pawnkit::{
    math::Pose,
    nodes::{pose, set_pose},
};

fn free_items() {
    let _: fn(&Graph, Handle<Node>) -> Pose = pose;
    let _: fn(&mut Graph, Handle<Node>, Pose) = set_pose;
}
