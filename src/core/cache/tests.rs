use super::AnsweredBy::{Cache, Origin, Unknown};
use super::*;

/// What is kept of these header lines.
fn kept(lines: &str) -> Vec<(String, String)> {
    let header = |line: &str| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.into()));
    headers(&Response {
        url: "https://herald.example/".parse().unwrap(),
        status: 200,
        headers: lines.lines().filter_map(header).collect(),
        body: Vec::new(),
        elapsed: Span::millis(200),
        redirects: Vec::new(),
        address: None,
        certificate: None,
    })
}

#[test]
fn cache_status_is_read_member_by_member_and_line_by_line() {
    for (lines, expected) in [
        ("Cache-Status: Edge; hit; ttl=-412", Cache),
        ("Cache-Status: Edge; fwd=stale; fwd-status=200; stored", Origin),
        ("Cache-Status: Edge; fwd=stale; fwd-status=304", Cache),
        ("Cache-Status: Shield; hit, \"Edge\"; fwd=uri-miss", Cache),
        ("Cache-Status: Shield; fwd=uri-miss\nCache-Status: Edge;hit", Cache),
        ("Cache-Status: Shield; fwd=bypass\nCache-Status: Edge; fwd=miss", Origin),
        ("Cache-Status: hit; fwd=miss; key=\"/a;hit,\\\"; hit\"", Origin),
        ("Cache-Status: Edge; hit=?0", Unknown),
        ("Cache-Status: HIT", Cache),
    ] {
        assert_eq!(answered_by(&kept(lines), Span::millis(200)), expected, "{lines}");
    }
}

#[test]
fn a_hit_in_any_vendors_header_outranks_the_misses() {
    for (lines, expected) in [
        ("X-Cache: TCP_MEM_HIT from a23-1-2-3 (AkamaiGHost)", Cache),
        ("X-Cache: TCP_REFRESH_MISS from a23-1-2-3\nX-Cache-Remote: TCP_MISS from a96", Origin),
        ("Akamai-Cache-Status: Miss from child, HitStale from parent", Cache),
        ("Akamai-Cache-Status: NotCacheable from child", Origin),
        ("Server-Timing: edge; dur=1, cdn-cache; desc=HIT", Cache),
        ("Server-Timing: db-hit; dur=3\nServer-Timing: cdn-cache; desc=MISS", Origin),
        ("CF-Cache-Status: DYNAMIC\nX-LiteSpeed-Cache: hit,litemage", Cache),
        ("X-LiteSpeed-Cache: miss", Origin),
        ("X-Vercel-Cache: PRERENDER", Cache),
        ("X-Vercel-Cache: MISS\nX-Nextjs-Cache: STALE", Cache),
        ("X-FastCGI-Cache: UPDATING", Cache),
        ("X-Proxy-Cache: EXPIRED", Origin),
        ("X-SRCache-Fetch-Status: BYPASS", Origin),
        ("X-Cache: MISS, HIT", Cache),
        ("X-Varnish: 32770 3\nAge: 0", Cache),
        ("X-Varnish: 32770", Origin),
        ("X-Varnish: 32770\nX-Varnish: 98311", Origin),
        ("X-Varnish: 32770 3\nX-Varnish: 98311", Cache),
        ("X-Varnish: edge 3", Unknown),
        ("X-Cache: Miss from whitehall.example\nAge: 1", Origin),
        ("X-Cache: MISS\nAge: 600", Cache),
        ("Cache-Control: stale-while-revalidate=60\nX-Cache-Hits: 0\nVia: 1.1 varnish\nAge: 0", Unknown),
        ("", Unknown),
    ] {
        assert_eq!(answered_by(&kept(lines), Span::millis(200)), expected, "{lines}");
    }
}

#[test]
fn only_cache_headers_are_kept_and_none_grows_without_limit() {
    let lines = format!("X-Cache-Key: /secret\nAge: 5\nX-LiteSpeed-Cache: hit\nX-Cache: {}", "한".repeat(900));
    let kept: Vec<_> = kept(&lines).into_iter().map(|(name, value)| (name, value.len())).collect();
    assert_eq!(kept, [("Age".into(), 1), ("X-LiteSpeed-Cache".into(), 3), ("X-Cache".into(), 498)]);
}
