//! The report in Prometheus's text format.

use super::episode::IncidentEpisode;
use super::figures;
use super::model::{Report, SiteReport, SourceReport};
use crate::core::plain::clean;
use crate::core::{Kind, Span, Time};
use crate::document::{Condition, SourceState};
use crate::engines;

struct Gauges<'a> {
    report: &'a Report,
    text: String,
}

struct GaugeSample<'a> {
    labels: Vec<(&'static str, &'a str)>,
    value: Option<f64>,
}

type Samples<'a> = Vec<GaugeSample<'a>>;

/// What is not known has no sample.
pub fn text(report: &Report) -> String {
    let mut gauges = Gauges { report, text: String::new() };
    let version = vec![sample("version", env!("CARGO_PKG_VERSION"), Some(1.0))];
    gauges.add("build_info", "The version of newsmon.", version);
    gauges.add("undelivered_notices", "Notices that wait for delivery.", single(count(report.undelivered)));
    let stalled = single(flag(report.delivery_stalled_since.is_some()));
    gauges.add("delivery_stalled", "1 while an alert has waited an hour and no destination takes it.", stalled);
    gauges.sites();
    gauges.channels();
    gauges.sources();
    gauges.text
}

impl<'a> Gauges<'a> {
    fn sites(&mut self) {
        let now = self.report.now;
        self.per_site("site_state", "1 for the site's present state.", |site| {
            let (states, present) =
                ([Condition::Ok, Condition::Warning, Condition::Critical, Condition::Unknown], site.state());
            states.map(|state| sample("state", state.name(), flag(state == present))).into()
        });
        self.per_site("last_poll_timestamp_seconds", "When the site was last polled.", |site| {
            single(unix(site.last_poll()))
        });
        self.per_site("open_incidents", "Open incidents, by kind, level and whether they are muted.", |site| {
            let (episodes, mut samples) = (site.open_episodes(), Vec::new());
            let is_muted = |episode: &IncidentEpisode| episode.incidents().all(|incident| site.is_muted(incident, now));
            for &kind in Kind::ALL {
                for (muted, label) in [(false, "false"), (true, "true")] {
                    let open = episodes.iter().filter(|one| one.kind() == kind && is_muted(one) == muted);
                    let labels = vec![("kind", kind.name()), ("level", Condition::of(kind).name()), ("muted", label)];
                    let open = open.count() as u64;
                    if open > 0 || !muted {
                        samples.push(GaugeSample { labels, value: count(open) });
                    }
                }
            }
            samples
        });
        self.per_site("affected_articles", "Articles that the open incidents have hit.", |site| {
            single(count(site.hits.count(site.incidents.iter()) as u64))
        });
        self.per_site("findings", "Causes that the daily audit found and that are not accepted.", |site| {
            let errors = site.audit.errors().count();
            let counts = [("error", errors), ("warning", site.audit.unaccepted().count() - errors)];
            counts
                .map(|(severity, found)| sample("severity", severity, site.audit.last_run.and(count(found as u64))))
                .into()
        });
        self.per_site("failing_jobs", "Side jobs whose last turn failed.", |site| {
            single(count(site.job_failures.len() as u64))
        });
        self.per_site("log_troubles", "Reasons why the access logs tell less than they should.", |site| {
            single(count(site.log_troubles.len() as u64))
        });
        for gauge in engines::words::GAUGES {
            self.per_site(gauge.name, gauge.help, |site| single((gauge.value)(&site.engines)));
        }
        self.per_site("new_articles", "New articles in the last 24 hours.", |site| single(count(site.figures.stories)));
    }

