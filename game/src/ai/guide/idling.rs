//! A walker between trips, who makes way for others and then steps back.

use super::{
    crowd::Crowd,
    traveller::Traveller,
    walking::{going_at, has_footing},
};
use pawnkit::{ai::Pilot, prelude::*};

/// It steps back once no one is going by within so many m, at so many m/s, to within so many m.
const CALM: f32 = 1.0;
const RETURN_SPEED: f32 = 1.5;
const BACK: f32 = 0.15;
/// Seconds of stepping back after which it stays where it is.
const PATIENCE: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Idling {
    /// Until it next thinks.
    step: Option<Vec3>,
    /// Where it stood before it made way.
    post: Option<Vec3>,
    is_returning: bool,
    returning_for: f32,
}

impl Idling {
    pub fn intent(&mut self, me: &Traveller, pilot: &mut Pilot) -> Option<Intent> {
        if me.is_thinking {
            self.step = Crowd::making_way(me);
            self.post = self.post.or(self.step.map(|_| me.pose.position));
            self.is_returning =
                self.post.is_some() && self.step.is_none() && (self.is_returning || !Crowd::is_astir(me, CALM));
        }
        let to_post = self.post.filter(|_| self.is_returning).map(|post| me.offset_to(post));
        self.returning_for += if self.is_returning { me.dt } else { 0.0 };
        if to_post.is_some_and(|offset| offset.norm() < BACK)
            || self.returning_for > PATIENCE
            || me.pawn.was_teleported()
        {
            *self = Self::default();
            return None;
        }
        let velocity = self.step.or(to_post.map(|offset| direction(offset) * RETURN_SPEED))?;
        has_footing(me, velocity, f32::MAX, 0.0).then(|| going_at(me, pilot, velocity, velocity))
    }
}
