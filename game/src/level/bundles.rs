//! The engine adds each node to the root, and then searches the root's children to give it its true parent. With
//! thousands there that takes the square of their number, so meanwhile they wait in bundles, each under its first.

use crate::{engine::*, nodes};

const BUNDLE: usize = 256;

/// Builds a branch at the root for each item, and returns their tops.
pub(crate) fn build_each<T>(
    graph: &mut Graph,
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    mut build: impl FnMut(&mut Graph, T) -> Handle<Node>,
) -> Vec<Handle<Node>> {
    let items = items.into_iter();
    let are_many = items.len() > BUNDLE;
    let mut tops: Vec<Handle<Node>> = Vec::new();
    for item in items {
        tops.push(build(graph, item));
        if are_many {
            tie_last(graph, &tops);
        }
    }
    if are_many {
        untie(graph, &tops);
    }
    tops
}

/// [`nodes::copy_of`] all of a level that is not yet in play.
pub(crate) fn copy_whole(graph: &mut Graph) -> Graph {
    let tops = graph[graph.get_root()].children().to_vec();
    if tops.len() <= BUNDLE {
        return nodes::copy_of(graph, |_| true);
    }
    (1..=tops.len()).for_each(|count| tie_last(graph, &tops[..count]));
    let mut copy = nodes::copy_of(graph, |_| true);
    untie(graph, &tops);
    untie(&mut copy, &tops);
    copy
}

fn tie_last(graph: &mut Graph, tops: &[Handle<Node>]) {
    if let Some([first, .., last]) = tops.chunks(BUNDLE).last() {
        graph.link_nodes(*last, *first);
    }
}

fn untie(graph: &mut Graph, tops: &[Handle<Node>]) {
    tops.iter().for_each(|&top| graph.link_nodes(top, graph.get_root()));
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};

    #[test]
    fn branches_end_up_at_the_root_in_their_order_with_only_their_own_children() {
        for count in [0, 3, BUNDLE, 3 * BUNDLE + 1] {
            let mut graph = Graph::new();
            let tops = build_each(&mut graph, 0..count, |graph, _| {
                let child = PivotBuilder::new(BaseBuilder::new()).build(graph);
                PivotBuilder::new(BaseBuilder::new().with_child(child)).build(graph).to_base()
            });
            let copy = copy_whole(&mut graph);

            for graph in [graph, copy] {
                assert_eq!(graph[graph.get_root()].children(), tops);
                assert!(tops.len() == count && tops.iter().all(|&top| graph[top].children().len() == 1));
            }
        }
    }
}
