//! A second, small world of the engine's own physics library, with a few bodies and the scenery round them.
//! Unlike the engine's, it can be told which contacts are real.

use super::{
    colliders::{filter_of, solids_of},
    crushes::{Crush, Survey},
    free_step::FreeStep,
    likeness::{body_like, build_of, collider_like, colliders_of, parameters},
    rapier_contacts::{is_wedged, touching},
    seam_filter::SeamFilter,
    Role,
};
use crate::{
    collide::{from_parry, to_parry, Contact, Nature, Solid, Solids, Span},
    engine::*,
    math::{Pose, Vec3, ZERO},
    nodes,
};
use fyrox::{fxhash::FxHashMap, scene::rigidbody::RigidBody};
use parry3d::bounding_volume::BoundingVolume;
use rapier3d::prelude as rapier;

/// A body goes at most this share of its half extents in a substep, so that its middle passes through no shell.
const MOST_STRIDE: f32 = 0.75;
/// And it turns by at most so many radians.
const MOST_TURN: f32 = 0.5;
const MOST_SUBSTEPS: f32 = 32.0;
/// Scenery is mirrored this far round a body's path, in m.
const MARGIN: f32 = 0.1;

/// A dynamic body whose contacts are solved here.
pub(super) struct Guest {
    pub node: Handle<Node>,
    pub role: Role,
    /// Before the step.
    velocity: Vec3,
    spin: Vec3,
    /// Where the mirror leaves it.
    pub end: Option<Pose>,
}

impl Guest {
    pub fn new(body: &RigidBody, role: Role) -> Self {
        Self { node: body.handle(), role, velocity: body.lin_vel(), spin: body.ang_vel(), end: None }
    }
}

/// A guest, by its body's node, or one collider of the scenery, by its own.
struct Image {
    body: rapier::RigidBodyHandle,
    /// Changes with all that it was built from.
    build: u64,
    is_needed: bool,
}

#[derive(SmartDefault)]
pub(super) struct Mirror {
    images: FxHashMap<Handle<Node>, Image>,
    /// The scenery that moves.
    paths: Vec<(rapier::RigidBodyHandle, Span)>,
    /// Driven bodies that are pressed from opposite sides.
    wedged: Vec<rapier::RigidBodyHandle>,
    crushes: Vec<Crush>,
    /// What each pawn has pressed on in the last step.
    pub touches: Vec<(Handle<Node>, Contact)>,
    pipeline: rapier::PhysicsPipeline,
    islands: rapier::IslandManager,
    broad_phase: rapier::DefaultBroadPhase,
    #[default(super::fresh_contacts::narrow_phase())]
    narrow_phase: rapier::NarrowPhase,
    bodies: rapier::RigidBodySet,
    colliders: rapier::ColliderSet,
    joints: rapier::ImpulseJointSet,
    chains: rapier::MultibodyJointSet,
    ccd: rapier::CCDSolver,
}

impl Mirror {
    /// Makes the step again that the engine has just made for the guests without contacts, and sets their velocities.
    pub fn step(&mut self, graph: &mut Graph, solids: &Solids, guests: &mut [Guest], dt: f32) {
        if guests.is_empty() {
            if !self.images.is_empty() {
                *self = Self::default();
            }
            return;
        }
        let mut parameters = parameters(graph, dt);
        let dt = parameters.dt;
        self.paths.clear();
        self.touches.clear();
        self.images.values_mut().for_each(|image| image.is_needed = false);
        let strides = guests.iter().map(|guest| self.receive(graph, solids, guest, dt)).fold(1.0, f32::max);
        self.drop_unneeded();

        let substeps = strides.ceil().min(MOST_SUBSTEPS);
        parameters.dt = dt / substeps;
        for substep in 1..=substeps as u32 {
            for &(body, path) in &self.paths {
                self.bodies[body].set_next_kinematic_position(path.at(substep as f32 / substeps).isometry().into());
            }
            self.advance(&parameters, solids);
            self.note_touches(graph, guests);
            self.note_crushes(guests);
        }
        self.wedged.clear();
        guests.iter_mut().for_each(|guest| self.release(graph, guest, dt));
    }

