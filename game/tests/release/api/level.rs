use fyrox::{
    asset::io::ResourceIo,
    core::{
        reflect::Reflect,
        type_traits::{ComponentProvider, TypeUuidProvider},
        visitor::Visit,
    },
    script::ScriptTrait,
};
use pawnkit::{
    level::{Project, StaticCollision},
    script::{Part, Setting},
};
use std::{fmt::Debug, path::Path};

fn static_collision() {
    implements! {
        StaticCollision: Clone + ComponentProvider + Debug + Default + Part + Reflect + ScriptTrait +
        Send + TypeUuidProvider + Visit
    }
    has! { StaticCollision: friction: Setting<f32> }
    let _: &'static str = StaticCollision::FRICTION;
}

fn project() {
    implements! { Project: Clone + Debug + Default + ResourceIo + Send + Sync }
    let _: fn() -> Project = Project::find;
    let _: fn(Project, &'static [(&'static str, &'static [u8])]) -> Project = Project::or_built_in;
    let _: fn(Project, &'static [(&'static str, &'static [u8])]) -> Project = Project::over_built_in;
    let _: fn(&Project) -> &Path = Project::root;
}

fn project_at(root: impl AsRef<Path>) -> Project {
    Project::at(root)
}
