//! Finding contacts afresh in every step.
//!
//! The library keeps a contact for as long as the bodies move only along its normal. One that is found
//! side on at a seam would last all the way over the next piece, in place of the one that holds the body up.

use parry3d::{
    math::{Pose, Vector},
    query::{
        details::NormalConstraints, ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher as Usual,
        NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeCastOptions, Unsupported,
    },
    shape::Shape,
};
use rapier3d::geometry::{ContactData, ContactManifold, ContactManifoldData, NarrowPhase};

type Answer<T> = Result<T, Unsupported>;

struct Fresh;

pub(super) fn narrow_phase() -> NarrowPhase {
    NarrowPhase::with_query_dispatcher(Fresh)
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Fresh {
    fn contact_manifolds(
        &self,
        offset: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        reach: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Answer<()> {
        // With normals that disagree it is worked out again. Its points stay, to pass on their impulses.
        manifolds.iter_mut().for_each(|manifold| manifold.local_n2 = Vector::ZERO);
        Usual.contact_manifolds(offset, first, second, reach, manifolds, workspace)
    }

    fn contact_manifold_convex_convex(
        &self,
        offset: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        first_normals: Option<&dyn NormalConstraints>,
        second_normals: Option<&dyn NormalConstraints>,
        reach: f32,
        manifold: &mut ContactManifold,
    ) -> Answer<()> {
        Usual.contact_manifold_convex_convex(offset, first, second, first_normals, second_normals, reach, manifold)
    }
}

macro_rules! as_usual {
    ($($query:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {
        $(fn $query(&self, $($argument: $type),*) -> Answer<$answer> {
            Usual.$query($($argument),*)
        })*
    };
}

impl QueryDispatcher for Fresh {
    as_usual! {
        intersection_test(offset: &Pose, first: &dyn Shape, second: &dyn Shape) -> bool;
        distance(offset: &Pose, first: &dyn Shape, second: &dyn Shape) -> f32;
        contact(offset: &Pose, first: &dyn Shape, second: &dyn Shape, reach: f32) -> Option<Contact>;
        closest_points(offset: &Pose, first: &dyn Shape, second: &dyn Shape, reach: f32) -> ClosestPoints;
        cast_shapes(
            offset: &Pose, velocity: Vector, first: &dyn Shape, second: &dyn Shape, options: ShapeCastOptions
        ) -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            first_motion: &NonlinearRigidMotion, first: &dyn Shape,
            second_motion: &NonlinearRigidMotion, second: &dyn Shape,
            start: f32, end: f32, stops_inside: bool
        ) -> Option<ShapeCastHit>;
    }
}
