//! The schemas, and what is derived from them, are those of the Rust types.
//! After changing a type, `UPDATE_EXPECT=1 cargo test --test schemas` writes them anew.

mod python;
mod shape;
mod tables;

use std::fs;
use std::path::{Path, PathBuf};

use expect_test::expect_file;
use truthlink_reports::{document_schemas, request_schemas};

use self::shape::objects;

const MARK: &str = "<!-- The rest is generated from the schemas. -->\n";

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)
}

#[test]
fn the_schemas_are_up_to_date() {
    for (name, schemas) in [("requests", request_schemas()), ("documents", document_schemas())] {
        expect_file![path(&format!("schemas/{name}.json"))].assert_eq(&format!("{schemas:#}\n"));
    }
}

#[test]
fn the_reference_is_up_to_date() {
    for (name, schemas) in [("requests", request_schemas()), ("json", document_schemas())] {
        let page = path(&format!("docs/reference/{name}.md"));
        let text = fs::read_to_string(&page).unwrap();
        let (prose, _) = text.split_once(MARK).unwrap();
        expect_file![page].assert_eq(&format!("{prose}{MARK}{}", tables::write(&objects(&schemas))));
    }
}

#[test]
fn the_python_types_are_up_to_date() {
    let module = python::write(&objects(&document_schemas()), &objects(&request_schemas()));
    expect_file![path("crates/python/python/truthlink/documents.py")].assert_eq(&module);
    let jobs = path("crates/python/python/truthlink/_jobs.py");
    let module = python::with_keywords(&fs::read_to_string(&jobs).unwrap(), &objects(&request_schemas()));
    expect_file![jobs].assert_eq(&module);
}

#[test]
fn every_key_is_described() {
    for object in [request_schemas(), document_schemas()].iter().flat_map(objects) {
        assert_ne!(object.about, "", "{}", object.name);
        for (name, key) in &object.keys {
            assert!(!key.about.is_empty() && !key.about.contains("--"), "{}.{name}", object.name);
        }
    }
}
