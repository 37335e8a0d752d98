use pawnkit::{
    control::{outermost_pawn, pawn_at, pawn_at_mut, pawn_holding, way_out, SEAT_HEIGHT},
    environment::{Environment, Volume},
    motion::{GroundMovement, Up},
    nodes,
    prelude::*,
    script::Runs,
};

/// A seat on a mounted pawn, as a gunner's is, is reached from a stretch of the vehicle's side so many m long.
const STRETCH: f32 = 1.6;
/// That stands so many m proud of the side, to come before the driver's seat.
const PROUD: f32 = 0.02;
/// The radius of a seat on something that is not solid, in m.
const BARE: f32 = 0.3;

/// A place on a pawn that a character gets into with `use`, and out of with `use` again.
/// The node is where the hips go, and its rider faces +Z.
///
/// ```
/// use pawnkit::{parts::Seat, prelude::*, Block, Rig};
///
/// let mut rig = Rig::at(60.0);
/// rig.add(Block::floor(100.0));
/// let hero = rig.spawn("third_person", [5.0, 0.0, 0.0]);
/// let car = rig.spawn("car", [0.0; 3]);
/// let seat = rig.start().find("DriverSeat");
///
/// rig.script_mut::<Seat>(seat).take_in(hero);
/// assert_eq!(rig.tick().pawn(hero).vehicle(), car);
/// assert!(rig.pawn(car).is_possessed());
///
/// rig.pawn_mut(hero).get_out();
/// assert!(rig.run(0.1).pawn(hero).is_possessed());
/// ```
#[derive(Clone, ComponentProvider, Debug, Reflect, SmartDefault, TypeUuidProvider, Visit)]
#[type_uuid(id = "6c0d8f3e-71a4-4b59-9e26-d4a83b5f17c2")]
#[visit(optional)]
pub struct Seat {
    /// Whether its rider's player or autopilot takes the pawn that it is under. Off, it is for a passenger.
    #[default(true.into())]
    pub drives: Setting<bool>,
    /// What the HUD says of it. Clear it for a seat that only scripts fill.
    #[default("Get in".to_owned().into())]
    pub prompt: Setting<String>,
    /// A character that is in it as the level begins, if any.
    pub first_rider: Setting<Handle<Node>>,
    /// A node where its rider's feet go on getting out at a standstill, if there is room. Unset, it is beside the vehicle.
    pub exit: Setting<Handle<Node>>,
    #[reflect(hidden)]
    live: Live<State>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct State {
    has_begun: bool,
    /// The last to get in, who may have left since.
    rider: Handle<Node>,
    request: Handle<Node>,
    /// The pawn that it is under, and the outermost one.
    holder: Handle<Node>,
    carrier: Handle<Node>,
    /// The middle and the size of what must be within reach, in the carrier's frame.
    side: Option<[Vec3; 2]>,
    /// For a passenger's seat, the one that is filled first.
    driver_seat: Handle<Node>,
}

impl Seat {
    /// Who is in this seat, which is on `node`. Unset if it is free.
    pub fn rider(&self, graph: &Graph, node: Handle<Node>) -> Handle<Node> {
        let is_in = pawn_at(graph, self.live.rider).is_some_and(|rider| rider.seat() == node);
        if is_in {
            self.live.rider
        } else {
            Handle::NONE
        }
    }

    /// Puts a pawn in it after the next step of physics, from wherever that is. If it cannot be, that is reported.
    pub fn take_in(&mut self, rider: Handle<Node>) {
        self.live.request = rider;
    }

    fn is_open(&self, graph: &Graph, node: Handle<Node>) -> bool {
        let is_barred = |pawn: &Pawn| pawn.is_dead() || (*self.drives && pawn.is_possessed());
        !self.prompt.trim().is_empty()
            && self.rider(graph, node).is_none()
            && !pawn_at(graph, self.live.holder).is_some_and(is_barred)
    }

    fn measure(&mut self, tick: &Tick) {
        let graph = tick.graph();
        let holder = pawn_holding(graph, tick.node);
        let carrier = outermost_pawn(graph, tick.node);
        let place = nodes::pose(graph, carrier).local_point(nodes::pose(graph, holder).position);
        self.live.side = tick.solids().box_under(graph, carrier).map(|(middle, size)| {
            let stretch = [Vec3::new(middle.x, middle.y, place.z), Vec3::new(size.x + 2.0 * PROUD, size.y, STRETCH)];
            if holder == carrier {
                [middle, size]
            } else {
                stretch
            }
        });
        let drives_it = |&node: &Handle<Node>| {
            graph.try_get_script_of::<Self>(node).is_ok_and(|seat| *seat.drives) && pawn_holding(graph, node) == holder
        };
        let mut others = holder.is_some().then(|| graph.traverse_handle_iter(holder)).into_iter().flatten();
        self.live.driver_seat = others.find(drives_it).filter(|_| !*self.drives).unwrap_or_default();
        self.live.holder = holder;
        self.live.carrier = carrier;
    }

