//! The geometry of walking: what holds a capsule up, what it steps over and what turns it aside.
//! Nothing here has state or touches a node. A position is that of the feet.

use super::slide::slide;
use crate::{
    collide::{Capsule, Contact, Filter, Planes, Solids, Sweep},
    engine::*,
    math::{direction, horizontal, Vec3, UP, ZERO},
};

/// A surface this near, in metres, is being touched.
const TOUCH: f32 = 0.004;
/// A step of exactly `step_height` is climbed, whatever the rounding.
const STEP_SLACK: f32 = 0.002;
/// The most pieces that one tick's walk is cut into.
const MOST_STRIDES: f32 = 12.0;

/// What a capsule stands on.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Support {
    pub collider: Handle<Node>,
    pub body: Handle<Node>,
    pub point: Vec3,
    /// Of the contact, which on an edge leans towards the capsule.
    pub normal: Vec3,
    /// Of the face that counts as the ground.
    pub face: Vec3,
    pub can_move: bool,
    gap: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Walked {
    pub feet: Vec3,
    pub support: Option<Support>,
    /// The first thing that turned it aside.
    pub wall: Option<Contact>,
}

pub(super) struct Walker<'a> {
    pub solids: &'a Solids,
    pub filter: Filter,
    /// With its feet at the origin.
    pub shape: Capsule,
    pub step_height: f32,
    /// The cosine of the steepest slope.
    pub least_up: f32,
}

/// A level move, tilted to lie in the plane of `floor`.
pub(super) fn along_floor(flat: Vec3, floor: Vec3) -> Vec3 {
    flat - UP * (flat.dot(&floor) / floor.y)
}

