//! Sitemaps: plain, news, index and text.

use encoding_rs::UTF_8;
use url::Url;

use super::{Faults, TagKind, Tags, XmlTag};
use crate::read::listing::{Child, Format, Link, Listing, Stated, Unreadable};
use crate::read::{Document, address, limits, line, xml};
use crate::urls::Key;

/// The contents of one `<url>` or `<sitemap>`, still escaped.
#[derive(Default)]
struct SitemapEntry<'a> {
    location: &'a str,
    /// Some generators put all their addresses into one entry.
    more_locations: Vec<&'a str>,
    is_news: bool,
    modified: &'a str,
    published: &'a str,
    title: &'a str,
}

pub fn read_xml(text: &str, document: Document) -> Result<Listing, Unreadable> {
    let mut tags = Tags::new(text);
    let root = std::iter::from_fn(|| tags.next()).find(|tag| tag.is("urlset") || tag.is("sitemapindex"));
    let root = root.ok_or_else(|| Unreadable::Malformed("it has no <urlset>".into()))?;
    let mut listing = Listing::new(if root.is("urlset") { Format::Sitemap } else { Format::SitemapIndex });
    let mut faults = Faults { cut_off: root.kind == TagKind::Start, ..Faults::default() };
    let is_entry = |tag: &XmlTag| tag.kind == TagKind::Start && (tag.is("url") || tag.is("sitemap"));
    let mut next = tags.next();
    while let Some(tag) = next {
        faults.cut_off &= !(tag.kind == TagKind::End && tag.name == root.name);
        if is_entry(&tag) {
            let mut entry = SitemapEntry::default();
            next = read_entry(&mut tags, &tag, root.name, &mut entry);
            add(&mut listing, &entry, document, &mut faults);
            limits::check_links(listing.links.len() + listing.sitemaps.len() + entry.more_locations.len())?;
            listing.several_locations += usize::from(!entry.more_locations.is_empty());
            for location in entry.more_locations {
                add(&mut listing, &SitemapEntry { location, ..SitemapEntry::default() }, document, &mut faults);
            }
        } else {
            faults.without_link += usize::from(tag.kind == TagKind::Start && tag.is("loc"));
            next = tags.next();
        }
    }
    if let count @ 1.. = listing.several_locations {
        listing.warnings.push(format!("entries with several <loc>: {count}; all were read, but a crawler takes one"));
    }
    faults.syntax = tags.finish();
    faults.finish(listing)
}

/// Returns the tag that ended the entry.
fn read_entry<'a>(tags: &mut Tags<'a>, start: &XmlTag, root: &str, entry: &mut SitemapEntry<'a>) -> Option<XmlTag<'a>> {
    let mut in_news = false;
    while let Some(tag) = tags.next() {
        if tag.name == start.name || tag.name == root {
            return Some(tag);
        }
        let field = match tag.local_name() {
            "news" => {
                in_news = tag.kind == TagKind::Start;
                entry.is_news = true;
                continue;
            }
            _ if tag.kind != TagKind::Start => continue,
            "loc" if tag.prefix() == start.prefix() && entry.location.is_empty() => &mut entry.location,
            "loc" if tag.prefix() == start.prefix() => {
                entry.more_locations.push(tags.content(&tag, start.name));
                continue;
            }
            "lastmod" => &mut entry.modified,
            "publication_date" if in_news || tag.prefix() == "news" => &mut entry.published,
            "title" if in_news || tag.prefix() == "news" => &mut entry.title,
            // Images and videos have their own locations, titles and dates.
            "image" | "video" | "publication" => {
                tags.content(&tag, start.name);
                continue;
            }
            _ => continue,
        };
        *field = tags.content(&tag, start.name);
    }
    None
}

fn add(listing: &mut Listing, entry: &SitemapEntry, document: Document, faults: &mut Faults) {
    let location = xml::text(entry.location);
    let Some(link) = link_to(&location, document.url) else {
        faults.without_link += 1;
        return;
    };
    let mut stamp = |content: &str| (!content.is_empty()).then(|| faults.date(&xml::text(content), document.zone))?;
    let modified = stamp(entry.modified).map(|stated| stated.at);
    if listing.format == Format::SitemapIndex {
        listing.sitemaps.extend(Url::parse(&link.url).ok().map(|url| Child { url, modified }));
        return;
    }
    let published = stamp(entry.published);
    listing.links.push(Link {
        title: line::title(&xml::text(entry.title)),
        published: published.and_then(Stated::moment),
        dated: published.and_then(Stated::day).or(modified),
        stated: published,
        news: entry.is_news,
        ..link
    });
}

fn link_to(location: &str, base: &Url) -> Option<Link> {
    if let Some(key) = address::plain_key(location, base) {
        return Some(Link::new(location.into(), key));
    }
    // A path is forgiven, but a stray word is not taken for one.
    let url = location.contains(['/', '.']).then(|| address::resolve(location, base, UTF_8))??;
    Some(Link::new(address::as_written(location, &url), Key::of(&url)))
}

pub fn is_text(text: &str) -> bool {
    let mut lines = line::head(text, 4096).split(['\n', '\r']).map(str::trim);
    lines
        .find(|line| !line.is_empty() && !line.starts_with('#'))
        .is_some_and(|line| address::is_absolute(line) && !line.contains('<'))
}

pub fn read_text(text: &str, document: Document) -> Result<Listing, Unreadable> {
    let mut listing = Listing::new(Format::Sitemap);
    let mut faults = Faults::default();
    let lines = text.split(['\n', '\r']).map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match address::is_absolute(line).then(|| link_to(line, document.url)).flatten() {
            Some(link) => listing.links.push(link),
            None => faults.without_link += 1,
        }
        limits::check_links(listing.links.len())?;
    }
    faults.finish(listing)
}
