//! No crate of the workspace has an import circle.
//!
//! A file imports another if, outside `#[cfg(test)]` code, it names an item that the other defines.
//! Re-exports are followed to the definition. Neither they nor `mod` declarations are imports.
//!
//! Seen from outside, a folder is one node, so each import is an edge between two siblings in the
//! innermost folder that holds both files. Any circle of files is also a circle of such edges.
//!
//! Only names are resolved, not types: a method call is no import.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use itertools::Itertools;
use petgraph::algo::{astar, tarjan_scc};
use petgraph::graphmap::DiGraphMap;
use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, Token, UseTree, Visibility};

/// The segments of a path. A module's own path starts below the crate's root.
type Segments = Vec<String>;

/// What a module declares and names.
#[derive(Default)]
struct Module {
    /// Its file, relative to `src`.
    file: String,
    items: BTreeSet<String>,
    /// The names that it passes to a macro in the place of an item. The macro may define them.
    generated: BTreeSet<String>,
    /// Its `macro_rules!`, which the modules inside it can call with no `use`.
    macros: BTreeSet<String>,
    /// The name that each `use` binds, and the path that it stands for.
    aliases: Vec<(String, Segments)>,
    globs: Vec<Segments>,
    mentions: Vec<Segments>,
    macro_calls: Vec<String>,
    children: Vec<syn::ItemMod>,
}

fn segments(path: &syn::Path) -> Segments {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

fn joined(path: &[String], name: impl ToString) -> Segments {
    [path, &[name.to_string()]].concat()
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        attribute.path().is_ident("cfg") && attribute.parse_args::<syn::Ident>().is_ok_and(|is| is == "test")
    })
}

/// An item's attributes, and the name that it defines, unless it is a module.
fn heading(item: &Item) -> (&[Attribute], Option<&syn::Ident>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.ident)),
        Item::Enum(item) => (&item.attrs, Some(&item.ident)),
        Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
        Item::Impl(item) => (&item.attrs, None),
        Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
        Item::Mod(item) => (&item.attrs, None),
        Item::Static(item) => (&item.attrs, Some(&item.ident)),
        Item::Struct(item) => (&item.attrs, Some(&item.ident)),
        Item::Trait(item) => (&item.attrs, Some(&item.ident)),
        Item::Type(item) => (&item.attrs, Some(&item.ident)),
        Item::Union(item) => (&item.attrs, Some(&item.ident)),
        Item::Use(item) => (&item.attrs, None),
        _ => (&[], None),
    }
}

impl Module {
    fn add_use(&mut self, prefix: &[String], tree: &UseTree, is_re_export: bool) {
        let (name, alias) = match tree {
            UseTree::Path(path) => {
                return self.add_use(&joined(prefix, &path.ident), &path.tree, is_re_export);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(prefix, tree, is_re_export));
            }
            UseTree::Glob(_) => return self.globs.push(prefix.to_vec()),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        let path = if name == "self" { prefix.to_vec() } else { joined(prefix, name) };
        if !is_re_export {
            self.mentions.push(path.clone());
        }
        self.aliases.extend(alias.or_else(|| path.last().cloned()).map(|alias| (alias, path)));
    }

    /// Finds the paths among the tokens of a macro or an attribute, whose grammar is unknown.
    fn add_tokens(&mut self, tokens: ParseStream<'_>) -> syn::Result<()> {
        while !tokens.is_empty() {
            if tokens.peek(Token![..]) {
                tokens.parse::<Token![..]>()?;
            } else if tokens.peek(Token![.]) && tokens.peek2(syn::Ident) {
                // A field or a method.
                tokens.parse::<Token![.]>()?;
                tokens.parse::<syn::Ident>()?;
            } else if tokens.fork().parse::<syn::Path>().is_ok() {
                self.visit_path(&tokens.parse()?);
            } else if let TokenTree::Group(group) = tokens.parse()? {
                self.visit_token_stream(&group.stream());
            }
        }
        Ok(())
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = heading(item);
        if is_test_only(attributes) {
            return;
        }
        self.items.extend(name.map(ToString::to_string));
        match item {
            Item::Mod(child) => self.children.push(child.clone()),
            Item::Use(item) => self.add_use(&[], &item.tree, !matches!(item.vis, Visibility::Inherited)),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(method) if is_test_only(&method.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        match &item.ident {
            Some(name) => _ = self.macros.insert(name.to_string()),
            None => self.generated.extend(item.mac.tokens.clone().into_iter().map(|token| token.to_string())),
        }
        visit::visit_item_macro(self, item);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.macro_calls.extend(call.path.get_ident().map(ToString::to_string));
        visit::visit_macro(self, call);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.leading_colon.is_none() {
            self.mentions.push(segments(path));
        }
        visit::visit_path(self, path);
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let scan = |tokens: ParseStream<'_>| self.add_tokens(tokens);
        scan.parse2(tokens.clone()).expect("every token is taken or skipped");
    }
}

/// What a name stands for. One name can be both, as a module and its chief function often are.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Meaning {
    Module(Segments),
    Item { module: Segments, name: String },
}

/// The lookups in progress, as a module and a name. Aliases and globs can lead back to one of them.
type Pending = Vec<(Segments, String)>;

/// The text of a file in `src`, if there is one.
type Sources<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Default)]
struct Crate {
    modules: BTreeMap<Segments, Module>,
}

