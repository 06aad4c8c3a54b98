//! The report of `compare`.

use serde::Serialize;
use url::Url;

use super::findings;
use super::losses::{cost_and_fix, feature_name, shown, within};
use super::robots::{LINES_SHOWN, changed_lines, effect_lines};
use crate::audit::compare::{CannotCompare, Comparison};
use crate::audit::rules::release::ComparedLoss;
use crate::core::Language;
use crate::core::plain::variant_name;
use crate::document::json::object;
use crate::document::phrases::some_names;
use crate::document::words::t;
use crate::document::{Block, ListItem, Tone, pasteable_url};
use crate::sources::words::challenge;

pub fn blocks(comparison: &Comparison, language: Language) -> Vec<Block> {
    let Comparison { server, locks, sources, left_out, stories, twins, losses, robots, .. } = comparison;
    let mut blocks = vec![
        Block::heading(t!(language, "compare-heading", test = server.test.as_str(), live = server.live.as_str())),
        Block::note(Tone::Dim, t!(language, "compare-extent", sources = sources, stories = stories, twins = twins)),
    ];
    if !left_out.is_empty() {
        let names = some_names(language, left_out.iter().map(String::as_str), 5);
        blocks.push(Block::note(Tone::Dim, t!(language, "compare-left-out", sources = names)));
    }
    if !locks.is_empty() {
        let locks: Vec<_> = locks.iter().map(|lock| t!(language, "compare-lock", lock = variant_name(lock))).collect();
        blocks.push(Block::note(Tone::Warning, t!(language, "compare-locked", locks = locks.join(", "))));
    }
    blocks.extend(losses.iter().flat_map(|loss| loss_blocks(loss, comparison, language)));
    blocks.extend(findings::blocks(&comparison.findings, language));
    if let Some(robots) = robots {
        let lines = [
            effect_lines(&robots.effects, &robots.pages, language),
            changed_lines(&robots.difference, LINES_SHOWN, language),
        ];
        blocks.push(Block::heading(t!(language, "compare-robots")));
        blocks.push(Block::List { entries: lines.concat().into_iter().map(ListItem::plain).collect() });
    }
    let verdict = match comparison.has_loss() {
        true => Block::note(Tone::Bad, t!(language, "compare-loses")),
        false => Block::note(Tone::Good, t!(language, "compare-passes")),
    };
    [blocks, vec![Block::Gap, verdict]].concat()
}

fn test_address(loss: &ComparedLoss, comparison: &Comparison) -> Url {
    comparison.server.address_of(&loss.test.url).unwrap_or_else(|| loss.test.url.clone())
}

fn loss_blocks(loss: &ComparedLoss, comparison: &Comparison, language: Language) -> [Block; 3] {
    let what = feature_name(&loss.feature.name(), language) + &within(loss.section.as_slice(), language);
    let page = |label: String, url: &Url, has: Option<&str>| {
        [
            Block::labelled(label, shown(loss.feature, has, language)),
            Block::indented([Block::line(Tone::Dim.on(pasteable_url(url.as_str())))]),
        ]
    };
    let live = page(t!(language, "compare-live"), &loss.live.url, loss.live.shown.as_deref());
    let test = page(t!(language, "compare-test"), &test_address(loss, comparison), loss.test.shown.as_deref());
    let fix = Block::labelled(Tone::Strong.on(t!(language, "audit-fix")), cost_and_fix(loss.feature, language));
    let title = t!(language, "compare-loss", what = what, count = loss.count, of = loss.of);
    [
        Block::Gap,
        Block::labelled(Tone::Bad.on(t!(language, "compare-lost")), Tone::Strong.on(title)),
        Block::indented(live.into_iter().chain(test).chain([fix])),
    ]
}

pub fn json(comparison: &Comparison) -> impl Serialize {
    let losses = comparison.losses.iter().map(|loss| {
        object! {
            feature: loss.feature,
            section: &loss.section,
            stories: loss.count,
            of: loss.of,
            live: object! { url: &loss.live.url, shown: &loss.live.shown },
            test: object! { url: test_address(loss, comparison), shown: &loss.test.shown },
        }
    });
    object! {
        ok: !comparison.has_loss(),
        live: &comparison.server.live,
        test: &comparison.server.test,
        locks: &comparison.locks,
        sources: comparison.sources,
        stories: comparison.stories,
        same_stories: comparison.twins,
        losses: Vec::from_iter(losses),
        findings: Vec::from_iter(comparison.findings.iter().map(|finding| findings::json(finding, None))),
        robots: comparison.robots.as_ref().map(|it| object! { #[serde(flatten)] lines: &it.difference, effects: &it.effects }),
    }
}

pub fn cannot_compare(why: &CannotCompare, language: Language) -> String {
    match why {
        CannotCompare::IsLiveSite => t!(language, "compare-is-live"),
        CannotCompare::OtherPaths => t!(language, "compare-other-paths"),
        CannotCompare::NoAnswer(error) => t!(language, "compare-no-answer", error = error.to_string()),
        CannotCompare::Leaves(to) => t!(language, "compare-leaves", url = to.origin().ascii_serialization()),
        CannotCompare::Down(status) => t!(language, "compare-down", status = status),
        CannotCompare::Login => t!(language, "compare-login"),
        CannotCompare::Firewall(firewall) => {
            t!(language, "compare-firewall", challenge = challenge(*firewall, language))
        }
        CannotCompare::Throttled => t!(language, "compare-throttled"),
        CannotCompare::NoLiveStories => t!(language, "compare-no-live-stories"),
        CannotCompare::NoTestStories => t!(language, "compare-no-test-stories"),
    }
}
