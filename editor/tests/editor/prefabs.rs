//! Prefabs that are dragged into a level, and changed afterwards.

use crate::studio::{adopt, open_scene, scene, stock_prefabs, texts, Studio};
use fyroxed_base::scene::{commands::RevertSceneNodePropertyCommand, PreviewInstance};
use pawnkit::{input::Key, parts::Thruster, pawns::Drone, prelude::*, Block};

const LEVEL: &str = "data/levels/test.rgs";
const DRONE: &str = "data/pawns/drone.rgs";

/// Saves a level with a floor, on which the prefab is let go as at the end of a drag.
fn drop_on_a_floor(studio: &Studio, prefab: &str) {
    studio.new_scene();
    studio.with(|editor| {
        let floor = Block::floor(200.0).build(&mut scene(editor).graph);
        adopt(editor, floor);
    });
    let instance = studio.instantiate(prefab, "dropped", [0.0; 3]);
    studio.with(move |editor| {
        open_scene(editor).preview_instance = Some(PreviewInstance { instance, nodes: Default::default() })
    });
    studio.with(|editor| open_scene(editor).preview_instance = None);
    studio.save(LEVEL);
    studio.close_scene();
}

#[test]
fn every_stock_prefab_works_where_it_is_dropped() {
    let studio = Studio::open();
    for prefab in stock_prefabs() {
        drop_on_a_floor(&studio, prefab);
        let mut rig = studio.play(LEVEL);
        let (dropped, faults) = (rig.find("dropped"), rig.faults());
        let start = rig.pose(dropped);
        if prefab.ends_with("autopilot.rgs") {
            assert!(faults[0].contains("Pick the pawn to drive"), "{faults:?}");
            continue;
        }
        if prefab.ends_with("health.rgs") {
            assert!(faults[0].contains("Make it a child of a pawn"), "{faults:?}");
            continue;
        }
        if ["seat.rgs", "wing.rgs", "hull.rgs"].iter().any(|part| prefab.ends_with(part)) {
            assert!(faults[0].contains("Make it the child of one"), "{faults:?}");
            continue;
        }
        assert!(faults.is_empty(), "{prefab}: {faults:?}");
        if let Some(water) = rig.graph()[dropped].try_get_script::<pawnkit::parts::Water>() {
            assert_eq!(start.position.y, water.size.y / 2.0, "its bottom is not on the floor");
            continue;
        }
        // A rig goes to its place behind the player at once.
        assert!(
            (0.0..2.0).contains(&start.position.y) || prefab.ends_with("camera_rig.rgs"),
            "{prefab} starts at {}",
            start.position
        );
        if !prefab.starts_with("data/pawns") {
            assert!(rig.run(1.0).notices().is_empty(), "{prefab}: {:?}", rig.notices());
        } else if prefab.ends_with("guard.rgs") {
            assert_ne!(rig.run(1.0).possessed(), dropped);
            assert!((rig.position(dropped) - start.position).norm() < 0.01 && rig.notices().is_empty());
        } else if ["fixed_camera.rgs", "turret.rgs", "boat.rgs"].iter().any(|name| prefab.ends_with(name)) {
            assert_eq!(rig.run(1.0).possessed(), dropped);
        } else {
            let keys = [("side_scroller.rgs", Key::D), ("plane.rgs", Key::ShiftLeft)];
            let key = keys.into_iter().find(|(name, _)| prefab.ends_with(name)).map_or(Key::W, |(_, key)| key);
            let way = rig.hold(key).run(2.0).position(dropped) - start.position;
            assert!(level(way).norm() > 2.0 && way.y > -0.2, "{prefab} went {way}");
        }
    }
}

fn drone(graph: &mut Graph, node: Handle<Node>) -> &mut Drone {
    graph.try_get_script_of_mut(node).unwrap()
}

