use super::*;
use crate::read::listing::SyntaxFault::*;

const FEED: &str = r#"<?xml version="1.0"?>
<?xml-stylesheet href="a.xsl"?><!-- R&D <b> -->
<rss xmlns:dc="http://purl.org/dc/elements/1.1/" xml:lang="en"><channel>
<item><title>R&amp;D > &#xAC00;</title><link>/1</link><dc:subject scheme='a&amp;b'/>
<description><![CDATA[<p>R&D]]></description><group><item/></group></item>
</channel></rss>
<!-- cached -->"#;

#[test]
fn each_fault_is_named_with_its_line_and_costs_no_link() {
    for (from, to, expected) in [
        ("", "", None),
        ("<rss", "<!DOCTYPE rss [<!ENTITY nbsp ' '>]><rss a='&nbsp;'", None),
        ("<?xml ", "\n<?xml ", Some((2, BeforeStart))),
        ("<?xml ", "<br /><b>Warning</b><?xml ", Some((1, BeforeStart))),
        ("<?xml ", "Notice: x<?xml ", Some((1, BeforeStart))),
        ("<!-- cached -->", "<script></script>", Some((7, AfterEnd))),
        ("<!-- cached -->", "0", Some((7, AfterEnd))),
        ("R&amp;D", "R&D", Some((4, Reference))),
        ("R&amp;D", "&nbsp;", Some((4, Reference))),
        ("&#xAC00;", "&#8;", Some((4, Reference))),
        ("a&amp;b", "a&b", Some((4, Reference))),
        ("<p>", "\u{b}", Some((5, ControlCharacter))),
        (" > ", " < ", Some((4, BrokenTag))),
        ("'a&amp;b'", "a", Some((4, BrokenTag))),
        ("]]>", "]]>]]>", Some((5, BrokenTag))),
        ("</title>", "</Title>", Some((4, Mismatch))),
        ("</description>", "<br></description>", Some((5, Mismatch))),
        ("xmlns:dc", "xmlns:other", Some((4, UndeclaredPrefix))),
        ("</rss>\n<!-- cached -->", "", Some((6, CutOff))),
        ("></rss>\n<!-- cached -->", "", Some((6, CutOff))),
    ] {
        let read = read_as(Channel::Feed, FEED.replacen(from, to, 1)).unwrap();
        assert_eq!(read.syntax_error.as_ref().map(|error| (error.line, error.fault)), expected, "{to}");
        assert_eq!((paths(&read), read.warnings.is_empty()), (vec!["/1"], expected.is_none()), "{to}");
    }
}
