use super::*;
use crate::core::Firewall::{self, *};
use crate::read::testing::response;

fn challenge(status: u16, header: &str, body: &str) -> Option<Firewall> {
    let mut answer = response(status, body);
    answer.headers.extend(header.split_once(": ").map(|(name, value)| (name.into(), value.into())));
    let access = Parsed::of(Document::of(&answer, chrono_tz::UTC)).access(&answer);
    assert!(
        access.firewall.is_none() || (access.directives.is_empty() && access.login.is_none() && !access.is_success())
    );
    access.firewall
}

const IMPERVA: &str = "<meta name=robots content=noindex><script src='/_Incapsula_Resource?a=1'></script>";

#[test]
fn a_challenge_is_known_by_its_headers_or_its_body() {
    let akamai = "<html><h1>Access Denied</h1>You don't have permission.<p>Reference&#32;&#35;18.1f2e</html>";
    for (status, header, body, firewall) in [
        (202, "x-amzn-waf-action: challenge", "", Aws),
        (405, "x-amzn-waf-action: captcha", "", Aws),
        (403, "cf-mitigated: challenge", "", Cloudflare),
        (403, "server: cloudflare", "<title>Attention Required!</title>", Cloudflare),
        (429, "x-vercel-mitigated: challenge", "", Vercel),
        (401, "x-datadome: protected", "", DataDome),
        (200, "", IMPERVA, Imperva),
        (202, "sg-captcha: challenge", "<meta http-equiv=refresh content='0;/x'>", SiteGround),
        (200, "", "<meta name=robots content=noindex><script id=anubis_challenge></script><a href=/>Home</a>", Anubis),
        (403, "", akamai, Akamai),
        (200, "", "<title>Human verification</title>", Unknown),
    ] {
        assert_eq!(challenge(status, header, body), Some(firewall), "{header} {body}");
    }
}

#[test]
fn a_page_that_only_stands_behind_a_firewall_is_none() {
    for (status, header, body) in [
        (200, "x-datadome: protected", list(0..3)),
        (200, "", format!("<title>Politics</title>{IMPERVA}<div id=app></div>")),
        (403, "server: cloudflare", "<h1>403 Forbidden</h1>".into()),
        (200, "", format!("{}<a href=/news/100009>Are you a robot? A town asks</a>", list(0..2))),
    ] {
        assert_eq!(challenge(status, header, &body), None, "{header} {body}");
    }
}
