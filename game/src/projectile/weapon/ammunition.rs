//! What a weapon has read from its projectile prefabs.

use fyrox::resource::model::ModelResource;
use pawnkit::{prelude::*, projectile::Projectile, script::mend_numbers};

/// What one projectile prefab holds.
#[derive(Debug)]
pub(super) struct Ammunition {
    pub prefab: ModelResource,
    pub name: String,
    pub projectile: Projectile,
    pub complaints: Vec<String>,
}

impl Ammunition {
    /// The error goes on a sentence that begins with the prefab's field.
    pub fn read(prefab: Option<&ModelResource>) -> Result<Self, &'static str> {
        let prefab = prefab.ok_or("is not set. Pick a projectile prefab, or remove the entry.")?;
        let mut state = prefab.state();
        let model =
            state.data().ok_or("could not be loaded. Put the file and its .meta back, or pick another prefab.")?;
        let graph = &model.get_scene().graph;
        let root = &graph[graph.get_root()];
        let script = root.try_get_script::<Projectile>();
        let mut projectile = script.ok_or("has no Projectile script on its root. Pick a projectile prefab.")?.clone();
        let mut complaints = mend_numbers(&mut projectile, &mut Projectile::default());
        complaints.extend(projectile.complaints().map(str::to_owned));
        Ok(Self { prefab: prefab.clone(), name: root.name_owned(), projectile, complaints })
    }

    pub fn speed(&self) -> f32 {
        self.projectile.launch_velocity(Quat::identity()).norm()
    }
}

/// The prefabs that have been read. It is looked up by prefab, so it holds true whatever a rewind selects.
#[derive(Debug, Default)]
pub(super) struct Magazine(Vec<Ammunition>);

impl Magazine {
    pub fn get(&self, prefab: &ModelResource) -> Option<&Ammunition> {
        self.0.iter().find(|ammunition| ammunition.prefab == *prefab)
    }

    /// What the prefab at `place` in `prefabs` holds, if it can be fired.
    pub fn load(&mut self, prefabs: &[Option<ModelResource>], place: usize) -> Option<&Ammunition> {
        let prefab = prefabs.get(place)?.as_ref()?;
        if self.get(prefab).is_none() {
            self.0.retain(|known| prefabs.iter().flatten().any(|listed| *listed == known.prefab));
            self.0.push(Ammunition::read(Some(prefab)).ok()?);
        }
        self.get(prefab)
    }
}
