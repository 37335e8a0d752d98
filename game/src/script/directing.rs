//! What scripts ask of the players' views.

use super::Tick;
use crate::{engine::*, math::Vec3, view::ViewOffer};

/// More jolts than this in one tick add nothing that can be felt.
const MOST_JOLTS: usize = 256;

impl Tick<'_> {
    /// Offers a camera to the player who has `pawn`, for this tick. Call it in `direct`.
    pub fn offer_view(&mut self, pawn: Handle<Node>, offer: ViewOffer) {
        self.shared.directions.offers.push((pawn, offer));
    }

    /// Shakes the view of each player within 30 m of `point`. At a `strength` of 1 that is about 3° near by.
    ///
    /// ```
    /// use pawnkit::{prelude::*, Rig};
    ///
    /// let mut rig = Rig::at(60.0);
    /// rig.spawn("travel", [0.0; 3]);
    /// let calm = rig.tick().view();
    ///
    /// rig.with_tick(|tick| tick.shake(FORWARD * 5.0, 1.0));
    /// assert_ne!(rig.tick().view(), calm);
    /// assert_eq!(rig.run(1.0).view(), calm);
    /// ```
    pub fn shake(&mut self, point: Vec3, strength: f32) {
        if !(point.sum() + strength).is_finite() || strength < 0.0 {
            self.report(
                "A script has asked for a shake that cannot be made. Give a finite point, and a strength of 0 or more.",
            );
        } else if self.shared.directions.jolts.len() < MOST_JOLTS {
            self.shared.directions.jolts.push((point, strength));
        }
    }
}
