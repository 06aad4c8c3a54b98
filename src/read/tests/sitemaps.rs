use super::*;

fn urlset(numbers: std::ops::Range<u32>) -> String {
    format!(
        "<urlset>{}</urlset>",
        each(numbers, |number| format!("<url><loc>https://herald.example/{number}</loc></url>"))
    )
}

fn sitemap(body: impl AsRef<[u8]>) -> Listing {
    read_as(Channel::Sitemap, body).unwrap()
}

#[test]
fn only_the_news_date_is_a_publication_time() {
    let read = sitemap(
        "<s:urlset><s:url><image:image><image:loc>/a.jpg</image:loc><image:title>Photo</image:title></image:image>
           <s:loc> <![CDATA[https://herald.example/1]]>\n</s:loc><n:news><n:publication><n:name>Herald</n:name></n:publication>
           <n:publication_date>2026-03-03T09:00+09:00</n:publication_date><n:title>Budget</n:title></n:news></s:url>
         <s:url><s:loc>https://herald.example/2</s:loc><s:lastmod>2026-03-03T00:00:00Z</s:lastmod>
           <video:video><video:publication_date>2026-01-01T00:00:00Z</video:publication_date></video:video></s:url></s:urlset>",
    );
    let facts: Vec<_> = read.links.iter().map(|link| (link.title.as_deref(), link.published, link.dated)).collect();
    let time = at("2026-03-03T00:00:00Z");
    assert_eq!((paths(&read), facts), (vec!["/1", "/2"], vec![(Some("Budget"), time, None), (None, None, time)]));
}

#[test]
fn one_stray_character_loses_nothing_else() {
    let body = urlset(1..4).replace("/1<", "/1?a=1&b=2<").replace("/2</loc>", "/2</loc><\" <");
    let read = sitemap(&body);
    assert_eq!(paths(&read), ["/1?a=1&b=2", "/2", "/3"]);
    assert!(read.warnings[0].contains("not well-formed"));
    let cut = sitemap(&body[..body.find("/3").unwrap()]);
    assert!(cut.links.len() == 2 && cut.warnings.iter().any(|warning| warning.contains("cut off")));
}

#[test]
fn compression_is_told_by_the_bytes() {
    let plain = urlset(0..3000).into_bytes();
    for (path, body) in [("/a.xml", gzip(&plain)), ("/a.xml.gz", plain.clone()), ("/a.gz", gzip(&gzip(&plain)))] {
        assert_eq!(read_at(path, body, Hints::default()).unwrap().links.len(), 3000, "{path}");
    }
    let packed = gzip(&plain);
    let cut = sitemap(&packed[..packed.len() * 3 / 4]);
    assert!(cut.links.len() > 1000 && cut.warnings.iter().any(|warning| warning.contains("gzip")));
}

#[test]
fn an_index_gives_its_children_and_a_text_file_its_lines() {
    let index =
        sitemap("<sitemapindex><sitemap><loc>/a.xml</loc><lastmod>2026-03-03</lastmod></sitemap></sitemapindex>");
    let child = &index.sitemaps[0];
    assert_eq!(
        (index.format, child.url.path(), child.modified),
        (Format::SitemapIndex, "/a.xml", at("2026-03-02T15:00:00Z"))
    );
    assert_eq!(paths(&sitemap("\u{feff}https://herald.example/1\r\n\r\n https://herald.example/2")), ["/1", "/2"]);
}

#[test]
fn an_empty_sitemap_is_sound_unless_it_is_cut_off() {
    for body in ["<urlset/>", "<?xml version='1.0'?><urlset xmlns='x'>\n</urlset><!-- cached -->"] {
        assert!(sitemap(body).warnings.is_empty());
    }
    assert!(matches!(read_as(Channel::Sitemap, "<urlset>"), Err(Unreadable::Malformed(_))));
}

#[test]
fn every_location_of_an_entry_is_read_with_a_warning() {
    let read = sitemap(
        "<urlset><url><loc>/1</loc><lastmod>2026-03</lastmod><news/><loc>https://cms.example:81/2</loc></url></urlset>",
    );
    assert_eq!((paths(&read), read.several_locations), (vec!["/1", "https://cms.example:81/2"], 1));
    assert_eq!((read.links[0].dated, read.links[0].news), (at("2026-03-01T00:00:00+09:00"), true));
    assert!(read.warnings.len() == 1 && read.warnings[0].contains("several <loc>"));
    assert_eq!(read.hosts(), [("cms.example:81", 1), ("herald.example", 1)]);
}
