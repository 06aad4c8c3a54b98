//! Sorts what page checks found into the ways in which a template or a server can fail many stories.

use url::Position;

use crate::audit::evidence::Symptom;
use crate::audit::finding::{Finding, Proof};
use crate::audit::record::{CheckedStory, CountedIn};
use crate::core::{Fault, Kind, Span};
use crate::read::listing::Unreadable;
use crate::urls::private::{is_back_end, is_internal};
use crate::urls::same_site;

/// A page is blamed when it still fails after this long. A deployment, or a list that is a moment
/// ahead of its pages, is over by then, and rounds five minutes apart need not wait for a third.
pub const SECOND_CHECK: Span = Span::minutes(4);

pub fn of(finding: &Finding) -> Option<Symptom> {
    let host = |url: &url::Url| url[Position::BeforeHost..Position::AfterPort].to_owned();
    Some(match (finding.fault, &finding.proof) {
        (Fault::LoginWall | Fault::Noindex | Fault::Expired, _) => Symptom::Hidden,
        (Fault::ErrorStatus, Proof::Status(402 | 403 | 406 | 451)) => Symptom::Refused,
        (Fault::WrongPage, Proof::Instead(Unreadable::Challenge)) => Symptom::Refused,
        (Fault::WrongPage, Proof::Instead(Unreadable::ConsentWall) | Proof::Quote(_)) => Symptom::Walled,
        (Fault::NoAnswer | Fault::ErrorStatus | Fault::WrongPage | Fault::BlankPage, _) => Symptom::Broken,
        (Fault::EndlessRedirects | Fault::SentHome, _) => Symptom::Broken,
        (Fault::NotHtml | Fault::SamePage | Fault::NoText, _) => Symptom::NotTheStory,
        (Fault::DeadCanonical, _) => Symptom::DeadCanonical,
        (Fault::SyndicatedCopy, _) => Symptom::ForeignCanonical(host(&finding.target()?)),
        (Fault::LeavesSite, _) => {
            let (target, own) = (finding.target()?, url::Url::parse(&finding.url).ok()?);
            // To any other address it is a link to another publisher's story.
            return (target.path() == own.path()).then(|| Symptom::Leaves(host(&target)));
        }
        (Fault::SharedCanonical, _) => Symptom::SharedCanonical,
        (Fault::OtherHostCanonical, _) => Symptom::MirrorCanonical(host(&finding.target()?)),
        (Fault::OtherCanonical, _) => {
            let (target, own) = (finding.target()?, finding.url.parse().ok()?);
            // On the site itself it is a follow-up that defers to the main story.
            let symptom = if is_internal(&target) { Symptom::MirrorCanonical } else { Symptom::ForeignCanonical };
            return (!same_site(&own, &target)).then(|| symptom(host(&target)));
        }
        _ => return None,
    })
}

/// Something else came in place of the story, or nothing did.
pub fn is_in_place_of_story(finding: &Finding) -> bool {
    finding.fault == Fault::LoginWall || of(finding).is_some_and(|it| it.kind() == Kind::BrokenArticles)
}

/// The address leads to no page.
pub fn is_missing(finding: &Finding) -> bool {
    matches!(finding.proof, Proof::Status(404 | 410) | Proof::Instead(Unreadable::SoftNotFound))
        || finding.fault == Fault::SentHome
}

impl Symptom {
    /// The story is another publisher's or another edition's, and says so.
    pub fn names_original(&self) -> bool {
        match self {
            Self::ForeignCanonical(_) => true,
            Self::Leaves(host) | Self::MirrorCanonical(host) => {
                format!("http://{host}").parse().is_ok_and(|url| !is_back_end(&url))
            }
            _ => false,
        }
    }

    /// The incident that new stories with it open.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Hidden => Kind::Blocked,
            Self::Broken | Self::NotTheStory | Self::Walled | Self::Refused | Self::Leaves(_) => Kind::BrokenArticles,
            Self::SharedCanonical | Self::DeadCanonical | Self::MirrorCanonical(_) | Self::ForeignCanonical(_) => {
                Kind::WrongCanonical
            }
        }
    }
}

impl CheckedStory {
    pub fn symptoms(&self) -> impl Iterator<Item = Symptom> {
        self.page.findings.iter().filter_map(of)
    }

    /// Absent when its page could not be read, and so may or may not have the symptom.
    pub fn shows(&self, symptom: &Symptom) -> Option<bool> {
        let has = self.symptoms().any(|own| own == *symptom);
        (has || !self.is_unread()).then_some(has)
    }

    pub fn is_unread(&self) -> bool {
        self.page.findings.iter().any(is_in_place_of_story)
    }

    /// The story is gone from its address and from every list, or it was listed ahead of its time.
    pub fn is_excused(&self) -> bool {
        let is_early = self.published.is_some_and(|at| at > self.page.checked);
        self.is_missing() && (self.unlisted || is_early)
    }

    pub fn is_missing(&self) -> bool {
        self.page.findings.iter().any(is_missing)
    }

    /// The story failed again at a second check.
    pub fn is_confirmed(&self) -> bool {
        self.page.faulty_since.is_some_and(|since| self.page.checked - since >= SECOND_CHECK)
    }

    /// The latest incident of this kind that has counted it.
    pub fn told_in(&self, kind: Kind) -> Option<CountedIn> {
        self.told.iter().copied().find(|told| told.kind == kind)
    }
}
