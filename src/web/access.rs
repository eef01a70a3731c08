//! Who is let in: only our own page, opened by the address that we printed.

use std::io;
use std::str::FromStr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HOSTS: [&str; 2] = ["127.0.0.1", "localhost"];
const MIN_TOKEN_LENGTH: usize = 16;

/// The secret in the page's address.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// 128 bits from the system.
    ///
    /// # Errors
    /// If the system has none to give.
    pub fn random() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
        Ok(Self(format!("{:032x}", u128::from_be_bytes(bytes))))
    }

    /// It looks at every byte, so that the time taken does not tell how much of a guess is right.
    fn matches(&self, guess: &str) -> bool {
        let differences = self.0.bytes().zip(guess.bytes()).fold(0, |all, (own, guessed)| all | own ^ guessed);
        guess.len() == self.0.len() && differences == 0
    }
}

/// A text that would be easy to guess, or would need escaping in an address.
#[derive(Debug, thiserror::Error)]
#[error("a token is {MIN_TOKEN_LENGTH} or more letters and digits")]
pub struct InvalidToken;

impl FromStr for Token {
    type Err = InvalidToken;

    fn from_str(text: &str) -> Result<Self, InvalidToken> {
        let is_valid = text.len() >= MIN_TOKEN_LENGTH && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_valid.then(|| Self(text.to_owned())).ok_or(InvalidToken)
    }
}

pub struct Access {
    pub port: u16,
    pub token: Token,
}

impl Access {
    pub fn url(&self) -> String {
        format!("http://{}:{}/?token={}", HOSTS[0], self.port, self.token.0)
    }

    fn is_own(&self, authority: &str) -> bool {
        let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
        HOSTS.iter().any(|own| own.eq_ignore_ascii_case(host)) && port == self.port.to_string()
    }
}

/// A foreign `Host` is another site whose name has been pointed at us, and a foreign `Origin` is another site's script.
pub async fn check_source(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    let is_own = {
        let values = |name| request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
        let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(|rest| access.is_own(rest));
        values(header::HOST).count() == 1
            && values(header::HOST).all(|host| access.is_own(host))
            && values(header::ORIGIN).all(is_own_origin)
    };
    if is_own { next.run(request).await } else { refusal("this server answers only its own page") }
}

pub async fn check_token(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    let token = request.uri().query().and_then(|query| query.strip_prefix("token="));
    let is_right = token.is_some_and(|token| access.token.matches(token));
    if is_right { next.run(request).await } else { refusal("open the address that outflank board printed") }
}

fn refusal(cause: &'static str) -> Response {
    (StatusCode::FORBIDDEN, cause).into_response()
}
