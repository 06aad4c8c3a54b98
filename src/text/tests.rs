use encoding_rs::EUC_KR;

use super::*;

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let (korean, western) = ("name: 헤럴드 경제\n", "name: Süddeutsche Größe – café\n");
    let utf_16 =
        |order: fn(u16) -> [u8; 2], mark: &str| format!("{mark}{korean}").encode_utf16().flat_map(order).collect();
    for (text, bytes) in [
        (korean, format!("\u{feff}{korean}").into_bytes()),
        (korean, EUC_KR.encode(korean).0.into()),
        (korean, utf_16(u16::to_le_bytes, "\u{feff}")),
        (korean, utf_16(u16::to_be_bytes, "")),
        (western, WINDOWS_1252.encode(western).0.into()),
    ] {
        assert_eq!(decode(&bytes, [], Some("kr")).text, text);
    }
}

#[test]
fn one_cut_character_does_not_change_the_encoding() {
    let read = decode(b"\xea\xb5\xad\xed\x9a\x8c \xec\x98\x88\xec\x82\xb0\xec\x95 ...", [EUC_KR], None);
    assert_eq!((&*read.text, read.damaged), ("국회 예산\u{fffd} ...", true));
}
