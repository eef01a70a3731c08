//! The text protocol over a WebSocket: each message is one or more whole lines.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use tokio::time::timeout;

use super::connection::{Connection, SharedEngine};
use crate::support::lines::MAX_LINE_BYTES;

/// Tells a page that another has the engine, so that it does not take it back unasked. `transport.js` knows it too.
const CLOSE_TAKEN_OVER: u16 = 4000;
/// A page that takes nothing for this long is given up, since it keeps the next one from the engine.
const SEND_TIMEOUT: Duration = Duration::from_secs(5);

pub async fn upgrade(State(shared): State<Arc<SharedEngine>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(MAX_LINE_BYTES).max_frame_size(MAX_LINE_BYTES).on_upgrade(|mut socket| async move {
        let (code, reason) = match shared.connect().await {
            Ok(connection) => relay(&mut socket, connection).await,
            Err(cause) => {
                log::warn!("{cause}");
                (close_code::ERROR, "the engine could not be started")
            }
        };
        send(&mut socket, Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
    })
}

/// Passes lines both ways, and tells why that ended.
async fn relay(socket: &mut WebSocket, mut connection: Connection) -> (u16, &'static str) {
    loop {
        tokio::select! {
            _ = &mut connection.ousted => return (CLOSE_TAKEN_OVER, "another page has the engine"),
            reply = connection.replies.recv() => {
                let Some(mut reply) = reply else { return (close_code::NORMAL, "the engine has quit") };
                // A busy browser may draw a frame between any two messages, so the replies that wait go as one.
                let waiting = connection.replies.len();
                reply.extend((0..waiting).map_while(|_| connection.replies.try_recv().ok()));
                if !send(socket, reply.into()).await {
                    return (close_code::AWAY, "the page does not read");
                }
            }
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) if text.lines().all(|line| connection.send(line)) => {}
                Some(Ok(Message::Text(_))) => return (close_code::POLICY, "too many lines are waiting"),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Binary(_))) => return (close_code::UNSUPPORTED, "messages are text"),
                Some(Ok(Message::Close(_)) | Err(_)) | None => return (close_code::NORMAL, ""),
            },
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(SEND_TIMEOUT, socket.send(message)).await, Ok(Ok(())))
}
