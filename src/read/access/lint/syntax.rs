//! Whether a document is well-formed XML, and where it first is not.

use quick_xml::NsReader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::ResolveResult;

use crate::model::access::Proof;
use crate::model::robots::Line;
use crate::read::xml::is_sloppy;

/// The line of the first error, cut to the text around it.
pub fn first_error(xml: &str) -> Option<Proof> {
    let xml = xml.strip_prefix('\u{feff}').unwrap_or(xml);
    let control = xml.bytes().position(|byte| byte < b' ' && !matches!(byte, b'\t' | b'\n' | b'\r'));
    let at = xml.floor_char_boundary(control.into_iter().chain(structural_error(xml)).min()?);
    let line_start = xml[..at].rfind('\n').map_or(0, |end| end + 1);
    let around = &xml[xml.floor_char_boundary(at.saturating_sub(50)).max(line_start)..xml.floor_char_boundary(at + 50)];
    let number = 1 + memchr::memchr_iter(b'\n', &xml.as_bytes()[..at]).count() as u32;
    Some(Proof::Line(Line { number, text: around.lines().next().unwrap_or_default().trim().into() }))
}

fn structural_error(xml: &str) -> Option<usize> {
    let mut reader = NsReader::from_str(xml);
    let (mut depth, mut roots, mut has_dtd) = (0usize, 0, false);
    loop {
        let at = reader.buffer_position() as usize;
        let Ok((namespace, event)) = reader.read_resolved_event() else { return Some(at) };
        let sound = match &event {
            _ if matches!(namespace, ResolveResult::Unknown(_)) => false,
            Event::Start(tag) | Event::Empty(tag) => {
                roots += usize::from(depth == 0);
                depth += usize::from(matches!(event, Event::Start(_)));
                roots == 1 && is_sound(tag)
            }
            Event::End(_) => {
                depth = depth.saturating_sub(1);
                true
            }
            Event::GeneralRef(name) => match name.resolve_char_ref() {
                Ok(Some(character)) => character >= ' ' || character.is_ascii_whitespace(),
                // A DTD may define more names. It is never read.
                Ok(None) => {
                    matches!(&**name, "amp" | "lt" | "gt" | "quot" | "apos")
                        || (has_dtd && name.chars().all(char::is_alphanumeric))
                }
                Err(_) => false,
            },
            Event::Text(text) => depth > 0 || text.trim().is_empty(),
            Event::Decl(_) => at == 0,
            Event::DocType(_) => !std::mem::replace(&mut has_dtd, true),
            Event::Eof => return (depth > 0).then_some(xml.trim_end().len()),
            Event::CData(_) | Event::Comment(_) | Event::PI(_) => true,
        };
        if !sound {
            return Some(at);
        }
    }
}

fn is_sound(tag: &BytesStart) -> bool {
    tag.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && tag.attributes().all(|attribute| attribute.is_ok_and(|it| !it.value.contains('<') && !is_sloppy(&it.value)))
}
