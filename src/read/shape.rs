//! What a URL's shape says about the page behind it.

use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use crate::urls::{
    UrlParts, all_digits, bare_host, bare_number, has_long_number, hash_in, is_date, is_id_name, path_day, slug_words,
    stem,
};

/// The numbers are part of stored shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Id {
    #[default]
    None = 0,
    /// As a small site numbers its stories, and any site its sections.
    Short = 1,
    Long = 2,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct UrlShape {
    pub id: Id,
    /// A date, and something under it.
    pub dated: bool,
    /// The length of its slug.
    pub words: usize,
    /// The address's script or its parameters are a list's.
    pub listing: bool,
    /// The address stands in a folder of people, topics or services, where some sites keep stories too.
    pub doubtful: bool,
    /// A home page, a date's archive, a further page of a list, or a file.
    pub never: bool,
    /// Equal for URLs that one template writes.
    pub shape: u32,
}

/// Whether a link, as written, has neither a number nor a slug. Most of a menu is told by this alone.
pub fn is_plain(href: &str) -> bool {
    let (mut run, mut joints) = (0, 0);
    href.bytes().all(|byte| {
        run = if byte.is_ascii_digit() { run + 1 } else { 0 };
        joints += usize::from(matches!(byte, b'-' | b'_'));
        run < 4 && joints < 4
    })
}

fn is_year(text: &str) -> bool {
    text.len() == 4 && all_digits(text) && ("1990".."2100").contains(&text)
}

fn id_in(text: &str) -> Id {
    // `12-budget` and `budget-123`, but not `formula-1` or `budget-2026`.
    let is_serial = |word: &str, digits: usize| word.len() >= digits && all_digits(word) && !is_year(word);
    let numbers_slug = text.split_once('-').is_some_and(|(first, _)| is_serial(first, 1))
        || text.rsplit_once(['-', '_']).is_some_and(|(_, last)| is_serial(last, 3));
    if has_long_number(text) || hash_in(text).is_some() {
        Id::Long
    } else if all_digits(text) {
        if text.len() >= 5 { Id::Long } else { Id::Short }
    } else if numbers_slug {
        Id::Short
    } else {
        Id::None
    }
}

/// Without spaces, a word takes about three Han characters or six Thai letters.
fn words_in(segment: &str) -> usize {
    let width = |c: char| match c {
        '\u{e00}'..='\u{eff}' => 1,
        '\u{3040}'..='\u{9fff}' => 2,
        _ => 0,
    };
    let dotted =
        segment.split('.').filter(|word| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic()));
    slug_words(segment).max(dotted.count()).max(segment.chars().map(width).sum::<usize>() / 6)
}

impl UrlShape {
    pub fn of(url: &Url) -> Self {
        let UrlParts { segments, mut parameters } = UrlParts::of(url);
        let mut has_bare_number = false;
        for parameter in &mut parameters {
            if let Some(split) = bare_number(url, *parameter) {
                (*parameter, has_bare_number) = (split, true);
            }
        }
        let mut path = segments.iter().fold(String::new(), |path, segment| path + "/" + segment);
        path.push_str(if url.path().ends_with('/') { "/" } else { "" });
        path.make_ascii_lowercase();
        let mut segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        let extension = segments.last().map_or("", |last| &last[stem(last).len()..]);
        if let Some(last) = segments.last_mut() {
            *last = stem(last);
        }
        segments.pop_if(|last| matches!(*last, "index" | "default" | "amp"));
        let (last, above) = segments.split_last().map_or(("", &[][..]), |(last, above)| (*last, above));
        let parent = above.last().copied().unwrap_or_default();

        let has_date =
            path_day(&path).is_some() || segments.windows(2).any(|pair| is_year(pair[0]) && pair[1].len() == 2);
        let ends_in_date =
            (has_date && last.len() <= 2 && segments.iter().rev().take(3).any(|segment| is_year(segment)))
                || (last.len() == 10 && path_day(&format!("/{last}")).is_some());
        let id_in_path = match id_in(last) {
            Id::None if id_in(parent) == Id::Short && words_in(last) < 3 => Id::None,
            Id::None if has_date && parent.len() <= 2 => Id::None,
            Id::None => segments
                .iter()
                .rev()
                .take(3)
                .filter(|part| !is_date(part) && !is_year(part))
                .map(|part| id_in(part))
                .max()
                .unwrap_or_default(),
            id => id,
        };
        let id_in_query = parameters.iter().map(|(name, value)| match id_in(value) {
            _ if LISTING_PARAMETERS.iter().any(|word| name.eq_ignore_ascii_case(word)) => Id::None,
            // As in `id=12:slug`.
            Id::None if is_id_name(name) && value.starts_with(|c: char| c.is_ascii_digit()) => Id::Short,
            id if is_id_name(name) || (has_bare_number && parameters.len() == 1 && !is_date(value)) => id,
            Id::Long if !is_date(value) => {
                if value.len() < 24 {
                    Id::Long
                } else {
                    Id::Short
                }
            }
            _ => Id::None,
        });
        let id_in_query = id_in_query.max().unwrap_or_default();
        let names_id = parameters.iter().any(|(name, _)| is_id_name(name));
        let words = words_in(last).max(if id_in(last) == Id::None { 0 } else { words_in(parent) });

        let is_listing_word = |segment: &&str| LISTING_FOLDERS.contains(&stem(segment));
        let is_listing_script =
            words < 3 && last != "articles" && LISTING_ENDINGS.iter().any(|ending| last.ends_with(ending));
        let id = id_in_path.max(id_in_query);
        let pages = |name: &str| id != Id::Long && LISTING_PARAMETERS.contains(&name);
        let searches = |name: &str| ["keyword", "search", "query"].iter().any(|word| name.starts_with(word));
        let listing = is_listing_script
            || (!names_id
                && parameters.iter().any(|(name, value)| pages(name) || (searches(name) && !value.is_empty())));
        let doubtful =
            is_date(last) || (!has_date && above.iter().rev().take(if words < 5 { 3 } else { 1 }).any(is_listing_word));
        let listing = listing || matches!(above.first(), Some(&("forum" | "forums")));
        let never = FILES.contains(&extension)
            || (id_in_query == Id::None
                && (ends_in_date || (segments.is_empty() && !parameters.iter().any(|(_, value)| value.contains('-')))))
            || (matches!(parent, "page" | "pagina" | "seite") && all_digits(last) && last.len() < 5)
            || matches!(last, "feed" | "rss" | "comments" | "print" | "share" | "login");

        let mut form = Self { id, dated: has_date, words, listing, doubtful, never, shape: 0 };
        form.shape = form.hash(&segments, extension, &parameters);
        form
    }

