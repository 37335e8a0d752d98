//! Making a field's value of what a playtest gives.

use super::{find_node, no_such_node, variants::choose};
use crate::{
    engine::*,
    files::{Entry, LineError},
    level::open_prefab,
    math::{Vec2, Vec3},
};
use fyrox::{
    asset::manager::ResourceManager, core::sstorage::ImmutableString, resource::model::ModelResource,
    scene::rigidbody::RigidBodyType,
};
use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};
use strum::VariantNames;

macro_rules! kinds {
    ($($kind:ident: $type:ty,)*) => {
        /// The types that a playtest can give, besides a script's enums.
        #[derive(Clone, Copy)]
        pub(super) enum Kind { $($kind),* }

        impl Kind {
            pub fn of(field: &dyn Reflect) -> Option<Self> {
                let mut kind = None;
                field.as_any(&mut |value| kind = None$(.or(value.is::<$type>().then_some(Self::$kind)))*);
                kind
            }
        }
    };
}

kinds! {
    Number: f32, Double: f64, OptionalNumber: Option<f32>, Whole: i32, Count: u32, Flag: bool,
    Text: String, Name: ImmutableString, Pair: Vec2, Vector: Vec3, Color: Color, Node: Handle<Node>,
    BodyType: RigidBodyType,
    Prefab: Option<ModelResource>, File: PathBuf,
    Numbers: Vec<f32>, Pairs: Vec<Vec2>, Nodes: Vec<Handle<Node>>, Prefabs: Vec<Option<ModelResource>>,
}

impl Kind {
    pub fn read(
        self,
        entry: &Entry,
        range: &RangeInclusive<f64>,
        graph: &Graph,
        root: Handle<Node>,
        resources: &ResourceManager,
    ) -> Result<Box<dyn Reflect>, LineError> {
        let number = |entry: &Entry| Ok(entry.number(range.clone())? as f32);
        let pair = |entry: &Entry| entry.numbers::<2>(range.clone()).map(Vec2::from);
        let whole = |least: f64, most: f64| {
            entry.number(range.start().max(least)..=range.end().min(most)).and_then(|number| {
                (number.fract() == 0.0).then_some(number).ok_or(entry.error("must be a whole number."))
            })
        };
        let node = |entry: &Entry| match entry.text()? {
            "" => Ok(Handle::NONE),
            name => [root, graph.get_root()]
                .into_iter()
                .find_map(|top| find_node(graph, top, name))
                .ok_or_else(|| no_such_node(graph, graph.get_root(), entry, name)),
        };
        let prefab = |entry: &Entry| {
            open_prefab(Path::new(&entry.text()?.replace('\\', "/")), resources)
                .map(Some)
                .map_err(|error| entry.error(&format!("names {error}")))
        };
        Ok(match self {
            Self::Number => Box::new(number(entry)?),
            Self::Double => Box::new(entry.number(range.clone())?),
            Self::OptionalNumber => Box::new(Some(number(entry)?)),
            Self::Whole => Box::new(whole(-2e9, 2e9)? as i32),
            Self::Count => Box::new(whole(0.0, f64::from(u32::MAX))? as u32),
            Self::Flag => Box::new(entry.flag()?),
            Self::Text => Box::new(entry.text()?.to_owned()),
            Self::Name => Box::new(ImmutableString::new(entry.text()?)),
            Self::Pair => Box::new(pair(entry)?),
            Self::Vector => Box::new(Vec3::from(entry.numbers::<3>(range.clone())?)),
            Self::Color => Box::new(
                entry
                    .numbers::<3>(0.0..=255.0)
                    .map(|[red, green, blue]| Color::opaque(red as u8, green as u8, blue as u8))?,
            ),
            Self::Node => Box::new(node(entry)?),
            Self::BodyType => Box::new(body_type(entry)?),
            Self::Prefab => Box::new(prefab(entry)?),
            Self::File => Box::new(PathBuf::from(entry.text()?.replace('\\', "/"))),
            Self::Numbers => Box::new(list(entry, number)?),
            Self::Pairs => Box::new(list(entry, pair)?),
            Self::Nodes => Box::new(list(entry, node)?),
            Self::Prefabs => Box::new(list(entry, prefab)?),
        })
    }
}

fn list<T>(entry: &Entry, read: impl Fn(&Entry) -> Result<T, LineError>) -> Result<Vec<T>, LineError> {
    entry.items().iter().map(read).collect()
}

fn body_type(entry: &Entry) -> Result<RigidBodyType, LineError> {
    choose(
        entry,
        RigidBodyType::VARIANTS.iter().filter_map(|&name| Some((name.to_owned(), name.parse().ok()?))).collect(),
    )
}
