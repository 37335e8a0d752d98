use crate::math::{direction, Vec3, ZERO};
use fyrox::core::arrayvec::ArrayVec;

/// The share of a number that may be lost in a few steps of arithmetic.
const ROUNDING: f32 = 1e-6;

/// The surfaces that something presses against, by their normals.
#[derive(Clone, Debug, Default)]
pub struct Planes {
    normals: ArrayVec<Vec3, 6>,
}

impl Planes {
    /// Adds a surface. One that is nearly parallel to a known one replaces it.
    pub fn add(&mut self, normal: Vec3) {
        if let Some(known) = self.normals.iter_mut().find(|known| known.dot(&normal) > 0.99999) {
            *known = normal;
            return;
        }
        if self.normals.is_full() {
            self.normals.remove(0);
        }
        self.normals.push(normal);
    }

    /// The nearest vector to `wish` that enters none of them: along one, along a crease, or zero.
    pub fn clip(&self, wish: Vec3) -> Vec3 {
        self.resist(wish).0
    }

    /// The clipped vector, and how hard the surfaces push back in all.
    pub fn resist(&self, wish: Vec3) -> (Vec3, f32) {
        let slack = -ROUNDING * wish.amax();
        let is_free = |vector: Vec3| self.normals.iter().all(|normal| normal.dot(&vector) >= slack);
        if is_free(wish) {
            return (wish, 0.0);
        }
        for normal in &self.normals {
            let push = -wish.dot(normal);
            if push > 0.0 && is_free(wish + normal * push) {
                return (wish + normal * push, push);
            }
        }
        for (index, first) in self.normals.iter().enumerate() {
            for second in &self.normals[index + 1..] {
                let cosine = first.dot(second);
                let into_first = -wish.dot(first);
                let into_second = -wish.dot(second);
                let pushes = [into_first - cosine * into_second, into_second - cosine * into_first];
                let crease = direction(first.cross(second));
                let along = crease * wish.dot(&crease);
                if crease != ZERO && pushes.iter().all(|&push| push >= slack) && is_free(along) {
                    return (along, (pushes[0] + pushes[1]) / (1.0 - cosine * cosine).max(ROUNDING));
                }
            }
        }
        (ZERO, wish.norm())
    }
}
