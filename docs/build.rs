//! Renders the manual's Markdown as web pages, and lists them with its other files.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=.");
    let (out, mut list) = (PathBuf::from(env::var("OUT_DIR")?), String::new());
    for pattern in ["*.md", "*/*.md", "*.css", "images/*.png"] {
        for source in glob::glob(pattern)? {
            let source = source?;
            let path = source.to_string_lossy().replace('\\', "/");
            let (path, bytes) = match path.ends_with(".md") {
                true => {
                    (as_page(&path), page(&fs::read_to_string(&source)?, path.contains('/')).into_bytes())
                }
                false => (path, fs::read(&source)?),
            };
            let file = out.join(path.replace('/', "-"));
            fs::write(&file, bytes)?;
            list += &format!("({path:?}, include_bytes!({file:?})),");
        }
    }
    Ok(fs::write(out.join("files.rs"), format!("[{list}]"))?)
}

fn as_page(path: &str) -> String {
    path.replace("README.md", "index.md").replace(".md", ".html")
}

/// A heading's anchor, as code hosts make it.
fn anchor(heading: &str) -> String {
    heading
        .to_lowercase()
        .replace(|sign: char| !sign.is_alphanumeric() && !"-_ ".contains(sign), "")
        .replace(' ', "-")
}

fn page(markdown: &str, is_in_folder: bool) -> String {
    let root = if is_in_folder { "../" } else { "" };
    let mut events: Vec<Event<'_>> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let (mut title, mut is_outside) = (None, false);
    for at in 0..events.len() {
        let (event, rest) = events[at..].split_first_mut().expect("the index is in range");
        match event {
            Event::Start(Tag::Heading { id, .. }) => {
                let inside = rest.iter().take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
                let words = inside.filter_map(|it| {
                    if let Event::Text(text) | Event::Code(text) = it { Some(&**text) } else { None }
                });
                let text: String = words.collect();
                *id = Some(anchor(&text).into());
                title.get_or_insert(text);
            }
            // The site has none of the repository's other files, so a link to one is left as its words.
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with(&format!("{root}../")) => {
                (*event, is_outside) = (Event::Text("".into()), true);
            }
            Event::End(TagEnd::Link) if is_outside => (*event, is_outside) = (Event::Text("".into()), false),
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.starts_with("http") => {
                *dest_url = as_page(dest_url).into()
            }
            _ => {}
        }
    }
    let mut body = String::new();
    html::push_html(&mut body, events.into_iter());
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} – truthlink</title>
<link rel="stylesheet" href="{root}manual.css">
<nav><a href="{root}index.html">The truthlink manual</a></nav>
<main>{body}</main>
"#,
        title.unwrap_or_default()
    )
}
