//! The page's files, which are built into the binary.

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
    "board.js",
    "carrier.js",
    "dom.js",
    "explain.js",
    "header.js",
    "hint.js",
    "icon.svg",
    "index.html",
    "inspector.js",
    "job.js",
    "listing.js",
    "logic.js",
    "main.js",
    "moves.js",
    "names.js",
    "open.js",
    "pad.js",
    "page.js",
    "patch.js",
    "path.js",
    "phone.css",
    "rules.js",
    "search.js",
    "shading.js",
    "share.js",
    "sheet.js",
    "state.js",
    "storage.js",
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
        _ => "text/html; charset=utf-8",
    }
}

pub(super) fn router() -> Router {
    FILES.iter().fold(Router::new(), |router, &(path, text)| {
        let file = get(async move || ([(header::CONTENT_TYPE, media_type(path))], text));
        router.route(path.trim_end_matches("index.html"), file)
    })
}