    fn advance(&mut self, parameters: &rapier::IntegrationParameters, solids: &Solids) {
        self.pipeline.step(
            rapier::Vector::ZERO,
            parameters,
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints,
            &mut self.chains,
            &mut self.ccd,
            &SeamFilter { solids, wedged: &self.wedged, crushes: &self.crushes },
            &(),
        );
    }

    /// Puts a guest and its scenery as they were before the step. Returns how many substeps it needs.
    fn receive(&mut self, graph: &Graph, solids: &Solids, guest: &Guest, dt: f32) -> f32 {
        let Some(body) = nodes::dynamic_body(graph, guest.node) else { return 1.0 };
        let path = path_of(graph, guest.node);
        let mut strides = path.turn().norm() / MOST_TURN;
        for solid in solids_of(graph, solids, guest.node) {
            let own = path_of_collider(graph, &path, solid);
            let half = from_parry(solid.bounds().half_extents()).map(|half| half.max(0.01) * MOST_STRIDE);
            let strides_for =
                |shift: Vec3| own.from.rotation.inverse_transform_vector(&shift).component_div(&half).norm();
            // A bounce can take it as far again, in any direction.
            let reach = own.bounds(&solid.bounds()).loosened(MARGIN + own.shift().norm());
            for other in solids.near(reach, filter_of(graph, solid).without(Nature::Loose)) {
                let scenery_shift = self.show_scenery(graph, other).map_or(ZERO, |path| path.carry(own.from.position));
                strides = strides.max(strides_for(own.shift() - scenery_shift));
            }
        }
        let handle = self.show_guest(graph, solids, body);
        let image = &mut self.bodies[handle];
        let centre = from_parry(image.local_center_of_mass());
        let step = FreeStep::of(graph, dt, path.to.position.amax());
        let (velocity, acceleration) =
            step.split(guest.velocity, path.carry(path.from.point(centre)), body.lin_vel(), body.lin_damping());
        let (spin, turning) =
            FreeStep::of(graph, dt, 1.0).split(guest.spin, path.turn(), body.ang_vel(), body.ang_damping());
        image.set_position(path.from.isometry().into(), true);
        image.set_linvel(to_parry(velocity), true);
        image.set_angvel(to_parry(spin), true);
        image.enable_ccd(strides > MOST_SUBSTEPS);
        image.reset_forces(false);
        image.reset_torques(false);
        image.add_force(to_parry(acceleration) * image.mass(), true);
        image.add_torque(image.mass_properties().effective_angular_inertia() * to_parry(turning), true);
        strides
    }

    /// Notes what the pawns among the guests have pressed on in this substep.
    fn note_touches(&mut self, graph: &Graph, guests: &[Guest]) {
        for guest in guests.iter().filter(|guest| guest.role != Role::Prop) {
            let Some(image) = self.images.get(&guest.node) else { continue };
            for (other, manifold, normal) in touching(&self.bodies[image.body], &self.narrow_phase) {
                let collider = Handle::decode_from_u128(self.colliders[other].user_data);
                let points = &manifold.data.solver_contacts;
                // On the other body, as the pawn's own surface may have sunk into it.
                let sum: rapier::Vector =
                    points.iter().map(|contact| contact.point - normal * (contact.dist / 2.0)).sum();
                let point = from_parry(sum) / points.len() as f32;
                let normal = from_parry(normal);
                let contact = Contact { collider, body: graph[collider].parent(), point, normal, ..Contact::default() };
                self.touches.push((guest.node, contact));
            }
        }
    }

    fn note_crushes(&mut self, guests: &[Guest]) {
        let survey = Survey { bodies: &self.bodies, colliders: &self.colliders, contacts: &self.narrow_phase };
        self.crushes.retain(|crush| survey.is_going_on(crush));
        if !self.paths.is_empty() {
            let images = guests.iter().filter_map(|guest| self.images.get(&guest.node));
            self.crushes.extend(images.filter_map(|image| survey.new_crush(image.body)));
        }
    }

