//! A crate's modules, with the names that each has and the paths that it mentions.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};

/// The parts of `a::b::c`.
pub type Path = Vec<String>;

/// One name of a `use`.
pub struct Import {
    /// `None` for a `*`.
    pub name: Option<String>,
    pub path: Path,
    pub is_reexport: bool,
}

#[derive(Default)]
pub struct Module {
    /// From the source folder. A module that is written in place has its parent's.
    pub file: String,
    /// In the order of their `mod` lines.
    pub children: Vec<String>,
    /// Its own types, functions and constants.
    pub items: BTreeSet<String>,
    pub imports: Vec<Import>,
    /// The paths in its code, its macros' arguments and its attributes.
    pub mentions: BTreeSet<Path>,
}

/// By their paths from the root, whatever the features. Unit tests are left out.
pub struct Source(pub BTreeMap<Path, Module>);

type Reader<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Source {
    pub fn read(read: Reader) -> Self {
        let mut source = Self(BTreeMap::new());
        source.add_file(&[], &["lib.rs".to_owned()], read);
        source
    }

    fn add_file(&mut self, path: &[String], candidates: &[String], read: Reader) {
        let found = candidates.iter().find_map(|file| Some((file, read(file)?)));
        let (file, text) = found.unwrap_or_else(|| panic!("there is none of {candidates:?}"));
        let parsed = syn::parse_file(&text).unwrap_or_else(|error| panic!("{file}: {error}"));
        self.add_module(path, file, &parsed.items, read);
    }

    fn add_module(&mut self, path: &[String], file: &str, items: &[syn::Item], read: Reader) {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in items {
            match item {
                syn::Item::Mod(child) if is_unit_tests(child) => {}
                syn::Item::Mod(child) => {
                    module.children.push(child.ident.to_string());
                    self.add_child(path, file, child, read);
                }
                _ => {
                    module.items.extend(name_of(item));
                    module.visit_item(item);
                }
            }
        }
        self.0.insert(path.to_vec(), module);
    }

    fn add_child(&mut self, parent: &[String], parent_file: &str, child: &syn::ItemMod, read: Reader) {
        let path: Path = [parent, &[child.ident.to_string()]].concat();
        let stem = path.join("/");
        match &child.content {
            Some((_, items)) => self.add_module(&path, parent_file, items, read),
            None => self.add_file(&path, &[format!("{stem}.rs"), format!("{stem}/mod.rs")], read),
        }
    }
}

fn is_unit_tests(module: &syn::ItemMod) -> bool {
    let mut lists = module.attrs.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

fn name_of(item: &syn::Item) -> Option<String> {
    let name: &syn::Ident = match item {
        syn::Item::Const(item) => &item.ident,
        syn::Item::Enum(item) => &item.ident,
        syn::Item::Fn(item) => &item.sig.ident,
        syn::Item::Macro(item) => item.ident.as_ref()?,
        syn::Item::Static(item) => &item.ident,
        syn::Item::Struct(item) => &item.ident,
        syn::Item::Trait(item) => &item.ident,
        syn::Item::Type(item) => &item.ident,
        syn::Item::Union(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

impl Module {
    fn add_imports(&mut self, prefix: &[String], tree: &syn::UseTree, is_reexport: bool) {
        let joined = |last: &syn::Ident| match last == "self" && !prefix.is_empty() {
            true => prefix.to_vec(),
            false => [prefix, &[last.to_string()]].concat(),
        };
        let (name, path) = match tree {
            syn::UseTree::Path(head) => return self.add_imports(&joined(&head.ident), &head.tree, is_reexport),
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_imports(prefix, tree, is_reexport))
            }
            syn::UseTree::Name(last) => (joined(&last.ident).pop(), joined(&last.ident)),
            syn::UseTree::Rename(last) => (Some(last.rename.to_string()), joined(&last.ident)),
            syn::UseTree::Glob(_) => (None, prefix.to_vec()),
        };
        self.imports.push(Import { name, path, is_reexport });
    }

    /// Tokens have no known grammar, so every run of words with `::` between them is taken for a path.
    fn add_mentions_in(&mut self, tokens: TokenStream) {
        let mut path = Path::new();
        let mut colons = 0;
        for token in tokens {
            if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
                colons += 1;
                continue;
            }
            if std::mem::take(&mut colons) != 2 {
                self.mentions.insert(std::mem::take(&mut path));
            }
            match token {
                TokenTree::Ident(word) => path.push(word.to_string()),
                TokenTree::Group(group) => self.add_mentions_in(group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
        self.mentions.insert(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_imports(&[], &item.tree, !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// `pub(in crate::level)` uses nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_mentions_in(call.tokens.clone());
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        self.add_mentions_in(attribute.tokens.clone());
    }
}
