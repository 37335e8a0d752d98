//! Thousands of glowing blobs in one draw call: one mesh, whose vertices are written afresh each frame.

use crate::{
    engine::*,
    math::{direction, Vec2, Vec3, LEFT},
    shaders,
};
use fyrox::{
    core::math::TriangleDefinition,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        dim2::rectangle::RectangleVertex,
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            Mesh, MeshBuilder, RenderPath,
        },
    },
};

/// A far shot is drawn no smaller than this share of its distance, so that it stays visible.
const LEAST_SIZE: f32 = 0.002;

#[derive(Debug, Default)]
pub(super) struct Sprites {
    eye: Vec3,
    corners: Vec<RectangleVertex>,
}

impl Sprites {
    /// The mesh to draw with. It must stay at the world's origin.
    pub fn new_mesh(graph: &mut Graph) -> Handle<Node> {
        let vertices = VertexBuffer::new(0, Vec::<RectangleVertex>::new()).unwrap_or_default();
        let data = SurfaceResource::new_embedded(SurfaceData::new(vertices, TriangleBuffer::default()));
        let material = MaterialResource::new_embedded(Material::from_shader(shaders::glow()));
        let base = BaseBuilder::new().with_name("Shot Sprites").with_frustum_culling(false).with_cast_shadows(false);
        let surface = SurfaceBuilder::new(data).with_material(material).build();
        MeshBuilder::new(base).with_render_path(RenderPath::Forward).with_surfaces(vec![surface]).build(graph).to_base()
    }

    pub fn begin(&mut self, eye: Vec3) {
        self.eye = eye;
        self.corners.clear();
    }

    /// A blob of `radius` at `head`, stretched along `tail`, facing the eye.
    pub fn add(&mut self, head: Vec3, tail: Vec3, radius: f32, color: Color) {
        let sight = head - self.eye;
        let radius = radius.max(sight.norm() * LEAST_SIZE);
        let side =
            sight.cross(&tail).try_normalize(1e-6).or(sight.cross(&Vec3::y()).try_normalize(1e-6)).unwrap_or(LEFT);
        let back = direction(side.cross(&sight)) * radius;
        let ends = [(head - back, 0.0), (head + tail + back, 1.0)];
        for ((end, v), u) in [(ends[0], 0.0), (ends[0], 1.0), (ends[1], 1.0), (ends[1], 0.0)] {
            self.corners.push(RectangleVertex {
                position: end + side * (radius * (2.0 * u - 1.0)),
                tex_coord: Vec2::new(u, v),
                color,
            });
        }
    }

    pub fn write(&self, graph: &Graph, mesh: Handle<Node>) {
        let Some(surface) = graph.try_get_of_type::<Mesh>(mesh).ok().and_then(|mesh| mesh.surfaces().first()) else {
            return;
        };
        let mut data = surface.data_ref().data_ref();
        if self.corners.is_empty() && data.vertex_buffer.is_empty() {
            return;
        }
        let mut vertices = data.vertex_buffer.modify();
        vertices.clear();
        let _ = vertices.push_vertices(&self.corners);
        drop(vertices);
        let mut triangles = data.geometry_buffer.modify();
        triangles.clear();
        let quads = (0..self.corners.len() as u32).step_by(4);
        triangles.push_triangles_iter(
            quads.flat_map(|at| [[at, at + 1, at + 2], [at, at + 2, at + 3]].map(TriangleDefinition)),
        );
    }
}