impl Crate {
    fn load(root: &str, sources: Sources<'_>) -> Option<Self> {
        let mut loaded = Self::default();
        loaded.add_file(Vec::new(), root, &sources(root)?, sources);
        Some(loaded)
    }

    fn add_file(&mut self, path: Segments, file: &str, text: &str, sources: Sources<'_>) {
        let syntax = syn::parse_file(text).unwrap_or_else(|error| panic!("{file}: {error}"));
        self.add_module(path, file, &syntax.items, sources);
    }

    fn add_module(&mut self, path: Segments, file: &str, items: &[Item], sources: Sources<'_>) {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        items.iter().for_each(|item| module.visit_item(item));
        for child in &module.children {
            let path = joined(&path, &child.ident);
            if let Some((_, items)) = &child.content {
                self.add_module(path, file, items, sources);
                continue;
            }
            let stem = path.join("/");
            let (file, text) = [format!("{stem}.rs"), format!("{stem}/mod.rs")]
                .into_iter()
                .find_map(|file| sources(&file).map(|text| (file, text)))
                .unwrap_or_else(|| panic!("the module {stem} has no file"));
            self.add_file(path, &file, &text, sources);
        }
        self.modules.insert(path, module);
    }

    /// What a path stands for in a module. It is nothing if the path leads out of the crate.
    fn resolve(&self, module: &[String], path: &[String], pending: &mut Pending) -> Vec<Meaning> {
        let Some((name, rest)) = path.split_first() else {
            return vec![Meaning::Module(module.to_vec())];
        };
        let meanings = match name.as_str() {
            "crate" => return self.resolve(&[], rest, pending),
            "self" => return self.resolve(module, rest, pending),
            "super" => return self.resolve(&module[..module.len().saturating_sub(1)], rest, pending),
            _ => self.look_up(module, name, pending),
        };
        match meanings.iter().find(|meaning| matches!(meaning, Meaning::Module(_))) {
            Some(Meaning::Module(inner)) if !rest.is_empty() => self.resolve(inner, rest, pending),
            // Whatever follows a type is a variant or an associated item.
            _ => meanings,
        }
    }

    fn look_up(&self, path: &[String], name: &str, pending: &mut Pending) -> Vec<Meaning> {
        let lookup = (path.to_vec(), name.to_owned());
        if pending.contains(&lookup) {
            return Vec::new();
        }
        let (module, child) = (&self.modules[path], joined(path, name));
        let mut meanings = Vec::new();
        if module.items.contains(name) {
            meanings.push(Meaning::Item { module: path.to_vec(), name: name.to_owned() });
        }
        let is_child = self.modules.contains_key(&child);
        if is_child {
            meanings.push(Meaning::Module(child.clone()));
        }
        pending.push(lookup);
        for (_, target) in module.aliases.iter().filter(|(alias, _)| alias == name) {
            // In `pub use verify::verify`, the first `verify` is the child and not the alias.
            meanings.extend(match target.strip_prefix(&["self".to_owned()]).unwrap_or(target) {
                [first, rest @ ..] if is_child && first == name => self.resolve(&child, rest, pending),
                _ => self.resolve(path, target, pending),
            });
        }
        if meanings.is_empty() {
            for glob in &module.globs {
                for meaning in self.resolve(path, glob, pending) {
                    if let Meaning::Module(source) = meaning {
                        meanings.extend(self.look_up(&source, name, pending));
                    }
                }
            }
        }
        pending.pop();
        if meanings.is_empty() && module.generated.contains(name) {
            meanings.push(Meaning::Item { module: path.to_vec(), name: name.to_owned() });
        }
        meanings
    }

    /// The items that a module names.
    fn imports(&self, path: &[String]) -> BTreeSet<Meaning> {
        let module = &self.modules[path];
        let by_path = module.mentions.iter().unique().flat_map(|to| self.resolve(path, to, &mut Vec::new()));
        let by_scope = module.macro_calls.iter().filter_map(|name| {
            let mut enclosing = (0..=path.len()).rev().map(|depth| &path[..depth]);
            let owner = enclosing.find(|&outer| self.modules[outer].macros.contains(name))?;
            Some(Meaning::Item { module: owner.to_vec(), name: name.clone() })
        });
        by_path.chain(by_scope).collect()
    }

