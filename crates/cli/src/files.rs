//! Writing a file without losing one.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};
use std::process;

use crate::failure::Failure;

/// Refuses an output that is one of the inputs, which are arguments as `Source` opens them.
pub fn refuse_to_overwrite<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a OsString>,
) -> Result<(), Failure> {
    let Ok(output) = path.canonicalize() else { return Ok(()) };
    let mut files =
        inputs.into_iter().map(|input| if input == "-" { Path::new("/dev/stdin") } else { Path::new(input) });
    if output.is_file() && files.any(|file| file.canonicalize().is_ok_and(|file| file == output)) {
        return Err(Failure::bad_input(format!(
            "`{}` is an input, so it is not overwritten",
            path.display()
        )));
    }
    Ok(())
}

/// Writes a file whole or not at all: one that was there is kept until the new one is complete.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, bytes).map_err(|error| Failure::cannot_write(path, &error))
}

/// Fails now if [`write`] would be refused later. Nothing is changed.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    let tried = match fs::metadata(path).ok() {
        _ if path.is_dir() || path.to_string_lossy().ends_with(is_separator) => {
            Err(io::ErrorKind::IsADirectory.into())
        }
        // A pipe's reader would take a trial for the whole file.
        Some(old) if !old.is_file() => Ok(()),
        old => start_draft(path, old.as_ref()).and_then(|(file, draft, _)| {
            drop(file);
            fs::remove_file(draft)
        }),
    };
    tried.map_err(|error| Failure::cannot_write(path, &error))
}

/// An empty file, its path, and the path that it is to take once it is complete.
fn start_draft(path: &Path, old: Option<&Metadata>) -> io::Result<(File, PathBuf, PathBuf)> {
    if old.is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    // A symbolic link is followed, as it would be by a plain write.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_file_name(format!(".truthlink-{}.tmp", process::id()));
    Ok((File::create_new(&draft)?, draft, path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a device must be written to, and not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let (mut file, draft, path) = start_draft(path, old.as_ref())?;
    let written = old
        .map_or(Ok(()), |old| file.set_permissions(old.permissions()))
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| _ = fs::remove_file(&draft))
}
