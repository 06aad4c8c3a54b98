use encoding_rs::UTF_8;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::read::address::{plain_key, resolve};
use crate::urls::Key;

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_plain_link_has_the_key_that_parsing_gives(
        origin in "https?://(www\\.)?herald\\.example(:8080)?",
        rest in "(/|\\.|%2[eE]|amp|news|\\?id=7|&utm_source=x|%EA%B0%80|[ -~]|가){0,8}",
    ) {
        let (base, link) = (Url::parse(&format!("{origin}/sitemap.xml")).unwrap(), format!("{origin}{rest}"));
        if let Some(key) = plain_key(&link, &base) {
            let url = resolve(&link, &base, UTF_8).unwrap();
            prop_assert_eq!((url.as_str(), Key::of(&url)), (link.as_str(), key));
        }
        let story = format!("{origin}/news/articleView.html?idxno=481001");
        prop_assert!(plain_key(&story, &base).is_some());
    }
}
