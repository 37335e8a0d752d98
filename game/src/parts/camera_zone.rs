use pawnkit::{
    control::{pawn_at, PlayerController},
    environment::Volume,
    nodes,
    prelude::*,
    script::Runs,
    view::ViewOffer,
};

/// A pawn has left when it is so many m outside, so that standing on the edge does not flicker.
const MARGIN: f32 = 0.4;

/// While the middle of a player's pawn is inside its box, that player looks through a camera, and walks relative to it.
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "5d1e8b37-a04c-4c92-8f6b-e3279a60d4c1")]
#[visit(optional)]
pub struct CameraZone {
    /// The full extents of the box round this node, in m.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    #[default(Vec3::new(8.0, 6.0, 8.0).into())]
    pub size: Setting<Vec3>,
    /// A camera rig, any Camera, or a pawn whose view it is to be.
    pub camera: Setting<Handle<Node>>,
    /// Where zones overlap the highest wins, and then the one that was entered last.
    #[reflect(min_value = -1000000.0, max_value = 1000000.0)]
    pub priority: Setting<i32>,
    /// Seconds that the view takes to get there, and back to the pawn's own. 0 cuts.
    #[reflect(min_value = 0.0, max_value = 60.0)]
    #[default(0.6.into())]
    pub blend_time: Setting<f32>,
    #[reflect(hidden)]
    guests: Live<Vec<Guest>>,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
struct Guest {
    pawn: Handle<Node>,
    /// The number of the tick in which it came in.
    since: u64,
}

impl CameraZone {
    /// Whether a player's pawn is inside.
    pub fn holds(&self, pawn: Handle<Node>) -> bool {
        self.guests.iter().any(|guest| guest.pawn == pawn)
    }
}

impl ScriptTrait for CameraZone {}

impl Part for CameraZone {
    const PHASE: Phase = Phase::Screens;
    const RUNS: Runs = Runs::Apart;

    fn direct(&mut self, tick: &mut Tick) {
        let graph = tick.graph();
        let volume = Volume::Box { pose: tick.pose(), size: *self.size };
        let is_played = |pawn: Handle<Node>| pawn_at(graph, pawn).is_some_and(Pawn::is_possessed);
        self.guests.retain(|guest| is_played(guest.pawn) && volume.is_within(nodes::centre(graph, guest.pawn), MARGIN));
        for pawn in tick.all::<PlayerController>().map(|(_, controller)| controller.pawn()) {
            if is_played(pawn) && !self.holds(pawn) && volume.holds(nodes::centre(graph, pawn)) {
                self.guests.push(Guest { pawn, since: tick.number() });
            }
        }
        for guest in self.guests.iter() {
            let mut offer = ViewOffer::new(*self.camera, *self.blend_time);
            offer.priority = *self.priority;
            offer.since = guest.since;
            tick.offer_view(guest.pawn, offer);
        }
    }

    fn check(&self, check: &mut Check) {
        check.has_size("size", self.size.as_slice());
        check.sized_by("size");
        check.node("camera", *self.camera, "a camera rig, a Camera or a pawn", |node| {
            node.is_camera() || node.try_get_script_component::<Pawn>().is_some()
        });
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        gizmos.color = Color::opaque(120, 200, 255);
        gizmos.block(gizmos.pose(), *self.size);
        gizmos.link(*self.camera);
    }
}
