//! Each service's shape, limit, escapes and refusals, against a stand-in.

use serde_json::{Value, json};

use super::*;
use crate::alerts::delivery::escape;
use crate::alerts::letter::{ChatLink, ChatMessage};
use crate::core::Level;

const PAGE: &str = "https://monitor.example/incident?id=7";
const STORY: &str = "https://h.example/정치/a_b_c?x=1";

fn office(format: HookFormat) -> Office {
    let mut office = Office::new();
    office.config.webhooks[0].format = format;
    office.config.webhooks[0].chat_id = (format == HookFormat::Telegram).then(|| "-1001".into());
    office
}

async fn sent(format: HookFormat, text: &str) -> (Value, Vec<String>) {
    let office = office(format);
    let link = Some(ChatLink { label: "More".into(), url: PAGE.into() });
    let chat = ChatMessage { title: "Down".into(), text: text.into(), level: Some(Level::Critical), link };
    office.post_letter(&Letter { hooks: Some(NeutralNotice { chat, ..NeutralNotice::default() }), ..letter("Down") });
    assert_eq!(office.deliver(Attempt::All).await.undelivered, 0);
    let head = office.hook.script().heard.clone();
    (serde_json::from_str(&office.hook.bodies()[0]).unwrap(), head)
}

#[tokio::test]
async fn each_service_gets_its_own_shape() {
    let text = format!("Down\n\n500\n\nMore: {PAGE}");
    for (format, body, line) in [
        (
            HookFormat::Slack,
            json!({"text": text, "mrkdwn": false, "unfurl_links": false}),
            "content-type: application/json",
        ),
        (HookFormat::GoogleChat, json!({"text": text}), "POST /hunter2 HTTP/1.1"),
        (
            HookFormat::Discord,
            json!({"content": text.replace(PAGE, &format!("<{PAGE}>")), "allowed_mentions": {"parse": []}}),
            "POST /hunter2?wait=true HTTP/1.1",
        ),
        (
            HookFormat::Telegram,
            json!({"chat_id": "-1001", "text": text, "link_preview_options": {"is_disabled": true}}),
            "POST /hunter2 HTTP/1.1",
        ),
        (HookFormat::Jandi, json!({"body": text}), "accept: application/vnd.tosslab.jandi-v2+json"),
        (HookFormat::Dooray, json!({"botName": "newsmon", "text": text}), "POST /hunter2 HTTP/1.1"),
    ] {
        let (sent, head) = sent(format, "500").await;
        assert_eq!(sent, body);
        assert!(head.iter().any(|heard| heard.eq_ignore_ascii_case(line)), "{head:?}");
    }
}

#[tokio::test]
async fn teams_gets_a_card_of_plain_runs() {
    let (body, _) = sent(HookFormat::Teams, &format!("**[a](b)** {{{{DATE(x)}}}}\n  {STORY}")).await;
    let attachment = &body["attachments"][0];
    assert_eq!(
        (&body["type"], &attachment["contentType"]),
        (&json!("message"), &json!("application/vnd.microsoft.card.adaptive"))
    );
    let run = |index: usize| &attachment["content"]["body"][index]["inlines"][0];
    assert_eq!(*run(0), json!({"type": "TextRun", "text": "Down", "weight": "Bolder", "color": "Attention"}));
    assert_eq!(*run(1), json!({"type": "TextRun", "text": "**[a](b)** {\u{200b}{DATE(x)}}"}));
    assert_eq!(run(2)["selectAction"]["url"], "https://h.example/%EC%A0%95%EC%B9%98/a_b_c?x=1");
    assert_eq!(attachment["content"]["actions"], json!([{"type": "Action.OpenUrl", "title": "More", "url": PAGE}]));
}

