//! Edges that are not there: where triangles, tiles or boxes meet and make one surface.
//!
//! Physics looks at one piece at a time. A body that is a hair deep in a floor meets the next piece's edge side on.

use super::{
    distance::Separation,
    geometry::Geometry,
    solid::{Nature, Solid},
    tree, Capsule, Contact, Filter, Solids,
};
use crate::math::{direction, Vec3};
use fyrox::{core::pool::Handle, scene::node::Node};
use parry3d::bounding_volume::Aabb;

/// Pieces this near to each other, in m, are joined.
const JOINED: f32 = 0.002;
/// How far along a normal the neighbours are felt for, in m.
const FEELER: f32 = 0.05;
/// The share of the feeler that a neighbour may follow: a tenth of a degree for an edge, and most of it for a face.
const EDGE_SLACK: f32 = 0.002;
const FACE_SLACK: f32 = 0.9;

/// A contact of physics, in the frame of the collider that a body presses on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    pub collider: Handle<Node>,
    /// Which of its triangles, if that is known.
    pub triangle: Option<u32>,
    pub point: Vec3,
    /// Towards the body.
    pub normal: Vec3,
    /// The middle of the body's own collider.
    pub from: Vec3,
}

impl Solids {
    /// Whether a body within `bounds` could meet a seam: any triangle, or two boxes.
    pub(crate) fn has_seams(&self, bounds: Aabb, filter: Filter) -> bool {
        let mut boxes = 0;
        self.near(bounds, scenery(filter)).any(|solid| match &solid.geometry {
            Geometry::Box(_) => {
                boxes += 1;
                boxes > 1
            }
            geometry => geometry.has_triangles_in(&super::span::world_bounds(&bounds, &solid.pose.inverse())),
        })
    }

    /// A triangle of the collider that lies at `point` and faces along `normal`, both in its frame.
    pub(crate) fn triangle_facing(&self, collider: Handle<Node>, point: Vec3, normal: Vec3) -> Option<u32> {
        let geometry = &self.solid(collider)?.geometry;
        let Geometry::Triangles(mesh) = geometry else { return None };
        let bounds = tree::bounds(&Capsule::ball(point, 0.0), JOINED);
        let is_there =
            |&triangle: &u32| geometry.face(Some(triangle), normal, point).is_some_and(|at| at.distance < JOINED);
        let found = mesh.bvh().intersect_aabb(&bounds).find(is_there);
        found
    }

    /// The normal of the real surface, in the same frame, if the press is on an edge or a face that is not there.
    pub(crate) fn real_normal(&self, press: Press, filter: Filter) -> Option<Vec3> {
        let solid = self.solid(press.collider)?;
        let filter = scenery(filter);
        let from = solid.pose.point(press.from);
        let normal = solid.pose.rotation * press.normal;
        let face = solid.geometry.face(press.triangle, press.normal, press.from);
        let slack = if face.is_some() { FACE_SLACK } else { EDGE_SLACK };
        let is_unreal = |local: Vec3| {
            let point = solid.pose.point(local);
            self.is_covered(point, normal, slack, filter) || self.is_buried(point, from, filter)
        };
        // A wall's foot is covered by the floor, but the rest of the wall is not.
        let is_in_sight = |nearest: Separation| nearest.is_on_face || !is_unreal(nearest.point);
        if face.is_some_and(is_in_sight) || !is_unreal(press.point) {
            return None;
        }
        let sight = solid.pose.point(press.point) - from;
        let seen = self.ray(from, sight + direction(sight) * (2.0 * JOINED), filter).filter(|hit| hit.share > 0.0)?;
        Some(solid.pose.rotation.inverse_transform_vector(&self.surface_normal(seen.contact, filter)))
    }

    /// A ray that ends on an edge has no sure normal. From a little way off, the face beside it is nearest.
    fn surface_normal(&self, seen: Contact, filter: Filter) -> Vec3 {
        let mut face: Option<Contact> = None;
        if !seen.is_on_face {
            self.contacts(Capsule::ball(seen.point + seen.normal * JOINED, 0.0), JOINED, filter, |contact| {
                if contact.is_on_face && face.is_none_or(|nearest| contact.gap < nearest.gap) {
                    face = Some(contact);
                }
            });
        }
        face.unwrap_or(seen).normal
    }

    /// Whether a piece that is joined at `point` goes on in the direction of `normal`.
    fn is_covered(&self, point: Vec3, normal: Vec3, slack: f32, filter: Filter) -> bool {
        let follows = |solid: &Solid| {
            let at = solid.pose.local_point(point);
            let way = solid.pose.rotation.inverse_transform_vector(&normal);
            let least = FEELER * slack + at.amax() * 4.0 * f32::EPSILON;
            solid.geometry.any_piece_near(at, JOINED, |nearest| {
                let followed = nearest(at + way * FEELER) - nearest(at);
                followed.norm() > least && followed.dot(&way) > 0.0
            })
        };
        self.near(tree::bounds(&Capsule::ball(point, 0.0), JOINED), filter).any(follows)
    }

    /// Whether `point` lies behind a surface, as seen from `from`.
    fn is_buried(&self, point: Vec3, from: Vec3, filter: Filter) -> bool {
        let hit = self.ray(from, point - from, filter);
        hit.is_some_and(|hit| (hit.contact.point - point).dot(&hit.contact.normal) > JOINED / 2.0)
    }
}

fn scenery(filter: Filter) -> Filter {
    filter.without(Nature::Loose).without(Nature::Swept)
}
