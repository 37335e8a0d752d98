//! Nodes' names. The engine matches a model's nodes by name, so all of one name would take the first's mesh and place.

use super::container::Document;
use serde_json::json;
use std::collections::HashSet;

/// The first node of each name keeps it. The others, and those with none, get their index too.
pub(super) fn make_unique(document: &mut Document, root_name: &str) {
    let mut nodes = document.take("nodes");
    let mut taken: HashSet<String> = ["", root_name, "AnimationPlayer"].map(str::to_owned).into();
    let names: Vec<String> = nodes.iter().map(|node| node["name"].as_str().unwrap_or("").to_owned()).collect();
    let clashes: Vec<usize> = (0..names.len()).filter(|&index| !taken.insert(names[index].clone())).collect();
    for index in clashes {
        let mut name = format!("{} ({index})", if names[index].is_empty() { "Node" } else { &names[index] });
        while !taken.insert(name.clone()) {
            name.push('+');
        }
        nodes[index]["name"] = json!(name);
    }
    document.json["nodes"] = nodes.into();
}