    fn channels(&mut self) {
        let mut add = |name, help, value: fn(&figures::ChannelFigures) -> Option<f64>| {
            self.per_site(name, help, |site| {
                let channels = site.figures.channels.iter();
                channels.map(|(channel, figures)| sample("channel", channel.name(), value(figures))).collect()
            });
        };
        add("channel_listed_articles", "New articles of the last 24 hours that the channel listed.", |figures| {
            count(figures.listed)
        });
        add("channel_side_box_only_articles", "Those among them that only a side box showed.", |figures| {
            count(figures.side_box_only)
        });
        add("channel_never_listed_articles", "New articles of the last 24 hours that it never listed.", |figures| {
            count(figures.never_listed)
        });
        add("channel_median_delay_seconds", "Median delay over 24 hours.", |figures| seconds(figures.delays.median()));
        add("channel_p95_delay_seconds", "95th percentile of delay over 24 hours.", |figures| {
            seconds(figures.delays.p95())
        });
    }

    fn sources(&mut self) {
        self.per_source("source_state", "1 for the source's present state.", |site, source| {
            let states = [SourceState::Ok, SourceState::Stale, SourceState::Failing, SourceState::Unknown];
            let present = site.source_state(source);
            states.map(|state| sample("state", state.name(), flag(state == present))).into()
        });
        let mut add = |name, help, value: fn(&SiteReport, &SourceReport) -> Option<f64>| {
            self.per_source(name, help, |site, source| single(value(site, source)));
        };
        add("source_last_fresh_link_timestamp_seconds", "When it last showed a fresh link.", |_, source| {
            unix(source.polling.last_fresh_link)
        });
        add("source_median_delay_seconds", "Median delay over 24 hours.", |site, source| {
            seconds(site.figures.source(source.id).delays.median())
        });
        add("source_mean_response_seconds", "Mean response time over 24 hours.", |site, source| {
            seconds(site.figures.source(source.id).polls.mean_response())
        });
        add("source_failed_polls_ratio", "The share of polls that failed in 24 hours.", |site, source| {
            site.figures.source(source.id).polls.error_rate()
        });
    }

    fn per_site(&mut self, name: &str, help: &str, of: impl Fn(&'a SiteReport) -> Samples<'a>) {
        let sites = self.report.sites.iter();
        self.add(name, help, sites.flat_map(|site| labelled(&[("site", &site.name)], of(site))).collect());
    }

    fn per_source(&mut self, name: &str, help: &str, of: impl Fn(&'a SiteReport, &'a SourceReport) -> Samples<'a>) {
        self.per_site(name, help, |site| {
            let samples = |source: &'a SourceReport| {
                labelled(&[("channel", source.channel.name()), ("url", &source.url)], of(site, source))
            };
            site.sources.iter().flat_map(samples).collect()
        });
    }

    fn add(&mut self, name: &str, help: &str, samples: Samples) {
        self.text += &format!("# HELP newsmon_{name} {help}\n# TYPE newsmon_{name} gauge\n");
        for GaugeSample { labels, value } in samples {
            let Some(value) = value else { continue };
            let quoted = |(label, text): &(&str, &str)| {
                format!("{label}=\"{}\"", clean(text).replace('\\', r"\\").replace('"', "\\\""))
            };
            let labels = labels.iter().map(quoted).collect::<Vec<_>>().join(",");
            let labels = if labels.is_empty() { labels } else { format!("{{{labels}}}") };
            self.text += &format!("newsmon_{name}{labels} {value}\n");
        }
    }
}

fn labelled<'a>(first: &[(&'static str, &'a str)], samples: Samples<'a>) -> Samples<'a> {
    samples.into_iter().map(|one| GaugeSample { labels: [first, &one.labels].concat(), ..one }).collect()
}

fn single<'a>(value: Option<f64>) -> Samples<'a> {
    vec![GaugeSample { labels: Vec::new(), value }]
}

fn sample<'a>(label: &'static str, text: &'a str, value: Option<f64>) -> GaugeSample<'a> {
    GaugeSample { labels: vec![(label, text)], value }
}

fn count(count: u64) -> Option<f64> {
    Some(count as f64)
}

fn flag(set: bool) -> Option<f64> {
    count(set.into())
}

fn seconds(length: Option<Span>) -> Option<f64> {
    length.map(|length| length.ratio(Span::seconds(1)))
}

fn unix(at: Option<Time>) -> Option<f64> {
    at.map(|at| at.unix() as f64)
}
