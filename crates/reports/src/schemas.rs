//! The JSON Schemas of the requests and of the documents, from the types that read and write them.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::certificates::{CertificateJson, CheckJson, RatingJson};
use crate::examples::{Checked, ExampleJson, ExamplesJson};
use crate::generate::GeneratedJson;
use crate::grades::LadderJson;
use crate::hint::HintJson;
use crate::inspect::InspectJson;
use crate::json::FORMAT;
use crate::nishio::NishioJson;
use crate::rate::RowJson;
use crate::request::Request;
use crate::search::SearchJson;
use crate::solve::SolveJson;
use crate::verify::{CaseJson, CheckedLogicJson, LineJson, LogicLine, VerifyJson};

/// Each request, and a line of `verify`, under `$defs`.
pub fn request_schemas() -> Value {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    generator.subschema_for::<LogicLine>();
    Request::json_schema(&mut generator);
    bundle("truthlink's requests", generator.take_definitions(true), "Request")
}

/// Each document under `$defs`, with the objects that it holds.
pub fn document_schemas() -> Value {
    let generator = &mut SchemaSettings::draft2020_12().for_serialize().into_generator();
    // Three objects have all of its keys. Named, it is described once.
    generator.subschema_for::<CheckedLogicJson<'_>>();
    let documents = [
        ("Search", of_position(document::<SearchJson>(generator))),
        ("Verify", of_position(document::<VerifyJson<'_>>(generator))),
        ("Case", of_position(document::<CaseJson>(generator))),
        ("Line", document::<LineJson<'_>>(generator)),
        ("Hint", of_position(document::<HintJson<'_>>(generator))),
        ("Solve", of_position(document::<SolveJson>(generator))),
        ("Rate", of_position(document::<RowJson<'_>>(generator))),
        #[cfg(feature = "draw")]
        ("Draw", of_position(document::<crate::request::DrawJson<'_>>(generator))),
        ("Certificate", document::<CertificateJson<'_>>(generator)),
        ("RatingCertificate", document::<RatingJson>(generator)),
        ("Check", document::<CheckJson<'_>>(generator)),
        ("Nishio", of_position(document::<NishioJson>(generator))),
        ("Generate", document::<GeneratedJson>(generator)),
        ("Inspect", of_position(document::<InspectJson>(generator))),
        ("Examples", document::<ExamplesJson<Vec<ExampleJson<'_>>>>(generator)),
        ("Techniques", document::<LadderJson>(generator)),
        ("ExamplesCheck", document::<ExamplesJson<Vec<Checked>>>(generator)),
    ];
    let mut definitions = generator.take_definitions(true);
    definitions.extend(documents.map(|(name, schema)| (format!("{name}Document"), schema)));
    bundle("truthlink's documents", definitions, "Document")
}

fn document<T: JsonSchema>(generator: &mut SchemaGenerator) -> Value {
    let mut schema = T::json_schema(generator).to_value();
    let about = "Keys may be added, and none is renamed or removed within a format.";
    schema["properties"]["format"] = json!({"description": about, "type": "integer", "const": FORMAT});
    schema["required"]
        .as_array_mut()
        .expect("each document has a key that it never lacks")
        .push("format".into());
    schema
}

/// The document of a job that reads a position.
fn of_position(mut schema: Value) -> Value {
    let about = "What the input has beside the position and was not read, such as a link's rules or a player's notes.";
    schema["properties"]["input_warnings"] =
        json!({"description": about, "type": "array", "items": {"type": "string"}});
    schema
}

/// One schema, which any of the definitions whose names have this ending meets.
fn bundle(title: &str, definitions: Map<String, Value>, ending: &str) -> Value {
    let names = definitions.keys().filter(|name| name.ends_with(ending));
    let choices: Vec<Value> = names.map(|name| json!({"$ref": format!("#/$defs/{name}")})).collect();
    let dialect = "https://json-schema.org/draft/2020-12/schema";
    let schema = json!({"$schema": dialect, "title": title, "anyOf": choices, "$defs": definitions});
    // `LogicJson` is `Logic` outside Rust.
    serde_json::from_str(&schema.to_string().replace("Json\"", "\"")).expect("only names were changed")
}
