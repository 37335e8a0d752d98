//! What a step does to the rest of the world, as values.

use crate::{
    collide::Contact,
    engine::*,
    math::Vec3,
    nodes,
    script::{Crushed, EventKind, Subject, Tick},
};

/// What a step has done to others. [`Self::apply`] makes it happen; a replay of the step drops it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Effects {
    /// What it has just run into.
    pub bump: Option<Bump>,
    /// What has just closed on it and left it no room.
    pub crush: Option<Contact>,
    /// What it does to a dynamic body in its way.
    pub push: Option<Push>,
    /// What its weight does to a dynamic body that it stands on.
    pub load: Option<Push>,
}

/// The start of a contact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bump {
    /// With what, and where.
    pub contact: Contact,
    /// How fast they closed along the normal, in m/s.
    pub speed: f32,
}

/// Something to be done to a dynamic body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Push {
    /// A blow at its centre.
    Impulse {
        /// The rigid body.
        body: Handle<Node>,
        /// In N·s.
        impulse: Vec3,
    },
    /// A force for one tick.
    Force {
        /// The rigid body.
        body: Handle<Node>,
        /// In N.
        force: Vec3,
        /// Where it acts, in the world.
        point: Vec3,
    },
    /// A new velocity, whatever its mass.
    Velocity {
        /// The rigid body.
        body: Handle<Node>,
        /// In m/s.
        velocity: Vec3,
    },
}

impl Effects {
    /// Sends `Impact` and `Crushed` for the script's node, and pushes what it has pushed.
    pub fn apply(&self, tick: &mut Tick) {
        if tick.is_replaying() {
            return;
        }
        if let Some(bump) = &self.bump {
            tick.impact(&bump.contact, bump.speed);
        }
        for push in self.push.iter().chain(&self.load) {
            push.apply(&mut tick.scene.graph);
        }
        if let Some(Contact { body: other, point, normal, .. }) = self.crush {
            let pawn = tick.node;
            tick.send(Crushed { pawn, other, point, normal });
            tick.record(EventKind::Crush, Subject::Node(pawn), other, point, normal);
        }
    }
}

impl Push {
    /// Does it, if the body is still a dynamic one.
    pub fn apply(&self, graph: &mut Graph) {
        let (Self::Impulse { body, .. } | Self::Force { body, .. } | Self::Velocity { body, .. }) = *self;
        let Some(body) = nodes::dynamic_body_mut(graph, body) else { return };
        match *self {
            Self::Impulse { impulse, .. } => {
                body.apply_impulse(impulse);
                body.wake_up();
            }
            Self::Force { force, point, .. } => {
                body.apply_force_at_point(force, point);
                body.wake_up();
            }
            Self::Velocity { velocity, .. } => {
                body.set_lin_vel(velocity);
            }
        }
    }
}