    fn admit(&mut self, tick: &mut Tick, rider: Handle<Node>) -> bool {
        let is_in = tick.seat(rider, *self.drives, *self.exit);
        if is_in {
            self.live.rider = rider;
        }
        is_in
    }

    fn keep_vehicle_for(&self, tick: &mut Tick, rider: Handle<Node>) {
        let is_drivers = *self.drives && tick.has_authority();
        if let Some(vehicle) = pawn_at_mut(&mut tick.scene.graph, self.live.holder).filter(|_| is_drivers) {
            vehicle.wait_for(rider);
        }
    }

    /// Gives another seat of its pawn to one who has asked for this one in the same tick as its rider.
    fn pass_on(&self, tick: &mut Tick, rider: Handle<Node>) {
        let graph = tick.graph();
        let free = tick.all::<Self>().find(|&(node, seat)| {
            seat.live.holder.is_some() && seat.live.holder == self.live.holder && seat.is_open(graph, node)
        });
        if let Some(node) = free.map(|(node, _)| node) {
            tick.with_script(node, |seat: &mut Self, tick| seat.admit(tick, rider));
        }
    }

    /// For one of the stock character's size.
    fn usual_way_out(&self, graph: &Graph, solids: &pawnkit::collide::Solids, node: Handle<Node>) -> Option<Pose> {
        let up = Up::along(-*graph.physics.gravity).unwrap_or_default();
        way_out(graph, solids, (node, *self.exit), GroundMovement::default().shape(ZERO), up, Environment::empty())
    }
}

impl ScriptTrait for Seat {}

impl Part for Seat {
    const PHASE: Phase = Phase::Controllers;
    const RUNS: Runs = Runs::Everywhere;

    fn start(&mut self, tick: &mut Tick) {
        self.measure(tick);
        if !std::mem::replace(&mut self.live.has_begun, true) && self.live.request.is_none() {
            self.live.request = *self.first_rider;
            self.keep_vehicle_for(tick, self.live.request);
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        let graph = tick.graph();
        let driver_seat = self.live.driver_seat;
        let is_drivers_open =
            graph.try_get_script_of::<Self>(driver_seat).is_ok_and(|it| it.is_open(graph, driver_seat));
        if is_drivers_open || !self.is_open(graph, tick.node) {
            return;
        }
        let volume = match self.live.side {
            Some([middle, size]) => {
                Volume::Box { pose: nodes::pose(graph, self.live.carrier) * Pose::from(middle), size }
            }
            None => Volume::Sphere { centre: tick.pose().position, radius: BARE },
        };
        tick.offer_use(&self.prompt, volume);
    }

    fn after_physics(&mut self, tick: &mut Tick) {
        if !tick.has_authority() {
            return;
        }
        for user in tick.users().collect::<Vec<Handle<Node>>>() {
            if !self.admit(tick, user) {
                self.pass_on(tick, user);
            }
        }
        let request = std::mem::take(&mut self.live.request);
        if request.is_none() {
            return;
        }
        self.keep_vehicle_for(tick, Handle::NONE);
        if !self.admit(tick, request) {
            let [seat, rider] = [tick.node, request].map(|node| nodes::name(tick.graph(), node));
            tick.report(format!(
                "Seat \"{seat}\": \"{rider}\" cannot get in. Pick a living character that is in no seat, \
                and a free seat of a vehicle that no other player has."
            ));
        }
    }

    fn check(&self, check: &mut Check) {
        check.require(
            !*self.drives || pawn_holding(check.graph, check.node).is_some(),
            "there is no pawn above it, so it drives nothing. Make it the child of one, or turn `drives` off.",
        );
        check.optional_node("first_rider", *self.first_rider, "a character, or clear the field", |node| {
            node.try_get_script_component::<Pawn>().is_some()
        });
        check.optional_node("exit", *self.exit, "any node, or clear the field", |_| true);
        check.require(
            self.usual_way_out(check.graph, check.solids, check.node).is_some(),
            "there is no way out of it: no room to stand beside, behind, before or on its vehicle. \
            Move that into the open.",
        );
    }

    fn gizmos(&self, gizmos: &mut Gizmos) {
        let pose = gizmos.pose();
        for x in [0.2, -0.2] {
            let chair = [[0.6, -0.15], [0.0, -0.1], [0.0, 0.35], [-SEAT_HEIGHT, 0.35]];
            gizmos.path(chair.map(|[y, z]| pose.point(Vec3::new(x, y, z))));
        }
        gizmos.link(*self.first_rider);
        if let Some(spot) = self.usual_way_out(gizmos.graph, gizmos.solids(), gizmos.node) {
            gizmos.color = Color::GREEN;
            gizmos.arrow(pose.position, spot.position - pose.position);
            gizmos.capsule(GroundMovement::default().shape_as_placed(spot));
        }
    }
}
