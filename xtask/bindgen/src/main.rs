//! `xtask-bindgen MODULE FOLDER NAME [PACKED]` writes `NAME.js` and `NAME_bg.wasm`, or in place of the
//! latter the file `PACKED`, in gzip.
//!
//! The `wasm-bindgen` command must have exactly the version of the library that the module was built
//! with. This one gets it from `Cargo.lock`, and leaves nothing to install.

use std::error::Error;
use std::num::NonZeroU64;
use std::path::Path;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name, packed @ ..] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: xtask-bindgen MODULE FOLDER NAME [PACKED]".into());
    };
    let (mut bindgen, folder) = (Bindgen::new(), Path::new(folder));
    bindgen.input_path(module).out_name(name).web(true)?.typescript(false);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    if let [packed] = packed {
        let plain = folder.join(format!("{name}_bg.wasm"));
        // Zopfli's gzip is 4% smaller than zlib's best. More passes gain little.
        let options = Options { iteration_count: NonZeroU64::MIN, ..Options::default() };
        zopfli::compress(
            options,
            Format::Gzip,
            fs::File::open(&plain)?,
            fs::File::create(folder.join(packed))?,
        )?;
        fs::remove_file(plain)?;
    }
    Ok(())
}
