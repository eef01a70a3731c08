//! The page's work, kept in a private folder so that it outlasts the server. The page chooses the names, and only
//! it reads the contents.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};

use crate::files::{Outputs, Purpose, about};

/// The largest file of games takes less than this in base64.
const MAX_BYTES: usize = 32 << 20;
const MAX_NAME_BYTES: usize = 64;

/// `GET` and `PUT` of one item. An item that was never stored is empty.
pub fn routes(folder: Option<PathBuf>) -> MethodRouter {
    get(load).put(store).layer(DefaultBodyLimit::max(MAX_BYTES)).with_state(folder)
}

async fn load(State(folder): State<Option<PathBuf>>, Path(name): Path<String>) -> Response {
    respond(folder, &name, |path| match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        contents => contents.map_err(about(&path)),
    })
    .await
}

async fn store(State(folder): State<Option<PathBuf>>, Path(name): Path<String>, contents: Bytes) -> Response {
    respond(folder, &name, move |path| {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        path.parent().map_or(Ok(()), |folder| builder.recursive(true).create(folder).map_err(about(folder)))?;
        // The folder is the program's own, so what is there is an earlier state of the same work.
        let mut file = Outputs::new(true).claim(&path, Purpose::Create)?.replacement()?;
        file.write_all(&contents)?;
        file.commit().map(|()| Vec::new())
    })
    .await
}

/// Acts on an item's file, away from the thread that carries the engine's lines.
async fn respond(
    folder: Option<PathBuf>,
    name: &str,
    act: impl FnOnce(PathBuf) -> io::Result<Vec<u8>> + Send + 'static,
) -> Response {
    if name.len() > MAX_NAME_BYTES || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
        return (StatusCode::BAD_REQUEST, "a name has only letters, digits and hyphens").into_response();
    }
    let Some(path) = folder.map(|folder| folder.join(format!("{name}.json"))) else {
        return (StatusCode::INTERNAL_SERVER_ERROR, "there is no home folder; set XDG_STATE_HOME").into_response();
    };
    match tokio::task::spawn_blocking(|| act(path)).await.unwrap_or_else(|cause| Err(cause.into())) {
        Ok(contents) => ([(header::CACHE_CONTROL, "no-store")], contents).into_response(),
        Err(cause) => (StatusCode::INTERNAL_SERVER_ERROR, cause.to_string()).into_response(),
    }
}
