//! Setting a node's fields by their names in the Inspector.

use crate::{
    control::Cursor,
    engine::*,
    files::{nearest, plain_name, Entry, LineError, Table, Value},
    level::open_prefab,
    math::{Vec2, Vec3},
    motion::Drive,
    nodes,
    script::{each_field, Field},
};
use fyrox::{
    asset::manager::ResourceManager, core::sstorage::ImmutableString, resource::model::ModelResource,
    scene::rigidbody::RigidBodyType,
};
use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
};
use strum::VariantNames;

const ANY: RangeInclusive<f64> = -1e30..=1e30;
/// How deep a node's own fields are searched.
const NODE_DEPTH: usize = 3;

/// The node that `path` names at or under `top`: `name`, or `name/descendant`. Letter case counts only if it must.
pub(crate) fn find_node(graph: &Graph, top: Handle<Node>, path: &str) -> Option<Handle<Node>> {
    let named = |top: Handle<Node>, name: &str| {
        let under = || nodes::in_tree_order(graph, top).skip(1).chain([top]).map(|node| (node, &graph[node]));
        let exact = under().find(|(_, node)| node.name() == name.trim());
        exact
            .or_else(|| under().find(|(_, node)| node.name().trim().to_lowercase() == name.trim().to_lowercase()))
            .map(|(node, _)| node)
    };
    named(top, path).or_else(|| path.split('/').try_fold(top, named))
}

pub(super) fn no_such_node(graph: &Graph, top: Handle<Node>, entry: &Entry, path: &str) -> LineError {
    let nearest =
        nearest(path.rsplit('/').next().unwrap_or(path), graph.traverse_iter(top).map(|(_, node)| node.name()));
    entry.error(&format!(
        "names \"{path}\", but there is no such node. Did you mean \"{}\"?",
        nearest.unwrap_or_default()
    ))
}

pub(crate) fn set_fields(
    graph: &mut Graph,
    resources: &ResourceManager,
    root: Handle<Node>,
    fields: &Table,
) -> Result<(), LineError> {
    for entry in &fields_of(fields) {
        let (node, wanted) = match entry.key.rsplit_once('/') {
            Some((child, field)) => {
                (find_node(graph, root, child).ok_or_else(|| no_such_node(graph, root, entry, child))?, field)
            }
            None => (root, entry.key.as_str()),
        };
        let target = Target { root, node, field: wanted, is_in_play: false };
        Change::new(graph, resources, target, entry)?.apply(graph, entry)?;
    }
    Ok(())
}

/// The entries of a `set`, by their whole paths. Without quotes, `pawn.look_scale = 1` is a table within a table.
pub(super) fn fields_of(table: &Table) -> Vec<Entry> {
    let whole = |entry: &Entry| match &entry.value {
        Value::Table(inner) => {
            let prefixed = |inner: Entry| Entry { key: format!("{}.{}", entry.key, inner.key), ..inner };
            fields_of(inner).into_iter().map(prefixed).collect()
        }
        _ => vec![entry.clone()],
    };
    table.entries.iter().flat_map(whole).collect()
}

/// A field that could be meant: on which script, if any, and how to make a value for it.
struct Candidate {
    script: Option<usize>,
    path: String,
    kind: Option<Kind>,
    range: RangeInclusive<f64>,
}

/// A field as a playtest names it.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    /// Nodes that the value names are looked for under this one first.
    pub root: Handle<Node>,
    pub node: Handle<Node>,
    pub field: &'a str,
    /// A script's numbers are mended when it starts. Later, one that is out of range is refused.
    pub is_in_play: bool,
}

/// A value that is fit for a field.
pub(super) struct Change {
    node: Handle<Node>,
    script: Option<usize>,
    path: String,
    value: Box<dyn Reflect>,
}

fn refusal(entry: &Entry) -> LineError {
    entry.error("cannot be set from a playtest. Change it in the prefab.")
}

