//! The dashboard's buttons: plain forms that need no script.

use serde::{Deserialize, Serialize};

use super::incident::IncidentReport;
use super::{FormField, MenuOption, Panel};
use crate::alerts::acceptance::Offer;
use crate::alerts::rules::notices::Mute;
use crate::alerts::words::{problems, staff};
use crate::core::{Language, Span, plain};
use crate::document::words::{span, t};
use crate::document::{Audience, Block, Tone};
use crate::staff::{LONGEST_NAME, LONGEST_NOTE};
use crate::store::acceptances::Accepted;

pub const MUTE_LENGTHS: [Span; 4] = [Span::hours(1), Span::hours(4), Span::days(1), Span::days(3)];

/// What a button asks for: the value of the field `do`, and the last part of a route of the API.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Button {
    Ack,
    Note,
    Recheck,
    Mute,
    Unmute,
    Accept,
    AcceptThese,
    Unaccept,
    Follow,
    Unfollow,
}

/// What an incident's buttons rest on. Empty without an edit token.
#[derive(Default)]
pub struct IncidentActions {
    /// For each open incident.
    pub offers: Vec<Offer>,
    pub narrow_offers: Vec<Offer>,
    pub mutes: Vec<Mute>,
}

#[derive(Default, Serialize)]
pub struct ActionForm {
    pub route: &'static str,
    pub hidden: Vec<HiddenField>,
    /// The incidents that the buttons act on, where there are several to choose from.
    pub chosen: Vec<MenuOption>,
    /// Absent for a form that takes no name and note.
    pub remark: Option<RemarkLimits>,
    pub rows: Vec<ButtonRow>,
}

#[derive(Serialize)]
pub struct HiddenField {
    name: &'static str,
    value: String,
}

#[derive(Serialize)]
pub struct RemarkLimits {
    name: usize,
    note: usize,
}

/// A button, under what it will do.
#[derive(Serialize)]
pub struct ButtonRow {
    name: &'static str,
    value: String,
    text: String,
    about: Vec<String>,
    menu: Option<FormField>,
    /// Behind this title, so that it is not pressed in passing.
    folded: Option<String>,
}

impl Button {
    fn row(self, language: Language) -> ButtonRow {
        let value = plain::variant_name(&self);
        let (text, about) =
            (t!(language, &format!("staff-button-{value}")), t!(language, &format!("staff-about-{value}")));
        ButtonRow { name: "do", value, text, about: vec![about], menu: None, folded: None }
    }

    /// For the page that the browser is sent back to.
    pub fn done(self, language: Language) -> Block {
        let name = plain::variant_name(&if self == Self::AcceptThese { Self::Accept } else { self });
        Block::note(Tone::Good, t!(language, &format!("staff-done-{name}")))
    }
}

pub fn of_incident(report: &IncidentReport) -> Panel {
    let IncidentReport { id, audience, incidents, actions, accepted, .. } = report;
    let Audience { language, zone, now, .. } = *audience;
    let open: Vec<_> = incidents.iter().filter(|incident| incident.resolved.is_none()).collect();
    let mut form = ActionForm {
        route: "incident",
        hidden: vec![HiddenField { name: "id", value: id.0.to_string() }],
        remark: Some(RemarkLimits { name: LONGEST_NAME, note: LONGEST_NOTE }),
        // First, since Enter in the name's field presses the first button.
        rows: vec![Button::Note.row(language)],
        ..ActionForm::default()
    };
    if let [only] = open[..] {
        form.hidden.push(HiddenField { name: "on", value: only.id.0.to_string() });
    } else {
        for &one in &open {
            let text = problems::title(one.kind, std::iter::once(one), *audience);
            form.chosen.push(MenuOption { value: one.id.0.to_string(), text });
        }
    }
    if open.iter().any(|incident| incident.acknowledged().is_none()) {
        form.rows.push(Button::Ack.row(language));
    }
    if open.iter().any(|incident| incident.kind.optional_job().is_none()) {
        form.rows.push(Button::Recheck.row(language));
    }
    if actions.mutes.iter().any(|mute| mute.kind.is_some() && open.iter().any(|incident| mute.covers(incident, now))) {
        form.rows.push(Button::Unmute.row(language));
    }
    if !open.is_empty() {
        let choices = MUTE_LENGTHS.map(|length| MenuOption { value: length.to_string(), text: span(language, length) });
        let menu = FormField {
            name: "for",
            label: t!(language, "staff-mute-for"),
            value: String::new(),
            choices: choices.into(),
        };
        form.rows.push(ButtonRow { menu: Some(menu), ..Button::Mute.row(language) });
    }
    let narrow = if actions.narrow_offers == actions.offers { &[] } else { &actions.narrow_offers[..] };
    for (button, offers) in [(Button::Accept, &actions.offers[..]), (Button::AcceptThese, narrow)] {
        let mut row = button.row(language);
        let covers =
            offers.iter().filter(|offer| !offer.covers.is_empty()).map(|it| staff::covers(&it.covers, language, zone));
        row.about.extend(covers);
        if row.about.len() > 1 {
            form.rows.push(ButtonRow { folded: Some(format!("{}…", row.text)), ..row });
        }
    }
    form.rows.extend(accepted.iter().map(|accepted| unaccept(accepted, *audience)));
    Panel { id: Some("actions"), actions: Some(form), ..Panel::wide(t!(language, "staff-actions"), Vec::new()) }
}

/// For the Incidents page, which has the acceptances whose incidents are long gone too.
pub fn of_acceptances(rows: Vec<ButtonRow>) -> ActionForm {
    ActionForm { route: "incident", rows, ..ActionForm::default() }
}

pub fn unaccept(accepted: &Accepted, Audience { language, zone, .. }: Audience) -> ButtonRow {
    let mut row = Button::Unaccept.row(language);
    row.about.insert(0, staff::accepted(accepted, language, zone));
    ButtonRow { name: "unaccept", value: accepted.id.0.to_string(), ..row }
}

pub fn of_story(url: &str, is_followed: bool, language: Language) -> ActionForm {
    let row = ButtonRow { about: vec![t!(language, "staff-about-story")], ..Button::Recheck.row(language) };
    let follow = if is_followed { Button::Unfollow } else { Button::Follow };
    let hidden = vec![HiddenField { name: "q", value: url.into() }];
    ActionForm { route: "article", hidden, rows: vec![row, follow.row(language)], ..ActionForm::default() }
}
