use pawnkit::{
    environment::Volume,
    nodes,
    parts::Threshold,
    prelude::*,
    script::{Destination, Runs},
};
use std::path::Path;

const LEVEL_ENDINGS: [&str; 3] = ["rgs", "glb", "gltf"];

/// Takes the players to another level when one of them enters, or when a switch is turned on.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "a5b619ee-0a42-496e-84e6-4038e2b2a8d6")]
#[visit(optional)]
pub struct Exit {
    /// The full extents of the box round this node, in m.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(Vec3::new(2.0, 5.0, 1.0).into())]
    pub size: Setting<Vec3>,
    /// A .rgs, .glb or .gltf beside this level, in the project or in `data/levels`. Empty starts this level again.
    pub level: Setting<String>,
    /// The name of the Player Start, or of any node, that the players come in at. Empty takes the first free start.
    pub start: Setting<String>,
    #[reflect(hidden)]
    threshold: Live<Threshold>,
}

impl Exit {
    /// Where it leads.
    pub fn destination(&self) -> Destination {
        Destination::new(self.level.trim()).at(&self.start)
    }
}

impl ScriptTrait for Exit {}

impl Part for Exit {
    const PHASE: Phase = Phase::Parts;
    const RUNS: Runs = Runs::OnServer;

    fn start(&mut self, tick: &mut Tick) {
        let level = self.level.trim();
        if !level.is_empty() && tick.find_level(level).is_none() {
            let name = nodes::name(tick.graph(), tick.node);
            tick.report(format!(
                "Exit \"{name}\": there is no level \"{level}\". Give `level` a file beside this level or in data/levels."
            ));
        }
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        let volume = Volume::Box { pose: tick.pose(), size: *self.size };
        let has_entrant = !self.threshold.entrants(tick, volume, Pawn::is_possessed).is_empty();
        // One who arrives in the way back must leave it first, or the levels would follow each other for ever.
        let is_arriving = tick.number() == 1 && tick.has_arrivals();
        if (has_entrant && !is_arriving) || tick.switched() == Some(true) {
            tick.open_level(self.destination());
        }
    }

    fn check(&self, check: &mut Check) {
        check.has_size("size", self.size.as_slice());
        check.sized_by("size");
        let level = self.level.trim();
        let ending = Path::new(level).extension().unwrap_or_default();
        let is_level = level.is_empty() || LEVEL_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known));
        check.require(
            is_level,
            format_args!("`level` is \"{level}\", which is no level. Give a .rgs, .glb or .gltf file."),
        );
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.color = Color::opaque(190, 130, 255);
        gizmos.block(gizmos.pose(), *self.size);
    }
}
