use crate::engine::*;

/// A player in a game over a network.
#[derive(Clone, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(crate) struct Member {
    /// From 1. It stays theirs from level to level.
    pub number: u32,
    pub name: String,
}

/// In letters.
pub(crate) const LONGEST_NAME: usize = 32;

impl Member {
    /// `name` may come from anyone. What is kept of it is one short line, which cannot turn the text round it.
    pub fn new(number: u32, name: &str) -> Self {
        let is_steering = |letter: char| matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        let letters = name.trim().chars().filter(|&letter| !letter.is_control() && !is_steering(letter));
        let name: String = letters.take(LONGEST_NAME).collect();
        Self { number, name: if name.trim().is_empty() { format!("Player {number}") } else { name } }
    }
}
