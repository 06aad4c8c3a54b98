//! Which parameters of a URL say what it is, and which only say how the reader got there.

use url::Url;

use super::parts::names_a_story;

#[derive(Clone, Copy, PartialEq)]
enum ParameterRole {
    /// Never identifies.
    Tracking,
    /// The place that the link stood in: dropped when something else identifies the story.
    Referral,
    /// The list that the link stood in. Boards number their posts apart, so it is dropped only
    /// beside a number that is long enough to be site-wide.
    Section,
    Id,
    Unknown,
}

/// The parameters that may identify the page, as written. An unknown one always may.
pub fn identifying<'a>(path: &str, query: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    let id_length =
        pairs(query).filter(|(name, value)| role(name, value) == ParameterRole::Id).map(|(_, id)| id.len()).max();
    let by_path = names_a_story(path);
    pairs(query).filter(move |(name, value)| match role(name, value) {
        ParameterRole::Tracking => false,
        ParameterRole::Referral => !by_path && id_length.is_none(),
        ParameterRole::Section => !by_path && id_length.is_none_or(|length| length < 5),
        ParameterRole::Id | ParameterRole::Unknown => true,
    })
}

/// The parameters that may choose what a list holds: all but trackers, and the likes of `?ref=nav`.
pub(super) fn selecting(query: &str) -> impl Iterator<Item = (&str, &str)> {
    pairs(query).filter(|(name, value)| {
        with_lower_case(name, |name| !(is_tracker(name) || (REFERRAL.contains(&name) && is_among(PLACES, value))))
    })
}

/// Whether an id or the path plainly names a story.
pub fn is_named(url: &Url) -> bool {
    let mut all = identifying(url.path(), url.query().unwrap_or_default());
    names_a_story(url.path()) || all.any(|(name, value)| role(name, value) == ParameterRole::Id)
}

/// The address without those of its identifying parameters that `is_empty` names. Absent if it has
/// none. An id always stays.
pub fn without_parameters(url: &Url, is_empty: impl Fn(&str) -> bool) -> Option<Url> {
    let all: Vec<_> = identifying(url.path(), url.query()?).collect();
    let kept = all.iter().filter(|(name, _)| is_id_name(name) || !is_empty(name));
    let kept: Vec<_> = kept.map(|(name, value)| format!("{name}={value}")).collect();
    (kept.len() < all.len()).then(|| {
        let mut url = url.clone();
        url.set_query(Some(kept.join("&")).filter(|query| !query.is_empty()).as_deref());
        url
    })
}

/// The address with no parameter but an id, if it has others and names a story without them.
pub fn plain(url: &Url) -> Option<Url> {
    let bare = without_parameters(url, |_| true)?;
    is_named(url).then_some(bare)
}

fn pairs(query: &str) -> impl Iterator<Item = (&str, &str)> {
    query.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
        // What is left of an `&amp;` that was escaped twice.
        let pair = pair.trim_start_matches("amp;");
        pair.split_once('=').unwrap_or((pair, ""))
    })
}

/// Whether content systems give this name to a story's number.
pub fn is_id_name(name: &str) -> bool {
    with_lower_case(name, |name| {
        let bare = name.trim_end_matches("id").trim_end_matches("no").trim_end_matches("idx").trim_end_matches("seq");
        ID_NAMES.contains(&name) || (bare != name && ID_OWNERS.contains(&bare.trim_end_matches(['_', '-'])))
    })
}

fn with_lower_case<T>(name: &str, work: impl FnOnce(&str) -> T) -> T {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) { work(&name.to_ascii_lowercase()) } else { work(name) }
}

