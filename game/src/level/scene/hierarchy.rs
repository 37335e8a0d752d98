//! Whether a scene's nodes make a tree.

use super::region::Region;
use crate::level::limits::DEEPEST;
use std::collections::{BTreeMap, BTreeSet};

/// An index and a generation.
type Link = (u32, u32);

const NONE: Link = (0, 0);
/// A level may hold a model that is itself as deep as one may be.
const DEEPEST_IN_SCENE: usize = 2 * DEEPEST;

struct Member<'a> {
    name: &'a str,
    parent: Link,
    children: Vec<Link>,
}

pub(super) fn check(graph: &Region) -> Result<(), String> {
    let mut unreached = members(graph)?;
    let root = graph.at("Root").and_then(link).filter(|root| unreached.contains_key(root));
    let root = root.ok_or("it has no root node")?;
    // A game's code may have taken other nodes from their parents.
    let tops = unreached.iter().filter(|&(&node, member)| member.parent == NONE && node != root).map(|(&top, _)| top);
    let mut waiting: Vec<(Link, Link, &str, usize)> = tops.chain([root]).map(|top| (top, NONE, "", 0)).collect();
    while let Some((node, parent, parent_name, depth)) = waiting.pop() {
        let member = unreached.remove(&node);
        let member = member.ok_or_else(|| format!("a child of \"{parent_name}\" is not there, or is listed twice"))?;
        if member.parent != parent {
            return Err(format!("\"{}\" names the wrong parent", member.name));
        }
        if depth > DEEPEST_IN_SCENE {
            return Err(format!("\"{}\" is over {DEEPEST_IN_SCENE} deep", member.name));
        }
        waiting.extend(member.children.iter().map(|&child| (child, node, member.name, depth + 1)));
    }
    unreached
        .values()
        .next()
        .map_or(Ok(()), |lost| Err(format!("\"{}\" is not among its parent's children", lost.name)))
}

fn link(region: &Region) -> Option<Link> {
    region.parsed("Index").zip(region.parsed("Generation"))
}

/// The items of a list, if they are all there. A binary file holds them backwards.
fn items<'a, 'b>(list: &'a Region<'b>) -> Option<Vec<&'a Region<'b>>> {
    let mut items: Vec<&Region> = list.children.iter().collect();
    items.sort_by_key(|item| (item.name.len(), item.name));
    let is_numbered = items.iter().enumerate().all(|(index, item)| item.name == format!("Item{index}"));
    (is_numbered && list.parsed("Length") == Some(items.len())).then_some(items)
}

fn members<'a>(graph: &Region<'a>) -> Result<BTreeMap<Link, Member<'a>>, String> {
    let records = graph.at("Pool/Records").and_then(items).ok_or("its list of nodes has gaps")?;
    let mut members = BTreeMap::new();
    let mut vacant = BTreeSet::new();
    for (index, record) in (0..).zip(records) {
        if record.at("Payload").and_then(|payload| payload.parsed("IsSome")) == Some(0_u8) {
            vacant.insert(index);
            continue;
        }
        let generation = record.parsed("Generation").filter(|&generation: &u32| generation != 0);
        let (generation, member) =
            generation.zip(member(record)).ok_or_else(|| format!("the node at line {} is not whole", record.line))?;
        members.insert((index, generation), member);
    }
    // The engine puts new nodes in these places.
    let free = graph.at("Pool/FreeStack").into_iter().flat_map(|stack| &stack.fields);
    let mut free = free.filter(|field| field.name != "Length");
    match free.all(|field| field.value.parse().is_ok_and(|index: u32| vacant.remove(&index))) {
        true => Ok(members),
        false => Err("a node's place is listed as free".to_owned()),
    }
}

fn member<'a>(record: &Region<'a>) -> Option<Member<'a>> {
    let base = record.base()?;
    let is_orphaned_instance = base.field("IsResourceInstance") == Some("true")
        && base.at("Resource").and_then(|resource| resource.parsed("IsSome")).unwrap_or(0_u8) == 0;
    let children = items(base.at("Children")?)?.into_iter().map(link).collect::<Option<Vec<Link>>>()?;
    let member = Member { name: record.node_name(), parent: link(base.at("Parent")?)?, children };
    (!is_orphaned_instance).then_some(member)
}