    pub fn is_crushed(&self, node: Handle<Node>) -> bool {
        self.images.get(&node).is_some_and(|image| self.crushes.iter().any(|crush| crush.body == image.body))
    }

    fn release(&mut self, graph: &mut Graph, guest: &mut Guest, dt: f32) {
        let Some(handle) = self.images.get(&guest.node).map(|image| image.body) else { return };
        let gravity = *graph.physics.gravity;
        let image = &self.bodies[handle];
        let Some(body) = nodes::dynamic_body_mut(graph, guest.node) else { return };
        let end = Pose { position: from_parry(image.translation()), rotation: (*image.rotation()).into() };
        if !end.is_finite() || !(image.linvel() + image.angvel()).is_finite() {
            return;
        }
        guest.end = Some(end);
        body.set_lin_vel(from_parry(image.linvel()) / (1.0 + body.lin_damping() * dt));
        body.set_ang_vel(from_parry(image.angvel()) / (1.0 + body.ang_damping() * dt));
        if guest.role == Role::DrivenPawn && is_wedged(image, &self.narrow_phase, gravity) {
            self.wedged.push(handle);
        }
    }

    fn show_guest(&mut self, graph: &Graph, solids: &Solids, body: &RigidBody) -> rapier::RigidBodyHandle {
        let (builder, build) = body_like(graph, solids, body);
        self.show(body.handle(), build, builder, || colliders_of(graph, solids, body))
    }

    /// Returns its path, if it can move.
    fn show_scenery(&mut self, graph: &Graph, solid: &Solid) -> Option<Span> {
        let body = graph.try_get_node(solid.collider).ok()?.parent();
        let path = path_of_collider(graph, &path_of(graph, body), solid);
        let travel = solid.is_moving().then_some(path);
        if self.images.get(&solid.collider).is_some_and(|image| image.is_needed) {
            return travel;
        }
        let builder = match solid.is_moving() {
            true => rapier::RigidBodyBuilder::kinematic_position_based(),
            false => rapier::RigidBodyBuilder::fixed(),
        };
        let start = path.from.isometry().into();
        let body = self.show(solid.collider, build_of(graph, solid), builder.pose(start), || {
            collider_like(graph, solid).into_iter().collect()
        });
        if solid.is_moving() {
            self.bodies[body].set_position(start, true);
            self.paths.push((body, path));
        }
        travel
    }

    /// The image of `node`. It is kept from step to step, and with it what the solver knows of its contacts.
    fn show(
        &mut self,
        node: Handle<Node>,
        build: u64,
        body: rapier::RigidBodyBuilder,
        colliders: impl FnOnce() -> Vec<rapier::ColliderBuilder>,
    ) -> rapier::RigidBodyHandle {
        match self.images.get_mut(&node) {
            Some(image) if image.build == build => {
                image.is_needed = true;
                return image.body;
            }
            Some(&mut Image { body: outdated, .. }) => self.remove(outdated),
            None => {}
        }
        let body = self.bodies.insert(body);
        for collider in colliders() {
            self.colliders.insert_with_parent(collider, body, &mut self.bodies);
        }
        self.bodies[body].recompute_mass_properties_from_colliders(&self.colliders);
        self.images.insert(node, Image { body, build, is_needed: true });
        body
    }

    fn drop_unneeded(&mut self) {
        let unneeded: Vec<(Handle<Node>, Image)> = self.images.extract_if(|_, image| !image.is_needed).collect();
        unneeded.into_iter().for_each(|(_, image)| self.remove(image.body));
    }

    fn remove(&mut self, body: rapier::RigidBodyHandle) {
        self.bodies.remove(body, &mut self.islands, &mut self.colliders, &mut self.joints, &mut self.chains, true);
    }
}

/// From before the engine's step to after it. The global transform has not been refreshed yet.
fn path_of(graph: &Graph, body: Handle<Node>) -> Span {
    Span { from: Pose::of_matrix(&graph[body].global_transform()), to: nodes::pose(graph, body) }
}

fn path_of_collider(graph: &Graph, body: &Span, solid: &Solid) -> Span {
    let local = nodes::local_pose(&graph[solid.collider]);
    Span { from: body.from * local, to: body.to * local }
}