    /// Section names and the depth they stand at are left out, since one template writes them all.
    fn hash(&self, segments: &[&str], extension: &str, parameters: &[(&str, &str)]) -> u32 {
        let mut shape = vec![u8::from(self.dated), u8::from(self.listing), u8::from(self.doubtful)];
        let by_query =
            self.id != Id::None && !parameters.is_empty() && segments.iter().all(|segment| id_in(segment) == Id::None);
        let last = segments.last().copied().unwrap_or_default();
        if by_query {
            shape.extend(last.bytes());
            let mut names: Vec<_> =
                parameters.iter().filter(|(_, value)| id_in(value) != Id::None).map(|(name, _)| *name).collect();
            names.sort_unstable();
            shape.extend(names.concat().bytes());
        } else {
            shape.extend([self.id as u8, u8::from(all_digits(last)), u8::from(self.words >= 3)]);
            if self.id == Id::Long && self.words < 2 {
                // Sections have numbers too, but of another length.
                shape.push(last.len() as u8);
            } else if self.id != Id::Long && !self.dated {
                // With so little in the name, the folder must agree too.
                shape.push(segments.len() as u8);
                if let [.., folder, _] = segments
                    && (self.words < 3 || self.doubtful)
                {
                    shape.extend(folder.bytes());
                }
            }
        }
        shape.extend(extension.bytes());
        xxh3_64(&shape) as u32
    }

    /// The shape as it is remembered for a site.
    pub fn on_host(&self, url: &Url) -> u32 {
        self.shape ^ xxh3_64(bare_host(url.host_str().unwrap_or_default()).as_bytes()) as u32
    }
}

#[rustfmt::skip]
const LISTING_FOLDERS: &[&str] = &[
    "tag", "tags", "t", "topic", "topics", "tema", "temas", "thema", "themen", "keyword", "keywords", "label", "etiqueta",
    "category", "categories", "categoria", "kategorie", "section", "sections", "seccion", "list", "series", "author", "authors",
    "autor", "autores", "autoren", "auteur", "by", "byline", "writer", "writers", "reporter", "reporters", "journalist",
    "columnist", "contributor", "contributors", "staff", "profile", "profiles", "user", "users", "member", "members",
    "account", "search", "about", "about-us", "help", "faq", "legal", "policy", "service", "services", "company", "contact",
    "subscribe", "subscription", "newsletter", "newsletters", "forum", "forums", "shop", "product", "products", "jobs",
    "ads", "click", "banner", "cdn-cgi", "wp-content",
];

const LISTING_ENDINGS: &[&str] =
    &["list", "search", "articles", "login", "click", "banner", "category", "section", "archive"];

#[rustfmt::skip]
const LISTING_PARAMETERS: &[&str] = &[
    "cat", "category", "tag", "author", "paged", "page", "page_id", "m", "s", "q", "query", "keyword", "date", "offset",
    "start", "sc_section_code", "sc_sub_section_code", "sc_serial_code", "sc_word", "attachment_id", "share", "redirect",
];

#[rustfmt::skip]
const FILES: &[&str] = &[
    ".jpg", ".jpeg", ".png", ".gif", ".webp", ".svg", ".pdf", ".zip", ".xml", ".rss", ".json", ".css", ".js", ".doc", ".docx",
    ".xls", ".xlsx", ".hwp", ".hwpx", ".ics", ".exe", ".apk", ".txt",
];
