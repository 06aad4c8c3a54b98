//! Search Console and IndexNow, against stand-ins on loopback.

mod google;
mod indexnow;
mod markup;
mod signing_in;
mod stand_in;

/// Text with its line breaks and runs of spaces undone.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    let text = unwrapped(text);
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in: {text}"));
}
