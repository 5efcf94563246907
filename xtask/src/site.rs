//! `cargo xtask site`: the workbench as plain files, with the engine in the browser.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::files::{empty_folder, names};
use crate::process::Outcome;
use crate::workspace::{root, target};
use crate::{licences, wasm};

const SERVICE_WORKER: &str = "offline.js";

/// Writes the site afresh, and gives its folder.
pub fn build() -> Outcome<PathBuf> {
    let site = empty_folder(target().join("site"))?;
    // The engine is compressed here because some hosts compress nothing, and is named `.bin` because some
    // refuse an extension that they do not know.
    wasm::build("truthlink-wasm", &site, &["engine", "engine.bin"])?;
    // The site's own `carrier.js` replaces the server's.
    for source in ["crates/workbench/page", "crates/workbench/site"].map(|folder| root().join(folder)) {
        for name in names(&source)?.iter().filter(|name| !name.ends_with(".d.ts") && *name != "types.js") {
            fs::copy(source.join(name), site.join(name))?;
        }
    }
    write_file_list(&site)?;
    // The manual is written after the list, since a first visit should not download all of it.
    for (path, bytes) in truthlink_manual::FILES {
        let file = site.join("manual").join(path);
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(file, bytes)?;
    }
    licences::write(&site, "crates/wasm", wasm::TARGET)?;
    Ok(site)
}

/// Tells the service worker what to keep. Any change to those files changes its text, which is how a
/// browser learns of a new release.
fn write_file_list(site: &Path) -> Outcome {
    let (mut files, mut hasher) = (names(site)?, DefaultHasher::new());
    files.retain(|name| name != SERVICE_WORKER);
    for name in &files {
        fs::read(site.join(name))?.hash(&mut hasher);
    }
    let script = fs::read_to_string(site.join(SERVICE_WORKER))?;
    let head = format!("const VERSION = \"{:016x}\";\nconst FILES = {files:?};\n", hasher.finish());
    Ok(fs::write(site.join(SERVICE_WORKER), head + &script)?)
}
