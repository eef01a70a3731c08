//! The analysis board's server. It hands out the page, and carries the text protocol over a WebSocket.

mod access;
mod assets;
mod connection;
mod socket;
mod work;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::get;
use tempfile::TempPath;

use crate::engine::Options;
use crate::protocol::Settings;
use access::Access;
pub use access::Token;
use connection::SharedEngine;

/// A server that has its port, and does not answer yet.
pub struct Server {
    listener: TcpListener,
    access: Access,
}

impl Server {
    /// Listens on the loopback address. Port 0 stands for any free one.
    ///
    /// # Errors
    /// If the port cannot be had.
    pub fn bind(port: u16, token: Token) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { access: Access { port: listener.local_addr()?.port(), token }, listener })
    }

    /// The page's address, with the token.
    pub fn url(&self) -> String {
        self.access.url()
    }

    /// A temporary page that leads to [`url`](Self::url), and that only this user can read. A browser is started with
    /// its name, since other users can read a command line.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn launcher(&self) -> io::Result<TempPath> {
        let (mut page, url) =
            (tempfile::Builder::new().prefix("outflank-board-").suffix(".html").tempfile()?, self.url());
        writeln!(
            page,
            r#"<!DOCTYPE html><meta http-equiv="refresh" content="0;url={url}"><a href="{url}">Outflank</a>"#
        )?;
        Ok(page.into_temp_path())
    }

    /// Answers for ever. Each page that connects gets a new engine with these options, and the one before it loses its own.
    /// The page's work is kept in the folder `work`.
    ///
    /// # Errors
    /// If the system refuses a thread or the listening socket.
    pub fn run(self, options: Options, settings: Settings, work: Option<PathBuf>) -> io::Result<()> {
        let (access, shared) = (Arc::new(self.access), Arc::new(SharedEngine::new(options, settings)));
        let guarded = Router::new().route("/engine", get(socket::upgrade).with_state(shared));
        let guarded = guarded.route("/work/{name}", work::routes(work));
        let routes = guarded.route_layer(from_fn_with_state(Arc::clone(&access), access::check_token));
        let routes = routes.fallback_service(get(assets::serve));
        let routes = routes.layer(from_fn_with_state(access, access::check_source));
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Replies are short lines that somebody waits for.
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true))), routes)
                .await
        })
    }
}
