//! A collider's triangles, with the tree over them built when something first comes near.

use parry3d::{bounding_volume::Aabb, math::Vector, shape::TriMesh};
use std::{
    ops::Deref,
    sync::{Arc, LazyLock},
};

/// A mesh with more is built at once, as that would hold up a tick. So many take about a millisecond.
const MOST_TO_PUT_OFF: usize = 4096;

type Build = Box<dyn FnOnce() -> Arc<TriMesh> + Send>;

/// Until it is built it takes under a quarter of the memory, and most of a large level's meshes are never touched.
pub(super) struct Triangles {
    pub bounds: Aabb,
    mesh: LazyLock<Arc<TriMesh>, Build>,
}

impl Triangles {
    /// With a triangle for each three `corners`. `None` if there are none.
    pub fn new(mut corners: Vec<Vector>) -> Option<Self> {
        let count = Some(corners.len() / 3).filter(|&count| count > 0)?;
        let bounds = Aabb::from_points(corners.iter().copied());
        corners.shrink_to_fit();
        let build = move || {
            let indices = (0..count as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
            Arc::new(TriMesh::new(corners, indices).expect("only a mesh of no triangles is refused"))
        };
        let triangles = Self { bounds, mesh: LazyLock::new(Box::new(build)) };
        if count > MOST_TO_PUT_OFF {
            LazyLock::force(&triangles.mesh);
        }
        Some(triangles)
    }

    pub fn shared(&self) -> Arc<TriMesh> {
        self.mesh.clone()
    }
}

impl Deref for Triangles {
    type Target = TriMesh;

    fn deref(&self) -> &TriMesh {
        &self.mesh
    }
}
