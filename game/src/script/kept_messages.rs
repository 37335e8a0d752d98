//! What is done with all of the kit's messages alike.

use super::{ai_messages::*, game_messages::*, messages::*};
use crate::engine::*;
use fyrox::script::{RoutingStrategy, ScriptMessage, ScriptMessageKind};

macro_rules! messages {
    ($($message:ident),*) => {
        /// Saved games hold these, so add a new one last.
        #[derive(Clone, Copy, Debug, Default, Visit)]
        enum Payload {
            #[default]
            Nothing,
            $($message($message)),*
        }

        impl Payload {
            fn of(payload: &dyn ScriptMessagePayload) -> Option<Self> {
                None$(.or_else(|| payload.downcast_ref().copied().map(Self::$message)))*
            }

            fn boxed(self) -> Option<Box<dyn ScriptMessagePayload>> {
                match self {
                    Self::Nothing => None,
                    $(Self::$message(message) => Some(Box::new(message))),*
                }
            }
        }

        /// The engine logs a warning for each message that has no subscriber, so one script takes them all.
        pub(crate) fn subscribe_to_all(ctx: &mut ScriptContext) {
            $(ctx.message_dispatcher.subscribe_to::<$message>(ctx.handle);)*
        }
    };
}

messages! {
    Possess, Possessed, PossessRefused, Fired, Hit, Stopped, Impact, Crushed, Crossing, Jumped, Landed, ModeChanged,
    Damaged, Died, Respawned, Used, Switched, Concluded, PlayerJoined, PlayerLeft, Arrived, NoPath, Sighted, Heard,
    Seated
}

/// One that is still on its way, as a snapshot or a saved game keeps it.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct KeptMessage {
    payload: Payload,
    /// Unset for every subscriber.
    to: Handle<Node>,
    /// A tick sends none downwards.
    goes_up: bool,
}

impl KeptMessage {
    /// With a complaint for each of a game's own, which need not be `Clone` or `Visit`. `keeper` is "A snapshot".
    pub fn all(messages: &[ScriptMessage], keeper: &str, complaints: &mut Vec<String>) -> Vec<Self> {
        let keep = |message: &ScriptMessage| {
            Self::of(message).or_else(|| {
                complaints.push(format!(
                    "{keeper} cannot keep the message {:?}, which was still on its way. \
                    Send it from `tick`, which has it delivered in the same tick.",
                    message.payload
                ));
                None
            })
        };
        messages.iter().filter_map(keep).collect()
    }

    pub fn message(&self) -> Option<ScriptMessage> {
        let kind = match (self.to, self.goes_up) {
            (root, true) => ScriptMessageKind::Hierarchical { root, routing: RoutingStrategy::Up },
            (node, false) if node.is_some() => ScriptMessageKind::Targeted(node),
            _ => ScriptMessageKind::Global,
        };
        Some(ScriptMessage { payload: self.payload.boxed()?, kind })
    }

    fn of(message: &ScriptMessage) -> Option<Self> {
        let (to, goes_up) = match message.kind {
            ScriptMessageKind::Global => (Handle::NONE, false),
            ScriptMessageKind::Targeted(node) => (node, false),
            ScriptMessageKind::Hierarchical { root, .. } => (root, true),
        };
        Some(Self { payload: Payload::of(&*message.payload)?, to, goes_up })
    }
}