    /// A shortest circle from each strongly connected component, as lines such as `a.rs -> b.rs: Item`.
    fn circles(&self) -> Vec<Vec<String>> {
        let mut imports: BTreeMap<(&str, &str), BTreeSet<String>> = BTreeMap::new();
        for (path, importer) in &self.modules {
            for meaning in self.imports(path) {
                if let Meaning::Item { module, name } = meaning {
                    imports.entry((&importer.file, &self.modules[&module].file)).or_default().insert(name);
                }
            }
        }
        imports.retain(|(from, to), _| from != to);
        let graph: DiGraphMap<&str, ()> = imports.keys().map(|&(from, to)| siblings(from, to)).collect();
        let lines = |circle: Vec<&str>| {
            let edges = circle.into_iter().circular_tuple_windows().collect_vec();
            let along = imports.iter().filter(|((from, to), _)| edges.contains(&siblings(from, to)));
            along.map(|((from, to), names)| format!("{from} -> {to}: {}", names.iter().join(", "))).collect()
        };
        tarjan_scc(&graph)
            .iter()
            .filter_map(|component| shortest_circle(&graph, component))
            .map(lines)
            .collect()
    }
}

/// The nodes, in order, of a shortest circle through any of these.
fn shortest_circle<'a>(graph: &DiGraphMap<&'a str, ()>, nodes: &[&'a str]) -> Option<Vec<&'a str>> {
    let edges = nodes.iter().flat_map(|&node| graph.edges(node));
    let ways_back = edges.filter_map(|(from, to, ())| astar(graph, to, |node| node == from, |_| 1, |_| 0));
    ways_back.min().map(|(_, circle)| circle)
}

/// Two files as they are seen from the innermost folder that holds both: each is itself or a subfolder.
fn siblings<'a>(one: &'a str, other: &'a str) -> (&'a str, &'a str) {
    // `a.rs` belongs in the folder `a`, as `a/mod.rs` does.
    let parts = |file: &'a str| file.trim_end_matches(".rs").split('/');
    let shared = parts(one).zip(parts(other)).take_while(|(one, other)| one == other).count();
    let node = |file: &'a str| match parts(file).count() > shared {
        true => &file[..parts(file).take(shared + 1).join("/").len()],
        false => file,
    };
    (node(one), node(other))
}

#[test]
fn no_crate_has_an_import_circle() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap();
    let folders = fs::read_dir(workspace.join("crates")).unwrap().map(|entry| entry.unwrap().path());
    let mut folders = folders.filter(|path| path.is_dir()).chain([workspace.join("xtask")]).collect_vec();
    folders.sort();

    let mut circles = Vec::new();
    for src in folders.iter().map(|folder| folder.join("src")) {
        let sources = |file: &str| fs::read_to_string(src.join(file)).ok();
        let roots = ["lib.rs", "main.rs"].iter().filter_map(|root| Crate::load(root, &sources)).collect_vec();
        let place = src.strip_prefix(&workspace).unwrap().display();
        assert!(!roots.is_empty(), "{place} has neither lib.rs nor main.rs");
        for lines in roots.iter().flat_map(Crate::circles) {
            circles.push(format!("An import circle in {place}:\n  {}", lines.join("\n  ")));
        }
    }
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}

#[test]
fn each_layer_of_the_search_imports_only_from_those_above_it() {
    const LAYERS: &str = "id simd error monitor threads options technique scaling mip techniques problem hitting_set plain templates schedule results search solve ladder fewest certify benchmarks";
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("../search/src");
    let search = Crate::load("lib.rs", &|file: &str| fs::read_to_string(src.join(file)).ok()).unwrap();
    let depth = |path: &[String]| {
        LAYERS.split(' ').position(|layer| layer == path[0]).expect("a layer is not listed")
    };
    for importer in search.modules.keys().filter(|path| !path.is_empty()) {
        for meaning in search.imports(importer) {
            let Meaning::Item { module, name } = meaning else { continue };
            let knows_sudoku = !["mip", "id", "simd"].contains(&module[0].as_str());
            assert!(depth(&module) <= depth(importer), "{importer:?} imports {name} from {module:?}");
            assert!(importer[0] != "mip" || !knows_sudoku, "{importer:?} imports {name} from {module:?}");
        }
    }
}

/// The imports that are part of a circle, in a crate of these files.
fn circular(files: &[(&str, &str)]) -> Vec<String> {
    let sources = |name: &str| files.iter().find(|(file, _)| *file == name).map(|(_, text)| text.to_string());
    Crate::load("lib.rs", &sources).unwrap().circles().concat()
}