/// The top thrust of the three drones, each of which must be wired to a thruster of its own.
fn top_thrusts(graph: &Graph) -> [f32; 3] {
    ["plain", "changed", "extended"].map(|name| {
        let (node, found) = graph.find_by_name_from_root(name).unwrap();
        let drone = found.try_get_script::<Drone>().unwrap();
        assert_eq!(graph.try_get_node(*drone.up_thruster).map(|thruster| thruster.parent()).ok(), Some(node), "{name}");
        assert_eq!(*drone.pawn.title, "Drone", "{name}");
        *drone.max_forward
    })
}

#[test]
fn a_change_to_a_prefab_reaches_its_instances_and_an_override_stays() {
    let studio = Studio::open();
    studio.new_scene();
    studio.instantiate(DRONE, "plain", [0.0, 5.0, 0.0]);
    let changed = studio.instantiate(DRONE, "changed", [5.0, 5.0, 0.0]);
    let extended = studio.instantiate(DRONE, "extended", [10.0, 5.0, 0.0]);
    studio.with_graph(move |graph| {
        *drone(graph, changed).max_forward = 7.0;
        graph[extended].add_script(Thruster::default());
    });
    studio.save(LEVEL);
    studio.close_scene();
    studio.load(LEVEL);
    assert_eq!(studio.with_graph(|graph| top_thrusts(graph)), [20.0, 7.0, 20.0]);

    studio.load(DRONE);
    studio.with(|editor| {
        let root = open_scene(editor).scene_content_root;
        *drone(&mut scene(editor).graph, root).max_forward = 33.0;
    });
    studio.save(DRONE);
    assert_eq!(top_thrusts(studio.play(LEVEL).start().graph()), [33.0, 7.0, 33.0]);

    // The level is still open, and the editor looks for changed files whenever it gains the focus.
    studio.load(LEVEL);
    studio.wait_until("the open level has the change", |editor| {
        editor.engine.resource_manager.state().process_filesystem_events();
        top_thrusts(&scene(editor).graph) == [33.0, 7.0, 33.0]
    });
    studio.save(LEVEL);
    assert_eq!(studio.read(LEVEL).matches("MaxForward[").count(), 1, "only the override is saved");
}

#[test]
fn a_node_field_that_is_reverted_names_the_instances_own_node() {
    let studio = Studio::open();
    studio.new_scene();
    let node = studio.instantiate(DRONE, "drone", [0.0; 3]);
    let thruster =
        studio.with_graph(move |graph| drone(graph, node).up_thruster.set_value_and_mark_modified(Handle::NONE));
    studio.select(vec![node]);
    let path = "base.scripts[0].script.Some@0.up_thruster".to_owned();
    studio.with(move |editor| editor.message_sender.do_command(RevertSceneNodePropertyCommand::new(path, node)));
    assert_eq!(studio.with_graph(move |graph| *drone(graph, node).up_thruster), thruster);
}

#[test]
fn the_inspector_names_the_script_of_the_node_that_is_selected_now() {
    use fyrox::gui::dropdown_list::DropdownList;
    let studio = Studio::open();
    studio.new_scene();
    for (prefab, script) in [(DRONE, "Drone"), ("data/pawns/car.rgs", "Car")] {
        studio.select(vec![studio.instantiate(prefab, "pawn", [0.0; 3])]);
        let chosen: Vec<String> = studio.with(|editor| {
            let inspector = editor.plugins.get::<fyroxed_base::plugins::inspector::InspectorPlugin>().inspector;
            let ui = editor.engine.user_interfaces.first();
            let lists = ui.traverse_iter(inspector).filter_map(|(_, widget)| widget.cast::<DropdownList>());
            let items = lists.filter_map(|list| Some(list.items[(*list.selection)?]));
            items.flat_map(|item| texts(ui, item)).map(|(_, words)| words).collect()
        });
        assert!(chosen.contains(&script.to_owned()), "{chosen:?}");
    }
}
