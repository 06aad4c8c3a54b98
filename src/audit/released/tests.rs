use serde_json::json;

use crate::audit::evidence::Blocked;
use crate::audit::finding::Proof;
use crate::core::fault::Fault;

#[test]
fn barriers_load_as_findings_and_are_stored_as_such() {
    let tag = "<meta name=robots content=noindex>";
    let cause = json!({"directive": {"name": null, "effect": "noindex", "written": tag}});
    let article = json!({"url": "https://herald.example/news/1", "title": null, "seen": 1_700_000_000});
    let stored = json!({
        "url": null, "barriers": [{"cause": cause, "crawlers": ["Googlebot", "Yeti"]}], "articles": [article], "count": 4,
    });
    let blocked: Blocked = rmp_serde::from_slice(&rmp_serde::to_vec_named(&stored).unwrap()).unwrap();
    let found: Vec<_> = blocked.findings.iter().map(|it| (it.fault, it.agent, &it.proof)).collect();
    let proof = Proof::quote(tag);
    assert_eq!(found, [(Fault::Noindex, Some("Googlebot"), &proof), (Fault::Noindex, Some("Yeti"), &proof)]);
    assert_eq!((blocked.count, blocked.pages.as_ref().map(|pages| pages.examples.len())), (4, Some(1)));
    assert_eq!(rmp_serde::from_slice::<Blocked>(&rmp_serde::to_vec_named(&blocked).unwrap()).unwrap(), blocked);
}
