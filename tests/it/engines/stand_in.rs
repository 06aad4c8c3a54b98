//! Search Console as its discovery document describes it. It checks signatures and tokens.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use aws_lc_rs::signature::{RSA_PKCS1_2048_8192_SHA256, UnparsedPublicKey};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chrono::NaiveDate;
use serde_json::{Value, json};

use crate::support::{Paper, Reply, Watch};

pub const ACCOUNT: &str = "newsmon@herald.iam.example";
pub const TOKEN: &str = "made-up-access-token";
const INSPECT: &str = "/v1/urlInspection/index:inspect";
const ROWS_TO_A_PAGE: usize = 10;

pub static KEY: LazyLock<rcgen::KeyPair> =
    LazyLock::new(|| rcgen::KeyPair::generate_for(&rcgen::PKCS_RSA_SHA256).unwrap());

pub struct Google {
    pub server: Paper,
    state: Arc<Mutex<State>>,
}

pub struct State {
    pub properties: Vec<String>,
    /// The `indexStatusResult` by address, and for all others.
    pub results: HashMap<String, Value>,
    pub result: Value,
    /// Only the last token is good, and only for this many calls.
    pub token_lasts: usize,
    sign_ins: usize,
    calls: usize,
    origin: String,
}

pub fn json_reply(status: u16, body: Value) -> Reply {
    Reply::status(status).header("content-type", "application/json").body(body.to_string())
}

pub fn error(code: u16, status: &str) -> Reply {
    json_reply(code, json!({"error": {"code": code, "status": status, "message": "It failed."}}))
}

pub fn indexed() -> Value {
    json!({"verdict": "PASS", "coverageState": "Submitted and indexed", "lastCrawlTime": "2026-03-03T01:12:00Z"})
}

pub fn passed_over() -> Value {
    json!({"verdict": "NEUTRAL", "coverageState": "Crawled - currently not indexed", "pageFetchState": "SUCCESSFUL"})
}

impl Google {
    /// Starts it, and joins `watch` to it.
    pub fn of(watch: &mut Watch) -> Self {
        let server = Paper::new();
        let state = Arc::new(Mutex::new(State {
            properties: vec!["sc-domain:other.example".into(), watch.paper.url("/")],
            results: HashMap::new(),
            result: indexed(),
            token_lasts: usize::MAX,
            sign_ins: 0,
            calls: 0,
            origin: server.origin.clone(),
        }));
        let shared = state.clone();
        server.script("*", move |seen| {
            let bearer = seen.headers.get("authorization").map_or("", |value| value.to_str().unwrap());
            shared.lock().unwrap().answer(&seen.path, bearer, &seen.body)
        });
        let google = Self { server, state };
        watch.folder.write("account.json", google.account().to_string());
        watch.config["search_console"] = json!({"key_file": "account.json", "api_url": google.server.url("/")});
        google
    }

