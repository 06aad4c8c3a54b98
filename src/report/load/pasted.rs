//! What people paste into the search box: addresses, however wrapped, and words.

#[cfg(test)]
mod tests;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_compatible;
use url::Url;

use crate::urls::identifying;

/// Limits that no real paste reaches, so that none can hold a reader up.
const MAX_CHARACTERS: usize = 8000;
const MAX_URLS: usize = 24;
const MAX_WORDS: usize = 24;
/// Every subset of this many of an address's parameters is tried.
const MAX_PARAMETERS: usize = 8;

#[derive(Debug, Default, PartialEq)]
pub struct Pasted {
    /// Each address is followed, sooner or later, by those that it wraps.
    pub urls: Vec<Url>,
    /// The rest of the text, folded.
    pub words: Vec<String>,
}

impl Pasted {
    /// An address that `is_watched` wraps no other: what its parameters hold is where the reader came from.
    pub fn read(text: &str, is_watched: impl Fn(&Url) -> bool) -> Self {
        let text: String = text.nfc().take(MAX_CHARACTERS).collect();
        let mut pasted = Self::default();
        for token in text.replace("&amp;", "&").split_whitespace() {
            let (word, address) = token.split_at(address_start(token).unwrap_or(token.len()));
            pasted.urls.extend(spellings(address));
            let mut folded = String::new();
            fold_into(&mut folded, word);
            // A dash or a bracket between a headline and its address is no part of either.
            let word = folded.trim_matches(|c: char| !c.is_alphanumeric());
            if !word.is_empty() {
                pasted.words.push(word.to_owned());
            }
        }
        let mut next = 0;
        while next < pasted.urls.len().min(MAX_URLS) {
            if !is_watched(&pasted.urls[next]) {
                pasted.urls.extend(wrapped(&pasted.urls[next]));
            }
            next += 1;
        }
        pasted.urls.truncate(MAX_URLS);
        pasted.words.truncate(MAX_WORDS);
        pasted
    }
}

/// People often leave the scheme out, or run a headline into its address.
fn address_start(token: &str) -> Option<usize> {
    scheme_start(token).or_else(|| {
        let start = token.find(char::is_alphanumeric)?;
        let (host, _) = token[start..].split_once(['/', '?'])?;
        let (name, port) = host.split_once(':').unwrap_or((host, ""));
        let is_named =
            name.contains('.') && psl::suffix(name.to_lowercase().as_bytes()).is_some_and(|it| it.is_known());
        (is_named || port.parse::<u16>().is_ok() || name.parse::<std::net::Ipv4Addr>().is_ok()).then_some(start)
    })
}

fn scheme_start(text: &str) -> Option<usize> {
    let lower = text.to_ascii_lowercase();
    ["https://", "http://"].iter().filter_map(|scheme| lower.find(scheme)).min()
}

/// The address as it stands, and without the punctuation of the sentence around it, or a Korean ending.
fn spellings(address: &str) -> Vec<Url> {
    let bare = address.trim_end_matches(|c: char| !c.is_alphanumeric() && !"/=-_".contains(c));
    let stem = bare.trim_end_matches(|c| ('가'..='힣').contains(&c));
    // After a number it is surely an ending. Elsewhere it may be the slug.
    let is_ending = stem.len() < bare.len() && stem.ends_with(|c: char| c.is_ascii_digit());
    let mut urls: Vec<_> =
        if is_ending { [stem, address, bare] } else { [address, bare, stem] }.into_iter().filter_map(web_url).collect();
    urls.dedup();
    urls
}

fn web_url(address: &str) -> Option<Url> {
    Url::parse(&if scheme_start(address) == Some(0) { address.into() } else { format!("https://{address}") }).ok()
}

/// The addresses inside a redirect link, an archive's link or an AMP cache's.
fn wrapped(url: &Url) -> Vec<Url> {
    let inner = |text: &str| web_url(&text[scheme_start(text)?..]);
    // Bing writes its target as `a1` and Base64.
    let in_base64 = |text: &str| {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(text.strip_prefix("a1")?.trim_end_matches('=')).ok()?;
        inner(str::from_utf8(&bytes).ok()?)
    };
    let names_origin =
        |name: &str| ["ref", "utm_", "from", "source"].iter().any(|part| name.to_lowercase().contains(part));
    let targets = url.query_pairs().filter(|(name, _)| name == "href" || !names_origin(name));
    let parameters = targets.filter_map(|(_, value)| inner(&value).or_else(|| in_base64(&value)));
    let segments = url.path().split('/').filter_map(|segment| inner(&percent_decode_str(segment).decode_utf8_lossy()));
    let rest = &url[url::Position::BeforePath..url::Position::AfterQuery];
    // An AMP cache puts the host after its own folder, and after `s/` if it is https.
    let cached = ["/amp/", "/c/", "/v/"].iter().find_map(|folder| rest.strip_prefix(folder));
    let cached =
        cached.map(|address| address.strip_prefix("s/").unwrap_or(address)).filter(|it| address_start(it) == Some(0));
    let in_path = scheme_start(url.path()).and_then(|_| inner(rest));
    parameters.chain(segments).chain(in_path).chain(cached.and_then(web_url)).collect()
}

