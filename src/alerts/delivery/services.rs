//! The chat services, one row each: what a message looks like there, and how the service answers.

use serde_json::{Value, json};

use super::escape;
use crate::alerts::letter::ChatMessage;
use crate::config::{HookFormat, Webhook};
use crate::core::Level;

pub struct Service {
    shape: fn(&ChatMessage, &Webhook) -> Value,
    limit: LengthLimit,
    pub accept: Option<&'static str>,
    /// Added to the address, unless it has that parameter.
    pub parameter: Option<(&'static str, &'static str)>,
    /// Where `false` in an answer means a refusal, whatever the status.
    pub success_flag: Option<&'static str>,
    /// The service bans clients that keep calling a webhook which it has said is gone.
    pub stops_at_404: bool,
}

enum LengthLimit {
    /// Of one field, in UTF-16 units: never fewer than the characters that a service counts.
    Characters(&'static str, usize),
    /// Of the whole body.
    Bytes(usize),
}

const USUAL: Service = Service {
    shape: slack,
    // Slack splits a message of over 4,000, and this is safe where no limit is published.
    limit: LengthLimit::Characters("text", 3500),
    accept: None,
    parameter: None,
    success_flag: None,
    stops_at_404: false,
};

impl Service {
    /// Absent for `json`, which is for programs.
    pub fn of(format: HookFormat) -> Option<Self> {
        Some(match format {
            HookFormat::Json => return None,
            HookFormat::Slack => USUAL,
            // The stated limit is 28 kB, but it applies after Teams has wrapped the card; 24 kB has failed.
            HookFormat::Teams => Self { shape: teams, limit: LengthLimit::Bytes(15_000), ..USUAL },
            // The API allows 32,000 bytes, but nobody reads so much in a chat.
            HookFormat::GoogleChat => {
                Self { shape: google_chat, limit: LengthLimit::Characters("text", 4000), ..USUAL }
            }
            HookFormat::Discord => Self {
                shape: discord,
                limit: LengthLimit::Characters("content", 2000),
                // Without it, a message that could not be saved is answered with success.
                parameter: Some(("wait", "true")),
                stops_at_404: true,
                ..USUAL
            },
            HookFormat::Telegram => Self {
                shape: telegram,
                limit: LengthLimit::Characters("text", 4096),
                success_flag: Some("/ok"),
                ..USUAL
            },
            HookFormat::Jandi => Self {
                shape: jandi,
                limit: LengthLimit::Characters("body", 3500),
                accept: Some("application/vnd.tosslab.jandi-v2+json"),
                ..USUAL
            },
            HookFormat::Dooray => Self { shape: dooray, success_flag: Some("/header/isSuccessful"), ..USUAL },
        })
    }

    /// The body to post. What is over the limit is cut from the end of the text, so the title and link stay.
    pub fn body(&self, message: &ChatMessage, hook: &Webhook) -> String {
        let shape = |text: String| (self.shape)(&ChatMessage { text, ..message.clone() }, hook);
        let whole = shape(message.text.clone());
        if self.limit.allows(&whole) {
            return whole.to_string();
        }
        let cut_at = |end: usize| shape(format!("{}\n…", &message.text[..end]));
        // At the end of a line, since half an address leads somewhere else.
        let ends: Vec<_> = message.text.match_indices('\n').map(|(end, _)| end).collect();
        let fitting = &ends[..ends.partition_point(|end| self.limit.allows(&cut_at(*end)))];
        cut_at(fitting.last().copied().unwrap_or(0)).to_string()
    }
}

impl LengthLimit {
    fn allows(&self, body: &Value) -> bool {
        match *self {
            Self::Characters(field, most) => body[field].as_str().unwrap_or_default().encode_utf16().count() <= most,
            Self::Bytes(most) => body.to_string().len() <= most,
        }
    }
}

fn one_text(message: &ChatMessage) -> String {
    let link = message.link.as_ref().map(|link| format!("\n\n{}: {}", link.label, link.url)).unwrap_or_default();
    format!("{}\n\n{}{link}", message.title, message.text)
}

/// Plain `text`, which Mattermost and Slack's other imitators read too.
fn slack(message: &ChatMessage, _: &Webhook) -> Value {
    json!({"text": escape::slack(&one_text(message)), "mrkdwn": false, "unfurl_links": false})
}

/// An Adaptive Card. A `TextRun` shows its text as it is, where a `TextBlock` would read Markdown.
fn teams(message: &ChatMessage, _: &Webhook) -> Value {
    let block = |spacing: &str, run: Value| json!({"type": "RichTextBlock", "spacing": spacing, "inlines": [run]});
    let run = |text: &str| json!({"type": "TextRun", "text": escape::card(text.trim())});
    let mut title = run(&message.title);
    title["weight"] = "Bolder".into();
    title["color"] = Value::from(match message.level {
        Some(Level::Critical) => "Attention",
        Some(Level::Warning) => "Warning",
        None => "Default",
    });
    let mut blocks = vec![block("None", title)];
    for paragraph in message.text.split("\n\n") {
        for (index, line) in paragraph.lines().enumerate() {
            let mut run = run(line);
            // Nothing in a run becomes a link by itself.
            if escape::is_address(line.trim()) {
                run["color"] = "Accent".into();
                run["selectAction"] = open_url(line.trim(), None);
            }
            blocks.push(block(if index == 0 { "Medium" } else { "None" }, run));
        }
    }
    let actions: Vec<_> = message.link.iter().map(|link| open_url(&link.url, Some(&link.label))).collect();
    let card = json!({
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.4",
        "msteams": {"width": "Full"},
        "body": blocks,
        "actions": actions,
    });
    json!({"type": "message", "attachments": [{"contentType": "application/vnd.microsoft.card.adaptive", "content": card}]})
}

fn open_url(address: &str, label: Option<&str>) -> Value {
    let encoded = url::Url::parse(address).map_or_else(|_| address.into(), String::from);
    let mut action = json!({"type": "Action.OpenUrl", "url": encoded});
    if let Some(label) = label {
        action["title"] = label.into();
    }
    action
}

fn google_chat(message: &ChatMessage, _: &Webhook) -> Value {
    json!({"text": escape::google_chat(&one_text(message))})
}

fn discord(message: &ChatMessage, _: &Webhook) -> Value {
    json!({"content": escape::discord(&one_text(message)), "allowed_mentions": {"parse": []}})
}

/// With no `parse_mode`, the text is not markup.
fn telegram(message: &ChatMessage, hook: &Webhook) -> Value {
    let text = escape::mentions(&one_text(message));
    json!({"chat_id": hook.chat_id, "text": text, "link_preview_options": {"is_disabled": true}})
}

fn jandi(message: &ChatMessage, _: &Webhook) -> Value {
    json!({"body": escape::markdown_links(&one_text(message))})
}

fn dooray(message: &ChatMessage, _: &Webhook) -> Value {
    json!({"botName": "newsmon", "text": escape::markdown_links(&one_text(message))})
}