impl Change {
    pub fn new(
        graph: &mut Graph,
        resources: &ResourceManager,
        target: Target,
        entry: &Entry,
    ) -> Result<Self, LineError> {
        let Target { root, node, field, is_in_play } = target;
        let wanted = plain_name(field);
        let mut candidates = Vec::new();
        for (index, script) in graph[node].scripts_mut().enumerate() {
            each_field(script, &mut |field| {
                let range = field.least..=field.most;
                candidates.push(Candidate {
                    script: Some(index),
                    path: field.path.to_owned(),
                    kind: Kind::of(&field),
                    range,
                })
            });
        }
        node_fields(&mut graph[node], "", NODE_DEPTH, &mut candidates);
        let is_meant =
            |candidate: &&Candidate| candidate.path == wanted || candidate.path.ends_with(&format!(".{wanted}"));
        let meant = candidates
            .iter()
            .filter(is_meant)
            .min_by_key(|candidate| (candidate.script.is_none(), candidate.path.matches('.').count()));
        let Some(Candidate { script, path, kind, range }) = meant else {
            let names = candidates
                .iter()
                .flat_map(|candidate| [candidate.path.as_str(), candidate.path.rsplit('.').next().unwrap_or_default()]);
            return Err(entry.error(&format!(
                "is not a field of \"{}\". Did you mean `{}`?",
                graph[node].name(),
                nearest(&wanted, names).unwrap_or_default()
            )));
        };
        let value = match (kind.ok_or_else(|| refusal(entry))?, &entry.value) {
            (Kind::Number, Value::Number(number)) if script.is_some() && !is_in_play => Box::new(*number as f32),
            (kind, _) => kind.read(entry, if is_in_play { range } else { &ANY }, graph, root, resources)?,
        };
        Ok(Self { node, script: *script, path: path.clone(), value })
    }

    pub fn apply(self, graph: &mut Graph, entry: &Entry) -> Result<(), LineError> {
        let Self { node, script, path, value } = self;
        let mut is_set = false;
        let target: Option<&mut dyn Reflect> = match script {
            Some(index) => graph[node].scripts_mut().nth(index).map(|script| script as &mut dyn Reflect),
            None => Some(&mut graph[node]),
        };
        if let Some(target) = target {
            target.set_field_by_path(&path, value, &mut |result| is_set = result.is_ok());
        }
        is_set.then_some(()).ok_or_else(|| refusal(entry))
    }
}

fn node_fields(object: &mut dyn Reflect, prefix: &str, depth: usize, candidates: &mut Vec<Candidate>) {
    object.fields_mut(&mut |fields| {
        for field in fields
            .iter_mut()
            .filter(|field| !field.metadata.read_only && !["scripts", "resource"].contains(&field.metadata.name))
        {
            let (path, value) = (format!("{prefix}{}", field.metadata.name), field.value.field_value_as_reflect_mut());
            let kind = Kind::of(&Field { path: &path, least: 0.0, most: 0.0, value: &mut *value });
            if kind.is_none() && depth > 0 && !value.type_name().contains("Resource") {
                node_fields(value, &format!("{path}."), depth - 1, candidates);
            }
            let range =
                field.metadata.min_value.unwrap_or(*ANY.start())..=field.metadata.max_value.unwrap_or(*ANY.end());
            candidates.push(Candidate { script: None, path, kind, range });
        }
    });
}

macro_rules! kinds {
    ($($kind:ident: $type:ty,)*) => {
        /// The types that a playtest can give.
        #[derive(Clone, Copy)]
        enum Kind { $($kind),* }

        impl Kind {
            fn of(field: &Field) -> Option<Self> {
                let mut kind = None;
                field.value.as_any(&mut |value| kind = None$(.or(value.is::<$type>().then_some(Self::$kind)))*);
                kind
            }
        }
    };
}

kinds! {
    Number: f32, Double: f64, OptionalNumber: Option<f32>, Whole: i32, Count: u32, Flag: bool,
    Text: String, Name: ImmutableString, Pair: Vec2, Vector: Vec3, Color: Color, Node: Handle<Node>,
    Cursor: Cursor, Drive: Drive, BodyType: RigidBodyType,
    Prefab: Option<ModelResource>, File: PathBuf,
    Numbers: Vec<f32>, Pairs: Vec<Vec2>, Nodes: Vec<Handle<Node>>, Prefabs: Vec<Option<ModelResource>>,
}

impl Kind {
    fn read(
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
            Self::Cursor => Box::new(variant::<Cursor>(entry)?),
            Self::Drive => Box::new(variant::<Drive>(entry)?),
            Self::BodyType => Box::new(variant::<RigidBodyType>(entry)?),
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

fn variant<T: FromStr + VariantNames>(entry: &Entry) -> Result<T, LineError> {
    let given = entry.text()?;
    let name = T::VARIANTS.iter().find(|name| name.eq_ignore_ascii_case(&given.replace([' ', '_'], "")));
    name.and_then(|name| name.parse().ok())
        .ok_or(entry.error(&format!("is \"{given}\". Give one of {}.", T::VARIANTS.join(", "))))
}
