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
pub enum AddressStatus {
    #[default]
    Unasked,
    Gone,
    /// The address answers, and names itself as canonical.
    Stands,
    Unclear,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Identity {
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
    pub setting: Circumstances,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Circumstances {
    /// The later one took the other's place in a document.
    pub replaced: bool,
    /// One document lists both.
    pub beside: bool,
    /// The two share a slug or a serial number, and other stories have moved between their patterns.
    pub follows_move: bool,
    /// The later one was published after the other was first seen.
    pub published_since: bool,
    /// The later one's page has had its say, or never will.
    pub checked: bool,
    /// The two were met within the hour, and one is on a host that is not the site's, as a click counter is.
    pub is_relayed: bool,
    pub address_status: AddressStatus,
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
    pub fn verdict(mut self) -> Identity {
        self.time = self.time.or(self.setting.published_since.then_some(false));
        let shared = if self.old.plain_key() == self.new.plain_key() {
            Shared::Address
        } else if numbers_agree(self.old, self.new) == Some(true) && self.old.host == self.new.host {
            Shared::Number
        } else {
            Shared::Words
        };
        let row = RULES.iter().find(|rule| rule.shared == shared && (rule.applies)(&self));
        match (row.map_or(Then::Is(Identity::Different), |rule| rule.then), self.setting.address_status) {
            (Then::Is(verdict), _) | (Then::AskOld(verdict), AddressStatus::Unclear) => verdict,
            (Then::AskOld(_), AddressStatus::Unasked) => Identity::Doubt,
            (Then::AskOld(_), AddressStatus::Gone) => Identity::Same,
            (Then::AskOld(_), AddressStatus::Stands) => Identity::Different,
        }
    }

    fn is_same_headline(&self) -> bool {
        self.headline == Some(true)
    }

    fn is_same_time(&self) -> bool {
        self.time == Some(true)
    }

    fn is_same_slug(&self) -> bool {
        slugs_agree(self.old, self.new)
    }

    fn is_same_template(&self) -> bool {
        self.old.template == self.new.template
    }

    /// How many of the headline and the time are known to differ.
    fn differences(&self) -> usize {
        [self.headline, self.time].iter().filter(|agrees| **agrees == Some(false)).count()
    }

    fn is_number_a_folder(&self) -> bool {
        self.old.number_is_folder || self.new.number_is_folder
    }

    /// The later one stands where the other stood, and nothing known of it speaks against that.
    fn is_edited_in_place(&self) -> bool {
        let Circumstances { replaced, beside, checked, .. } = self.setting;
        let is_same_folder =
            self.old.folder() == self.new.folder() && self.is_same_template() && !self.is_number_a_folder();
        (replaced || is_same_folder) && checked && !beside && self.time.is_none()
    }

    /// Photographs go out by the dozen under one headline, and a daily column keeps its slug.
    fn is_numbered_apart(&self) -> bool {
        (self.is_same_template() && self.old.digits != self.new.digits)
            || (numbers_agree(self.old, self.new) == Some(false) && !(self.setting.replaced && self.is_same_time()))
    }

    /// Two editions may each have their own "Today's weather", so within one template a headline needs more.
    fn is_headline_confirmed(&self) -> bool {
        let Circumstances { replaced, checked, is_relayed, .. } = self.setting;
        match self.is_same_template() {
            true => replaced && self.is_same_time(),
            false => replaced || self.is_same_time() || (checked && (self.is_same_slug() || is_relayed)),
        }
    }

    fn is_same_long_slug(&self) -> bool {
        self.is_same_slug() && self.new.slug.as_ref().is_some_and(|slug| slug.split('-').count() > COMMON_SLUG)
    }
}

/// The most that two addresses have in common.
#[derive(Clone, Copy, PartialEq)]
enum Shared {
    /// All but parameters that are no ids.
    Address,
    Number,
    /// Only a headline, a moment or a slug.
    Words,
}

#[derive(Clone, Copy)]
enum Then {
    Is(Identity),
    /// What has become of the earlier address decides. If that is unclear, this holds.
    AskOld(Identity),
}

struct IdentityRule {
    shared: Shared,
    applies: fn(&Pair) -> bool,
    then: Then,
}

/// The first that applies decides. With none, they are different stories.
const RULES: [IdentityRule; 20] = {
    use Identity::{Different, Doubt, Same};
    use Shared::{Address, Number, Words};
    use Then::{AskOld, Is};
    const fn rule(shared: Shared, applies: fn(&Pair) -> bool, then: Then) -> IdentityRule {
        IdentityRule { shared, applies, then }
    }
    [
        rule(Address, |it| it.differences() == 0 && (it.is_same_headline() || it.is_same_time()), Is(Same)),
        rule(Address, |it| it.differences() == 2 || (it.differences() == 1 && it.setting.beside), Is(Different)),
        rule(Address, |it| it.differences() == 0 && it.setting.replaced, Is(Same)),
        rule(Address, |_| true, AskOld(Doubt)),
        rule(Number, |it| it.is_same_headline(), Is(Same)),
        // A live report is rewritten and redated, but a headline's own figure looks like a number too.
        rule(Number, |it| it.differences() == 2 && it.setting.beside, Is(Different)),
        rule(Number, |it| it.differences() == 2, AskOld(Different)),
        rule(Number, |it| it.is_same_slug(), Is(Same)),
        rule(Number, |it| it.setting.beside && it.is_number_a_folder(), Is(Different)),
        rule(Number, |it| it.is_same_time() && it.differences() == 1 && it.setting.beside, AskOld(Different)),
        rule(Number, |it| it.is_same_time() && it.differences() == 1, AskOld(Same)),
        rule(Number, |it| it.is_same_time() || it.is_edited_in_place(), Is(Same)),
        rule(Number, |_| true, AskOld(Doubt)),
        rule(Words, |it| it.setting.beside || it.is_numbered_apart() || it.time == Some(false), Is(Different)),
        rule(
            Words,
            |it| {
                it.setting.follows_move
                    || (it.setting.replaced && it.is_same_slug() && it.old.pattern != it.new.pattern)
            },
            Is(Same),
        ),
        rule(Words, |it| it.is_same_headline() && it.is_headline_confirmed(), Is(Same)),
        rule(Words, |it| it.is_same_headline() && it.is_same_time(), AskOld(Same)),
        rule(
            Words,
            |it| it.is_same_headline() && (it.is_same_slug() || it.setting.replaced || it.setting.is_relayed),
            AskOld(Doubt),
        ),
        rule(Words, |it| it.is_same_slug() && it.is_same_time() && !it.is_same_template(), Is(Same)),
        rule(Words, |it| it.is_same_long_slug(), AskOld(Doubt)),
    ]
};
