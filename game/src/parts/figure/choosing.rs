//! Picking a clip for each gait, from the words in the clips' names.

use super::{gait::Gait, Clips};
use fyrox::scene::animation::{Animation, AnimationContainer};
use pawnkit::{prelude::*, script::nearest};

/// A clip with a word that begins so is for no gait that does not ask for that word.
const FOREIGN: [&str; 27] = [
    "attack", "back", "climb", "crawl", "crouch", "dead", "death", "die", "dodge", "fall", "hit", "jump", "land",
    "left", "lie", "pose", "right", "roll", "shoot", "sit", "slide", "sneak", "stop", "strafe", "swim", "tread",
    "turn",
];
/// A clip with one of these is none to stand in.
const TRAVELLING: [&str; 4] = ["run", "jog", "sprint", "walk"];
/// A jump clip with one of these has no take-off in it.
const IN_FLIGHT: [&str; 3] = ["idle", "loop", "fall"];

/// The sets of words that a gait's clip may have, best first. `""` asks for no further word.
fn wishes(gait: Gait) -> &'static [&'static [&'static str]] {
    match gait {
        Gait::Idle => &[&["idle"], &["stand", ""], &["breath"]],
        Gait::Walk => &[&["walk"]],
        Gait::Run => &[&["run"], &["jog"], &["sprint"], &["walk"]],
        Gait::Crouch => &[&["crouch", "idle"], &["crouch", ""], &["crouch"]],
        Gait::Sneak => &[&["sneak"], &["crouch", "walk"], &["crouch", "forward"], &["crouch", "fwd"], &["crawl"]],
        Gait::Jump => &[&["jump", ""], &["jump", "idle"], &["jump", "loop"], &["jump"]],
        Gait::Fall => &[&["fall"], &["jump", "fall"], &["jump", "idle"], &["jump", "loop"], &["air"]],
        Gait::Tread => &[&["tread"], &["swim", "idle"], &["float"]],
        Gait::Swim => &[&["swim", ""], &["swim", "forward"], &["swim", "fwd"], &["swim"]],
        Gait::Climb => &[&["climb", "ladder"], &["ladder"], &["climb"]],
        Gait::Mantle => &[&["mantle"], &["climb", "ledge"], &["ledge"], &["vault"]],
        Gait::Sit => &[&["driv"], &["sit", "idle"], &["sit", ""], &["seated"]],
        Gait::Once => &[],
    }
}

/// The clip of each gait that has one, and what the designer should be told.
#[derive(Default)]
pub struct Choice {
    pub clips: Vec<(Gait, Handle<Animation>)>,
    pub complaints: Vec<String>,
}

impl Choice {
    pub fn new(clips: &AnimationContainer, named: &Clips) -> Self {
        let mut choice = Self::default();
        for gait in Gait::STEADY {
            let by_name = named.name_for(gait).and_then(|name| choice.named(clips, gait, name));
            let is_new = |clip: &Handle<Animation>| choice.clips.iter().all(|(_, taken)| taken != clip);
            let clip = by_name.or_else(|| by_words(clips, gait).filter(is_new));
            choice.clips.extend(clip.map(|clip| (gait, clip)));
        }
        if choice.clip_for(Gait::Idle).is_none() && clips.alive_count() > 0 {
            choice.stand_somehow(clips);
        }
        choice
    }

    pub fn clip_for(&self, gait: Gait) -> Option<Handle<Animation>> {
        self.clips.iter().find(|(known, _)| *known == gait).map(|(_, clip)| *clip)
    }

    fn named(&mut self, clips: &AnimationContainer, gait: Gait, name: &str) -> Option<Handle<Animation>> {
        let field = gait.name().to_lowercase();
        find_clip(clips, name).map_err(|cause| self.complaints.push(format!("`clips.{field}`: {cause}"))).ok()
    }

    fn stand_somehow(&mut self, clips: &AnimationContainer) {
        let unused = clips.pair_iter().filter(|(clip, _)| self.clips.iter().all(|(_, taken)| taken != clip));
        let oddness = |clip: &Animation| {
            let words = words_of(clip.name());
            (has_any(&words, &TRAVELLING) || has_any(&words, &FOREIGN), words.len())
        };
        let best = unused.min_by_key(|(_, clip)| oddness(clip));
        let shown = best.map_or("its rest pose".to_owned(), |(_, clip)| format!("\"{}\"", clip.name()));
        self.complaints
            .push(format!("its model has no clip named idle, so it stands in {shown}. Name one in `clips.idle`."));
        self.clips.splice(..0, best.map(|(clip, _)| (Gait::Idle, clip)));
    }
}

/// By its whole name, or what follows a `|` in that, in any letter case. The error has the cause and the cure.
pub fn find_clip(clips: &AnimationContainer, name: &str) -> Result<Handle<Animation>, String> {
    let wanted = name.trim().to_lowercase();
    let is_meant = |known: &str| [known, own_part(known)].iter().any(|part| part.trim().to_lowercase() == wanted);
    let exact = clips.pair_iter().find(|(_, clip)| clip.name() == name);
    exact.or_else(|| clips.pair_iter().find(|(_, clip)| is_meant(clip.name()))).map(|(clip, _)| clip).ok_or_else(|| {
        match nearest(name, clips.iter().map(Animation::name)) {
            Some(other) => format!("its model has no clip \"{name}\". Did you mean \"{other}\"?"),
            None => format!("its model has no clips, so none is \"{name}\". Export it with them."),
        }
    })
}

pub fn loops(gait: Gait, clip: &Animation) -> bool {
    match gait {
        Gait::Jump => has_any(&words_of(clip.name()), &IN_FLIGHT),
        Gait::Mantle | Gait::Once => false,
        _ => true,
    }
}

/// Of those that fit the first wish that any does, the one with the fewest other words.
fn by_words(clips: &AnimationContainer, gait: Gait) -> Option<Handle<Animation>> {
    wishes(gait).iter().find_map(|wish| {
        let fitting = clips.pair_iter().filter_map(|(handle, clip)| {
            let words = words_of(clip.name());
            let others: Vec<String> = words.iter().filter(|word| !begins_with_any(word, wish)).cloned().collect();
            let has_all =
                wish.iter().all(|&part| if part.is_empty() { others.is_empty() } else { has_any(&words, &[part]) });
            let is_foreign = has_any(&others, &FOREIGN) || (gait != Gait::Run && has_any(&others, &TRAVELLING));
            (has_all && !is_foreign).then_some((others.len(), clip.name().len(), handle))
        });
        fitting.min_by_key(|&(others, length, _)| (others, length)).map(|(.., clip)| clip)
    })
}

/// Exporters put the armature's name before a `|`.
fn own_part(name: &str) -> &str {
    name.rsplit('|').next().unwrap_or(name)
}

/// In lower case, without numbers and lone letters: "Running_A" and "run01" are one word each.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut was_lower = false;
    for letter in own_part(name).chars() {
        spaced.extend((was_lower && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        was_lower = letter.is_lowercase();
    }
    spaced.split_whitespace().filter(|word| word.chars().count() > 1).map(str::to_lowercase).collect()
}

fn has_any(words: &[String], beginnings: &[&str]) -> bool {
    words.iter().any(|word| begins_with_any(word, beginnings))
}

fn begins_with_any(word: &str, beginnings: &[&str]) -> bool {
    beginnings.iter().any(|beginning| !beginning.is_empty() && word.starts_with(beginning))
}
