use super::View;
use crate::math::Vec3;

/// The share of the view, from its middle to its edge, that things are kept within.
const FILL: f32 = 0.85;
/// It widens a lens to at most so many degrees.
const WIDEST: f32 = 150.0;

/// Keeps some balls in view. Each is a centre and a radius.
#[derive(Clone, Copy, Debug)]
pub struct Framing<Balls> {
    balls: Balls,
    aspect: f32,
}

impl<Balls: Iterator<Item = (Vec3, f32)> + Clone> Framing<Balls> {
    /// For a view that is `aspect` times as wide as it is high.
    pub fn new(balls: Balls, aspect: f32) -> Self {
        Self { balls, aspect }
    }

    /// The middle of the box round their centres, if there are any.
    pub fn middle(&self) -> Option<Vec3> {
        let boxes = self.balls.clone().map(|(centre, _)| (centre, centre));
        boxes.reduce(|all, one| (all.0.inf(&one.0), all.1.sup(&one.1))).map(|(least, most)| (least + most) / 2.0)
    }

    /// Moved straight back until all are in it. An orthographic view only gets them in front of it.
    pub fn backed_off(&self, mut view: View) -> View {
        let needed = |(half_height, depth): (f32, f32)| {
            let to_fit = if view.fov > 0.0 { (half_height - view.size) / view.half_height() } else { 0.0 };
            to_fit.max(view.near) - depth
        };
        let back = self.extents(&view).map(needed).fold(0.0, f32::max);
        view.pose.position -= view.pose.forward() * back;
        view
    }

    /// With a lens that is wide enough for all of them.
    pub fn widened(&self, view: View) -> View {
        let needed = |(half_height, depth): (f32, f32)| half_height / view.half_height_at(depth).max(f32::EPSILON);
        let factor = self.extents(&view).map(needed).fold(1.0, f32::max);
        if factor <= 1.0 {
            return view;
        }
        let wider = view.widened(factor);
        View { fov: wider.fov.min(WIDEST.max(view.fov)), ..wider }
    }

    /// The half height that each needs, and how far ahead it is.
    fn extents(&self, view: &View) -> impl Iterator<Item = (f32, f32)> {
        let pose = view.pose;
        let aspect = self.aspect;
        self.balls.clone().map(move |(centre, radius)| {
            let local = pose.local_point(centre);
            (((local.x.abs() + radius) / aspect).max(local.y.abs() + radius) / FILL, local.z - radius)
        })
    }
}