#[tokio::test]
async fn a_long_notice_is_cut_after_escaping_and_keeps_its_link() {
    let text = format!("*속보* <&> 😀 @a {STORY}\n").repeat(300);
    for (format, field, limit) in [
        (HookFormat::Slack, "text", 3500),
        (HookFormat::GoogleChat, "text", 4000),
        (HookFormat::Discord, "content", 2000),
        (HookFormat::Telegram, "text", 4096),
        (HookFormat::Jandi, "body", 3500),
        (HookFormat::Dooray, "text", 3500),
    ] {
        let (body, _) = sent(format, &text).await;
        let text = body[field].as_str().unwrap();
        assert!((limit - 100..=limit).contains(&text.encode_utf16().count()), "{format:?}");
        assert!(text.contains("\n…\n\nMore: ") && text.contains(PAGE), "{format:?}");
    }
    let card = sent(HookFormat::Teams, &text).await.0.to_string();
    assert!((14_000..=15_000).contains(&card.len()) && card.contains(PAGE));
    assert_eq!(sent(HookFormat::Jandi, &"한".repeat(9000)).await.0["body"], format!("Down\n\n\n…\n\nMore: {PAGE}"));
}

#[test]
fn a_headline_can_neither_ping_nor_format_nor_disguise_a_link() {
    let shown = |text: String| text.replace('\u{200b}', "¦");
    assert_eq!(
        shown(escape::mentions("@here 속보@all a@b.example https://h.example/@kim.")),
        "@¦here 속보@¦all a@b.example https://h.example/@kim."
    );
    assert_eq!(shown(escape::slack("<!channel> [a](b) &")), "&lt;!channel&gt; [a]¦(b) &amp;");
    assert_eq!(shown(escape::markdown_links("[@kim](dooray://1)")), "[@¦kim]¦(dooray://1)");
    assert_eq!(
        escape::google_chat(&format!("<users/all> *a* <{STORY}|b>\nUser-agent: *")),
        format!("＜users/all＞ ∗a∗ ＜{STORY}|b＞\nUser-agent: *")
    );
    assert_eq!(escape::discord(&format!("<@1> ||a|| [b]({STORY}).")), format!(r"\<@1\> \|\|a\|\| \[b\](<{STORY}>)."));
}

#[tokio::test]
async fn a_refusal_shows_the_services_own_reason_and_never_the_address() {
    for (format, answer, words) in [
        (HookFormat::Slack, "410 Gone\r\n\r\nchannel_is_archived", "410 \"channel_is_archived\""),
        (HookFormat::Json, "404 No\r\n\r\nCannot POST /hunter2\u{1b}", "404 \"Cannot POST …\""),
        (HookFormat::Json, "502 No\r\n\r\n<html>Bad gateway", "it answered 502"),
        (HookFormat::Teams, "401 No\r\n\r\n{\"error\": {\"message\": \"Bad signature\"}}", "\"Bad signature\""),
        (HookFormat::GoogleChat, "400 No\r\n\r\n{\"error\": {\"code\": 400, \"message\": \"Bad key\"}}", "\"Bad key\""),
        (
            HookFormat::Discord,
            "404 No\r\n\r\n{\"message\": \"Unknown Webhook\"}",
            "\"Unknown Webhook\"; the webhook was deleted",
        ),
        (HookFormat::Telegram, "400 No\r\n\r\n{\"description\": \"chat not found\"}", "\"chat not found\""),
        (
            HookFormat::Telegram,
            "400 No\r\n\r\n{\"parameters\": {\"migrate_to_chat_id\": -1002}}",
            "`chat_id` to \"-1002\"",
        ),
        (HookFormat::Jandi, "400 No\r\n\r\n{\"code\": 40000, \"msg\": \"Invalid token\"}", "\"Invalid token\""),
        (
            HookFormat::Dooray,
            "200 OK\r\n\r\n{\"header\": {\"isSuccessful\": false, \"resultMessage\": \"없음\"}}",
            "200 \"없음\"",
        ),
    ] {
        let office = office(format);
        office.hook.script().answers = vec![("", answer)];
        office.post("one");
        let backlog = office.deliver(Attempt::All).await;
        let said = &backlog.troubles[0].1;
        assert!(backlog.undelivered == 1 && said.contains(words) && !said.contains("html"), "{said}");
    }
}

