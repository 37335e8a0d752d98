//! Inspector editors for a script's own types. The engine's helpers panic when two scripts add the same type.

use crate::engine::Editors;
use fyrox::core::reflect::{FieldValue, Reflect};
use fyrox_ui::inspector::editors::{
    collection::{CollectionItem, VecCollectionPropertyEditorDefinition},
    enumeration::{EnumPropertyEditorDefinition, InspectableEnum},
    inherit::InheritablePropertyEditorDefinition,
    inspectable::InspectablePropertyEditorDefinition,
};
use std::{fmt::Debug, str::FromStr};
use strum::VariantNames;

/// For a `Setting` of an enum. Call it from `Part::editors`.
pub fn enum_editor<T>(editors: &Editors)
where
    T: InspectableEnum + FieldValue + VariantNames + AsRef<str> + FromStr<Err: Debug>,
{
    editors.insert(EnumPropertyEditorDefinition::<T>::new());
    editors.insert(InheritablePropertyEditorDefinition::<T>::new());
}

/// For a `Setting` of a `Vec<T>`.
pub fn list_editor<T: CollectionItem + FieldValue>(editors: &Editors) {
    editors.insert(VecCollectionPropertyEditorDefinition::<T>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Vec<T>>::new());
}

/// For a struct of settings.
pub fn struct_editor<T: Reflect>(editors: &Editors) {
    editors.insert(InspectablePropertyEditorDefinition::<T>::new());
}
