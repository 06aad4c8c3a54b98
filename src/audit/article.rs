//! An article's page: may a crawler index it, and is the story in it?

use url::Url;

use super::visit::{Auditor, GOOGLE_BYTES};
use crate::judge::access::findings::Role;
use crate::model::access::{Fault, Finding, Proof};
use crate::model::listing::ArticlePage;
use crate::read::access::content::prose_length;
use crate::read::access::{declares_paywall, in_place_of_article};
use crate::read::{self, Document};

/// A script that adds fewer characters adds a widget, not the story.
const STORY_CHARACTERS: usize = 150;
/// HTML with this much prose holds the story already, whatever scripts add.
const WHOLE_STORY: usize = 800;

impl Auditor<'_> {
    pub async fn article(&self, url: &Url, render: bool) -> (Vec<Finding>, ArticlePage) {
        let (mut found, visit) = self.visit(url, Role::Article).await;
        let Some(visit) = visit.filter(|visit| visit.access.login.is_none()) else {
            return (found, ArticlePage::default());
        };
        let document = self.document(&visit.response);
        let (page, html) = (read::article_page(document), read::text(document));
        let raw = prose_length(&html);
        found.extend(self.canonical(url, &visit.response, page.canonical.as_ref(), Role::Article));
        if let Some(notice) =
            in_place_of_article(&html, document.url).filter(|_| page.published.or(page.dated).is_none())
        {
            found.push(Fault::WrongPage.at(url, Proof::quote(notice)));
            return (found, page);
        }
        let paywall = declares_paywall(document.body);
        found.extend(paywall.then(|| Fault::Paywall.at(url, Proof::None)));

        let bytes = document.body.len();
        if bytes > GOOGLE_BYTES {
            let kept = prose_length(&read::text(Document { body: &document.body[..GOOGLE_BYTES], ..document }));
            let fault = if kept * 2 < raw { Fault::CutOff } else { Fault::LargePage };
            found.push(Finding { agent: Some("Googlebot"), ..fault.at(url, Proof::Size { bytes, entries: None }) });
        }
        if render
            && visit.access.scripted
            && let Some(shown) = self.render(url, &visit, Role::Article, &mut found).await
        {
            let rendered = prose_length(&read::text(self.document(&shown.page)));
            if raw < WHOLE_STORY && rendered >= (raw * 2).max(raw + STORY_CHARACTERS) {
                found.push(Fault::TextNeedsScript.at(url, Proof::Characters { raw, rendered }));
                found.extend(self.forbidden_resources(&shown).await);
            }
        }
        (found, page)
    }
}
