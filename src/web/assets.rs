//! The page's files, which are part of the program. No request can name any other.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embedded {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "actions.js",
    "address.js",
    "app.js",
    "controls.js",
    "dom.js",
    "engine.js",
    "files.js",
    "icon.svg",
    "index.html",
    "jobs/analysis.js",
    "jobs/play.js",
    "jobs/practice.js",
    "jobs/puzzle.js",
    "jobs/review.js",
    "local-file.js",
    "main.js",
    "replies.js",
    "shared/board.js",
    "shared/graph.js",
    "shared/shared.css",
    "shared/svg.js",
    "style.css",
    "transport.js",
    "tree.js",
    "views/comment.js",
    "views/explorer.js",
    "views/exporter.js",
    "views/lines.js",
    "views/moves.js",
    "views/picker.js",
    "views/position.js",
    "views/reading.js",
    "views/status.js",
    "views/task.js",
    "words.js",
    "work.js",
];

pub async fn serve(uri: Uri) -> Response {
    let wanted = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let Some(&(name, text)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        // Another release may have had this port.
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The page states the rest of its policy itself, so that it holds on a static host too.
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    ];
    (headers, text).into_response()
}
