//! Pages that are not the page: bot challenges, soft 404s, maintenance notices and consent walls.

use url::Url;

use super::outline::Outline;
use super::tag::Tag;
use super::{Page, challenge, content};
use crate::read::listing::Unreadable;
use crate::urls::slug_words;

/// An interstitial says little. A page with more text than this is judged by its headings alone.
const SHORT_PAGE: usize = 1200;
/// Bytes of running text. An apology and some advice are shorter, and next to any story is longer.
const NO_STORY: usize = 400;
/// A consent page links to a few policies, not to the site's menu.
const FEW_LINKS: usize = 20;
const SHORT_HEADING: usize = 120;

#[rustfmt::skip]
const PHRASES: [(Unreadable, &[&str]); 4] = [
    (Unreadable::Challenge, &[
        "just a moment", "checking your browser", "attention required", "verify you are human", "verify you are a human",
        "verifying you are human", "are you a robot", "are you a human", "you are not a robot", "you're not a robot",
        "not a bot", "pardon our interruption", "enable javascript and cookies to continue", "ddos-guard", "bot verification",
        "human verification", "security checkpoint", "complete the security check", "unusual traffic from your",
        "access to this page has been denied", "you have been blocked", "the requested url was rejected",
        "로봇이 아닙니다", "사람인지 확인", "자동입력 방지", "자동 입력 방지", "보안 절차를 거치고", "비정상적인 접근", "접근이 차단",
    ]),
    (Unreadable::Maintenance, &[
        "under maintenance", "down for maintenance", "scheduled maintenance", "maintenance mode", "undergoing maintenance",
        "site maintenance", "maintenance in progress", "be back soon", "be right back", "be back shortly",
        "점검 중", "점검중", "서비스 점검", "시스템 점검", "서버 점검", "정기 점검", "정기점검", "점검 안내", "wartungsarbeiten",
        "en mantenimiento", "en maintenance", "em manutenção", "メンテナンス中", "系统维护", "系統維護", "технические работы",
    ]),
    (Unreadable::SoftNotFound, &[
        "page not found", "404 not found", "error 404", "404 error", "page cannot be found", "page can't be found",
        "page could not be found", "page does not exist", "page doesn't exist", "page you requested", "page you are looking for",
        "page you're looking for", "article not found", "story not found", "존재하지 않는 기사", "삭제된 기사", "기사를 찾을 수 없",
        "페이지를 찾을 수 없", "존재하지 않는 페이지", "페이지가 존재하지 않", "없는 페이지", "존재하지 않는 링크",
        "seite nicht gefunden", "página no encontrada", "página não encontrada", "page introuvable", "page non trouvée",
        "pagina non trovata", "ページが見つかりません", "页面不存在", "找不到網頁", "страница не найдена",
    ]),
    (Unreadable::ConsentWall, &[
        "before you continue", "we value your privacy", "your privacy choices", "cookie consent", "consent required",
        "accept cookies", "privacy gate", "cookiewall", "cookie wall", "쿠키 사용 동의", "쿠키 사용에 동의", "계속하기 전에",
        "bevor sie fortfahren", "avant de continuer", "antes de continuar",
    ]),
];

fn plain(text: &str) -> String {
    text.to_lowercase().replace('’', "'")
}

fn mentioned(text: &str) -> Option<Unreadable> {
    let text = plain(text);
    PHRASES.into_iter().find(|(_, phrases)| phrases.iter().any(|phrase| text.contains(phrase))).map(|(kind, _)| kind)
}

/// What a title announces: one of its parts is such a phrase, with next to nothing else.
fn announced(title: &str) -> Option<Unreadable> {
    let title = plain(title).replace(" - ", "|");
    title
        .split(['|', '–', '—', ':', '·', '<', '>'])
        .map(|part| part.trim_matches(|c: char| !c.is_alphanumeric()))
        .find_map(|part| {
            if matches!(part, "404" | "not found") {
                return Some(Unreadable::SoftNotFound);
            }
            let fills = |phrase: &&str| part.contains(phrase) && part.chars().count() <= phrase.chars().count() + 8;
            PHRASES.into_iter().find(|(_, phrases)| phrases.iter().any(fills)).map(|(kind, _)| kind)
        })
}

/// Headings that are not links, and so not the headlines of stories.
fn headings(outline: &Outline, rank: u8) -> impl Iterator<Item = String> {
    let is_link = |at: usize| outline.tag(at) == Tag::A;
    let unlinked =
        move |at: &usize| !outline.descendants(*at).any(is_link) && !outline.lineage(*at).take(4).any(is_link);
    outline
        .headings(rank)
        .take(8)
        .filter(unlinked)
        .map(|at| outline.text(at))
        .filter(|text| text.len() <= SHORT_HEADING)
}

