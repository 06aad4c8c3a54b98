//! JSON-LD and microdata.

use serde_json::Value;

use super::StoryReader;
use crate::read::html::Page;
use crate::read::html::tag::Tag;
use crate::read::line;
use crate::urls::Key;

/// Each reference is looked up among them all.
const MOST_NODES: usize = 500;
/// A page with more elements of one property is a list.
const MOST_PROPERTIES: usize = 50;
/// A page that describes this many stories, and none as its own, lists them.
const LISTED: usize = 3;

#[derive(Default)]
pub struct LinkedData {
    /// The objects at the top of each block and in its `@graph`. Lists of related stories are not entered.
    pub nodes: Vec<Value>,
    story: Option<usize>,
    pub lists_stories: bool,
    pub unparsable: Option<String>,
}

pub fn is_story_type(name: &str) -> bool {
    name.ends_with("Article") || name.ends_with("BlogPosting")
}

/// A property may hold one value or several.
pub fn each(value: &Value) -> &[Value] {
    match value {
        Value::Array(values) => values,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

pub fn text(value: &Value) -> Option<String> {
    let value = each(value).first()?;
    line::title(&line::unescape(value.as_str().or_else(|| value["@value"].as_str())?))
}

pub fn types(node: &Value) -> impl Iterator<Item = &str> {
    each(&node["@type"]).iter().filter_map(|name| name.as_str()?.rsplit(['/', ':']).next())
}

impl LinkedData {
    pub fn of(page: Page) -> Self {
        let outline = page.outline;
        let mut data = Self::default();
        for at in outline.all(Tag::Script).filter(|at| outline.has_word(*at, "type", &["application/ld+json"])) {
            let json = outline.raw(at);
            // Templates leave raw line breaks in strings, trailing commas, and comments or CDATA signs around the whole.
            let forgiven = |error: serde_json::Error| {
                if json.contains("Article\"") || json.contains("BlogPosting\"") {
                    data.unparsable.get_or_insert(error.to_string());
                }
                let json = json.replace(char::is_control, " ").replace("<![CDATA[", "");
                let json = json.trim_start_matches(|c| c != '{' && c != '[');
                serde_json_lenient::Deserializer::from_str(json).into_iter().next()?.ok()
            };
            let bare = json.trim().trim_start_matches("//<![CDATA[").trim_end_matches("//]]>");
            if let Some(value) = serde_json::from_str(bare).map_or_else(forgiven, Some) {
                data.collect(value);
            }
        }
        let stories: Vec<_> = (0..data.nodes.len()).filter(|at| types(&data.nodes[*at]).any(is_story_type)).collect();
        let is_own = |at: &&usize| {
            let node = &data.nodes[**at];
            let addresses = [&node["url"], &node["mainEntityOfPage"], &node["mainEntityOfPage"]["@id"], &node["@id"]];
            addresses.iter().filter_map(|it| page.resolve(it.as_str()?)).any(|url| Key::of(&url) == Key::of(page.url))
        };
        let headline = |at: &usize| text(&data.nodes[*at]["headline"]);
        let is_list = stories.iter().map(headline).collect::<std::collections::BTreeSet<_>>().len() >= LISTED;
        let first = if is_list { None } else { stories.first() };
        data.story = stories.iter().find(is_own).or(first).copied();
        data.lists_stories = is_list && data.story.is_none();
        data
    }

    fn collect(&mut self, value: Value) {
        match value {
            Value::Array(values) => {
                for value in values {
                    self.collect(value);
                }
            }
            Value::Object(mut fields) if self.nodes.len() < MOST_NODES => {
                let inner = ["@graph", "mainEntity", "breadcrumb"].map(|name| fields.remove(name));
                self.nodes.push(fields.into());
                for value in inner.into_iter().flatten() {
                    self.collect(value);
                }
            }
            _ => {}
        }
    }

    pub fn story(&self) -> Option<&Value> {
        self.story.map(|at| &self.nodes[at])
    }

    /// A property's values, with each `{"@id": …}` replaced by the node that it names.
    pub fn values<'a>(&'a self, property: &'a Value) -> impl Iterator<Item = &'a Value> {
        each(property).iter().take(MOST_PROPERTIES).map(|value| {
            let id = &value["@id"];
            let is_reference = id.is_string() && value["name"].is_null() && value["url"].is_null();
            let is_named = |node: &&Value| node["@id"] == *id && !node["@type"].is_null();
            if is_reference { self.nodes.iter().find(is_named).unwrap_or(value) } else { value }
        })
    }
}

impl StoryReader<'_> {
    /// The elements in `within` that have a microdata or RDFa property.
    pub(super) fn properties(&self, within: usize, name: &'static str) -> impl Iterator<Item = usize> {
        let outline = self.outline;
        let has = move |at: &usize| {
            let is_rdfa = || outline.attribute(*at, "property").is_some_and(|it| it.rsplit(':').next() == Some(name));
            !outline.elements[*at].inert
                && (outline.has_word(*at, "itemprop", &[name]) || outline.tag(*at) != Tag::Meta && is_rdfa())
        };
        outline.descendants(within).filter(has).take(MOST_PROPERTIES)
    }

    pub(super) fn property_text(&self, at: usize) -> Option<String> {
        line::title(&self.outline.attribute(at, "content").map_or_else(|| self.outline.text(at), String::from))
    }

    /// The element whose microdata describes the page's own story, and its type.
    pub(super) fn story_scope(&self) -> Option<(usize, &str)> {
        let type_of =
            |at| self.outline.attribute(at, "itemtype")?.trim().rsplit('/').next().filter(|it| is_story_type(it));
        let scopes: Vec<_> = self.outline.live().filter_map(|at| Some((at, type_of(at)?))).collect();
        let holds_headline = |at: usize| self.headline.is_some_and(|it| self.outline.descendants(at).contains(&it));
        let own = scopes.iter().find(|(at, _)| holds_headline(*at));
        own.or(scopes.first().filter(|(at, _)| scopes.len() == 1 && !self.is_in_teaser(*at))).copied()
    }
}
