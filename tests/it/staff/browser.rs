//! Each button, on a phone, in Korean, beside a running daemon.

use rustix::process::Signal;
use serde_json::json;

use super::NOTE;
use crate::reports::browser::tab::Tab;
use crate::support::{Reply, Watch, free_port, wait_for};

#[test]
#[ignore = "needs Chromium"]
fn every_button_works_without_a_script_and_what_it_did_survives_a_kill() {
    let (mut watch, port) = (Watch::live(), free_port());
    watch.config["language"] = json!("ko");
    watch.config["web"] = json!({"listen": format!("127.0.0.1:{port}"), "token_env": "READ", "edit_token_env": "EDIT"});
    watch.save_config();
    let start = || {
        let daemon =
            watch.folder.spawn(watch.folder.command(&["run"]).envs([("READ", "to-read"), ("EDIT", "to-edit")]));
        wait_for("the dashboard", || daemon.log().contains("the dashboard is at"));
        daemon
    };
    let status = || watch.folder.run(&["status", "--json"]).json()["sites"][0].take();
    let mut daemon = start();
    wait_for("a round", || status()["state"] == "ok");
    watch.paper.set("/sports", Reply::status(410));
    wait_for("the alert", || !watch.mails().is_empty());

    let mut tab = Tab::open();
    tab.resize(360);
    tab.call("Network.setBlockedURLs", json!({"urls": ["*/refresh.js"]}));
    tab.visit(&format!("http://desk:to-edit@127.0.0.1:{port}/"), "/sports");
    tab.follow("nav a[href=incidents]", "문제 이력");
    tab.follow(".cards th a", "의도한 것으로 허용");
    let write = |tab: &mut Tab, note: &str| {
        tab.value("document.querySelector('[name=by]').value = '김 SEO', document.querySelector('textarea').focus()");
        tab.call("Input.insertText", json!({"text": note}));
    };
    write(&mut tab, NOTE);
    tab.follow("[value=note]", "메모 (김 SEO): =1+1 <b>업체</b>");
    tab.follow("[value=note]", "메모가 비어 있습니다");
    tab.visit(&format!("http://127.0.0.1:{port}/incident?id=1"), "타임라인");
    write(&mut tab, "점검 중");
    tab.follow("[value=mute]", "알림 보류 (김 SEO): 점검 중");
    assert_eq!(status()["incidents"][0]["muted"], true);
    tab.follow("[value=unmute]", "알림 보류를 해제했습니다");
    tab.follow("[value=recheck]", "방금 다시 확인했습니다");
    tab.follow("[value=ack]", "조치 중");

    daemon.signal(Signal::KILL);
    daemon.process.wait().unwrap();
    let incident = &status()["incidents"][0];
    assert!(incident["acknowledged"].is_object() && incident["muted"] == false, "{incident}");
    let _daemon = start();
    tab.value("document.querySelector('form.actions details').open = true");
    tab.shows("/sports 한 곳");
    tab.assert_fits();
    tab.follow("[value=accept]", "의도한 것으로 허용했습니다");
    wait_for("a round", || status()["state"] == "ok");
    tab.follow("nav a[href=incidents]", "herald에서 허용한 항목");
    tab.follow("[name=unaccept]", "허용을 취소했습니다");
    wait_for("the second alert", || watch.events() == ["opened", "opened"]);

    let story = watch.paper.newsroom().stories[0].path.clone();
    watch.hide(&story);
    tab.visit(&format!("http://127.0.0.1:{port}/article?q={}", watch.paper.url(&story)), "다시 확인");
    assert_eq!(tab.value("document.body.innerText.includes('newsmon explain')"), false);
    tab.follow("[value=recheck]", "noindex");
}
