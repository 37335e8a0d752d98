//! A collider's shape in its own frame, as the engine's physics has it.

use super::{
    advance::{advance, over_face, Arrival, Margins},
    distance::{self, from_parry, to_parry, Separation},
    tree,
    triangles::Triangles,
    Capsule,
};
use crate::math::{is_finite, Vec3, ZERO};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2},
        pool::Handle,
    },
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{
        collider::{ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            Mesh,
        },
        node::Node,
        terrain::Terrain,
    },
};
use parry3d::{bounding_volume::Aabb, shape::SharedShape};
use std::sync::Arc;

/// Two normals whose dot product is above this are the same.
const PARALLEL: f32 = 0.999_999;
/// Twice the area, in m², of a triangle that is too thin to have a normal.
const NO_AREA: f32 = 1e-12;

#[derive(Clone)]
pub(super) enum Geometry {
    Box(Vec3),
    Capsule((Vec3, Vec3), f32),
    Convex(SharedShape),
    Triangles(Arc<Triangles>),
}

impl Geometry {
    /// `None` for a shape with nothing in it.
    pub fn new(shape: &ColliderShape, collider: Handle<Node>, graph: &Graph) -> Option<Self> {
        let from_meshes = |sources: &[GeometrySource]| {
            let to_local = graph.isometric_global_transform(collider).try_inverse()?;
            let meshes = sources.iter().filter_map(|source| graph.try_get_of_type::<Mesh>(source.0).ok());
            Self::of_triangles(meshes.flat_map(|mesh| mesh_triangles(mesh, to_local)))
        };
        let geometry = match shape {
            ColliderShape::Cuboid(cuboid) => Self::Box(cuboid.half_extents.abs()),
            ColliderShape::Ball(ball) => Self::Capsule((ZERO, ZERO), ball.radius.abs()),
            ColliderShape::Capsule(shape) => Self::Capsule((shape.begin, shape.end), shape.radius.abs()),
            ColliderShape::Segment(shape) => Self::Capsule((shape.begin, shape.end), 0.0),
            ColliderShape::Cylinder(shape) => {
                Self::Convex(SharedShape::cylinder(shape.half_height.abs(), shape.radius.abs()))
            }
            ColliderShape::Cone(shape) => Self::Convex(SharedShape::cone(shape.half_height.abs(), shape.radius.abs())),
            ColliderShape::Triangle(shape) => Self::of_triangles([[shape.a, shape.b, shape.c]])?,
            ColliderShape::Trimesh(shape) => from_meshes(&shape.sources)?,
            ColliderShape::Polyhedron(shape) => from_meshes(&[shape.geometry_source])?,
            ColliderShape::Heightfield(shape) => {
                Self::of_triangles(terrain_triangles(graph.try_get_of_type(shape.geometry_source.0).ok()?)?)?
            }
        };
        geometry.bounds().extents().is_finite().then_some(geometry)
    }

