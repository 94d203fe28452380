//! Headless Chromium, driven through the DevTools protocol on a pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run --disable-sync \
                     --disable-background-networking --disable-component-update --window-size=1400,900";

pub struct Chromium {
    process: Child,
    replies: BufReader<ChildStdout>,
    events: Vec<Value>,
    session: Option<Value>,
    calls: u64,
    _profile: TempDir,
}

impl Chromium {
    pub fn start() -> Self {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let on_path = std::env::split_paths(&path).flat_map(|folder| NAMES.map(|name| folder.join(name)));
        let program =
            std::env::var_os("CHROMIUM").map(Into::into).into_iter().chain(on_path).find(|path| path.is_file());
        let profile = tempfile::tempdir().unwrap();
        // Chromium reads commands from descriptor 3 and replies on 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 >/dev/null 2>&1"#, "sh"])
            .arg(program.expect("these tests need Chromium: put it on PATH, or its path in CHROMIUM"))
            .args(FLAGS.split_whitespace())
            .args(nix::unistd::geteuid().is_root().then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, events: Vec::new(), session: None, calls: 0, _profile: profile };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = browser.call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    pub fn open(&mut self, file: &Path) {
        self.call("Page.setLifecycleEventsEnabled", json!({"enabled": true}));
        let page = self.call("Page.navigate", json!({"url": format!("file://{}", file.display())}));
        let loaded =
            |event: &Value| event["params"]["name"] == "load" && event["params"]["loaderId"] == page["loaderId"];
        while !self.events.iter().any(loaded) {
            let event = self.receive();
            self.events.push(event);
        }
    }

    pub fn eval(&mut self, script: &str) -> Value {
        let reply =
            self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true, "awaitPromise": true}));
        assert!(reply.get("exceptionDetails").is_none(), "{script}: {reply}");
        reply["result"]["value"].clone()
    }

    /// The text of each element that is on show.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let found = format!("[...document.querySelectorAll({})]", json!(selector));
        serde_json::from_value(self.eval(&format!("{found}.filter(e => e.checkVisibility()).map(e => e.textContent)")))
            .unwrap()
    }

    pub fn click(&mut self, selector: &str) {
        self.eval(&format!("document.querySelector({}).click()", json!(selector)));
    }

    pub fn press(&mut self, key: &str) {
        let text = match key {
            "Enter" => "\r",
            _ if key.chars().count() == 1 => key,
            _ => "",
        };
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key, "text": text}));
        self.call("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key}));
    }

    /// Does something, and waits until the page has handled the `event` that it causes.
    pub fn until(&mut self, event: &str, act: impl FnOnce(&mut Self)) {
        self.eval(&format!(
            "window.awaited = new Promise((done, fail) => {{
                addEventListener('{event}', () => setTimeout(done), {{capture: true, once: true}});
                setTimeout(() => fail(new Error('no {event}')), 120000);
            }}); 0"
        ));
        act(self);
        self.eval("window.awaited");
    }

    /// Script errors, and whatever the page tried to load and could not.
    pub fn complaints(&self) -> Vec<&Value> {
        let is_error = |event: &&Value| {
            event["method"] == "Runtime.exceptionThrown" || event["params"]["entry"]["level"] == "error"
        };
        self.events.iter().filter(is_error).collect()
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut command = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{command}\0").as_bytes()).unwrap();
        loop {
            let message = self.receive();
            if message["id"] == self.calls {
                assert!(message.get("error").is_none(), "{method}: {message}");
                return message["result"].clone();
            }
            self.events.push(message);
        }
    }

    fn receive(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        serde_json::from_slice(message.strip_suffix(&[0]).expect("Chromium ended early")).unwrap()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Closing its pipe ends the browser.
        drop(self.process.stdin.take());
        let _ = std::io::copy(&mut self.replies, &mut std::io::sink());
        let _ = self.process.wait();
    }
}
