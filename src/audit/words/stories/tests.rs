use super::*;

#[test]
fn only_a_refusal_is_blamed_on_a_firewall() {
    let cause = |status| {
        let finding = Fault::ErrorStatus.at("https://herald.example/news/1", Proof::Status(status));
        t!(Language::En, &format!("stories-cause-{}", topic(&finding)))
    };
    for status in [400, 405, 422, 500] {
        assert!(cause(status).contains("template") && !cause(status).contains("firewall"), "{status}");
    }
    assert!(cause(403).contains("firewall"));
}
