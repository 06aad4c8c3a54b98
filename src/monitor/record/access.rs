//! Putting the round's answers and page checks before the rules of access.

use anyhow::Result;
use url::Url;

use super::Recording;
use crate::audit::evidence::Headline;
use crate::audit::page;
use crate::audit::rules::round::{AccessRound, Reply, SourcePoll};
use crate::audit::rules::story::Viewpoint;
use crate::audit::rules::{blocked, daily};
use crate::core::Kind;
use crate::core::incident::{Incident, Verdict};
use crate::stories::article::Article;

impl Recording<'_> {
    /// Stores what the page checks found, and adds to the round's other `verdicts`.
    pub(super) fn judge_access(&mut self, open: &[Incident], verdicts: &mut Vec<Verdict>) -> Result<()> {
        let (site, id, now) = (self.watch.site(), self.watch.id, self.now);
        let mut sources: Vec<_> = (self.watch.sources.iter().zip(&site.sources))
            .map(|(id, source)| SourcePoll { id: *id, source, reply: Reply::NotPolled, listing: None, rendered: None })
            .collect();
        for poll in &self.gathered.polls {
            let source = &mut sources[poll.plan.source];
            source.reply = match (&poll.access, &poll.answer) {
                (Some(access), _) => Reply::Answered(access),
                (None, Some(_)) => Reply::Unchanged,
                (None, None) => Reply::NoAnswer,
            };
            source.listing = poll.parts().first().map(|part| &part.listing);
            source.rendered = poll.outcome.as_ref().ok().and_then(|content| content.rendered);
        }
        let headline = |article: &Article| {
            let url = Url::parse(&article.url).ok().filter(|url| site.may_visit(url))?;
            Some(Headline::new(article.id, url, article.title.as_deref(), now))
        };
        let round = AccessRound {
            watched: &self.watch.tools.config.crawlers.watch,
            alerts: site.alerts,
            accepted: &site.accept,
            robots: &self.gathered.robots,
            sources,
            articles: self.arrivals.iter().filter_map(headline).collect(),
            open,
        };
        let checked = self.checked_stories()?;
        let summary = &mut self.summary.access;
        blocked::remember(summary, &round, now);
        let view = Viewpoint { site: Some(site), watched: round.watched, now };
        for (article, check) in checked.iter().filter(|(_, check)| check.target.first) {
            page::record(self.store, id, article, check, &summary.robots, view)?;
        }

        let mut stories = Vec::new();
        let is_blocked = open.iter().any(|incident| incident.kind == Kind::Blocked);
        if is_blocked || self.store.has_faulty_pages(id, summary.pages_judged.filter(|at| *at <= now))? {
            stories = page::stories(self.store, id, site, now)?;
            summary.pages_judged = Some(now);
        }
        verdicts.extend(blocked::judge(summary, &round, &stories, now));
        verdicts.extend(daily::after_accepting(site, open));
        blocked::drop_side_effects(verdicts, summary);
        Ok(())
    }
}
