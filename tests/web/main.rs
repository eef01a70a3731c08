//! The board's server, and who it lets in. The page itself is tested in Chromium, by the scripts beside this file.
#![cfg(feature = "web")]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tungstenite::{Message, WebSocket};

/// Only a hang takes this long.
const HANG: Duration = Duration::from_secs(60);
const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

struct Server {
    child: Child,
    host: String,
    token: String,
}

fn board(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.args(["board", "--no-open", "--threads", "1", "--hash", "2"]).args(arguments);
    command.env_remove("OUTFLANK_BOARD_TOKEN").env("XDG_STATE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

impl Server {
    fn start(arguments: &[&str]) -> Self {
        Self::of(board(arguments))
    }

    fn of(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = url.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { child, host: host.to_owned(), token: token.to_owned() }
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(HANG)).unwrap();
        stream
    }

    fn status(&self, path: &str, host: &str, headers: &str) -> u16 {
        let (mut stream, mut start) = (self.stream(), [0; 12]);
        stream.write_all(format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n").as_bytes()).unwrap();
        stream.read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    fn request(&self, method: &str, path: &str, body: &str) -> String {
        let (mut stream, mut response) = (self.stream(), String::new());
        let headers = format!("Host: {}\r\nConnection: close\r\nContent-Length: {}", self.host, body.len());
        stream.write_all(format!("{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn connect(&self) -> WebSocket<TcpStream> {
        tungstenite::client(format!("ws://{}/engine?token={}", self.host, self.token), self.stream()).unwrap().0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn ask(socket: &mut WebSocket<TcpStream>, lines: &str) -> String {
    socket.send(lines.into()).unwrap();
    socket.read().unwrap().into_text().unwrap().to_string()
}

#[test]
fn the_engine_needs_the_token_and_everything_needs_our_own_host_and_origin() {
    let server = Server::start(&[]);
    let (host, engine) = (&*server.host, format!("/engine?token={}", server.token));
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    assert_ne!(server.token, Server::start(&[]).token);
    assert_eq!(server.status(&engine, host, &format!("{UPGRADE}Origin: http://{host}\r\n")), 101);
    assert_eq!(server.status("/", &format!("localhost:{port}"), ""), 200);
    for path in ["/engine", "/engine?token=", &engine[..engine.len() - 1], &format!("{engine}0")] {
        assert_eq!(server.status(path, host, UPGRADE), 403, "{path}");
    }
    for foreign in [&format!("other.test:{port}"), &format!("localhost.other.test:{port}"), "127.0.0.1:1", "null"] {
        for path in ["/", &engine] {
            assert_eq!(server.status(path, foreign, UPGRADE), 403, "{foreign}");
            assert_eq!(server.status(path, host, &format!("{UPGRADE}Origin: http://{foreign}\r\n")), 403, "{foreign}");
        }
    }
}

#[test]
fn work_outlasts_the_server_in_a_private_folder_and_needs_the_new_token() {
    let state = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| {
        let mut command = board(&[]);
        command.env("XDG_STATE_HOME", state.path());
        Server::of(command)
    });
    let item = |name: &str, server: &Server| format!("/work/{name}?token={}", server.token);
    assert!(first.request("PUT", &item("a-1", &first), "mine").starts_with("HTTP/1.1 200"));
    for method in ["GET", "PUT"] {
        assert!(second.request(method, &item("a-1", &first), "").starts_with("HTTP/1.1 403"));
        assert!(second.request(method, &item("..%2Fa", &second), "").starts_with("HTTP/1.1 400"));
    }
    assert!(second.request("GET", &item("a-1", &second), "").ends_with("\r\n\r\nmine"));
    #[cfg(unix)]
    {
        let folder = state.path().join("outflank/board").metadata().unwrap();
        assert_eq!(std::os::unix::fs::PermissionsExt::mode(&folder.permissions()) & 0o077, 0);
    }
}

#[test]
fn every_file_of_the_page_is_served_and_no_other() {
    fn check(server: &Server, folder: &Path, prefix: &str) {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let path = format!("{prefix}/{}", entry.file_name().display());
            if entry.path().is_dir() {
                check(server, &entry.path(), &path);
            } else {
                let expected = if path.ends_with(".d.ts") { 404 } else { 200 };
                assert_eq!(server.status(&path, &server.host, ""), expected, "{path}");
            }
        }
    }
    let server = Server::start(&[]);
    check(&server, &Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/page"), "");
    assert_eq!(server.status("/../mod.rs", &server.host, ""), 404);
}

#[test]
fn a_page_names_no_file_and_takes_no_more_than_the_flags_allow() {
    let server = Server::start(&[]);
    let mut socket = server.connect();
    let refusals = [
        ("setoption name weights value Cargo.toml", "no file may be named"),
        ("setoption name book value Cargo.toml", "no file may be named"),
        ("setoption name hash value 3", "the most allowed"),
        ("setoption name threads value 2", "the most allowed"),
        ("loadsgf Cargo.toml", "unknown command"),
    ];
    for (line, cause) in refusals {
        assert!(ask(&mut socket, line).contains(cause), "{line}");
    }
}

/// A page gets an engine only when the one before has gone, so an answer shows that the search has ended.
#[test]
fn a_search_ends_when_its_page_closes_or_another_comes() {
    let server = Server::start(&[]);
    let mut first = server.connect();
    assert!(ask(&mut first, "go depth 60\ngo depth 60").starts_with("info depth 1 "));
    drop(first);
    let mut second = server.connect();
    assert!(ask(&mut second, "go depth 60").starts_with("info depth 1 "));
    assert_eq!(ask(&mut server.connect(), "isready"), "readyok\n");
    let farewell = std::iter::repeat_with(|| second.read().unwrap()).find(Message::is_close);
    assert!(matches!(farewell, Some(Message::Close(Some(frame))) if u16::from(frame.code) == 4000));
}

#[test]
fn a_bad_input_or_a_port_in_use_is_an_error_and_no_address_is_printed() {
    let server = Server::start(&[]);
    let port = server.host.rsplit(':').next().unwrap();
    for (arguments, cause) in
        [(&["f5a1"][..], "a1"), (&["--games", "missing.wtb"], "missing"), (&["--port", port], port)]
    {
        let output = board(arguments).output().unwrap();
        assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b""[..]));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{arguments:?}");
    }
}

/// The test's own `xdg-open` stands for the browser.
#[test]
#[cfg(target_os = "linux")]
fn the_browser_gets_the_token_in_a_private_file_that_goes_with_the_server() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let (opener, seen) = (folder.path().join("xdg-open"), folder.path().join("xdg-open.seen"));
    let script = r#"printf '#!/bin/sh\necho "$@" > "$0.seen"\n' > "$0" && chmod +x "$0""#;
    // A script that this process had open for writing could not be run while another test starts a child.
    assert!(Command::new("sh").args(["-c", script]).arg(opener).status().unwrap().success());
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.args(["board", "--hash", "1"]).env("PATH", folder.path());
    let mut server = Server::of(command);
    let arguments = loop {
        match fs::read_to_string(&seen) {
            Ok(line) if line.ends_with('\n') => break line,
            _ => assert!(server.child.try_wait().unwrap().is_none()),
        }
        std::thread::sleep(Duration::from_millis(5));
    };
    let page = Path::new(arguments.trim_end());
    assert!(!arguments.contains(&server.token) && page.metadata().unwrap().permissions().mode() & 0o077 == 0);
    assert!(fs::read_to_string(page).unwrap().contains(&format!("url=http://{}/?token={}", server.host, server.token)));

    assert_eq!(server.status("/", &server.host, ""), 200);
    Command::new("sh").args(["-c", &format!("kill -INT {}", server.child.id())]).status().unwrap();
    assert_eq!((server.child.wait().unwrap().code(), page.exists()), (Some(130), false));
}
