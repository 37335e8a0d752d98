//! Thousands of glowing blobs in one draw call: one mesh, whose vertices are written afresh each frame.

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
use pawnkit::{
    nodes,
    prelude::*,
    script::{Frame, ViewNodes},
    shaders,
};

/// A far shot is drawn no smaller than this share of its distance, so that it stays visible.
const LEAST_SIZE: f32 = 0.002;
/// A shorter cross product than this, in m², gives no direction.
const NO_AREA: f32 = 1e-6;

#[derive(Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Sprites {
    /// They must stay at the world's origin.
    meshes: ViewNodes,
    #[visit(skip)]
    mesh: Handle<Node>,
    #[visit(skip)]
    eye: Vec3,
    #[visit(skip)]
    corners: Vec<RectangleVertex>,
}

impl Sprites {
    pub fn add_missing_meshes(&mut self, tick: &mut Tick) {
        self.meshes.fit(tick, |graph, _| Self::new_mesh(graph));
    }

    fn new_mesh(graph: &mut Graph) -> Handle<Node> {
        let vertices = VertexBuffer::new(0, Vec::<RectangleVertex>::new()).unwrap_or_default();
        let data = SurfaceResource::new_embedded(SurfaceData::new(vertices, TriangleBuffer::default()));
        let material = MaterialResource::new_embedded(Material::from_shader(shaders::glow()));
        let base = BaseBuilder::new().with_name("Shot Sprites").with_tag(nodes::UNSAVED.into());
        let base = base.with_frustum_culling(false).with_cast_shadows(false);
        let surface = SurfaceBuilder::new(data).with_material(material).build();
        let mesh = MeshBuilder::new(base).with_render_path(RenderPath::Forward).with_surfaces(vec![surface]);
        mesh.build(graph).to_base()
    }

    pub fn begin(&mut self, frame: &Frame) {
        self.mesh = self.meshes.of(frame);
        self.eye = frame.eye.position;
        self.corners.clear();
    }

    /// A blob of `radius` at `head`, stretched along `tail`, facing the eye.
    pub fn add(&mut self, head: Vec3, tail: Vec3, radius: f32, color: Color) {
        let sight = head - self.eye;
        let radius = radius.max(sight.norm() * LEAST_SIZE);
        let square_to = |way: Vec3| sight.cross(&way).try_normalize(NO_AREA);
        let side = square_to(tail).or_else(|| square_to(UP)).unwrap_or(LEFT);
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

    pub fn write(&self, graph: &Graph) {
        let Some(surface) = graph.try_get_of_type::<Mesh>(self.mesh).ok().and_then(|mesh| mesh.surfaces().first())
        else {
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
