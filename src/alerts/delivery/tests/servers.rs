//! Scripted stand-ins for a mail server and a webhook, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};

use mail_parser::MessageParser;

/// What a scripted mail or webhook server does, and what it has taken.
#[derive(Default)]
pub struct Script {
    /// A line that holds the first text is answered with the second. An empty answer is silence.
    pub answers: Vec<(&'static str, &'static str)>,
    pub connections: usize,
    /// SMTP commands, or the lines of HTTP heads.
    pub heard: Vec<String>,
    /// Recipients, and the mail or the webhook's body.
    pub taken: Vec<(Vec<String>, String)>,
}

pub struct Server {
    pub port: u16,
    script: Arc<Mutex<Script>>,
}

impl Server {
    pub fn start(talk: fn(&TcpStream, &Mutex<Script>) -> Option<()>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), script: Arc::default() };
        let script = server.script.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let script = script.clone();
                script.lock().unwrap().connections += 1;
                std::thread::spawn(move || talk(&stream, &script));
            }
        });
        server
    }

    pub fn script(&self) -> MutexGuard<'_, Script> {
        self.script.lock().unwrap()
    }

    /// Each mail as its subject and its recipients' names.
    pub fn mails(&self) -> Vec<String> {
        let describe = |(to, mail): &(Vec<String>, String)| {
            format!("{}: {}", MessageParser::default().parse(mail).unwrap().subject().unwrap(), to.join(" "))
        };
        self.script().taken.iter().map(describe).collect()
    }

    pub fn bodies(&self) -> Vec<String> {
        self.script().taken.iter().map(|(_, body)| body.trim().into()).collect()
    }
}

fn answer(script: &Mutex<Script>, heard: &str, usual: &'static str) -> &'static str {
    script.lock().unwrap().answers.iter().find(|(cue, _)| heard.contains(cue)).map_or(usual, |(_, answer)| answer)
}

pub const HANG_UP: &str = "(hang up)";

/// Hangul in an answer goes out as EUC-KR.
pub fn talk_smtp(mut stream: &TcpStream, script: &Mutex<Script>) -> Option<()> {
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
    let (mut to, mut said) = (Vec::new(), answer(script, "(greeting)", "220 ready"));
    loop {
        if said == HANG_UP {
            return None;
        } else if !said.is_empty() {
            stream.write_all(&encoding_rs::EUC_KR.encode(&format!("{said}\r\n")).0).ok()?;
        }
        if said.starts_with("354") {
            let mail = lines.by_ref().take_while(|line| line != ".").collect::<Vec<_>>().join("\r\n");
            said = answer(script, &mail, "250 queued");
            if !said.starts_with(['4', '5']) {
                script.lock().unwrap().taken.push((to.clone(), mail));
            }
            continue;
        }
        let line = lines.next()?;
        script.lock().unwrap().heard.push(line.clone());
        said = answer(script, &line, if line == "DATA" { "354 go on" } else { "250 ok" });
        to.extend(
            line.strip_prefix("RCPT TO:<")
                .filter(|_| said == "250 ok")
                .and_then(|to| Some(to.split_once('@')?.0.into())),
        );
    }
}

/// The answer is a status, perhaps with headers after it, and a body after an empty line.
pub fn talk_http(mut stream: &TcpStream, script: &Mutex<Script>) -> Option<()> {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let body = std::io::read_to_string(reader.take(length.unwrap_or(0))).ok()?;
    let said = answer(script, &body, "200 OK");
    script.lock().unwrap().heard.extend(head);
    if said.starts_with('2') {
        script.lock().unwrap().taken.push((Vec::new(), body));
    }
    let (status, content) = said.split_once("\r\n\r\n").unwrap_or((said, ""));
    stream.write_all(format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{content}", content.len()).as_bytes()).ok()
}
