//! A mail, as a mail program would read it.

use mail_parser::MessageParser;

#[derive(Debug)]
pub struct Mail {
    pub subject: String,
    pub text: String,
    pub html: String,
    headers: Vec<(String, String)>,
}

impl Mail {
    pub fn parse(bytes: &[u8]) -> Self {
        let mail = MessageParser::default().parse(bytes).expect("a mail");
        let unfolded = |value: &str| value.split_whitespace().collect::<Vec<_>>().join(" ");
        Self {
            subject: mail.subject().unwrap_or_default().into(),
            text: mail.body_text(0).unwrap_or_default().replace("\r\n", "\n"),
            html: mail.body_html(0).unwrap_or_default().replace("\r\n", "\n"),
            headers: mail.headers_raw().map(|(name, value)| (name.into(), unfolded(value))).collect(),
        }
    }

    /// A header as it was written, or nothing if it is absent.
    pub fn header(&self, name: &str) -> &str {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map_or("", |(_, value)| value)
    }

    pub fn event(&self) -> &str {
        self.header("X-Newsmon-Event")
    }

    pub fn kinds(&self) -> Vec<&str> {
        self.header("X-Newsmon-Kind").split(',').map(str::trim).filter(|kind| !kind.is_empty()).collect()
    }
}
