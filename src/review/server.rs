//! HTTP on the loopback interface, for whoever has the address.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::{Request, Response, StatusCode, header};
use hyper_util::rt::TokioIo;
use tokio::signal::unix::{SignalKind, signal};

use super::error::Error;
use super::ledger::Ledger;
use super::routes::{Reply, answer};
use crate::report::{Staging, View, stage_whole};

const LARGEST_REQUEST: usize = 64 << 20;
/// The two large files are written once no decision has come for this long.
const SAVE_AFTER: Duration = Duration::from_millis(1500);
const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("cross-origin-resource-policy", "same-origin"),
];

pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    ledger: Mutex<Ledger>,
    port: u16,
    token: String,
}

impl Server {
    /// With port 0, the system chooses one.
    pub fn bind(ledger: Ledger, port: u16, token: String) -> Result<Self, Error> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|it| Ok((it.local_addr()?.port(), it)));
        let (port, listener) =
            bound.map_err(|why| Error(format!("cannot listen on port {port}: {why}; choose another with --port")))?;
        Ok(Self { listener, shared: Arc::new(Shared { ledger: Mutex::new(ledger), port, token }) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.shared.port, self.shared.token)
    }

    /// Serves until it is told to stop, and then leaves every file up to date. `ready` is called once it listens.
    pub fn run(self, ready: impl FnOnce(), tell: fn(&str)) -> Result<(), Error> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Error::of)?;
        let shared = self.shared.clone();
        runtime.spawn(save_when_idle(shared.clone(), tell));
        runtime.block_on(self.accept(ready)).map_err(Error::of)?;
        drop(runtime);
        shared.save()
    }

    async fn accept(self, ready: impl FnOnce()) -> std::io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let (mut interrupt, mut end) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        ready();
        loop {
            let accepted = tokio::select! {
                accepted = listener.accept() => accepted,
                _ = interrupt.recv() => return Ok(()),
                _ = end.recv() => return Ok(()),
            };
            let Ok((stream, _)) = accepted else { continue };
            // Otherwise a short answer waits for the acknowledgement of its head.
            let _ = stream.set_nodelay(true);
            let shared = self.shared.clone();
            let service = hyper::service::service_fn(move |request| respond(shared.clone(), request));
            tokio::spawn(hyper::server::conn::http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    }
}

async fn save_when_idle(shared: Arc<Shared>, tell: fn(&str)) {
    let (mut seen, mut tried) = (None, None);
    loop {
        let version = Some(shared.ledger().live.version);
        if version == seen && version != tried {
            tried = version;
            let shared = shared.clone();
            if let Ok(Err(error)) = tokio::task::spawn_blocking(move || shared.save()).await {
                tell(&format!("error: {error}"));
            }
        }
        seen = version;
        tokio::time::sleep(SAVE_AFTER).await;
    }
}

async fn respond(shared: Arc<Shared>, request: Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
    let Reply { status, kind, body } = shared.reply(request).await;
    let mut response = Response::new(Full::from(body));
    *response.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([("content-type", kind)]) {
        response.headers_mut().insert(name, header::HeaderValue::from_static(value));
    }
    Ok(response)
}

impl Shared {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn reply(&self, request: Request<Incoming>) -> Reply {
        let (head, body) = request.into_parts();
        // Another site could reach this port through a name of its own, or post to it from its page.
        let is_own = |name, scheme: &str| {
            let own = ["127.0.0.1", "localhost"].map(|host| format!("{scheme}{host}:{}", self.port));
            head.headers.get_all(name).iter().all(|value| own.iter().any(|own| value == own))
        };
        let is_ours =
            head.headers.contains_key(header::HOST) && is_own(header::HOST, "") && is_own(header::ORIGIN, "http://");
        let (token, path) = head.uri.path().trim_start_matches('/').split_once('/').unwrap_or_default();
        if !is_ours || !is_same(token, &self.token) {
            return Reply::refusal(StatusCode::FORBIDDEN, "Open the address that `corrige review` printed.");
        }
        let Ok(body) = Limited::new(body, LARGEST_REQUEST).collect().await else {
            return Reply::refusal(StatusCode::PAYLOAD_TOO_LARGE, "The request is too large.");
        };
        let since = head.uri.query().and_then(|query| query.strip_prefix("since=")?.parse().ok());
        answer(&mut self.ledger(), &head.method, path, since.unwrap_or(0), &body.to_bytes())
    }

    fn save(&self) -> Result<(), Error> {
        let (unsaved, folder) = {
            let ledger = self.ledger();
            (ledger.unsaved(), ledger.folder.clone())
        };
        let Some((version, file)) = unsaved else { return Ok(()) };
        let mut staging = Staging::new(&folder).map_err(Error::of)?;
        stage_whole(&View::new(&file, None), &mut staging).map_err(Error::of)?;
        self.ledger().save(version, staging)
    }
}

/// It takes as long wherever the two differ.
fn is_same(given: &str, token: &str) -> bool {
    given.len() == token.len() && given.bytes().zip(token.bytes()).fold(0, |unlike, (a, b)| unlike | (a ^ b)) == 0
}