    pub fn account(&self) -> Value {
        json!({
            "type": "service_account",
            "project_id": "herald-1",
            "client_email": ACCOUNT,
            "private_key": KEY.serialize_pem(),
            "token_uri": self.server.url("/token"),
        })
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn fail_inspections(&self, reply: Reply) {
        self.server.set(INSPECT, reply);
    }

    pub fn mend_inspections(&self) {
        self.server.mend(INSPECT);
    }

    /// The addresses that it was asked about, in order.
    pub fn inspected(&self) -> Vec<String> {
        let url = |body: &str| serde_json::from_str::<Value>(body).unwrap()["inspectionUrl"].as_str().unwrap().into();
        self.server.requests_for(INSPECT).iter().map(|seen| url(&seen.body)).collect()
    }
}

impl State {
    fn answer(&mut self, path: &str, bearer: &str, body: &str) -> Reply {
        if path == "/token" {
            return self.sign_in(body);
        }
        self.calls += 1;
        if bearer != format!("Bearer {TOKEN}-{}", self.sign_ins) || self.calls > self.token_lasts {
            return error(401, "UNAUTHENTICATED");
        }
        if path == "/webmasters/v3/sites" {
            let entry = |url| json!({"siteUrl": url, "permissionLevel": "SITE_FULL_USER"});
            let entries: Vec<_> = self.properties.iter().map(entry).collect();
            return json_reply(200, if entries.is_empty() { json!({}) } else { json!({"siteEntry": entries}) });
        }
        let asked: Value = serde_json::from_str(body).unwrap_or_default();
        let (property, method) = match path.strip_prefix("/webmasters/v3/sites/").and_then(|rest| rest.split_once('/'))
        {
            Some((property, method)) => (percent_encoding::percent_decode_str(property).decode_utf8_lossy(), method),
            None => (asked["siteUrl"].as_str().unwrap_or_default().into(), path),
        };
        if !self.properties.iter().any(|known| *known == property) {
            return error(403, "PERMISSION_DENIED");
        }
        let answer = match method {
            INSPECT => {
                let result = self.results.get(asked["inspectionUrl"].as_str().unwrap()).unwrap_or(&self.result);
                json!({"inspectionResult": {"indexStatusResult": result}})
            }
            "sitemaps" => json!({"sitemap": [
                {"path": format!("{property}new.xml"), "isPending": true},
                {"path": format!("{property}news.xml"), "lastDownloaded": "2026-03-03T00:30:00.000Z", "errors": "3", "warnings": "0"},
            ]}),
            "searchAnalytics/query" => analytics(&asked),
            _ => return error(404, "NOT_FOUND"),
        };
        json_reply(200, answer)
    }

    fn sign_in(&mut self, form: &str) -> Reply {
        let form: HashMap<_, _> = url::form_urlencoded::parse(form.as_bytes()).collect();
        let (signed, signature) = form["assertion"].rsplit_once('.').unwrap();
        let decoded = |part| BASE64_URL_SAFE_NO_PAD.decode(part).unwrap();
        let claims: Value = serde_json::from_slice(&decoded(signed.split_once('.').unwrap().1)).unwrap();
        let key = UnparsedPublicKey::new(&RSA_PKCS1_2048_8192_SHA256, KEY.public_key_raw());
        let sound = key.verify(signed.as_bytes(), &decoded(signature)).is_ok()
            && form["grant_type"] == "urn:ietf:params:oauth:grant-type:jwt-bearer"
            && claims["iss"] == ACCOUNT
            && claims["aud"] == format!("{}/token", self.origin)
            && claims["scope"] == "https://www.googleapis.com/auth/webmasters.readonly"
            && claims["exp"].as_i64().unwrap() - claims["iat"].as_i64().unwrap() <= 3600;
        if !sound {
            return json_reply(400, json!({"error": "invalid_grant", "error_description": "Invalid JWT Signature."}));
        }
        (self.sign_ins, self.calls) = (self.sign_ins + 1, 0);
        json_reply(200, json!({"access_token": format!("{TOKEN}-{}", self.sign_ins), "expires_in": 3599}))
    }
}

/// As many clicks as the day of the month, for Search and Discover. The last two days are unfinished.
fn analytics(asked: &Value) -> Value {
    let [first, last] =
        ["startDate", "endDate"].map(|name| asked[name].as_str().unwrap().parse::<NaiveDate>().unwrap());
    let unfinished = if asked["dataState"] == "FINAL" { 2 } else { 0 };
    let days = first.iter_days().take_while(|day| (last - *day).num_days() >= unfinished);
    let row =
        |day: NaiveDate| json!({"keys": [day.to_string()], "clicks": chrono::Datelike::day(&day), "impressions": 1e3});
    let rows: Vec<_> =
        days.skip(asked["startRow"].as_u64().unwrap_or(0) as usize).take(ROWS_TO_A_PAGE).map(row).collect();
    if rows.is_empty() || !matches!(asked["type"].as_str(), Some("WEB" | "DISCOVER")) {
        json!({})
    } else {
        json!({"rows": rows})
    }
}
