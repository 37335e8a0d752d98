//! The editor takes the scripts apart and puts them together again, as it does for a new library.

use crate::studio::{scene, Studio};
use fyrox::plugin::{DynamicPlugin, Plugin};
use fyroxed_base::scene::commands::graph::MoveNodeCommand;
use pawnkit::{pawns::Drone, prelude::*, Pawnkit};
use std::sync::{
    atomic::{AtomicBool, Ordering::SeqCst},
    Arc,
};

struct Swappable {
    kit: Pawnkit,
    is_due: Arc<AtomicBool>,
}

impl DynamicPlugin for Swappable {
    fn display_name(&self) -> String {
        "kit".to_owned()
    }

    fn is_reload_needed_now(&self) -> bool {
        self.is_due.load(SeqCst)
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        &self.kit
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        &mut self.kit
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn reload(&mut self, fill: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>) -> Result<(), String> {
        self.kit = Pawnkit::new();
        self.is_due.store(false, SeqCst);
        fill(&mut self.kit)
    }
}

#[test]
fn a_reload_keeps_unsaved_work_and_adds_nothing_to_the_next_save() {
    let is_due = Arc::new(AtomicBool::new(false));
    let flag = is_due.clone();
    let studio = Studio::open_with(|editor| {
        editor.add_dynamic_plugin_custom(Swappable { kit: Pawnkit::new(), is_due: flag }).unwrap()
    });
    studio.new_scene();
    let drone = studio.instantiate("data/pawns/drone.rgs", "drone", [0.0, 1.0, 0.0]);
    studio.with_graph(move |graph| *graph.try_get_script_of_mut::<Drone>(drone).unwrap().max_forward = 7.0);
    studio.save("data/levels/before.rgs");
    studio.with(move |editor| editor.message_sender.do_command(MoveNodeCommand::new(drone, UP, UP * 5.0)));
    studio.with_graph(move |graph| *graph.try_get_script_of_mut::<Drone>(drone).unwrap().max_forward = 9.0);

    for _ in 0..2 {
        let (start, flag) = (is_due.clone(), is_due.clone());
        studio.with(move |_| start.store(true, SeqCst));
        studio.wait_until("it has reloaded", move |_| !flag.load(SeqCst));
    }

    assert!(studio.with(|editor| editor.scenes.current_scene_entry_ref().has_unsaved_changes));
    assert_eq!(
        studio.with(|editor| scene(editor).graph.linear_iter().filter(|node| node.has_script::<Drone>()).count()),
        1
    );
    studio.save("data/levels/after.rgs");
    let mut rig = studio.play("data/levels/after.rgs");
    let drone = rig.find("drone");
    assert_eq!((rig.position(drone).y, *rig.script::<Drone>(drone).max_forward), (5.0, 9.0));
    assert_eq!(rig.faults(), [""; 0]);
    let [before, after] = ["before", "after"].map(|name| studio.read(&format!("data/levels/{name}.rgs")));
    assert_eq!(after.lines().count(), before.lines().count());
}