/// The address with fewer parameters, those that keep the most first, and then each in lower case.
pub fn variants(url: &Url) -> impl Iterator<Item = Url> {
    let pairs: Vec<_> = identifying(url.path(), url.query().unwrap_or_default()).take(MAX_PARAMETERS).collect();
    let mut choices: Vec<u32> = (0..1 << pairs.len()).collect();
    choices.sort_by_key(|choice| choice.count_zeros());
    let with = |choice: u32| {
        let kept = pairs.iter().enumerate().filter(|(position, _)| choice >> position & 1 == 1);
        let query = kept.map(|(_, (name, value))| format!("{name}={value}")).collect::<Vec<_>>().join("&");
        let mut url = url.clone();
        url.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
        url
    };
    let urls: Vec<_> = choices.into_iter().map(with).collect();
    let lower: Vec<_> =
        urls.iter().filter_map(|url| url.as_str().to_lowercase().parse().ok().filter(|it| it != url)).collect();
    urls.into_iter().chain(lower)
}

/// The text, and then with less and less of what follows a bar or a dash, as a browser's tab has the site's name.
pub fn without_site_name(text: &str) -> impl Iterator<Item = &str> {
    const BARS: [&str; 9] = ["|", "｜", " - ", " – ", " — ", " :: ", " : ", " < ", " · "];
    std::iter::successors(Some(text), |text| Some(&text[..BARS.iter().filter_map(|bar| text.rfind(bar)).max()?]))
        .take(4)
}

/// The word's parts where Latin letters meet Hangul, since a headline may have "AI 반도체" or "AI반도체".
pub fn by_script(word: &str) -> Vec<String> {
    let letters = Vec::from_iter(word.chars());
    let is_hangul = |c: &char| ('가'..='힣').contains(c);
    let meet = |a: &char, b: &char| a.is_ascii_alphabetic() && is_hangul(b);
    letters.chunk_by(|a, b| !meet(a, b) && !meet(b, a)).map(String::from_iter).collect()
}

/// Both are folded. A word in Latin letters must begin one of the headline's, and a short one must be all of it.
/// Korean joins its words, so there any part will do.
pub fn has_word(headline: &str, word: &str) -> bool {
    const SHORT: usize = 3;
    let is_latin = |c: char| c.is_ascii_alphanumeric();
    headline.match_indices(word).any(|(at, _)| {
        let is_inside = word.starts_with(is_latin) && headline[..at].ends_with(is_latin);
        let goes_on = word.ends_with(is_latin) && headline[at + word.len()..].starts_with(is_latin);
        !(is_inside || (goes_on && word.len() <= SHORT))
    })
}

/// Replaces `folded` with the text as a search sees it: without case, accents or quotes, and with one
/// kind of dash and dot.
pub fn fold_into(folded: &mut String, text: &str) {
    folded.clear();
    for c in text.chars() {
        match c {
            '"' | '\'' | '`' | '´' | '‘'..='‟' | '′' | '″' | '«' | '»' | 'ʼ' | '「'..='』' | '＂' | '＇' =>
                {}
            '‐'..='―' | '−' => folded.push('-'),
            'ㆍ' | '・' | '‧' | '∙' | '•' => folded.push('·'),
            '⋯' => folded.push_str("..."),
            // Taken apart, a syllable would match the start of another.
            '\0'..='\x7f' | '가'..='힣' => folded.push(c.to_ascii_lowercase()),
            _ => decompose_compatible(c, |part| {
                // By way of upper case, in which ß is SS and both sigmas are one.
                let letters = part.to_uppercase().flat_map(char::to_lowercase);
                folded.extend(letters.filter(|letter| !('\u{300}'..='\u{36f}').contains(letter)));
            }),
        }
    }
}
