//! The analysis board's server. It hands out the page, and carries the text protocol over a WebSocket.

mod access;
mod assets;
mod seat;
mod socket;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::get;

use crate::engine::Options;
use crate::protocol::Settings;
use access::Access;
pub use access::Token;
use seat::Seat;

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

    /// Answers for ever. Each page that connects gets a new engine with these options, and the one before it loses its own.
    ///
    /// # Errors
    /// If the system refuses a thread or the listening socket.
    pub fn run(self, options: Options, settings: Settings) -> io::Result<()> {
        let (access, seat) = (Arc::new(self.access), Arc::new(Seat::new(options, settings)));
        let engine =
            get(socket::upgrade).with_state(seat).layer(from_fn_with_state(Arc::clone(&access), access::check_token));
        let routes = Router::new().route("/engine", engine).fallback_service(get(assets::serve));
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
