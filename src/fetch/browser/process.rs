//! One short-lived Chromium, spoken to in the DevTools protocol over a pipe.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use super::RenderError;

const NAMES: [&str; 5] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "headless_shell"];
const LONGEST_MESSAGE: u64 = 64 << 20;
const LOG: &str = "stderr.log";

/// Chromium wants the pipe on descriptors 3 and 4, and quits when it closes. So even when newsmon is
/// killed, this shell sees the browser out, removes the profile (`$0`) and ends what is left of its group.
const LAUNCHER: &str =
    r#""$@" 3<&0 4>&1 </dev/null >"$0/stderr.log" 2>&1; exec >&-; cat >/dev/null; rm -rf -- "$0"; kill -9 0"#;

const FLAGS: [&str; 20] = [
    "--headless",
    "--remote-debugging-pipe",
    // No name or address resolves, so nothing that escapes the relay gets anywhere.
    "--host-resolver-rules=MAP * ^NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-features=MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate,WebRtcHideLocalIpsWithMdns",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-gpu",
    "--no-first-run",
    "--password-store=basic",
    "--mute-audio",
    "--blink-settings=imagesEnabled=false",
    "--js-flags=--max-old-space-size=512",
    // Crawlers do not scroll. They use a tall window, which sets off lazy loading.
    "--window-size=1280,8000",
];

pub fn find() -> Option<PathBuf> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).filter(|it| it.is_absolute()).collect();
    NAMES.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name))).find(|path| path.is_file())
}

pub struct Chromium {
    child: Child,
    commands: ChildStdin,
    messages: BufReader<ChildStdout>,
    /// The part of the next message that has arrived.
    partial: Vec<u8>,
    last_id: u64,
    profile: TempDir,
}

/// The answer to a command, or an event.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Message {
    pub id: Option<u64>,
    pub result: Value,
    pub error: Option<Value>,
    pub method: String,
    pub params: Value,
}

impl Chromium {
    pub fn start(program: &Path, user_agent: &str) -> Result<Self, RenderError> {
        let failed = |error| RenderError::Failed(format!("cannot start {}: {error}", program.display()));
        let profile = tempfile::Builder::new().prefix("newsmon-browser-").tempdir().map_err(failed)?;
        let mut command = Command::new("/bin/sh");
        command.args(["-c", LAUNCHER]).arg(profile.path()).arg(program).args(FLAGS);
        command.arg(format!("--user-data-dir={}", profile.path().display())).arg(format!("--user-agent={user_agent}"));
        // Chromium refuses to run as root with its sandbox on.
        command.args(geteuid().is_root().then_some("--no-sandbox"));
        // Our environment holds passwords.
        command.env_clear().envs(std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "TZ"));
        command.env("HOME", profile.path()).env("TMPDIR", profile.path()).process_group(0);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map_err(failed)?;
        let commands = child.stdin.take().expect("piped");
        let messages = BufReader::new(child.stdout.take().expect("piped"));
        Ok(Self { child, commands, messages, partial: Vec::new(), last_id: 0, profile })
    }

    /// Sends a command to the browser or to one tab, and returns the id that its answer will carry.
    pub async fn send(&mut self, tab: Option<&str>, method: &str, params: Value) -> Result<u64, RenderError> {
        self.last_id += 1;
        let mut command = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(tab) = tab {
            command["sessionId"] = tab.into();
        }
        let sent = self.commands.write_all(format!("{command}\0").as_bytes()).await;
        sent.map(|()| self.last_id).map_err(|_| self.gone())
    }

    /// Safe to cancel: no part of a message is lost.
    pub async fn next(&mut self) -> Result<Message, RenderError> {
        let room = LONGEST_MESSAGE.saturating_sub(self.partial.len() as u64);
        let _ = (&mut self.messages).take(room).read_until(0, &mut self.partial).await;
        let message = std::mem::take(&mut self.partial);
        match message.split_last() {
            Some((0, json)) => Ok(serde_json::from_slice(json).unwrap_or_default()),
            _ if message.len() as u64 >= LONGEST_MESSAGE => Err(RenderError::Failed("the page is over 64 MiB".into())),
            _ => Err(self.gone()),
        }
    }

    /// Sends a command and waits for its result, passing over events.
    pub async fn call(&mut self, tab: Option<&str>, method: &str, params: Value) -> Result<Value, RenderError> {
        let id = self.send(tab, method, params).await?;
        loop {
            match self.next().await? {
                message if message.id != Some(id) => {}
                Message { error: Some(error), .. } => return Err(RenderError::Failed(format!("{method}: {error}"))),
                message => return Ok(message.result),
            }
        }
    }

    fn gone(&self) -> RenderError {
        let log = std::fs::read_to_string(self.profile.path().join(LOG)).unwrap_or_default();
        let cause = log.lines().find(|line| line.contains("FATAL") || line.contains("sandbox"));
        let cause = cause.or(log.lines().next_back()).unwrap_or("it gave no reason");
        RenderError::Failed(format!("it quit: {}", cause.chars().take(300).collect::<String>()))
    }

    pub async fn stop(mut self) {
        self.kill();
        let _ = self.child.wait().await;
        // The pipe closes when the last of its processes is gone, and none can write to the profile.
        let _ = tokio::time::timeout(super::GRACE, tokio::io::copy(&mut self.messages, &mut tokio::io::sink())).await;
    }

    /// Until the shell is waited for, its id cannot pass to another group.
    fn kill(&self) {
        if let Some(group) = self.child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)) {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        self.kill();
    }
}
