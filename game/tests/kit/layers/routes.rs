//! Following a path, through any re-exports, to the module that defines what it names.

use super::source::{Import, Path, Source};

pub struct Route {
    /// Where the item is defined, or the module that is named.
    pub module: Path,
    pub is_item: bool,
    /// Each name that was looked up on the way, as a path from the root.
    pub steps: Vec<Path>,
}

/// The lookups that are under way, as glob imports can lead back to one.
type Pending = Vec<Path>;

impl Source {
    /// `None` for what is not in this crate.
    pub fn route(&self, from: &[String], path: &[String]) -> Option<Route> {
        self.follow(from, path, false, &mut Pending::new())
    }

    /// A module and a function may have one name, so it matters which is wanted.
    fn follow(&self, from: &[String], path: &[String], wants_module: bool, pending: &mut Pending) -> Option<Route> {
        let mut route = Route { module: from.to_vec(), is_item: false, steps: Vec::new() };
        for (index, name) in path.iter().enumerate() {
            match name.as_str() {
                _ if route.is_item => break,
                "crate" | "pawnkit" => route.module.clear(),
                "super" => drop(route.module.pop()),
                "self" => {}
                _ => {
                    let has_more = wants_module || index + 1 < path.len();
                    let next = self.look_up(&route.module, from, name, has_more, pending)?;
                    route = Route { steps: [route.steps, next.steps].concat(), ..next };
                }
            }
        }
        Some(route)
    }

    fn look_up(
        &self,
        module: &[String],
        asker: &[String],
        name: &str,
        wants_module: bool,
        pending: &mut Pending,
    ) -> Option<Route> {
        let step: Path = [module, &[name.to_owned()]].concat();
        let child = || {
            let route = Route { module: step.clone(), is_item: false, steps: Vec::new() };
            self.0.contains_key(&step).then_some(route)
        };
        let mut route = child().filter(|_| wants_module);
        if route.is_none() && !pending.contains(&step) {
            pending.push(step.clone());
            route = self.item_or_import(module, asker, name, wants_module, pending).or_else(child);
            pending.pop();
        }
        let mut route = route?;
        route.steps.push(step);
        Some(route)
    }

    fn item_or_import(
        &self,
        module: &[String],
        asker: &[String],
        name: &str,
        wants_module: bool,
        pending: &mut Pending,
    ) -> Option<Route> {
        let contents = &self.0[module];
        if contents.items.contains(name) {
            return Some(Route { module: module.to_vec(), is_item: true, steps: Vec::new() });
        }
        let visible = || contents.imports.iter().filter(|import| import.is_reexport || asker.starts_with(module));
        if let Some(named) = visible().find(|import| import.name.as_deref() == Some(name)) {
            return self.follow(module, &named.path, wants_module, pending);
        }
        visible().filter(|import| import.name.is_none()).find_map(|glob: &Import| {
            self.follow(module, &[&glob.path[..], &[name.to_owned()]].concat(), wants_module, pending)
        })
    }
}
