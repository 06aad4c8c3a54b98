//! The table of firewalls, and how each one's challenge is known.

use serde::{Deserialize, Serialize};

use super::response::Response;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Firewall {
    Aws,
    Cloudflare,
    Vercel,
    DataDome,
    Imperva,
    SiteGround,
    Anubis,
    Akamai,
    Human,
    Sucuri,
    Cafe24,
    Unknown,
}

pub struct Signs {
    pub firewall: Firewall,
    name: &'static str,
    /// Sent only with a challenge.
    header: Option<&'static str>,
    /// Sent with the site's own pages too, so it marks a challenge only with status 401 or 403.
    refusal_header: Option<&'static str>,
    /// The `Server` header of a site behind it. It names the vendor of a challenge that is known otherwise.
    server: Option<&'static str>,
    /// Found only in a challenge itself.
    pub markup: &'static [&'static str],
    /// Added to the site's own pages too, so it marks a challenge only on a page with nothing else.
    pub script: Option<&'static str>,
}

const fn signs(firewall: Firewall, name: &'static str, markup: &'static [&'static str]) -> Signs {
    Signs { firewall, name, header: None, refusal_header: None, server: None, markup, script: None }
}

pub const FIREWALLS: [Signs; 11] = {
    use Firewall::*;
    [
        Signs { header: Some("x-amzn-waf-action"), ..signs(Aws, "AWS WAF", &["window.gokuProps"]) },
        Signs {
            header: Some("cf-mitigated"),
            server: Some("cloudflare"),
            ..signs(Cloudflare, "Cloudflare", &["_cf_chl_opt", "cf-browser-verification"])
        },
        Signs { header: Some("x-vercel-mitigated"), server: Some("vercel"), ..signs(Vercel, "Vercel", &[]) },
        Signs { refusal_header: Some("x-datadome"), ..signs(DataDome, "DataDome", &["captcha-delivery.com"]) },
        Signs { script: Some("/_Incapsula_Resource"), ..signs(Imperva, "Imperva", &["Incapsula incident ID"]) },
        Signs { header: Some("sg-captcha"), ..signs(SiteGround, "SiteGround", &["/.well-known/sgcaptcha"]) },
        signs(Anubis, "Anubis", &["anubis_challenge", "/.within.website/x/cmd/anubis"]),
        Signs { server: Some("akamaighost"), ..signs(Akamai, "Akamai", &["sec-if-cpt-container"]) },
        signs(Human, "HUMAN (PerimeterX)", &["id=\"px-captcha\""]),
        signs(Sucuri, "Sucuri", &["sucuri_cloudproxy_js"]),
        signs(Cafe24, "Cafe24", &["/cupid.js"]),
    ]
};

impl Firewall {
    pub fn name(self) -> Option<&'static str> {
        FIREWALLS.iter().find(|signs| signs.firewall == self).map(|signs| signs.name)
    }

    /// The one whose challenge this is, if the headers say so.
    pub fn by_headers(response: &Response) -> Option<Self> {
        let has = |name: Option<&str>| name.is_some_and(|name| response.header(name).is_some());
        let is_refusal = matches!(response.status, 401 | 403);
        let is_its = |signs: &&Signs| has(signs.header) || (is_refusal && has(signs.refusal_header));
        FIREWALLS.iter().find(is_its).map(|signs| signs.firewall)
    }

    /// The one that the site stands behind.
    pub fn by_server(response: &Response) -> Self {
        let server = response.header("server").map(str::to_ascii_lowercase);
        let is_its = |signs: &&Signs| signs.server.is_some() && signs.server == server.as_deref();
        FIREWALLS.iter().find(is_its).map_or(Self::Unknown, |signs| signs.firewall)
    }
}
