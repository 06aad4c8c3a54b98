//! What `links` shows on a terminal.

use chrono_tz::Tz;

use crate::core::{Language, Time};
use crate::document::terminal::{Page, Screen, Tone, shorten};
use crate::document::words::t;
use crate::read::Decision;
use crate::read::listing::{Format, Link, Listing};
use crate::urls::decoded;

pub fn describe(
    listing: &Listing,
    decisions: Option<&[Decision]>,
    zone: Tz,
    language: Language,
    screen: Screen,
) -> String {
    let mut page = Page::new(screen);
    let (key, count) = match listing.format {
        Format::Page => ("links-page", listing.links.len()),
        Format::Feed => ("links-feed", listing.links.len()),
        Format::Sitemap => ("links-sitemap", listing.links.len()),
        Format::SitemapIndex => ("links-index", listing.sitemaps.len()),
    };
    page.heading(t!(language, key, n = count));
    let clock = |at: Time| at.local(zone).format("%Y-%m-%d %H:%M %Z").to_string();
    let day = |at: Time| at.local(zone).format("(%Y-%m-%d)").to_string();
    let entry = |page: &mut Page, link: &Link| {
        let when = link.published.map(clock).or(link.dated.map(day)).unwrap_or_default();
        let address = decoded(&link.url);
        page.line(2, [Tone::Dim.on(when), link.title.as_deref().unwrap_or(&address).into()]);
        if link.title.is_some() {
            page.line(4, [Tone::Dim.on(address)]);
        }
    };
    match decisions.filter(|_| listing.format == Format::Page) {
        Some(decisions) => explain(&mut page, decisions, language),
        None => {
            let links = listing.links.iter().zip(listing.in_own_blocks());
            let (own, boxed): (Vec<_>, Vec<_>) = links.partition(|(_, own)| *own);
            own.iter().for_each(|(link, _)| entry(&mut page, link));
            if !boxed.is_empty() {
                page.heading(t!(language, "links-in-boxes", n = boxed.len()));
                boxed.iter().for_each(|(link, _)| entry(&mut page, link));
            }
        }
    }
    for child in &listing.sitemaps {
        page.line(2, [Tone::Dim.on(child.modified.map(clock).unwrap_or_default()), child.url.as_str().into()]);
    }
    page.gap();
    for warning in &listing.warnings {
        page.item(0, Tone::Warning.on(t!(language, "links-warning")), warning);
    }
    if listing.format == Format::Page && decisions.is_none() {
        page.paragraph(0, Tone::Dim.on(t!(language, "links-hint")));
    }
    page.finish()
}

fn explain(page: &mut Page, decisions: &[Decision], language: Language) {
    for (kept, heading, tone) in [(true, "links-kept", Tone::Good), (false, "links-dropped", Tone::Warning)] {
        let chosen: Vec<_> = decisions.iter().filter(|decision| decision.kept == kept).collect();
        page.heading(t!(language, heading, n = chosen.len()));
        for decision in chosen {
            page.line(2, [decoded(&decision.url).into(), Tone::Dim.on(shorten(&decision.text, 60))]);
            let reasons: Vec<_> =
                decision.reasons.iter().map(|code| t!(language, &format!("links-why-{code}"))).collect();
            page.paragraph(4, tone.on(reasons.join("; ")));
        }
    }
}
