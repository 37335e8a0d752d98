//! The kinds of value that a saved game keeps of a node's own settings.

use crate::{
    engine::*,
    math::{Vec2, Vec3},
};
use fyrox::scene::{
    base::Property,
    collider::{ColliderShape, InteractionGroups},
    rigidbody::{RigidBodyMassPropertiesType, RigidBodyType},
};

/// The engine's type has no default, which reading needs.
#[derive(Clone, Debug, SmartDefault, Visit)]
pub(super) struct Weighting(#[default(RigidBodyMassPropertiesType::Default)] RigidBodyMassPropertiesType);

macro_rules! values {
    ($($variant:ident: $type:ty,)*) => {
        /// Add a new one last.
        #[derive(Clone, Debug, Default, Visit)]
        pub(super) enum Value {
            #[default]
            Nothing,
            Weighting(Weighting),
            $($variant($type)),*
        }

        impl Value {
            /// `None` for any other kind, such as a mesh's surfaces.
            pub fn of(found: &dyn Reflect) -> Option<Self> {
                let mut value: Option<Self> = None;
                found.as_any(&mut |any| {
                    value = any.downcast_ref().cloned().map(Weighting).map(Self::Weighting)
                        $(.or_else(|| any.downcast_ref().cloned().map(Self::$variant)))*
                });
                value
            }

            pub fn boxed(&self) -> Option<Box<dyn Reflect>> {
                match self.clone() {
                    Self::Nothing => None,
                    Self::Weighting(Weighting(value)) => Some(Box::new(value)),
                    $(Self::$variant(value) => Some(Box::new(value))),*
                }
            }
        }
    };
}

impl Value {
    #[cfg(feature = "net")]
    pub fn has_links(&self) -> bool {
        use ColliderShape::{Heightfield, Polyhedron, Trimesh};
        matches!(self, Self::Link(_) | Self::Shape(Trimesh(_) | Heightfield(_) | Polyhedron(_)))
    }
}

values! {
    Flag: bool,
    Number: f32,
    OptionalNumber: Option<f32>,
    Double: f64,
    Whole: i32,
    Count: u32,
    Text: String,
    Pair: Vec2,
    Vector: Vec3,
    Colour: Color,
    Link: Handle<Node>,
    BodyType: RigidBodyType,
    Groups: InteractionGroups,
    Shape: ColliderShape,
    Properties: Vec<Property>,
}
