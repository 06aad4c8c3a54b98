//! Sources that froze before watching began.

use serde_json::json;

use crate::support::{DESKS, FEED, Reply, Watch};

/// A site whose sections' names and addresses give nothing away.
fn with_codes() -> Watch {
    let mut watch = Watch::new();
    watch.site()["discover"] = json!("off");
    let labels = ["Affairs of state", "Money", "Games"];
    watch.paper.newsroom().desks.iter_mut().zip(labels).for_each(|(desk, label)| desk.label = label.into());
    watch
}

#[test]
fn the_baseline_teaches_what_belongs_on_a_page_and_in_a_feed() {
    for path in ["/politics", FEED] {
        let watch = with_codes();
        watch.paper.freeze(path);
        watch.poll();
        watch.busy_polls(13);
        assert_eq!(watch.events(), [""; 0], "it may just be rebuilt hourly");
        watch.busy_polls(3);
        assert_eq!(watch.incidents(), [format!("stale {path}")]);
    }
}

#[test]
fn a_breadcrumb_convicts_a_page_that_lists_only_old_stories_but_not_one_that_chooses() {
    for chooses in [false, true] {
        let watch = with_codes();
        // Of its desk's stories in the baseline, the page lists every third, or none.
        let usual = watch.paper.usual("/politics");
        let mut items = 0..;
        let lines = usual.lines().filter(|line| !line.starts_with("<li>") || items.next().unwrap() % 3 == 0);
        let page = lines.collect::<String>();
        watch.paper.set("/politics", Reply::html(if chooses { page } else { page.replace("/news/48", "/news/17") }));
        watch.poll();
        for _ in 0..20 {
            for desk in DESKS {
                let story = watch.paper.publish(desk, 0);
                let crumbs =
                    format!("<main><nav class='breadcrumb'><a href='/'>Home</a> <a href='{desk}'>Desk</a></nav>");
                watch.paper.set(&story.path, Reply::html(watch.paper.usual(&story.path).replace("<main>", &crumbs)));
            }
            watch.polls(1);
        }
        // The audit has its own say on the old stories' dead links.
        let stale: Vec<_> = watch.incidents().into_iter().filter(|incident| incident != "finding").collect();
        assert_eq!(stale, if chooses { vec![] } else { vec!["stale /politics"] });
    }
}