/// As in `consent.herald.example` or `/gdpr-consent/`. A story about consent has a longer name.
fn is_consent_address(url: &Url) -> bool {
    let is_consent = |word: &str| matches!(word, "consent" | "cookiewall" | "myprivacy" | "gdpr");
    let mut names = url.host_str().into_iter().flat_map(|host| host.split('.').take(1)).chain(url.path().split('/'));
    names.any(|name| name == "privacy-gate" || (slug_words(name) <= 2 && name.split(['-', '_', '.']).any(is_consent)))
}

/// For a page on which no story links were found.
pub fn in_place_of_list(page: Page) -> Option<Unreadable> {
    let Page { outline, url, .. } = page;
    if challenge::by_markup(page.source).is_some() {
        return Some(Unreadable::Challenge);
    }
    if is_consent_address(url) {
        return Some(Unreadable::ConsentWall);
    }
    let mut titles = outline.title().into_iter().chain(headings(outline, 1));
    titles.find_map(|title| announced(&title).or_else(|| mentioned(&title))).or_else(|| {
        // A cookie banner on a page that scripts fill is not a wall.
        let said = in_plain_text(&outline.text_without(|at| outline.tag(at) == Tag::Noscript));
        let said = said.or_else(|| headings(outline, 2).find_map(|heading| announced(&heading)));
        said.filter(|kind| *kind != Unreadable::ConsentWall)
    })
}

/// For a page that has story links, `own` of them outside side boxes: a site's template puts them
/// around such pages too. A list that only mentions the words is left alone.
pub fn despite_links(outline: &Outline, own: usize) -> Option<Unreadable> {
    let few = own < 3;
    let by_title = outline.title().and_then(|title| announced(&title));
    let by_heading = || {
        headings(outline, 1).find_map(|heading| {
            if own == 0 { mentioned(&heading).or_else(|| announced(&heading)) } else { announced(&heading) }
        })
    };
    match by_title {
        Some(Unreadable::SoftNotFound) => by_title,
        _ if few => by_title.or_else(|| by_heading().filter(|kind| *kind != Unreadable::ConsentWall)),
        _ => None,
    }
}

/// For a page that does not describe a story. `was_moved`: a redirect led to it.
pub fn in_place_of_story(page: Page, was_moved: bool) -> Option<Unreadable> {
    let outline = page.outline;
    let prose = content::prose(outline);
    // A cookie banner has its heading on every story too, but after the headline or above the story's text.
    let is_banner = |turn: usize| turn > 0 || (!was_moved && prose.len() > NO_STORY);
    let by_heading = |(turn, text): (usize, String)| {
        announced(&text).filter(|kind| *kind != Unreadable::ConsentWall || !is_banner(turn))
    };
    let by_title = outline.title().and_then(|title| announced(&title));
    if let Some(kind) = by_title.or_else(|| headings(outline, 1).enumerate().find_map(by_heading)) {
        return Some(kind);
    }
    // In any language, a consent page speaks of cookies and has a button, and little else.
    let asks_consent = || {
        let text = plain(&outline.text_without(|_| false));
        outline.all(Tag::A).nth(FEW_LINKS).is_none()
            && outline.live().any(|at| matches!(outline.tag(at), Tag::Button | Tag::Form))
            && ["cookie", "쿠키", "consent"].iter().any(|word| text.contains(word))
    };
    if was_moved && (is_consent_address(page.url) || (page.url.query().is_some() && asks_consent())) {
        return Some(Unreadable::ConsentWall);
    } else if prose.len() > NO_STORY {
        return None;
    }
    // A short story's headline may mention maintenance or a blockade, but hardly a missing page.
    let is_missing = |kind: &Unreadable| *kind == Unreadable::SoftNotFound;
    let has_headline = outline.headings(1).next().is_some() && !prose.is_empty();
    let challenge = challenge::by_markup(page.source).map(|_| Unreadable::Challenge);
    let said = || in_place_of_list(page).or_else(|| mentioned(&prose).filter(is_missing));
    challenge.or_else(|| said().filter(|kind| is_missing(kind) || !has_headline))
}

/// Servers' stock 503 pages speak of "maintenance downtime or capacity problems", which no phrase matches.
pub fn in_error(page: Page) -> Option<Unreadable> {
    in_place_of_list(page).filter(|kind| matches!(kind, Unreadable::Challenge | Unreadable::Maintenance))
}

pub fn in_plain_text(text: &str) -> Option<Unreadable> {
    (text.len() <= SHORT_PAGE).then(|| mentioned(text).or_else(|| announced(text)))?
}
