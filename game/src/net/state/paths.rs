//! The paths of fields, numbered as the server first meets them. 0 is the top.

use fyrox::fxhash::FxHashMap;

const MOST_PATHS: usize = 1 << 18;
const DEEPEST: u8 = 64;
/// In bytes.
const LONGEST_NAME: usize = 200;

struct Step {
    parent: u32,
    name: Box<[u8]>,
    depth: u8,
    children: FxHashMap<Box<[u8]>, u32>,
}

pub(in crate::net) struct Paths {
    steps: Vec<Step>,
    /// Whether one has been past a limit.
    pub has_overflowed: bool,
}

impl Default for Paths {
    fn default() -> Self {
        let top = Step { parent: 0, name: Box::default(), depth: 0, children: FxHashMap::default() };
        Self { steps: vec![top], has_overflowed: false }
    }
}

impl Paths {
    /// Without the top.
    pub fn count(&self) -> usize {
        self.steps.len() - 1
    }

    pub fn has(&self, path: u32) -> bool {
        (1..self.steps.len()).contains(&(path as usize))
    }

    pub fn find(&self, parent: u32, name: &[u8]) -> Option<u32> {
        self.steps.get(parent as usize)?.children.get(name).copied()
    }

    pub fn add(&mut self, parent: u32, name: &[u8]) -> Option<u32> {
        let path = self.steps.len();
        let is_fine = |above: &&mut Step| above.depth < DEEPEST && name.len() <= LONGEST_NAME && path < MOST_PATHS;
        let Some(above) = self.steps.get_mut(parent as usize).filter(is_fine) else {
            self.has_overflowed = true;
            return None;
        };
        above.children.insert(name.into(), path as u32);
        let depth = above.depth + 1;
        self.steps.push(Step { parent, name: name.into(), depth, children: FxHashMap::default() });
        Some(path as u32)
    }

    /// All but the first `count`.
    pub fn after(&self, count: usize) -> Vec<(u32, String)> {
        self.steps[count + 1..].iter().map(|step| (step.parent, String::from_utf8_lossy(&step.name).into())).collect()
    }

    /// From the top down. `None` for one that is not known.
    pub fn names(&self, mut path: u32) -> Option<Vec<&[u8]>> {
        let mut names: Vec<&[u8]> = Vec::new();
        while path != 0 {
            let step = self.steps.get(path as usize)?;
            names.push(&step.name);
            path = step.parent;
        }
        names.reverse();
        Some(names).filter(|names| !names.is_empty())
    }
}
