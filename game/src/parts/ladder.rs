use pawnkit::{
    environment::{Link, Passage, Rungs},
    motion::{GroundMovement, GroundState, Surroundings, Up},
    nodes,
    prelude::*,
    script::{Runs, Waymarks},
};

/// The width of the stock model, in m.
const MODEL_WIDTH: f32 = 0.8;
/// A taller ladder has its model stretched.
const MOST_SECTIONS: f32 = 100.0;
/// How far from the wall the stock character climbs, and how far below the top it may step off, in m.
const STANDOFF: f32 = 0.38;
const NEAR_TOP: f32 = 1.3;
/// How far above its feet it steps off to, in m.
const STEP_OFF: f32 = 0.6;
/// How far before its foot and behind its top a path comes to it, in m.
const APPROACH: f32 = 0.9;
/// A model that is scaled to nothing has no inverse.
const LEAST_SCALE: f32 = 1e-3;

/// A ladder for characters. Its origin is its foot, on the wall, and its +Z points away from the wall.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "58c7e3b9-0a46-4d21-9fe8-b3d12a7c5f06")]
#[visit(optional)]
pub struct Ladder {
    /// From its foot to the floor that it leads to, in m. It may reach up to 1 m past that.
    #[reflect(min_value = 0.0, max_value = 10000.0)]
    #[default(4.0.into())]
    pub height: Setting<f32>,
    /// How wide a stretch of wall a character can take hold in, in m.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    #[default(0.8.into())]
    pub width: Setting<f32>,
    /// A child whose own children are sections of 1 m, which play repeats up to `height`. Clear it for a model of your own.
    pub model: Setting<Handle<Node>>,
}

impl Ladder {
    fn fit_model(&self, graph: &mut Graph) -> Option<()> {
        let count = self.height.round().clamp(1.0, MOST_SECTIONS);
        let scale = Vec3::new(*self.width / MODEL_WIDTH, *self.height / count, 1.0).map(|part| part.max(LEAST_SCALE));
        let first = *graph.try_get_node(*self.model).ok()?.children().first()?;
        for place in graph[*self.model].children().len()..count as usize {
            let (section, _) = graph.copy_node_inplace(first, &mut |_, _| true);
            graph.link_nodes(section, *self.model);
            graph[section].set_tag(nodes::UNSAVED.into());
            graph[section].set_position(UP * place as f32);
        }
        for place in 0..graph[*self.model].children().len() {
            let section = graph[*self.model].children()[place];
            if graph[section].visibility() != (place < count as usize) {
                graph[section].set_visibility(place < count as usize);
            }
        }
        if **graph[*self.model].local_transform().scale() != scale {
            graph[*self.model].set_scale(scale);
        }
        Some(())
    }

    /// Tries it as the stock character would. One that ends in the open air is a lookout, and no fault.
    fn check_way_up(&self, check: &mut Check) {
        let pose = check.pose();
        let up = Up::along(pose.rotation * UP).unwrap_or_default();
        let around = Surroundings::new(check.graph, check.solids).for_node(check.node);
        let walker = GroundMovement::default().walker(&GroundState::new(pose, up), &around);
        let place = |height: f32| pose.point(Vec3::new(0.0, height, STANDOFF));
        let mut heights = (0..=4).map(|part| (*self.height - NEAR_TOP * part as f32 / 4.0).max(0.0));
        let has_way_off = heights.any(|height| {
            let is_free = check.solids.overlap(walker.shape.moved(place(height)), 0.01, walker.filter).is_none();
            is_free && walker.ledge(place(height), pose.point(UP * height), -pose.forward(), STEP_OFF).is_some()
        });
        let over_top = walker.shape.moved(pose.point(Vec3::new(0.0, *self.height, STANDOFF)));
        let is_hemmed_in = check.solids.overlap(over_top, 0.01, walker.filter).is_some()
            || check.solids.sweep(over_top, pose.forward() * (-2.0 * STANDOFF), walker.filter).is_some();
        check.require(
            has_way_off || !is_hemmed_in,
            "there is no room to stand at its top. Set `height` to reach a floor with 1.8 m free over it, and turn its +Z away from the wall.",
        );
    }
}

impl ScriptTrait for Ladder {}

impl Part for Ladder {
    const PHASE: Phase = Phase::Controllers;
    const RUNS: Runs = Runs::Apart;

    fn tick(&mut self, tick: &mut Tick) {
        let rungs = Rungs::new(tick.node, tick.pose(), *self.height, *self.width);
        tick.environment_mut().ladders.add(rungs);
    }

    fn present(&mut self, tick: &mut Tick) {
        self.fit_model(&mut tick.scene.graph);
    }

    fn check(&self, check: &mut Check) {
        if check.has_size("height", &[*self.height]) && check.has_size("width", &[*self.width]) {
            self.check_way_up(check);
        }
        check.optional_child("model", *self.model);
        check.sized_by("height");
    }

    fn mark_ways(&self, marks: &mut Waymarks) {
        let pose = marks.pose();
        let foot = pose.point(FORWARD * APPROACH);
        let top = pose.point(UP * *self.height - FORWARD * APPROACH);
        if *self.height > 0.0 && *self.width > 0.0 {
            marks.ways.link(Link::new(foot, top, Passage::Ladder));
            marks.ways.link(Link::new(top, foot, Passage::Ladder));
        }
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        gizmos.color = Color::opaque(255, 200, 60);
        let size = Vec3::new(*self.width, *self.height, 2.0 * STANDOFF);
        gizmos.block(pose * Pose::from([0.0, size.y / 2.0, STANDOFF]), size);
        gizmos.arrow(pose.point(UP * size.y), -pose.forward());
    }
}