    fn of_triangles(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Option<Self> {
        let has_area = |[a, b, c]: &[Vec3; 3]| (b - a).cross(&(c - a)).try_normalize(NO_AREA).is_some_and(is_finite);
        // A two-sided material doubles each face, and a sweep meets both sides of one anyway.
        let mut seen = FxHashSet::default();
        let is_new = |triangle: &[Vec3; 3]| {
            let mut key = triangle.map(|corner| <[f32; 3]>::from(corner).map(f32::to_bits));
            key.sort_unstable();
            seen.insert(key)
        };
        let corners: Vec<_> = triangles.into_iter().filter(has_area).filter(is_new).flatten().map(to_parry).collect();
        Triangles::new(corners).map(|triangles| Self::Triangles(Arc::new(triangles)))
    }

    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Box(half) => Aabb::new(to_parry(-half), to_parry(*half)),
            &Self::Capsule((start, end), radius) => tree::bounds(&Capsule { start, end, radius }, radius),
            Self::Convex(shape) => shape.compute_local_aabb(),
            Self::Triangles(mesh) => mesh.bounds,
        }
    }

    /// The same as physics has it, but for a polyhedron, which is its triangles here.
    pub fn shape(&self) -> SharedShape {
        match self {
            Self::Box(half) => SharedShape::cuboid(half.x, half.y, half.z),
            &Self::Capsule((start, end), radius) if start == ZERO && end == ZERO => SharedShape::ball(radius),
            &Self::Capsule((start, end), radius) => SharedShape::capsule(to_parry(start), to_parry(end), radius),
            Self::Convex(shape) => shape.clone(),
            Self::Triangles(mesh) => SharedShape(mesh.shared()),
        }
    }

    pub fn has_triangles_in(&self, bounds: &Aabb) -> bool {
        matches!(self, Self::Triangles(mesh) if mesh.bvh().intersect_aabb(bounds).next().is_some())
    }

    /// If `normal` is that of a flat face of the piece, the place on that face that is nearest to `point`.
    pub fn face(&self, triangle: Option<u32>, normal: Vec3, point: Vec3) -> Option<Separation> {
        match self {
            Self::Box(half) if normal.amax() > PARALLEL => {
                let axis = normal.iamax();
                let mut nearest = point.zip_map(half, |at, half| at.clamp(-half, half));
                let is_on_face = (0..3).all(|other| other == axis || nearest[other] == point[other]);
                nearest[axis] = half[axis].copysign(normal[axis]);
                Some(Separation { distance: (point - nearest).norm(), normal, point: nearest, is_on_face })
            }
            Self::Triangles(mesh) => {
                let triangle = triangle.filter(|&index| (index as usize) < mesh.num_triangles())?;
                let front = from_parry(mesh.triangle(triangle).scaled_normal().normalize());
                (front.dot(&normal).abs() > PARALLEL).then(|| self.separation(triangle, point, point))
            }
            _ => None,
        }
    }

    /// Whether `test` holds for a piece within `reach` of `point`. It is given that piece's nearest point to any other.
    pub fn any_piece_near(&self, point: Vec3, reach: f32, test: impl Fn(&dyn Fn(Vec3) -> Vec3) -> bool) -> bool {
        let holds = |piece: u32| {
            let nearest = |to: Vec3| {
                Some(self.separation(piece, to, to))
                    .filter(|found| found.distance > 0.0)
                    .map_or(to, |found| found.point)
            };
            (nearest(point) - point).norm() <= reach && test(&nearest)
        };
        match self {
            Self::Triangles(mesh) => {
                mesh.bvh().intersect_aabb(&tree::bounds(&Capsule::ball(point, 0.0), reach)).any(holds)
            }
            _ => holds(0),
        }
    }

    pub fn sweep(&self, capsule: &Capsule, motion: Vec3, margins: Margins, limit: f32) -> Option<Arrival> {
        let against = |piece: u32, limit: f32| {
            let separation = |offset: Vec3| self.separation(piece, capsule.start + offset, capsule.end + offset);
            advance(separation, motion, margins, limit)
        };
        match self {
            Self::Triangles(mesh) => {
                let moving = tree::bounds(capsule, margins.radius);
                tree::first_along(mesh.bvh(), &moving, motion, limit, against).map(|(_, arrival)| arrival)
            }
            &Self::Box(half) if capsule.start == capsule.end => {
                over_face(half, capsule.start, motion, margins, limit).unwrap_or_else(|| against(0, limit))
            }
            _ => against(0, limit),
        }
    }

    /// Every piece within `reach` of the capsule's axis.
    pub fn near(&self, capsule: &Capsule, reach: f32, mut found: impl FnMut(Separation)) {
        let mut measure = |piece: u32| {
            let separation = self.separation(piece, capsule.start, capsule.end);
            if separation.distance < reach {
                found(separation);
            }
        };
        match self {
            Self::Triangles(mesh) => mesh.bvh().intersect_aabb(&tree::bounds(capsule, reach)).for_each(measure),
            _ => measure(0),
        }
    }

    fn separation(&self, piece: u32, start: Vec3, end: Vec3) -> Separation {
        match self {
            Self::Box(half) => distance::to_box(*half, start, end),
            Self::Capsule(axis, radius) => distance::to_capsule(*axis, *radius, start, end),
            Self::Convex(shape) => distance::to_convex(&**shape, start, end),
            Self::Triangles(mesh) => {
                let triangle = mesh.triangle(piece);
                distance::to_triangle(&triangle, from_parry(triangle.scaled_normal().normalize()), start, end)
            }
        }
    }
}

fn mesh_triangles(mesh: &Mesh, to_local: Matrix4<f32>) -> Vec<[Vec3; 3]> {
    let transform = to_local * mesh.global_transform();
    let mut triangles = Vec::new();
    for surface in mesh.surfaces().iter().filter(|surface| surface.data_ref().is_ok()) {
        let data = surface.data_ref().data_ref();
        let corner = |index: u32| {
            let local = data.vertex_buffer.get(index as usize)?.read_3_f32(VertexAttributeUsage::Position).ok()?;
            Some(transform.transform_point(&local.into()).coords)
        };
        let whole =
            data.geometry_buffer.iter().filter_map(|face| Some([corner(face[0])?, corner(face[1])?, corner(face[2])?]));
        triangles.extend(whole);
    }
    triangles
}

/// The engine centres a terrain's height field on the collider. Each chunk's map has a border of one.
fn terrain_triangles(terrain: &Terrain) -> Option<Vec<[Vec3; 3]>> {
    let places = || terrain.chunks_ref().iter().map(|chunk| chunk.grid_position().cast::<f32>());
    let middle = (places().reduce(|a, b| a.inf(&b))? + places().reduce(|a, b| a.sup(&b))?).add_scalar(1.0) / 2.0;
    let scale = **terrain.local_transform().scale();
    let map_size = terrain.height_map_size();
    let cells = map_size.map(|side| side.saturating_sub(3));
    let mut triangles = Vec::new();
    for (chunk, place) in terrain.chunks_ref().iter().zip(places()) {
        let heights = chunk.heightmap_owned();
        let holes = chunk.hole_mask().filter(|_| terrain.holes_enabled()).map(|mask| mask.data_ref().data().to_vec());
        let corner = |x: u32, z: u32| {
            let across = Vector2::new(x, z).cast::<f32>().component_div(&cells.cast());
            let flat = (place + across - middle).component_mul(&terrain.chunk_size());
            Vec3::new(flat.x, heights[((z + 1) * map_size.x + x + 1) as usize], flat.y).component_mul(&scale)
        };
        for (x, z) in (0..cells.y).flat_map(|z| (0..cells.x).map(move |x| (x, z))) {
            let solidity = holes.as_ref().and_then(|mask| mask.get((z * cells.x + x) as usize));
            if solidity.is_none_or(|&solidity| solidity >= 128) {
                triangles.push([corner(x, z), corner(x, z + 1), corner(x + 1, z)]);
                triangles.push([corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)]);
            }
        }
    }
    Some(triangles)
}
