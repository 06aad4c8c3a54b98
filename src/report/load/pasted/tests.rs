use super::*;
use crate::urls::Key;

fn leads_to(text: &str, story: &str) -> bool {
    let wanted = Key::of(&story.parse().unwrap());
    Pasted::read(text, |url| url.host_str() == Some("herald.com"))
        .urls
        .iter()
        .flat_map(variants)
        .any(|url| Key::of(&url) == wanted)
}

#[test]
fn an_address_is_found_however_it_is_wrapped() {
    let story = "https://www.herald.com/news/view.html?idxno=7";
    for text in [
        "herald.com/news/view.html?idxno=7",
        "https://herald.com/news/view.html?a=1&amp;idxno=7&kakao_from=main&b=2",
        "Budget passes(https://herald.com/news/view.html?idxno=7).",
        "주소는 https://herald.com/news/view.html?idxno=7입니다.",
        "<HTTPS://HERALD.COM/NEWS/VIEW.HTML?IDXNO=7>",
        "https://search.example/url?sa=t&url=https%3A%2F%2Fherald.com%2Fnews%2Fview.html%3Fidxno%3D7&usg=x",
        "https://mail.example/?u=https%3A%2F%2Fs.example%2F%3Fq%3Dhttps%253A%252F%252Fherald.com%252Fnews%252Fview.html%253Fidxno%253D7",
        "https://search.example/ck/a?u=a1aHR0cHM6Ly9oZXJhbGQuY29tL25ld3Mvdmlldy5odG1sP2lkeG5vPTc&ntb=1",
        "https://r.search.example/RV=2/RU=https%3a%2f%2fherald.com%2fnews%2fview.html%3fidxno%3d7/RK=2/",
        "https://archive.example/web/2026/https://herald.com/news/view.html?idxno=7",
        "https://www-herald-com.cdn.ampproject.org/v/s/www.herald.com/news/view.html?idxno=7&amp_js_v=0.1",
        "https://www.google.com/amp/s/herald.com/news/view.html?idxno=7",
    ] {
        assert!(leads_to(text, story), "{text}");
    }
    assert!(!leads_to("https://herald.com/news/view.html?idxno=8&x=7", story));
    for from in ["herald.com/news/8?ref=", "herald.com/news/8?next=", "portal.example/8?utm_referrer="] {
        assert!(!leads_to(&format!("https://{from}https%3A%2F%2Fherald.com%2Fnews%2Fview.html%3Fidxno%3D7"), story));
    }
}

#[test]
fn words_are_what_is_not_an_address() {
    let pasted = Pasted::read("“Bold” U.S./China deal - https://herald.com/1", |_| false);
    assert_eq!((pasted.words, pasted.urls.len()), (vec!["bold".into(), "u.s./china".into(), "deal".into()], 1));
}

#[test]
fn typed_and_typeset_words_fold_alike() {
    let fold = |text| {
        let mut folded = String::new();
        fold_into(&mut folded, text);
        folded
    };
    assert_eq!(fold("ÉLODIE’s “Straße” plan… 한ㆍ미 1–2"), fold("elodie's \"STRASSE\" plan... 한·미 1-2"));
    assert!(!fold("각").contains(&fold("가")));
}

#[test]
fn a_latin_word_is_not_found_inside_another() {
    let found = |word| ["he said", "aid arrives", "ai가 쓴 기사", "new ai-made budgets"].map(|it| has_word(it, word));
    assert_eq!(found("ai"), [false, false, true, true]);
    assert_eq!((found("budget"), found("기사")), ([false, false, false, true], [false, false, true, false]));
}
