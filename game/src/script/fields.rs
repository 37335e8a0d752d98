//! Walking a script's Inspector fields by reflection.

use crate::math::{Vec2, Vec3};
use fyrox::core::{reflect::Reflect, variable::InheritableVariable};
use std::any::Any;

/// A field that a designer edits. An instance follows its prefab until the field is changed on it.
pub type Setting<T> = InheritableVariable<T>;

/// Where a field has no limit of its own. Squares of such numbers still fit in an `f32`.
const LARGEST: f64 = 1e7;

/// A field that holds a value, not more fields.
pub(crate) struct Field<'a> {
    /// As the Inspector nests it: `pawn.look_scale`.
    pub path: &'a str,
    pub least: f64,
    pub most: f64,
    /// The field itself, often an [`InheritableVariable`].
    pub value: &'a mut dyn Reflect,
}

pub(crate) fn each_field(object: &mut dyn Reflect, visit: &mut dyn FnMut(Field)) {
    walk(object, "", visit);
}

fn walk(object: &mut dyn Reflect, prefix: &str, visit: &mut dyn FnMut(Field)) {
    object.fields_mut(&mut |fields| {
        for field in fields {
            let path = format!("{prefix}{}", field.metadata.name);
            let least = field.metadata.min_value;
            let most = field.metadata.max_value;
            let value = field.value.field_value_as_reflect_mut();
            if is_group(value) {
                walk(value, &format!("{path}."), visit);
            } else {
                visit(Field { path: &path, least: least.unwrap_or(-LARGEST), most: most.unwrap_or(LARGEST), value });
            }
        }
    });
}

/// A struct of settings, such as `Pawn`.
fn is_group(value: &dyn Reflect) -> bool {
    let mut is_setting = false;
    let mut holds_settings = false;
    value.as_inheritable_variable(&mut |setting| is_setting = setting.is_some());
    if !is_setting {
        value.fields_ref(&mut |fields| {
            for inner in fields.iter().map(|field| field.value.field_value_as_reflect()) {
                inner.as_inheritable_variable(&mut |setting| holds_settings |= setting.is_some());
            }
        });
    }
    holds_settings
}

impl Field<'_> {
    /// The value, if it is a `T` or a setting of one.
    pub fn get<T: 'static>(&self) -> Option<&T> {
        let any: &dyn Any = &*self.value;
        any.downcast_ref().or_else(|| any.downcast_ref::<InheritableVariable<T>>().map(|setting| &**setting))
    }

    /// Its numbers: one, those of a vector, or those of a list of them.
    pub fn numbers(&self) -> Vec<f64> {
        let widen = |numbers: &[f32]| numbers.iter().map(|&number| f64::from(number)).collect::<Vec<f64>>();
        None.or(self.get::<f32>().map(|&number| widen(&[number])))
            .or(self.get::<u32>().map(|&number| vec![f64::from(number)]))
            .or(self.get::<i32>().map(|&number| vec![f64::from(number)]))
            .or(self.get::<Vec3>().map(|vector| widen(vector.as_slice())))
            .or(self.get::<Vec2>().map(|vector| widen(vector.as_slice())))
            .or(self.get::<Vec<f32>>().map(|list| widen(list)))
            .or(self.get::<Vec<Vec2>>().map(|list| list.iter().flat_map(|pair| widen(pair.as_slice())).collect()))
            .unwrap_or_default()
    }

    /// A number of it that is NaN or out of range.
    pub fn bad_number(&self) -> Option<f32> {
        let range = self.least as f32..=self.most as f32;
        self.numbers().into_iter().map(|number| number as f32).find(|number| !range.contains(number))
    }
}

/// Replaces each number that is NaN or out of range by the one in `defaults`, and says so.
pub fn mend_numbers(script: &mut dyn Reflect, defaults: &mut dyn Reflect) -> Vec<String> {
    let mut complaints = Vec::new();
    each_field(script, &mut |field| {
        let Some(bad) = field.bad_number() else { return };
        let path = field.path;
        let least = field.least as f32;
        let most = field.most as f32;
        complaints.push(format!("`{path}` is {bad}, so its default is used. Set it from {least} to {most}."));
        each_field(defaults, &mut |default| {
            if let Some(value) = (default.path == path).then(|| default.value.try_clone_box()).flatten() {
                drop(field.value.set(value));
            }
        });
    });
    complaints
}
