//! What a made-up site publishes. Every document follows from the site's number and the time.

use std::sync::LazyLock;

use chrono::{DateTime, Utc};

pub const DESKS: usize = 8;
/// The category pages, then the feed and the news sitemap.
pub const SOURCES: [&str; DESKS + 2] = [
    "/politics",
    "/economy",
    "/society",
    "/world",
    "/culture",
    "/sports",
    "/science",
    "/opinion",
    "/rss.xml",
    "/news-sitemap.xml",
];
const FEED: usize = DESKS;
pub const USUAL_LINKS: u32 = 40;
/// The feed and the sitemap list this many times what a category page does.
pub const FEED_FACTOR: i64 = 5;
pub const HTML: &str = "text/html; charset=utf-8";

/// Korean, which takes three bytes a letter in the database.
static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    "정부 국회 서울시 대법원 한국은행 교육부 반도체 수출 물가 금리 부동산 예산안 개정안 협상 선거 여론조사 태풍 폭염 \
     지하철 병원 대학 청년 일자리 연금 전기차 인공지능 영화제 대표팀 결승전 신기록 발표 합의 논란 확대 감소 급등 \
     연기 추진 검토 통과 올해 내년부터 사상 최대 잇따라 전국 긴급 본격화"
        .split(' ')
        .collect()
});

/// The styles, scripts and menus that are most of a real page: about 90 kB.
static FURNITURE: LazyLock<String> = LazyLock::new(|| {
    let style = joined(0..500, |n| format!(".box-{n} .title{{margin:0 {n}px;color:#222;font-weight:700}}\n"));
    let script = joined(0..500, |n| format!("slots.push({{id:'slot-{n}',sizes:[[300,250],[728,90]],lazy:true}});\n"));
    let menu = joined(0..240, |n| {
        let (desk, word) = (SOURCES[n as usize % DESKS], WORDS[n as usize % WORDS.len()]);
        let topic: String = [n / 26, n % 26].iter().map(|letter| char::from(b'a' + *letter as u8)).collect();
        format!(
            r#"<li class="menu-item depth-2"><a class="menu-link" href="{desk}/{topic}"><span>{word}</span></a></li>"#
        )
    });
    format!("<style>{style}</style><script>{script}</script></head><body><header><nav><ul>{menu}</ul></nav></header>")
});

/// How much each site publishes and lists.
#[derive(Clone, Copy)]
pub struct Output {
    /// Seconds from one article to the next. The desks take turns.
    pub pace: u32,
    /// Articles on a category page.
    pub links: u32,
}

/// Its articles are known by their numbers, which count up from 1970.
pub struct Newsroom {
    pub site: usize,
    pub origin: String,
    pub output: Output,
}

impl Newsroom {
    /// The newest article that a source lists, which settles all of its content.
    pub fn newest(&self, source: usize, now: i64) -> i64 {
        let newest = (now - self.phase()) / i64::from(self.output.pace);
        if source < DESKS { newest - (newest - source as i64) % DESKS as i64 } else { newest }
    }

    /// A source's content type and body.
    pub fn document(&self, source: usize, newest: i64) -> (&'static str, String) {
        let links = i64::from(self.output.links);
        let of_all_desks = (0..links * FEED_FACTOR).map(|back| newest - back);
        match source {
            ..DESKS => (HTML, self.category(source, (0..links).map(|back| newest - back * DESKS as i64))),
            FEED => ("application/rss+xml", self.feed(of_all_desks)),
            _ => ("application/xml", self.sitemap(of_all_desks)),
        }
    }

    pub fn article_page(&self, article: i64) -> String {
        let (url, title, published) = (self.url(article), self.title(article), self.published(article).to_rfc3339());
        let text = joined(0..12, |paragraph| format!("<p>{}.</p>", self.words(article + paragraph, 40)));
        format!(
            r#"<!doctype html><html lang="ko"><head><meta charset="utf-8"><title>{title}</title>
<link rel="canonical" href="{url}"><meta property="og:type" content="article">
<meta property="article:published_time" content="{published}">
{}<main><article><h1>{title}</h1>{text}</article></main></body></html>"#,
            *FURNITURE
        )
    }

    fn category(&self, desk: usize, articles: impl Iterator<Item = i64>) -> String {
        let items = joined(articles, |article| {
            format!(
                r#"<li class="story"><img src="/photos/{article}.jpg" alt="" loading="lazy"><h2><a href="{}">{}</a></h2>
<p class="lead">{}</p><time datetime="{}"></time></li>"#,
                self.url(article),
                self.title(article),
                self.words(article, 30),
                self.published(article).to_rfc3339()
            )
        });
        format!(
            r#"<!doctype html><html lang="ko"><head><meta charset="utf-8"><title>{}</title>
{}<main><ul class="stories">{items}</ul></main></body></html>"#,
            &SOURCES[desk][1..],
            *FURNITURE
        )
    }

    fn feed(&self, articles: impl Iterator<Item = i64>) -> String {
        let items = joined(articles, |article| {
            format!(
                r#"<item><title>{}</title><link>{}</link><guid isPermaLink="false">story-{article}</guid>
<description>{}</description><pubDate>{}</pubDate></item>"#,
                self.title(article),
                self.url(article),
                self.words(article, 30),
                self.published(article).to_rfc2822()
            )
        });
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"><channel><title>News</title>
<link>{}/</link><description>All desks</description>{items}</channel></rss>"#,
            self.origin
        )
    }

    fn sitemap(&self, articles: impl Iterator<Item = i64>) -> String {
        let items = joined(articles, |article| {
            format!(
                "<url><loc>{}</loc><news:news><news:publication><news:name>News</news:name>
<news:language>ko</news:language></news:publication><news:publication_date>{}</news:publication_date>
<news:title>{}</news:title></news:news></url>",
                self.url(article),
                self.published(article).to_rfc3339(),
                self.title(article)
            )
        });
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"
xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">{items}</urlset>"#
        )
    }

    /// Keeps the sites from all publishing at once.
    fn phase(&self) -> i64 {
        self.site as i64 * 37 % i64::from(self.output.pace)
    }

    fn published(&self, article: i64) -> DateTime<Utc> {
        DateTime::from_timestamp(article * i64::from(self.output.pace) + self.phase(), 0).unwrap_or_default()
    }

    fn url(&self, article: i64) -> String {
        format!("{}{}/article/{article}", self.origin, SOURCES[article as usize % DESKS])
    }

    fn title(&self, article: i64) -> String {
        self.words(article, 9)
    }

    fn words(&self, seed: i64, count: usize) -> String {
        let mut random = fastrand::Rng::with_seed((seed as u64) << 24 ^ (self.site as u64) << 8 ^ count as u64);
        (0..count).map(|_| WORDS[random.usize(..WORDS.len())]).collect::<Vec<_>>().join(" ")
    }
}

fn joined(numbers: impl Iterator<Item = i64>, text: impl Fn(i64) -> String) -> String {
    numbers.map(text).collect()
}
