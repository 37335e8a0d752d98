//! Nodes' names. The engine matches a model's nodes by name, so all of one name would take the first's mesh and place.

use super::{file::File, handles::Handles};
use crate::engine::*;
use std::collections::HashSet;

pub(super) const PLAYER: &str = "AnimationPlayer";

/// The first node of each name keeps it. The others, and those with none, get their index too.
pub(super) fn unique(file: &File, root_name: &str) -> Vec<String> {
    let mut taken: HashSet<String> = ["", root_name, PLAYER].map(str::to_owned).into();
    let mut names: Vec<String> = file.document.nodes().map(|node| node.name().unwrap_or("").to_owned()).collect();
    let clashes: Vec<usize> = (0..names.len()).filter(|&index| !taken.insert(names[index].clone())).collect();
    for index in clashes {
        let name = if names[index].is_empty() { "Node" } else { &names[index] };
        names[index] = take(format!("{name} ({index})"), &mut taken);
    }
    names
}

/// Lights, overlays and extra bones give way to the file's own nodes.
pub(super) fn number_added_nodes(graph: &mut Graph, handles: &[Handles]) {
    let own: HashSet<Handle<Node>> = handles.iter().map(|handles| handles.node).chain([graph.get_root()]).collect();
    let mut taken: HashSet<String> = own.iter().map(|&node| graph[node].name_owned()).collect();
    for (_, node) in graph.pair_iter_mut().filter(|(handle, _)| !own.contains(handle)) {
        let name = take(node.name_owned(), &mut taken);
        node.set_name(name);
    }
}

fn take(mut name: String, taken: &mut HashSet<String>) -> String {
    while !taken.insert(name.clone()) {
        name.push('+');
    }
    name
}
