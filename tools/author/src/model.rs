//! Low-polygon models, put together from blocks and turned shapes.

use crate::{palette::Paint, studio::Studio, Outcome};
use fyrox::{
    core::math::TriangleDefinition,
    scene::{
        base::BaseBuilder,
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder,
        },
        node::Node,
    },
};
use pawnkit::math::{direction, Angles, Pose, Vec2, Vec3, FORWARD, LEFT, UP};
use std::{
    collections::BTreeMap,
    f32::consts::{PI, TAU},
};

#[derive(Default)]
pub struct Model {
    surfaces: BTreeMap<Paint, (Vec<StaticVertex>, Vec<TriangleDefinition>)>,
}

/// A pose, briefly.
pub fn at(position: [f32; 3], yaw: f32, pitch: f32, roll: f32) -> Pose {
    Pose::new(position, Angles::new(yaw, pitch, roll))
}

/// A cross-section of a hull: its z, half widths at bottom and top, and heights of bottom and top.
pub type Rib = [f32; 5];

impl Model {
    /// A flat, convex face, anticlockwise from outside. Its texture is laid on in metres.
    pub fn face(&mut self, paint: Paint, corners: &[Vec3]) -> &mut Self {
        let turns =
            (1..corners.len() - 1).map(|next| (corners[next] - corners[0]).cross(&(corners[next + 1] - corners[0])));
        let normal = direction(turns.sum());
        let across = if normal.y.abs() > 0.99 { LEFT } else { direction(UP.cross(&normal)) };
        let (vertices, triangles) = self.surfaces.entry(paint).or_default();
        let first = vertices.len() as u32;
        vertices.extend(corners.iter().map(|&position| StaticVertex {
            position,
            tex_coord: Vec2::new(position.dot(&across), position.dot(&normal.cross(&across))),
            normal,
            tangent: across.push(1.0),
        }));
        triangles.extend(
            (1..corners.len() as u32 - 1).map(|next| TriangleDefinition([first, first + next, first + next + 1])),
        );
        self
    }

    /// Skins rings of points that run anticlockwise as seen from the last, and caps the ends.
    pub fn loft(&mut self, paint: Paint, rings: &[Vec<Vec3>], is_capped: bool) -> &mut Self {
        for pair in rings.windows(2) {
            for (this, next) in (0..pair[0].len()).map(|this| (this, (this + 1) % pair[0].len())) {
                let mut corners = vec![pair[0][this], pair[0][next], pair[1][next], pair[1][this]];
                corners.dedup_by(|a, b| (*a - *b).norm() < 1e-5);
                if corners.len() > 2 {
                    self.face(paint, &corners);
                }
            }
        }
        let ends = [rings[0].iter().rev().copied().collect(), rings[rings.len() - 1].clone()];
        for end in ends.iter().filter(|end: &&Vec<Vec3>| is_capped && (end[0] - end[1]).norm() > 1e-5) {
            self.face(paint, end);
        }
        self
    }

    /// A shape drawn along Z through its ribs, from back to front.
    pub fn hull(&mut self, paint: Paint, pose: impl Into<Pose>, ribs: &[Rib]) -> &mut Self {
        let pose = pose.into();
        let ring = |&[z, low_half, high_half, low, high]: &Rib| {
            [[-low_half, low], [low_half, low], [high_half, high], [-high_half, high]]
                .map(|[x, y]| pose.point(Vec3::new(x, y, z)))
                .to_vec()
        };
        self.loft(paint, &ribs.iter().map(ring).collect::<Vec<_>>(), true)
    }

    pub fn block(&mut self, paint: Paint, pose: impl Into<Pose>, [width, height, depth]: [f32; 3]) -> &mut Self {
        self.hull(
            paint,
            pose,
            &[-0.5, 0.5].map(|end| [end * depth, width / 2.0, width / 2.0, -height / 2.0, height / 2.0]),
        )
    }

    /// A square bar from one point to another.
    pub fn bar(&mut self, paint: Paint, from: impl Into<Vec3>, to: impl Into<Vec3>, thickness: f32) -> &mut Self {
        let (from, to) = (from.into(), to.into());
        self.block(
            paint,
            Pose::new((from + to) / 2.0, Angles::facing(to - from)),
            [thickness, thickness, (to - from).norm()],
        )
    }

    /// An outline of (radius, height), from the bottom up, turned about Y.
    pub fn turned(&mut self, paint: Paint, pose: impl Into<Pose>, sides: u32, outline: &[[f32; 2]]) -> &mut Self {
        let pose = pose.into();
        let around = |side: u32| Angles::from_yaw(side as f32 * 360.0 / sides as f32).rotation() * FORWARD;
        let ring = |&[radius, height]: &[f32; 2]| {
            (0..sides).map(|side| pose.point(around(side) * radius + UP * height)).collect()
        };
        self.loft(paint, &outline.iter().map(ring).collect::<Vec<_>>(), outline[0] != outline[outline.len() - 1])
    }

    /// A cylinder about its centre.
    pub fn drum(&mut self, paint: Paint, pose: impl Into<Pose>, radius: f32, height: f32) -> &mut Self {
        let sides = (10.0 + radius * 24.0).min(48.0) as u32;
        self.turned(paint, pose, sides, &[[radius, -height / 2.0], [radius, height / 2.0]])
    }

    pub fn ball(&mut self, paint: Paint, pose: impl Into<Pose>, radius: f32) -> &mut Self {
        let bands = if radius > 0.3 { 10 } else { 6 };
        let outline: Vec<[f32; 2]> = (0..=bands)
            .map(|band| band as f32 * PI / bands as f32)
            .map(|angle| [angle.sin().max(0.0) * radius, -angle.cos() * radius])
            .collect();
        self.turned(paint, pose, bands * 2, &outline)
    }

    /// A ring about Y.
    pub fn hoop(&mut self, paint: Paint, pose: impl Into<Pose>, radius: f32, thickness: f32) -> &mut Self {
        let section = |step: u32| (step % 4) as f32 * TAU / 4.0;
        let outline: Vec<[f32; 2]> =
            (0..=4).map(|step| [radius + section(step).sin() * thickness, -section(step).cos() * thickness]).collect();
        self.turned(paint, pose, if radius > 1.0 { 28 } else { 16 }, &outline)
    }

    pub fn node(&self, studio: &Studio) -> Outcome<Node> {
        let mut surfaces = Vec::new();
        for (paint, (vertices, triangles)) in &self.surfaces {
            let data = SurfaceData::new(
                VertexBuffer::new(vertices.len(), vertices.clone()).map_err(|error| error.to_string())?,
                TriangleBuffer::new(triangles.clone()),
            );
            surfaces.push(
                SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(paint.material(studio)?).build(),
            );
        }
        Ok(MeshBuilder::new(BaseBuilder::new()).with_surfaces(surfaces).build_node())
    }
}