impl Walker<'_> {
    /// Walks a level `motion` from standing on `support`, until it ends or the ground does.
    pub fn walk(&self, feet: Vec3, support: Support, motion: Vec3) -> Walked {
        // Short strides meet stairs one at a time at any tick rate.
        let strides = (motion.norm() / (self.shape.radius * 0.5)).ceil().clamp(1.0, MOST_STRIDES);
        let mut walked = Walked { feet, support: Some(support), wall: None };
        for _ in 0..strides as u32 {
            let next = match walked.support {
                Some(support) => self.stride(walked.feet, support, motion / strides),
                None => self.slide_level(walked.feet, motion / strides, UP),
            };
            walked = Walked { wall: walked.wall.or(next.wall), ..next };
        }
        walked
    }

    /// Moves level, up what is walkable and along what is not. Steep ground acts as an upright wall.
    pub fn slide_level(&self, mut feet: Vec3, motion: Vec3, mut floor: Vec3) -> Walked {
        let (mut walls, mut wall, mut left) = (Planes::default(), None, motion);
        for _ in 0..6 {
            let leg = along_floor(walls.clip(left), floor);
            let Some(Sweep { share, contact }) = self.sweep(feet, leg) else {
                feet += leg;
                break;
            };
            feet += leg * share;
            left *= 1.0 - share;
            if self.is_walkable(contact.normal) {
                floor = contact.normal;
            } else {
                // The wall as it cuts the floor, so that the next leg clears it on a slope too.
                walls.add(direction(horizontal(contact.normal) - horizontal(floor) * (contact.normal.y / floor.y)));
                wall.get_or_insert(contact);
            }
        }
        Walked { feet, support: None, wall }
    }

    /// Moves by `motion`, sliding along what it meets. Going down it lands, or slides off what is too steep.
    pub fn fall(&self, feet: Vec3, motion: Vec3) -> (Walked, Planes) {
        let hit = self.sweep(feet, motion);
        let share = hit.map_or(1.0, |hit| hit.share);
        let (mut feet, mut touched) = (feet + motion * share, Planes::default());
        let landing = |feet: Vec3| if motion.y <= 0.0 { self.support(feet) } else { None };
        let mut support = landing(feet);
        if let (Some(hit), None) = (hit, support) {
            let slid = slide(self.solids, self.shape.moved(feet), motion * (1.0 - share), self.filter);
            feet += slid.offset;
            touched = slid.planes;
            touched.add(hit.contact.normal);
            support = landing(feet);
        }
        (Walked { feet: self.seat(feet, support), support, wall: hit.map(|hit| hit.contact) }, touched)
    }

    /// Walkable ground, else an edge with walkable ground on top, else a wedge of steep faces.
    pub fn support(&self, feet: Vec3) -> Option<Support> {
        let (mut ground, mut edge, mut touched): (Option<Contact>, Option<Support>, _) =
            (None, None, Planes::default());
        let mut any: Option<Contact> = None;
        let rank = |contact: &Contact| contact.gap + if contact.is_on_face { 0.0 } else { TOUCH };
        self.solids.contacts(self.shape.moved(feet), TOUCH, self.filter, |contact| {
            touched.add(contact.normal);
            any = any.filter(|any| any.normal.y > contact.normal.y).or(Some(contact));
            if self.is_walkable(contact.normal) {
                ground = ground.filter(|best| rank(best) <= rank(&contact)).or(Some(contact));
            } else if ground.is_none() && edge.is_none_or(|lowest| contact.point.y < lowest.point.y) {
                edge = self.standing_on(&contact).or(edge);
            }
        });
        let wedge = || {
            let slip = touched.clip(-UP);
            let face = direction(UP + slip);
            self.is_walkable(face).then_some(Support { face, gap: 0.0, ..Support::at(&any?, face) })
        };
        ground.and_then(|ground| self.standing_on(&ground)).or(edge).or_else(wedge)
    }

    pub fn sweep(&self, feet: Vec3, motion: Vec3) -> Option<Sweep> {
        self.solids.sweep(self.shape.moved(feet), motion, self.filter)
    }

    /// Closes the last millimetres, straight down, so that nothing creeps.
    fn seat(&self, feet: Vec3, support: Option<Support>) -> Vec3 {
        let on_face = support.filter(|support| support.normal.dot(&support.face) > 0.9999 && support.gap.abs() > 1e-5);
        let drop = on_face.map_or(ZERO, |support| UP * -(support.gap.max(-TOUCH) / support.normal.y));
        let is_rounding = drop.y.abs() < 2e-4;
        feet + drop * if is_rounding { 1.0 } else { self.sweep(feet, drop).map_or(1.0, |hit| hit.share) }
    }

    fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.least_up
    }

    fn standing_on(&self, contact: &Contact) -> Option<Support> {
        let own = self.is_walkable(contact.normal).then_some(contact.normal);
        if contact.is_on_face || contact.normal.y > 0.99999 || contact.normal.y < 0.02 {
            return own.map(|face| Support::at(contact, face));
        }
        let above = contact.point - direction(horizontal(contact.normal)) * 0.01 + UP * 0.03;
        let top = self.solids.ray(above, UP * -0.06, self.filter).filter(|hit| hit.share > 0.0);
        let face = top.map(|hit| hit.contact.normal).filter(|&face| self.is_walkable(face));
        face.or(own).map(|face| Support::at(contact, face))
    }

    fn stride(&self, feet: Vec3, from: Support, motion: Vec3) -> Walked {
        let low = self.slide_level(feet, motion, from.face);
        let progress = |to: Vec3| horizontal(to - feet).dot(&motion);
        if low.wall.is_some() {
            // A whole stride can reach past the tread of steep stairs, to a step that is too high.
            let short = motion.cap_magnitude(self.shape.radius * 0.1);
            let tries = [Some(motion), (short != motion).then_some(short)];
            for attempt in tries.into_iter().flatten() {
                let high = self.slide_raised(
                    feet,
                    from,
                    attempt,
                    progress(low.feet) + 1e-3 * motion.norm_squared(),
                    &progress,
                );
                if let Some(high) = high {
                    return high;
                }
            }
        }
        self.snap_down(low, from, motion)
    }

    /// Up by a step, along and down again, if that gets further than `to_beat` and ends on low enough ground.
    fn slide_raised(
        &self,
        feet: Vec3,
        from: Support,
        motion: Vec3,
        to_beat: f32,
        progress: &dyn Fn(Vec3) -> f32,
    ) -> Option<Walked> {
        let lift = (from.point.y + self.step_height + STEP_SLACK - feet.y).max(0.0);
        let lift = lift * self.sweep(feet, UP * lift).map_or(1.0, |hit| hit.share);
        let raised = self.slide_level(feet + UP * lift, motion, UP);
        if progress(raised.feet) <= to_beat {
            return None;
        }
        let drop = UP * -(raised.feet.y - feet.y + self.step_height + TOUCH);
        let landing = self.sweep(raised.feet, drop)?;
        let support = self.standing_on(&landing.contact)?;
        let slope_rise = along_floor(horizontal(support.point - from.point), from.face).y.max(0.0);
        let is_low_enough = support.point.y - from.point.y <= self.step_height + STEP_SLACK + slope_rise;
        is_low_enough.then_some(Walked {
            feet: raised.feet + drop * landing.share,
            support: Some(support),
            wall: raised.wall,
        })
    }

    /// Keeps to the ground over a crest and down a step, but not off a ledge.
    fn snap_down(&self, walked: Walked, from: Support, motion: Vec3) -> Walked {
        let steepest_drop = motion.norm() * (1.0 / (self.least_up * self.least_up) - 1.0).max(0.0).sqrt();
        let reach = self.step_height + STEP_SLACK + steepest_drop;
        let (mut feet, mut support) = (walked.feet, self.support(walked.feet));
        if support.is_none() {
            let drop = UP * -(reach + TOUCH + (feet.y - from.point.y).max(0.0));
            if let Some(hit) = self.sweep(feet, drop) {
                feet += drop * hit.share;
                support = self.support(feet).filter(|found| from.point.y - found.point.y <= reach);
            }
        }
        let is_leaving_ledge = |edge: &Support| {
            let below = Vec3::new(feet.x, edge.point.y, feet.z);
            edge.normal.dot(&edge.face) < 0.95
                && horizontal(edge.normal).dot(&motion) > 0.0
                && self.solids.ray(below, UP * -(reach + self.shape.radius * 0.5), self.filter).is_none()
        };
        match support.filter(|support| !is_leaving_ledge(support)) {
            Some(support) => Walked { feet: self.seat(feet, Some(support)), support: Some(support), ..walked },
            None => Walked { support: None, ..walked },
        }
    }
}

impl Support {
    pub fn carried(self, offset: Vec3) -> Self {
        Self { point: self.point + offset, ..self }
    }

    pub fn contact(self) -> Contact {
        let Self { collider, body, point, normal, can_move, .. } = self;
        Contact { collider, body, point, normal, can_move, ..Contact::default() }
    }

    fn at(contact: &Contact, face: Vec3) -> Self {
        let Contact { collider, body, point, normal, gap, can_move, .. } = *contact;
        Self { collider, body, point, normal, face, can_move, gap }
    }
}