#[tokio::test]
async fn a_service_is_left_alone_for_as_long_as_it_asks() {
    for (format, answer, seconds) in [
        (HookFormat::Slack, "429 Slow\r\nRetry-After: 900", 900),
        (HookFormat::Json, "503 Busy\r\nRetry-After: Tue, 03 Mar 2026 02:00:00 GMT", 3600),
        (HookFormat::Json, "503 Busy\r\nRetry-After: 99999999999", 86_400),
        (HookFormat::Discord, "429 Slow\r\n\r\n{\"retry_after\": 299.2}", 300),
        (HookFormat::Discord, "404 Gone", 86_400),
        (HookFormat::Telegram, "429 Slow\r\n\r\n{\"parameters\": {\"retry_after\": 400}}", 400),
    ] {
        let mut office = office(format);
        office.hook.script().answers = vec![("", answer)];
        office.post("one");
        office.deliver(Attempt::All).await;
        office.hook.script().answers.clear();
        // The attempt's own time is added to the wait.
        for (step, waiting) in [(seconds - 1, 1), (120, 0)] {
            office.now = office.now + Span::seconds(step);
            assert_eq!(office.deliver(Attempt::All).await.undelivered, waiting, "{answer}");
        }
    }
}

#[tokio::test]
async fn a_webhook_hears_only_of_its_level_and_its_sites_also_after_it_has_moved() {
    let mut office = Office::new();
    office.hook.script().answers = vec![("", "500 Down")];
    let critical = Some(Box::new(NeutralNotice { json: Some("stale".into()), ..NeutralNotice::default() }));
    let hooks = Some(NeutralNotice { json: Some("stale and slow".into()), critical, ..NeutralNotice::default() });
    office.post_letter(&Letter { kinds: vec![Kind::Slow], ..letter("slow") });
    office.post_letter(&Letter { kinds: vec![Kind::Stale, Kind::Slow], hooks, ..letter("both") });
    office.deliver(Attempt::All).await;

    office.hook.script().answers.clear();
    office.config.webhooks[0].url.set_path("/moved");
    office.config.webhooks[0].level = Level::Critical;
    office.post_letter(&Letter { kinds: vec![Kind::Slow], ..letter("slow again") });
    office.config.webhooks[0].sites = vec!["herald".into()];
    office.post("own site");
    office.deliver(Attempt::All).await;
    office.config.webhooks[0].sites = vec!["courier".into()];
    office.post("other site");
    assert_eq!(office.deliver(Attempt::All).await.undelivered, 0);
    assert_eq!(office.hook.bodies(), ["stale", "own site"]);
}

#[tokio::test]
async fn a_refusal_that_repeats_the_login_in_any_form_is_quoted_without_it() {
    for (login, answer) in [
        ("monitor:a-made-up-password", "401 No\r\n\r\nunknown: bW9uaXRvcjphLW1hZGUtdXAtcGFzc3dvcmQ="),
        ("monitor:a-made-up-password", "401 No\r\n\r\nunknown: Basic%20bW9uaXRvcjphLW1hZGUtdXAtcGFzc3dvcmQ%3D"),
        ("monitor:a-made-up-password", "401 No\r\n\r\nunknown: 'bW9uaXRvcjphLW1hZGUt...'"),
        ("me:p%40w", "401 No\r\n\r\n{\"message\": \"unknown: me:p@w\"}"),
        ("a-token-as-the-name", "401 No\r\n\r\nunknown: a-token-as-the-name"),
    ] {
        let mut office = office(HookFormat::Slack);
        office.config.webhooks[0].url = format!("http://{login}@127.0.0.1:{}/", office.hook.port).parse().unwrap();
        office.hook.script().answers = vec![("", answer)];
        office.post("one");
        let said = office.deliver(Attempt::All).await.troubles.remove(0).1;
        assert!(said.starts_with("it answered 401 \"unknown: …\";"), "{said}");
    }
}
