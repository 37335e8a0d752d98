//! What holds a capsule up.

use super::{shape::TOUCH, Support, Walker};
use crate::{
    collide::{Contact, Planes},
    math::{direction, Vec3, ZERO},
};

/// A contact whose normal rises by more than this is right underfoot, and by less than that right beside.
const UNDERFOOT: f32 = 0.99999;
const BESIDE: f32 = 0.02;
/// The top of an edge is felt for so far in from it, and from so far above it to as far below, in m.
const EDGE_INSET: f32 = 0.01;
const EDGE_REACH: f32 = 0.03;
/// The cosine of the angle within which a contact's normal is that of its face.
const ON_FACE: f32 = 0.9999;
/// A smaller gap than this, in m, is left as it is.
const SEATED: f32 = 1e-5;
/// A smaller one than this is closed without a look at what is in the way.
const NEARLY_SEATED: f32 = 2e-4;

impl Walker<'_> {
    /// What it stands on: walkable ground, else an edge with walkable ground on top, else a wedge of steep faces.
    pub fn support(&self, feet: Vec3) -> Option<Support> {
        let height = |vector: Vec3| self.up.height(vector);
        let rank = |contact: &Contact| contact.gap + if contact.is_on_face { 0.0 } else { TOUCH };
        let mut ground: Option<Contact> = None;
        let mut edge: Option<Support> = None;
        let mut flattest: Option<Contact> = None;
        let mut touched = Planes::default();
        self.solids.contacts(self.shape.moved(feet), TOUCH, self.filter, |contact| {
            touched.add(contact.normal);
            flattest = flattest.filter(|best| height(best.normal) > height(contact.normal)).or(Some(contact));
            if self.is_walkable(contact.normal) {
                ground = ground.filter(|best| rank(best) <= rank(&contact)).or(Some(contact));
            } else if ground.is_none() && edge.is_none_or(|lowest| height(contact.point) < height(lowest.point)) {
                edge = self.standing_on(&contact).or(edge);
            }
        });
        ground.and_then(|ground| self.standing_on(&ground)).or(edge).or_else(|| self.wedge(&flattest?, &touched))
    }

    /// Closes the last millimetres, straight down, so that nothing creeps.
    pub(super) fn seat(&self, feet: Vec3, support: Option<Support>) -> Vec3 {
        let is_off_face = |support: &Support| support.normal.dot(&support.face) > ON_FACE && support.gap.abs() > SEATED;
        let depth = |support: Support| support.gap.max(-TOUCH) / self.up.height(support.normal);
        let drop = support.filter(is_off_face).map_or(ZERO, |support| self.up * -depth(support));
        let share = if self.up.height(drop).abs() < NEARLY_SEATED { 1.0 } else { self.free_share(feet, drop) };
        feet + drop * share
    }

    pub(super) fn standing_on(&self, contact: &Contact) -> Option<Support> {
        let is_edge = !contact.is_on_face && (BESIDE..=UNDERFOOT).contains(&self.up.height(contact.normal));
        let top = if is_edge { self.top_of_edge(contact) } else { None };
        let own = self.is_walkable(contact.normal).then_some(contact.normal);
        top.or(own).map(|face| Support::at(contact, face))
    }

    /// The normal of the walkable face that ends at an edge.
    fn top_of_edge(&self, edge: &Contact) -> Option<Vec3> {
        let above = edge.point - direction(self.up.horizontal(edge.normal)) * EDGE_INSET + self.up * EDGE_REACH;
        let top = self.solids.ray(above, self.up * (-2.0 * EDGE_REACH), self.filter).filter(|hit| hit.share > 0.0)?;
        self.is_walkable(top.contact.normal).then_some(top.contact.normal)
    }

    /// Steep faces hold it up if the way down between them is no steeper than a walkable slope.
    fn wedge(&self, flattest: &Contact, touched: &Planes) -> Option<Support> {
        let slip = touched.clip(-self.up.vector());
        let face = direction(self.up.vector() + slip);
        self.is_walkable(face).then(|| Support { gap: 0.0, ..Support::at(flattest, face) })
    }
}
