//! The dashboard in a real browser.

pub mod tab;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use self::tab::Tab;
use super::web::Dashboard;
use super::{MARKUP, add_site, publish, watched};
use crate::support::{FEED, Reply};

#[test]
#[ignore = "needs Chromium"]
fn the_dashboard_works_by_keyboard_on_a_phone_and_refreshes_itself() {
    let mut watch = watched();
    publish(&watch, "/politics", MARKUP);
    watch.paper.set("/economy", Reply::status(500));
    watch.busy_polls(2);
    let (mut dashboard, mut tab) = (Dashboard::of(&mut watch), Tab::open());
    let origin = format!("http://127.0.0.1:{}/", dashboard.port);
    tab.resize(360);
    tab.visit(&origin, "No open incident");

    // The third failure opens an incident, which appears without a reload or a loss of focus.
    tab.tab_to("input");
    watch.poll();
    tab.value("refresh()");
    tab.shows("The server answers 500");
    tab.assert_fits();
    tab.call("Input.insertText", json!({"text": "속보"}));
    tab.press("Enter", 13);
    tab.shows("Stories that match");
    tab.tab_to("main a[href^=article]");
    tab.press("Enter", 13);
    tab.shows("within 4 min of publication");
    assert_eq!(tab.value("document.querySelector('h1').textContent"), MARKUP);
    tab.assert_fits();

    tab.tab_to("main a[href^=site]");
    tab.press("Enter", 13);
    tab.shows("Median delay");
    tab.assert_fits();
    assert_eq!(tab.value("document.querySelector('.heat td.critical').closest('tr').cells[0].innerText"), "/economy");
    tab.tab_to("summary");
    tab.press("Enter", 13);
    tab.value("refresh()");
    assert_eq!(tab.value("document.activeElement.parentElement.open"), true);

    let backgrounds = ["light", "dark"].map(|scheme| {
        tab.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        tab.value("getComputedStyle(document.body).backgroundColor")
    });
    assert_ne!(backgrounds[0], backgrounds[1]);
    tab.assert_no_errors_and_no_requests_beyond(&origin);

    dashboard.daemon.stop();
    tab.value("refresh()");
    tab.shows("This page is out of date.");
}

#[test]
#[ignore = "needs Chromium"]
fn every_page_is_reached_and_fits_at_both_widths_in_both_languages() {
    let mut watch = watched();
    watch.paper.set("/robots.txt", Reply::ok("text/plain", "User-agent: *\nDisallow: /admin/\n"));
    watch.busy_polls(15);
    watch.paper.freeze_in_cache("/politics");
    publish(&watch, "/politics", &format!("{MARKUP} {}", "long".repeat(30)));
    watch.busy_polls(6);
    let mut tab = Tab::open();
    for (language, [stories, of, diagnosis, timeline, fix, bad_query]) in [
        ("en", ["64 stories", "51–64 of 64", "What happened", "Timeline", "sitemap-not-in-robots", "mistyped"]),
        ("ko", ["기사 64건", "64건 중 51–64", "문제 내용", "타임라인", "sitemap-not-in-robots", "잘못됐습니다"]),
    ] {
        watch.config["language"] = json!(language);
        let dashboard = Dashboard::of(&mut watch);
        let origin = format!("http://127.0.0.1:{}/", dashboard.port);
        for width in [1280, 360] {
            tab.resize(width);
            tab.visit(&origin, "newsmon");
            tab.assert_fits();
            tab.follow(".heat td a", diagnosis);
            tab.shows(MARKUP);
            tab.follow(".cards th a", timeline);
            tab.follow("nav a[href=findings]", fix);
            tab.follow("nav a[href=stories]", stories);
            tab.follow(".paging span:last-child a", of);
            assert_eq!(tab.value("scrollY > 0"), true, "the next page opens at its list");
            tab.value("document.querySelector('[name=section]').value = 'sports'");
            tab.follow(".filters button", "21");
            assert_eq!(tab.value("document.querySelectorAll('.cards tbody tr').length"), 21);
            assert_eq!(tab.value("document.querySelectorAll('img').length"), 0);
        }
        tab.value("document.body.style.fontSize = document.querySelector('header input').style.fontSize = '32px'");
        assert_eq!(tab.value("document.querySelector('header button').getBoundingClientRect().right <= 360"), true);
        tab.assert_no_errors_and_no_requests_beyond("http://127.0.0.1:");
        assert!(dashboard.get("/incident?id=").body.contains(bad_query));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_refresh_keeps_selected_text_and_a_changed_token_asks_for_a_new_sign_in() {
    let mut watch = watched();
    watch.config["web"] = json!({"token_env": "HERALD_TOKEN"});
    publish(&watch, "/politics", "Budget passes after an all-night sitting");
    watch.polls(1);
    let (mut dashboard, mut tab) = (Dashboard::of(&mut watch), Tab::open());
    tab.visit(&format!("http://me:made-up@127.0.0.1:{}/stories", dashboard.port), "Budget passes");
    tab.value("getSelection().selectAllChildren(document.querySelector('.cards th a'))");
    tab.value("document.querySelector('[name=show]').value = 'problems'");

    // A newer story moves the headline down. The dashboard's clock runs on from its start, so it starts anew.
    publish(&watch, "/sports", "Harbour City snatch a late win in the derby");
    watch.polls(1);
    dashboard.daemon.stop();
    let mut dashboard = Dashboard::on(&mut watch, dashboard.port, "made-up");
    tab.value("refresh()");
    tab.shows("Harbour City");
    assert_eq!(tab.value("String(getSelection()).trim()"), "Budget passes after an all-night sitting");
    assert_eq!(tab.value("document.querySelector('[name=show]').value"), "problems");

    dashboard.daemon.stop();
    let _dashboard = Dashboard::on(&mut watch, dashboard.port, "another");
    tab.value("refresh()");
    tab.shows("Sign in again");
}

#[test]
#[ignore = "needs Chromium"]
fn the_fullest_month_prints_on_one_sheet() {
    let mut watch = watched();
    (1..7).for_each(|number| _ = add_site(&mut watch, &format!("The Evening Herald {number}")));
    watch.busy_polls(2);
    watch.paper.set(FEED, Reply::status(500));
    watch.busy_polls(4);
    for id in 1..=7 {
        watch.run(&["ack", &id.to_string(), "--note", &"The vendor is looking into it. ".repeat(9)]).ok();
    }
    let (dashboard, mut tab) = (Dashboard::of(&mut watch), Tab::open());
    tab.visit(&format!("http://127.0.0.1:{}/month", dashboard.port), "The vendor is looking");
    for (width, height) in [(8.27, 11.69), (8.5, 11.0)] {
        let printed = tab.call("Page.printToPDF", json!({"paperWidth": width, "paperHeight": height}));
        let file = BASE64_STANDARD.decode(printed["data"].as_str().unwrap()).unwrap();
        assert_eq!(String::from_utf8_lossy(&file).matches("/Type /Page\n").count(), 1, "{width} by {height} inches");
    }
}
