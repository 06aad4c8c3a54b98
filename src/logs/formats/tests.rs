use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use super::{address, agent, referrer};

const COMBINED: &str =
    r#"192.0.2.1 - - [03/Mar/2026:10:00:09 +0900] "GET /a?b=1 HTTP/1.1" 200 51 "https://r.example/" "Bot/1 (+x)""#;
const CADDY: &str = r#"{"level":"info","ts":1772499609.9,"request":{"remote_ip":"10.0.0.1","client_ip":"192.0.2.1","method":"GET","host":"h.example","uri":"/a?b=1","headers":{"User-Agent":["Bot/1 (+x)"],"Referer":["https:\/\/r.example\/"]}},"duration":0.25,"status":200}"#;
const CLOUDFLARE: &str = r#"{"ClientIP":"192.0.2.1","ClientRequestHost":"h.example","ClientRequestMethod":"GET","ClientRequestURI":"/a?b=1","ClientRequestReferer":"https://r.example/","ClientRequestUserAgent":"Bot/1 (+x)","EdgeResponseStatus":200,"EdgeTimeToFirstByteMs":250,"EdgeStartTimestamp":1772499609000000000}"#;
const BALANCER: &str = r#"h2 2026-03-03T01:00:09.186641Z app/lb/50 192.0.2.1:2817 10.0.0.1:80 0.000 0.249 0.001 200 200 34 366 "GET https://h.example/a?b=1 HTTP/2.0" "Bot/1 (+x)" ECDHE TLSv1.2 "-""#;
const FIELDS: &str = "#Fields: date time c-ip cs-method cs(Host) cs-host cs-uri-stem cs-uri-query sc-status cs(Referer) cs(User-Agent) time-taken";
const IIS: &str = "2026-03-03 01:00:09 192.0.2.1 GET - h.example /a b=1 200 https://r.example/ Bot/1+(+x) 250";
const CLOUDFRONT: &str = "2026-03-03\t01:00:09\t192.0.2.1\tGET\td1.cloudfront.example\th.example\t/a\tb=1\t200\thttps://r.example/\tBot/1%20(+x)\t0.250";

fn field(text: &str) -> Field<'_> {
    text.as_bytes().into()
}

fn request() -> LogEntry<'static> {
    LogEntry {
        at: "2026-03-03T01:00:09Z".parse().unwrap(),
        peer: field("192.0.2.1"),
        forwarded: field(""),
        host: field("h.example"),
        method: field("GET"),
        target: field("/a?b=1"),
        status: 200,
        referrer: field("https://r.example/"),
        agent: field("Bot/1 (+x)"),
        millis: Some(250),
    }
}

fn parse(line: &str) -> Result<LogEntry<'_>, UnreadableLine> {
    let mut parser = Parser::default();
    parser.direct(FIELDS.as_bytes());
    parser.parse(line.as_bytes())
}