fn is_tracker(name: &str) -> bool {
    TRACKING.contains(&name) || TRACKING_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

fn is_among(words: &[&str], value: &str) -> bool {
    words.iter().any(|word| value.eq_ignore_ascii_case(word))
}

fn role(name: &str, value: &str) -> ParameterRole {
    with_lower_case(name, |name| {
        let could_be_id = value.bytes().filter(u8::is_ascii_digit).count() >= 4;
        let asks_for_twin = matches!(name, "amp" | "_amp")
            || (name == "m" && matches!(value, "0" | "1"))
            || (matches!(name, "output" | "outputtype" | "format" | "view") && value.eq_ignore_ascii_case("amp"));
        if asks_for_twin || is_tracker(name) {
            ParameterRole::Tracking
        } else if is_id_name(name) {
            if value.bytes().any(|byte| byte.is_ascii_digit()) { ParameterRole::Id } else { ParameterRole::Unknown }
        } else if matches!(name, "ref" | "source" | "src")
            && could_be_id
            && value.bytes().all(|byte| byte.is_ascii_digit())
        {
            ParameterRole::Unknown
        } else if REFERRAL.contains(&name) {
            if is_among(CHANNELS, value) || is_among(PLACES, value) {
                ParameterRole::Tracking
            } else {
                ParameterRole::Referral
            }
        } else if SECTION.contains(&name) && !could_be_id {
            ParameterRole::Section
        } else {
            ParameterRole::Unknown
        }
    })
}

#[rustfmt::skip]
const ID_NAMES: &[&str] = &[
    "p", "aid", "nid", "uid", "num", "number", "key", "article", "story", "post", "document_srl", "ud", "ncd", "newskey",
];

/// What stands before `id`, `no`, `idx` or `seq` in the name of a story's number.
#[rustfmt::skip]
const ID_OWNERS: &[&str] = &[
    "", "article", "art", "arti", "arc", "ar", "news", "story", "post", "entry", "item", "content", "contents", "cont",
    "doc", "wr", "ntt", "log", "cntn",
];

const TRACKING_PREFIXES: &[&str] =
    &["utm_", "mtm_", "pk_c", "pk_k", "pk_s", "pk_m", "itm_", "ns_", "wt_", "wt.", "__twitter"];

#[rustfmt::skip]
const TRACKING: &[&str] = &[
    "fbclid", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "gad_source", "srsltid", "msclkid", "yclid", "ysclid",
    "twclid", "ttclid", "igshid", "igsh", "mc_cid", "mc_eid", "mkt_tok", "_ga", "_gl", "_hsenc", "_hsmi", "cmpid", "cmp",
    "ocid", "ncid", "icid", "intcmp", "smid", "smtyp", "xtor", "ito", "mbid", "napm", "at_medium", "at_campaign",
    "ref_src", "ref_url", "guccounter", "phpsessid", "jsessionid", "usqp",
];

#[rustfmt::skip]
const REFERRAL: &[&str] = &[
    "ref", "referer", "referrer", "from", "source", "src", "via", "origin", "partner", "campaign", "medium", "emc", "cloc",
    "rss", "feed", "share", "sns", "input", "plink", "cooper", "outurl", "mod", "page", "pageno", "page_no", "pagenum",
    "pageindex", "cpage", "curpage", "currentpage", "nowpage", "total", "view_type", "box_idxno", "sc_section_code",
    "sc_sub_section_code", "sc_serial_code", "sc_area", "sc_word", "sc_order_by", "sfl", "stx", "sst", "sod", "sop", "sca",
    "sort", "order", "orderby", "replytocom", "rankingtype", "ntype",
];

#[rustfmt::skip]
const SECTION: &[&str] = &[
    "section", "sec", "sec_no", "section_id", "sectionid", "category", "cat", "cate", "catid", "menu", "sid", "sid1",
    "sid2", "mid", "mode",
];

/// Values that name a way in, and so cannot be a story's name.
#[rustfmt::skip]
const CHANNELS: &[&str] = &[
    "rss", "feed", "atom", "sitemap", "twitter", "facebook", "kakao", "naver", "daum", "google", "newsletter",
];

/// Likewise, the place on the site where a link stood.
const PLACES: &[&str] = &["nav", "main", "home", "homepage"];
