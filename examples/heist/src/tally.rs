use pawnkit::{
    control::pawn_at,
    prelude::*,
    script::{Anchor, Died},
};

/// Each rank, with the seconds that it allows.
const RANKS: [(f32, &str); 3] = [(180.0, "Ghosts"), (300.0, "Professionals"), (420.0, "Burglars")];
/// Being caught costs so many seconds of that.
const PENALTY: f32 = 30.0;

/// The score of the whole game. Put a `Belonging` beside it, so that it goes from level to level.
#[derive(Clone, ComponentProvider, Debug, Default, Reflect, TypeUuidProvider, Visit)]
#[type_uuid(id = "58f2b9d7-0a64-4c3e-9e81-d6a7c4f0e235")]
#[visit(optional)]
pub struct Tally {
    #[reflect(hidden)]
    live: Live<Score>,
}

#[derive(Debug, Default, Visit)]
#[visit(optional)]
struct Score {
    seconds: f32,
    gold: u32,
    times_caught: u32,
    is_closed: bool,
}

impl Tally {
    /// Runs `action` on the level's, if it has one.
    pub fn with<R>(tick: &mut Tick, action: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let (node, _) = tick.all::<Self>().next()?;
        tick.with_script(node, |tally: &mut Self, _| action(tally))
    }

    pub fn add_gold(&mut self) {
        self.live.gold += 1;
    }

    /// Stops the clock, and says how it went.
    pub fn close(&mut self) -> String {
        self.live.is_closed = true;
        let Score { seconds, gold, times_caught, .. } = *self.live;
        let counted = seconds + PENALTY * times_caught as f32;
        let rank = RANKS.iter().find(|(most, _)| counted <= *most).map_or("Amateurs", |(_, rank)| rank);
        format!("Away with {gold} gold in {}!\nTimes caught: {times_caught}. Rank: {rank}", self.clock())
    }

    fn clock(&self) -> String {
        let seconds = self.live.seconds as u32;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}

impl ScriptTrait for Tally {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Died>(ctx.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        let victim = message.downcast_ref::<Died>().and_then(|died| pawn_at(&ctx.scene.graph, died.victim));
        // A guard cannot be chosen.
        self.live.times_caught += u32::from(victim.is_some_and(|pawn| *pawn.selectable));
        Ok(())
    }
}

impl Part for Tally {
    const PHASE: Phase = Phase::Parts;

    fn tick(&mut self, tick: &mut Tick) {
        if !self.live.is_closed {
            self.live.seconds += tick.dt;
        }
        tick.hud().counter("Gold", self.live.gold).at(Anchor::TopRight);
        tick.hud().message("Clock").label(&self.clock()).at(Anchor::TopRight).lasting(f32::INFINITY);
    }
}