#[test]
fn a_circle_of_two_files_is_found_however_the_item_is_named() {
    let ways = [
        ("", "use crate::a::a;"),
        ("", "use super::{a::{a as renamed}};"),
        ("pub use a::a;", "use crate::a;"),
        ("pub use self::a::a;", "fn f() { crate::a() }"),
        ("pub use a::a as other;", "use crate::other;"),
        ("pub use a::*;", "use crate::a::{self as module}; fn f() { module::a() }"),
        ("mod c { pub use crate::a::*; }", "use crate::c::a;"),
        ("", "fn f() { crate::a::a() }"),
        ("", "fn f() { super::a::a() }"),
        ("", "fn f() { use crate::a; a::a() }"),
        ("", "use crate::a::*; fn f() { a() }"),
        ("", "pub use crate::a::a; fn f() { a() }"),
        ("", "fn f() { println!(\"{:?}\", [0..crate::a::a().len()]) }"),
        ("", "struct S { #[arg(default_value_t = crate::a::a())] field: u8 }"),
        ("", "mod inner { fn f() { super::super::a::a() } }"),
    ];
    for (root, way) in ways {
        let files = [
            ("lib.rs", &*format!("mod a; mod b; {root}")),
            ("a.rs", "use crate::b::B; pub fn a() {}"),
            ("b.rs", &*format!("pub struct B; {way}")),
        ];
        assert_eq!(circular(&files), ["a.rs -> b.rs: B", "b.rs -> a.rs: a"], "{root} {way}");
    }
}

#[test]
fn a_longer_circle_is_found_without_the_files_that_only_lead_to_it() {
    let files = [
        ("lib.rs", "mod a; mod b; mod c; pub use c::C; fn f(_: a::A) {}"),
        ("a.rs", "pub struct A(crate::b::B);"),
        ("b.rs", "pub struct B(crate::C);"),
        ("c.rs", "pub struct C; fn f() { crate::a::A::new(); }"),
    ];
    assert_eq!(circular(&files), ["a.rs -> b.rs: B", "b.rs -> c.rs: C", "c.rs -> a.rs: A"]);
}

#[test]
fn an_item_that_a_macro_defines_belongs_to_the_file_that_calls_it() {
    let files = [
        ("lib.rs", "mod a; mod b; mod define; pub use a::A;"),
        ("a.rs", "use crate::define::newtype; newtype!(A(u8)); use crate::b::B;"),
        ("b.rs", "pub struct B(crate::A);"),
        ("define.rs", "macro_rules! newtype { ($($any:tt)*) => {} } pub(crate) use newtype;"),
    ];
    assert_eq!(circular(&files), ["a.rs -> b.rs: B", "b.rs -> a.rs: A"]);
}

#[test]
fn a_parent_and_its_child_can_be_a_circle() {
    for parent in ["a.rs", "a/mod.rs"] {
        for child in ["use super::shared;", "fn f() { shared!() }"] {
            let files = [
                ("lib.rs", "mod a;"),
                (parent, "macro_rules! shared { () => {} } mod b; fn shared() { b::run() }"),
                ("a/b.rs", &*format!("pub fn run() {{}} {child}")),
            ];
            let expected = [format!("{parent} -> a/b.rs: run"), format!("a/b.rs -> {parent}: shared")];
            assert_eq!(BTreeSet::from_iter(circular(&files)), expected.into(), "{child}");
        }
    }
}

#[test]
fn two_folders_can_be_a_circle_though_no_files_are() {
    let files = [
        ("lib.rs", "mod a; mod b;"),
        ("a/mod.rs", "pub mod w; pub mod x;"),
        ("a/w.rs", "pub struct W;"),
        ("a/x.rs", "use crate::b::y::Y;"),
        ("b/mod.rs", "pub mod y; pub mod z;"),
        ("b/y.rs", "pub struct Y;"),
        ("b/z.rs", "use crate::a::w::W;"),
    ];
    assert_eq!(circular(&files), ["a/x.rs -> b/y.rs: Y", "b/z.rs -> a/w.rs: W"]);
}

#[test]
fn declarations_re_exports_tests_and_other_crates_make_no_circle() {
    let low = "
        use other::top::Top;
        /// Unlike [`crate::Top`].
        pub struct Low;
        impl Low { #[cfg(test)] fn top() -> crate::Top {} }
        #[cfg(test)] mod tests { use crate::Top; }";
    let files = [
        ("lib.rs", "mod low; mod top; #[cfg(test)] mod tests; pub use {low::Low, top::Top};"),
        ("low.rs", low),
        ("top/mod.rs", "mod child; pub use child::Top; pub struct Shared(crate::Low);"),
        ("top/child.rs", "use super::*; pub struct Top(Shared, crate::Low);"),
    ];
    assert_eq!(circular(&files), [""; 0]);
}
