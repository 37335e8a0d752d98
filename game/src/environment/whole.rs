use super::{Air, Gravity, Ladders, Waters};

/// All that the parts of a level have put in it for this tick.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Environment {
    /// Its winds.
    pub air: Air,
    /// Where gravity is not the scene's.
    pub gravity: Gravity,
    /// Its water.
    pub waters: Waters,
    /// What can be climbed.
    pub ladders: Ladders,
}

impl Environment {
    /// Still air, and nothing else.
    pub fn empty() -> &'static Self {
        static EMPTY: Environment = Environment {
            air: Air(Vec::new()),
            gravity: Gravity(Vec::new()),
            waters: Waters(Vec::new()),
            ladders: Ladders(Vec::new()),
        };
        &EMPTY
    }

    pub(crate) fn clear(&mut self) {
        self.air.0.clear();
        self.gravity.0.clear();
        self.waters.0.clear();
        self.ladders.0.clear();
    }
}