#[test]
fn every_format_gives_the_same_request() {
    assert_eq!(parse(COMBINED), Ok(LogEntry { host: field(""), millis: None, ..request() }));
    assert_eq!(parse(&format!("h.example {COMBINED} 0.250 0.100")), Ok(request()));
    assert_eq!(parse(&format!(r#"{COMBINED} "-" uct="0.001" rt=0.250 host="h.example""#)), Ok(request()));
    assert_eq!(parse(CADDY), Ok(request()));
    assert_eq!(
        parse(&CADDY.replace("1772499609.9", r#""2026-03-03T10:00:09.9+0900""#).replace("0.25", r#""250ms""#)),
        Ok(request())
    );
    for time in ["1772499609000000000", "1772499609", r#""2026-03-03T01:00:09Z""#] {
        assert_eq!(parse(&CLOUDFLARE.replace("1772499609000000000", time)), Ok(request()));
    }
    for status in ["200.0", r#""200""#] {
        assert_eq!(parse(&CLOUDFLARE.replace(":200,", &format!(":{status},"))), Ok(request()));
    }
    assert_eq!(parse(BALANCER), Ok(LogEntry { referrer: field(""), ..request() }));
    assert_eq!(parse(IIS), Ok(LogEntry { agent: field("Bot/1 ( x)"), ..request() }));
    assert_eq!(parse(CLOUDFRONT), Ok(request()));
}

#[test]
fn caddys_every_form_of_time_and_duration_is_read() {
    for time in [
        r#""2026/03/03 01:00:09""#,
        r#""2026/03/03 01:00:09.900""#,
        r#""03/Mar/2026:01:00:09 +0000""#,
        "1772499609900.5",
    ] {
        assert_eq!(parse(&CADDY.replace("1772499609.9", time)), Ok(request()), "{time}");
    }
    for (duration, millis) in [("250", 250), ("250000000", 250), (r#""1m2.5s""#, 62_500), (r#""2100µs""#, 2)] {
        assert_eq!(parse(&CADDY.replace("0.25", duration)).unwrap().millis, Some(millis), "{duration}");
    }
}

#[test]
fn a_servers_own_lines_are_no_visits() {
    let with = |line: &str, field: &str| parse(&line.replacen('{', &format!("{{{field},"), 1)).map(drop);
    assert_eq!(with(CADDY, r#""logger":"http.log.access.log0""#), Ok(()));
    assert_eq!(with(CADDY, r#""logger":"http.log.error.log0""#), Err(UnreadableLine::Internal));
    assert_eq!(with(CLOUDFLARE, r#""ClientRequestSource":"eyeball""#), Ok(()));
    assert_eq!(with(CLOUDFLARE, r#""ClientRequestSource":"earlyHintsCache""#), Err(UnreadableLine::Internal));
}

#[test]
fn cloudfronts_newer_outputs_give_the_same_request() {
    let json = r#"{"date":"2026-03-03","time":"01:00:09","c-ip":"192.0.2.1","cs-method":"GET","x-host-header":"h.example","cs-uri-stem":"/a","cs-uri-query":"b=1","sc-status":"200","cs(Referer)":"https://r.example/","cs(User-Agent)":"Bot/1%20(+x)","x-forwarded-for":"-","time-taken":"0.250"}"#;
    assert_eq!(parse(json), Ok(request()));
    assert_eq!(parse(&json.replace(r#""date":"2026-03-03""#, r#""timestamp(ms)":"1772499609123""#)), Ok(request()));
    let fields = FIELDS.replace("cs-host", "x-host-header");
    for header in [&fields, &fields["#Fields: ".len()..]] {
        let mut parser = Parser::default();
        assert!(!is_request(header.as_bytes()));
        parser.direct(header.as_bytes());
        assert_eq!(parser.parse(CLOUDFRONT.replace('\t', " ").as_bytes()), Ok(request()));
    }
    let raw = "2026-03-03 01:00:09 ICN1 9 192.0.2.1 GET d1.example /a 200 https://r.example/ Bot/1%20(+x) b=1 - Hit id h.example https 9 0.250";
    assert_eq!(Parser::default().parse((raw.to_owned() + &" -".repeat(14)).as_bytes()), Ok(request()));
}

#[test]
fn a_w3c_value_in_quotes_is_one_cell() {
    let line = IIS.replace("GET -", r#"GET "a ""b"" c""#).replace("Bot/1+(+x)", r#""Bot/1 (+x)""#);
    assert_eq!(parse(&line), Ok(request()));
}

#[test]
fn a_prefix_from_syslog_is_passed_over() {
    for prefix in [
        "Mar  3 10:00:09 web1 nginx: ",
        "<190>Mar 13 10:00:09 10.0.0.7 httpd[812]: ",
        "2026-03-03T10:00:09.123+09:00 web1 nginx_access[1]: ",
        "<190>1 2026-03-03T01:00:09Z web1 caddy 812 - - ",
    ] {
        assert_eq!(parse(&format!("{prefix}{COMBINED}")), parse(COMBINED), "{prefix}");
        assert_eq!(parse(&format!("{prefix}{CADDY}")), Ok(request()), "{prefix}");
    }
    assert_eq!(parse(&format!("web-1  | {COMBINED}")), parse(COMBINED));
}

#[test]
fn escapes_are_undone_once() {
    let nginx = COMBINED.replace("/a?b=1", r"/\xED\x95\x9C").replace("Bot/1 (+x)", r"a \x22b\x22");
    let apache = COMBINED.replace("/a?b=1", r"/\xed\x95\x9c").replace("Bot/1 (+x)", r#"a \"b\""#);
    for line in [nginx, apache] {
        let entry = parse(&line).unwrap();
        assert_eq!((entry.target, entry.agent), (field("/한"), field("a \"b\"")));
    }
    assert_eq!(parse(&CLOUDFRONT.replace("/a\t", "/%25ED\t")).unwrap().target, field("/%ED?b=1"));
}

#[test]
fn addresses_are_found_wherever_servers_put_them() {
    let seen = |line: String| {
        let entry = parse(&line).unwrap();
        [entry.host, entry.peer, entry.forwarded].map(|field| String::from_utf8(field.into()).unwrap())
    };
    assert_eq!(
        seen(format!(r#"{COMBINED} "10.0.0.9:80" "203.0.113.1, 10.0.0.2""#)),
        ["", "192.0.2.1", "203.0.113.1, 10.0.0.2"]
    );
    assert_eq!(seen(format!("203.0.113.1, {COMBINED}")), ["", "192.0.2.1", "203.0.113.1,"]);
    let through = |list: &str| seen(COMBINED.replace("192.0.2.1", &format!("10.0.0.5 ({list})")));
    assert_eq!(through("192.0.2.1, 10.0.0.2"), ["", "10.0.0.5", "192.0.2.1, 10.0.0.2"]);
    assert_eq!(through("-"), ["", "10.0.0.5", ""]);
    assert_eq!(seen(format!("127.0.0.1:8080 {COMBINED}")), ["127.0.0.1:8080", "192.0.2.1", ""]);
    assert_eq!(seen(COMBINED.replace("192.0.2.1 - -", "2001:db8::1 - Kim [Min] su")), ["", "2001:db8::1", ""]);
    assert_eq!(seen(BALANCER.replace("192.0.2.1", "2001:db8::1")), ["h.example", "2001:db8::1", ""]);
}

#[test]
fn what_was_no_request_is_still_a_line() {
    for request in ["-", "", r"\x16\x03\x01"] {
        let line = COMBINED.replace("GET /a?b=1 HTTP/1.1", request).replace(" 200 ", " 400 ");
        assert_eq!(parse(&line).map(|entry| (entry.target, entry.status)), Ok((field(""), 400)));
    }
}

#[test]
fn a_damaged_line_is_never_taken_for_a_request() {
    for length in 0..COMBINED.len() {
        assert!(parse(&COMBINED[..length]).is_err(), "{length}");
    }
    for line in [
        format!("{COMBINED}\r{COMBINED}"),
        format!("{}{COMBINED}", &COMBINED[..50]),
        format!("{COMBINED} {}", "x".repeat(MAX_LINE)),
        COMBINED.replace("03/Mar", "30/Feb"),
        COMBINED.replace(" 200 ", " 2000 "),
        IIS.replace("Bot/1+", "Bot/1 "),
        r#"{"level":"info","ts":1772499609.9,"msg":"serving"}"#.into(),
    ] {
        assert_eq!(parse(&line), Err(UnreadableLine::Unknown), "{line:.200}");
    }
}

#[test]
fn a_format_without_the_user_agent_is_named() {
    assert_eq!(parse(COMBINED.split(" \"https").next().unwrap()), Err(UnreadableLine::NoAgent));
    assert_eq!(parse(&CLOUDFLARE.replace("UserAgent", "Scheme")), Err(UnreadableLine::NoAgent));
}

#[test]
fn a_site_s_own_format_is_followed() {
    for (format, line) in [
        (
            "$time_iso8601|$remote_addr|$request_method|$host$uri$is_args$args|$status|$request_time|$http_referer|$http_user_agent",
            "2026-03-03T10:00:09+09:00|192.0.2.1|GET|h.example/a?b=1|200|0.250|https://r.example/|Bot/1 (+x)",
        ),
        (
            r#"$host $remote_addr $time_local $request $upstream_addr $status $request_time "$http_referer" "$http_user_agent""#,
            r#"h.example 192.0.2.1 03/Mar/2026:10:00:09 +0900 GET /a?b=1 HTTP/2.0 a:80, b:80 : c:80 200 0.250 "https://r.example/" "Bot/1 (+x)" more"#,
        ),
        (
            r#"{"t":$msec,"u":"$remote_user","ip":"$remote_addr","m":"$request_method","h":"$host","p":"$uri","q":"$args","s":$status,"d":$request_time,"r":"$http_referer","a":"$http_user_agent"}"#,
            r#"{"t":1772499609.123,"u":"\",\"ip\":\"","ip":"192.0.2.1","m":"GET","h":"h.example","p":"/a","q":"b=1","s":200,"d":0.250,"r":"https://r.example/","a":"Bot/1 (+x)"}"#,
        ),
    ] {
        let mut parser = Parser::new(Some(format.parse().unwrap()));
        assert_eq!(parser.parse(line.as_bytes()), Ok(request()), "{format}");
        assert_eq!(parser.parse(CADDY.as_bytes()), Ok(request()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_damage_to_a_line_panics(
        line in prop::sample::select(&[COMBINED, CADDY, CLOUDFLARE, BALANCER, IIS, CLOUDFRONT][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b" \t\"\\[],=:-9x\xff"[..])), 0..6),
        end in any::<prop::sample::Index>(),
    ) {
        let mut line = line.as_bytes().to_vec();
        for (at, byte) in edits {
            *at.get_mut(&mut line) = byte;
        }
        let mut parser = Parser::new(Some(r#"$remote_addr - $x [$time_local] "$request" $status $y $http_user_agent|"#.parse().unwrap()));
        parser.direct(FIELDS.as_bytes());
        for text in [&line[..], &line[..end.index(line.len())]] {
            if let Ok(entry) = parser.parse(text) {
                address::client(&entry, &[]);
                agent::classify(&entry.agent);
                referrer::parse(referrer::authority(&entry.referrer));
            }
            prop_assert!(!blank_out(text).contains("192"));
        }
    }
}

#[test]
fn a_challenge_or_a_dropped_request_is_a_refusal_and_no_fetch() {
    let entry =
        |method: &'static str, status| LogEntry { method: method.as_bytes().into(), status, ..LogEntry::default() };
    for status in [202, 401, 403, 405, 444] {
        assert!(entry("GET", status).is_refused() && !entry("GET", status).is_fetch(), "{status}");
    }
    assert!(!entry("POST", 202).is_refused() && !entry("GET", 404).is_refused());
}
