//! What must arrive, and in order.

use super::{
    brief::Place,
    coding::{stepped, Id, Reference},
};
use crate::{math::Vec3, net::level::Offer};
use serde::{Deserialize, Serialize};

const TO_A_METRE: f32 = 1024.0;
const TO_A_METRE_A_SECOND: f32 = 256.0;

/// From a server.
#[derive(Debug, Deserialize, Serialize)]
pub(in crate::net) enum Bulletin {
    /// All that follows is of this level, once the client is ready.
    Level(Offer),
    /// A frame, and each piece with how many frames before that it is from.
    News(u32, Vec<(u32, News)>),
    /// Why it sends the client away.
    Farewell(String),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(in crate::net) enum News {
    /// Further paths of fields, each with its parent's number.
    Paths(Vec<(u32, String)>),
    /// Nodes that play has added, parents first. A shot has its shooter.
    Born(Vec<Born>, Reference),
    Removed(Id),
    Flags(Id, Flags),
    /// Where a shot that is a node has got to, in its parent's frame.
    Put(Id, Place),
    /// The fields of its scripts that have changed.
    State(Id, Vec<u8>),
    /// The client's own number.
    Welcome(u32),
    /// A player's number, name and pawn.
    Player(u32, String, Reference),
    Left(u32),
    /// The fields of the next kind of pooled shot.
    Kind(Vec<u8>),
    Fired(Fired),
    /// The fields of the client's HUD that have changed.
    Hud(Vec<u8>),
    /// A topic and a message.
    Letter(String, String),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(in crate::net) struct Born {
    pub id: Id,
    pub parent: Id,
    pub origin: Origin,
    /// In its parent's frame, if that is not as its origin has it.
    pub place: Option<Place>,
    pub changes: Option<Vec<u8>>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(in crate::net) enum Origin {
    /// A prefab's UUID, and its path if that is in the project.
    Instance([u8; 16], String),
    /// The root of its instance, and its index in the prefab.
    Within(Id, u32),
    /// By code: its handle on the server, and all of it.
    Made((u32, u32), Vec<u8>),
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub(in crate::net) struct Flags {
    pub parent: Id,
    pub is_enabled: bool,
    /// `None` in a pawn, which each machine shows for itself.
    pub is_visible: Option<bool>,
}

/// A pooled shot.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(in crate::net) struct Fired {
    pub kind: u32,
    pub shooter: Reference,
    position: [i32; 3],
    velocity: [i32; 3],
    milliseconds: u32,
}

impl Fired {
    pub fn new(kind: u32, shooter: Reference, [position, velocity]: [Vec3; 2], age: f32) -> Self {
        Self {
            kind,
            shooter,
            position: position.map(|it| stepped(it, TO_A_METRE)).into(),
            velocity: velocity.map(|it| stepped(it, TO_A_METRE_A_SECOND)).into(),
            milliseconds: (age * 1000.0).ceil() as u32,
        }
    }

    pub fn position(&self) -> Vec3 {
        self.position.map(|it| it as f32 / TO_A_METRE).into()
    }

    pub fn velocity(&self) -> Vec3 {
        self.velocity.map(|it| it as f32 / TO_A_METRE_A_SECOND).into()
    }

    pub fn age(&self) -> f32 {
        self.milliseconds as f32 / 1000.0
    }
}

/// From a client, after the number of the level that it is about.
#[derive(Debug, Deserialize, Serialize)]
pub(in crate::net) enum Request {
    /// It has opened the level, and its player has this name.
    Ready(String),
    Possess(Reference),
    /// A game's own row of the menu.
    Choose(String),
    Letter(String, String),
}
