//! Whether two addresses are one story.

use super::address::Address;

/// Up to this many words, two stories may well have the same slug.
const COMMON_SLUG: usize = 3;

/// What the site itself says. None is believed on its own word, since a template can give every story
/// the same `guid`, canonical or redirect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clue {
    Guid,
    PermanentRedirect,
    /// A canonical link, or a temporary redirect.
    Canonical,
}

/// What became of the earlier address when it was checked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fate {
    #[default]
    Unasked,
    Gone,
    /// It answers, and names itself as canonical.
    Stands,
    Unclear,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Same,
    /// Kept apart and out of the statistics, until the earlier address tells more.
    Doubt,
    Different,
}

/// An earlier and a later address. Each `Option<bool>` says whether they agree, where both are known.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub old: &'a Address,
    pub new: &'a Address,
    pub headline: Option<bool>,
    pub time: Option<bool>,
    pub setting: Setting,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    /// The later one took the other's place in a document.
    pub replaced: bool,
    /// One document lists both.
    pub beside: bool,
    /// They share a slug or a serial number, and other stories have moved between their patterns.
    pub follows_move: bool,
    /// The later one was published after the other was first seen.
    pub published_since: bool,
    /// The later one's page has had its say, or never will.
    pub checked: bool,
    /// They were met within the hour, and one is on a host that is not the site's, as a click counter is.
    pub is_relayed: bool,
    pub fate: Fate,
}

/// Another host counts its stories apart, so only on one host do numbers differ.
pub fn numbers_agree(a: &Address, b: &Address) -> Option<bool> {
    Some(a.number.as_ref()? == b.number.as_ref()?).filter(|same| *same || a.host == b.host)
}

pub fn slugs_agree(a: &Address, b: &Address) -> bool {
    a.slug.is_some() && a.slug == b.slug
}

impl Pair<'_> {
    pub fn is_one_by(&self, clue: Clue) -> bool {
        let number = numbers_agree(self.old, self.new);
        let [same_number, same_headline, same_time] = [number, self.headline, self.time].map(|it| it == Some(true));
        match clue {
            Clue::Guid if self.setting.beside => false,
            // Another number means another story, unless the site has renumbered or redirects through its own ids.
            _ if number == Some(false) => same_headline && self.time != Some(false),
            Clue::Canonical => {
                same_number || (same_time && self.headline != Some(false)) || (same_headline && self.time.is_none())
            }
            Clue::Guid | Clue::PermanentRedirect => same_number || same_headline || self.time != Some(false),
        }
    }

    /// When the site has not said that they are one.
    pub fn verdict(mut self) -> Verdict {
        self.time = self.time.or(self.setting.published_since.then_some(false));
        if self.old.plain_key() == self.new.plain_key() {
            self.by_parameters()
        } else if numbers_agree(self.old, self.new) == Some(true) && self.old.host == self.new.host {
            self.by_number()
        } else {
            self.by_likeness()
        }
    }

    /// They differ only in parameters that are no ids.
    fn by_parameters(&self) -> Verdict {
        match (self.headline, self.time) {
            (Some(true), Some(true) | None) | (None, Some(true)) => Verdict::Same,
            (Some(false), Some(false)) => Verdict::Different,
            (Some(false), _) | (_, Some(false)) if self.setting.beside => Verdict::Different,
            (None, None) if self.setting.replaced => Verdict::Same,
            _ => self.by_fate(Verdict::Doubt),
        }
    }

    fn by_number(&self) -> Verdict {
        let Setting { replaced, beside, checked, .. } = self.setting;
        let differs = |agreed| agreed == Some(false);
        let in_folder = self.old.number_is_folder || self.new.number_is_folder;
        let is_one_folder = self.old.folder() == self.new.folder() && self.old.template == self.new.template;
        let in_place = replaced || (is_one_folder && !in_folder);
        if self.headline == Some(true) {
            Verdict::Same
        } else if differs(self.headline) && differs(self.time) {
            // A live report is rewritten and redated, but a headline's own figure looks like a number too.
            if beside { Verdict::Different } else { self.by_fate(Verdict::Different) }
        } else if slugs_agree(self.old, self.new) {
            Verdict::Same
        } else if beside && in_folder {
            Verdict::Different
        } else if self.time == Some(true) && differs(self.headline) {
            self.by_fate(if beside { Verdict::Different } else { Verdict::Same })
        } else if self.time == Some(true) || (in_place && checked && !beside && self.time.is_none()) {
            Verdict::Same
        } else {
            self.by_fate(Verdict::Doubt)
        }
    }

    /// They share no number, only a headline, a moment or a slug.
    fn by_likeness(&self) -> Verdict {
        let Setting { replaced, beside, follows_move, checked, is_relayed, .. } = self.setting;
        let (old, new) = (self.old, self.new);
        let one_template = old.template == new.template;
        // Photographs go out by the dozen under one headline, and a daily column keeps its slug.
        let counted_apart = one_template && old.digits != new.digits;
        let renumbered = numbers_agree(old, new) == Some(false) && !(replaced && self.time == Some(true));
        if beside || counted_apart || renumbered || self.time == Some(false) {
            return Verdict::Different;
        }
        let (same_slug, same_headline) = (slugs_agree(old, new), self.headline == Some(true));
        let same_time = self.time == Some(true);
        if follows_move || (replaced && same_slug && old.pattern != new.pattern) {
            Verdict::Same
        } else if same_headline && (same_time || same_slug || replaced || is_relayed) {
            // Two editions may each have their own "Today's weather", so one template needs more.
            let is_plain = if one_template { replaced && same_time } else { same_time || replaced || checked };
            let if_unclear = if same_time { Verdict::Same } else { Verdict::Doubt };
            if is_plain { Verdict::Same } else { self.by_fate(if_unclear) }
        } else if same_slug && same_time && !one_template {
            Verdict::Same
        } else if same_slug && new.slug.as_ref().is_some_and(|slug| slug.split('-').count() > COMMON_SLUG) {
            self.by_fate(Verdict::Doubt)
        } else {
            Verdict::Different
        }
    }

    fn by_fate(&self, if_unclear: Verdict) -> Verdict {
        match self.setting.fate {
            Fate::Unasked => Verdict::Doubt,
            Fate::Gone => Verdict::Same,
            Fate::Stands => Verdict::Different,
            Fate::Unclear => if_unclear,
        }
    }
}
