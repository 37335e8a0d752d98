//! What the real Inspector shows for a script, row by row.

use crate::studio::texts;
use fyrox::{
    engine::Engine,
    gui::{
        dropdown_list::DropdownList,
        inspector::{InspectorContext, InspectorContextArgs},
        UiNode, UserInterface,
    },
    script::Script,
};
use fyroxed_base::{
    message::MessageSender,
    plugins::inspector::{editors::make_property_editors_container, EditorEnvironment},
};
use pawnkit::prelude::*;
use std::sync::{mpsc::channel, Arc};

/// A script, or a struct of settings in one.
pub struct Sheet {
    pub name: String,
    pub doc: String,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub name: String,
    pub doc: String,
    /// Without module paths, and without the `Setting` around it.
    pub kind: String,
    pub value: String,
    pub range: Option<(f64, f64)>,
    pub decimals: usize,
    pub is_setting: bool,
    /// Every word that is drawn in the row. `None` if the field has no editor.
    pub words: Option<Vec<String>>,
    pub tooltips: Vec<String>,
    pub choices: Vec<String>,
    pub group: Option<Sheet>,
}

impl Sheet {
    /// Each row that holds a value, with a path such as `Drone.pawn.title`.
    pub fn leaves(&self) -> Vec<(String, &Row)> {
        let mut leaves = Vec::new();
        for row in &self.rows {
            match &row.group {
                Some(group) => leaves.extend(group.leaves()),
                None => leaves.push((format!("{}.{}", self.name, row.name), row)),
            }
        }
        leaves
    }
}

/// The registered scripts with their defaults, by name, and the file that each is in.
pub fn registered(engine: &Engine) -> Vec<(Script, &'static str)> {
    let mut constructors = engine.serialization_context.script_constructors.map();
    let mut scripts: Vec<_> =
        constructors.values_mut().map(|known| ((known.constructor)(), known.source_path)).collect();
    scripts.sort_by_key(|(script, _)| short(Reflect::type_name(script)));
    scripts
}

pub struct Inspector {
    ui: UserInterface,
    editors: Arc<Editors>,
    environment: Arc<EditorEnvironment>,
}

impl Inspector {
    pub fn new(engine: &Engine) -> Self {
        let editors =
            Arc::new(make_property_editors_container(MessageSender::default(), engine.resource_manager.clone()));
        engine.plugins().iter().for_each(|plugin| plugin.register_property_editors(editors.clone()));
        let environment = Arc::new(EditorEnvironment {
            resource_manager: engine.resource_manager.clone(),
            serialization_context: engine.serialization_context.clone(),
            dyn_type_constructors: engine.dyn_type_constructors.clone(),
            available_animations: Vec::new(),
            sender: MessageSender::default(),
            icon_request_sender: channel().0,
            style: None,
        });
        Self { ui: UserInterface::new(Vec2::repeat(1000.0)), editors, environment }
    }

    pub fn show(&mut self, object: &dyn Reflect) -> Sheet {
        let shown = InspectorContext::from_object(InspectorContextArgs {
            object,
            ctx: &mut self.ui.build_ctx(),
            definition_container: self.editors.clone(),
            environment: Some(self.environment.clone()),
            layer_index: 0,
            generate_property_string_values: false,
            filter: Default::default(),
            name_column_width: 150.0,
            base_path: String::new(),
            has_parent_object: false,
        });
        let mut rows = Vec::new();
        object.fields_ref(&mut |fields| {
            for field in fields {
                let entry = shown.entries.iter().find(|entry| entry.property_name == field.name);
                rows.push(self.row(field, entry.map(|entry| entry.property_container)));
            }
        });
        Sheet { name: short(object.type_name()), doc: one_line(without_example(object.doc())), rows }
    }

    fn row(&mut self, field: &FieldRef, widget: Option<Handle<UiNode>>) -> Row {
        let value = field.value.field_value_as_reflect();
        let (mut setting, mut is_struct) = (None, false);
        value.as_inheritable_variable(&mut |found| {
            setting = found.map(|found| found.inner_value_ref()).map(|inner| (inner.type_name(), format!("{inner:?}")));
        });
        value.fields_ref(&mut |inner| is_struct = !inner.is_empty());
        let group =
            (setting.is_none() && is_struct && value.type_name().starts_with("pawnkit")).then(|| self.show(value));

        let ui = &self.ui;
        let widgets = || widget.into_iter().flat_map(|top| ui.traverse_iter(top)).map(|(_, widget)| widget);
        let words_in = |top: Handle<UiNode>| texts(ui, top).map(|(_, words)| words);
        let lists = widgets().filter_map(|widget| widget.cast::<DropdownList>());
        let tooltips = widgets().filter_map(|widget| widget.tooltip());
        Row {
            name: field.name.to_owned(),
            doc: one_line(field.doc),
            range: field.min_value.zip(field.max_value),
            decimals: field.precision.unwrap_or(3),
            is_setting: setting.is_some(),
            kind: short(setting.as_ref().map_or(value.type_name(), |(kind, _)| kind)),
            value: setting.map(|(_, value)| value).unwrap_or_default(),
            words: widget.map(|top| words_in(top).collect()),
            tooltips: tooltips.flat_map(|tooltip| words_in(tooltip.handle())).map(|words| one_line(&words)).collect(),
            choices: lists.flat_map(|list| list.items.iter()).flat_map(|&item| words_in(item)).collect(),
            group,
        }
    }
}

fn without_example(doc: &str) -> &str {
    doc.split_once("```").map_or(doc, |(prose, _)| prose)
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `alloc::vec::Vec<f32>` gives `Vec<f32>`.
pub fn short(type_name: &str) -> String {
    type_name.split_inclusive(['<', ' ']).filter_map(|part| part.rsplit("::").next()).collect()
}

impl Row {
    /// What a designer would call its type. `None` for an enum or a struct.
    pub fn plain_kind(&self) -> Option<String> {
        let (list, item) = self.kind.strip_prefix("Vec<").map_or(("", &*self.kind), |item| ("list of ", item));
        let names = [
            ("f32", "number"),
            ("u32", "whole number"),
            ("i32", "whole number"),
            ("Matrix<f32, Const<2>", "2D vector"),
            ("Matrix<f32, Const<3>", "3D vector"),
            ("bool", "switch"),
            ("String", "text"),
            ("Color", "colour"),
            ("Handle<Node>", "node"),
            ("Option<Resource<Model>", "prefab"),
            ("Option<Resource<SoundBuffer>", "sound"),
        ];
        let (_, name) = names.into_iter().find(|(start, _)| item.starts_with(start))?;
        Some(format!("{list}{name}{}", if list.is_empty() { "" } else { "s" }))
    }

    /// Its numbers, if it is a number, a vector or a list of them.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        self.plain_kind().filter(|kind| kind.contains("number") || kind.contains("vector"))?;
        Some(self.value.split(['[', ']', ',', ' ']).filter_map(|part| part.parse().ok()).collect())
    }
}
