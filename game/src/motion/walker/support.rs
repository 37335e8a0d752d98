use crate::{collide::Contact, engine::*, math::Vec3};

/// What a capsule stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct Support {
    /// The collider node.
    pub collider: Handle<Node>,
    /// Its rigid body.
    pub body: Handle<Node>,
    /// Where the capsule touches it.
    pub point: Vec3,
    /// Of the contact, which on an edge leans towards the capsule.
    pub normal: Vec3,
    /// The normal of the face that counts as the ground.
    pub face: Vec3,
    /// Whether it is anything but a static body that has never moved.
    pub can_move: bool,
    pub(super) gap: f32,
}

/// Where a move of a [`Walker`](super::Walker) ends.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Walked {
    /// The foot of the capsule.
    pub feet: Vec3,
    /// What it stands on there, if it was looked for and found.
    pub support: Option<Support>,
    /// The first thing that turned it aside.
    pub wall: Option<Contact>,
}

impl Support {
    /// The same, after it has moved by `offset`.
    pub fn carried(self, offset: Vec3) -> Self {
        Self { point: self.point + offset, ..self }
    }

    /// As a contact with no gap.
    pub fn contact(self) -> Contact {
        let Self { collider, body, point, normal, can_move, .. } = self;
        Contact { collider, body, point, normal, can_move, ..Contact::default() }
    }

    pub(super) fn at(contact: &Contact, face: Vec3) -> Self {
        let Contact { collider, body, point, normal, gap, can_move, .. } = *contact;
        Self { collider, body, point, normal, face, can_move, gap }
    }
}
