//! The files of the page and of the manual, which are built into the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$((concat!("/", $name), include_str!(concat!("../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files![
    "address.js",
    "api.js",
    "assume.js",
    "autosave.js",
    "board.js",
    "carrier.js",
    "dialogs.css",
    "dom.js",
    "explain.js",
    "games.js",
    "glossary.js",
    "header.js",
    "highlights.js",
    "hint.js",
    "icon.svg",
    "index.html",
    "inspector.js",
    "job.js",
    "keys.js",
    "learn.js",
    "listing.js",
    "logic.js",
    "main.js",
    "mode.js",
    "moves.js",
    "names.js",
    "open.js",
    "pad.js",
    "page.js",
    "patch.js",
    "path.js",
    "phone.css",
    "play.css",
    "play.js",
    "puzzles.js",
    "rules.js",
    "search.js",
    "session.js",
    "several.js",
    "shading.js",
    "share.js",
    "sheet.js",
    "state.js",
    "store.js",
    "style.css",
    "tabs.js",
    "theme.js",
    "toolbar.js",
    "tools.js",
    "types.js",
    "verdict.js",
    "virtuals.js",
];

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "text/html; charset=utf-8",
    }
}

pub(super) fn router() -> Router {
    let page = FILES.iter().map(|&(path, text)| (path.to_owned(), text.as_bytes()));
    let manual = truthlink_manual::FILES.iter().map(|&(path, bytes)| (format!("/manual/{path}"), bytes));
    page.chain(manual).fold(Router::new(), |router, (path, bytes)| {
        let headers = [(header::CONTENT_TYPE, media_type(&path))];
        router.route(if path == "/index.html" { "/" } else { &path }, get(async move || (headers, bytes)))
    })
}
