//! An nginx `log_format`, as the text and variables that a line is made of.

#[cfg(test)]
mod tests;

use std::str::FromStr;

#[derive(Clone, Debug, PartialEq)]
pub struct LogFormat {
    /// The text before the first variable.
    pub opening: String,
    /// Each variable, and the text that follows it.
    pub parts: Vec<(Variable, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Peer,
    Forwarded,
    Host,
    LocalTime,
    IsoTime,
    UnixTime,
    Request,
    Method,
    Target,
    Path,
    Query,
    Status,
    Referrer,
    Agent,
    Seconds,
    Other,
}

impl Variable {
    fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "remote_addr" | "proxy_protocol_addr" => Self::Peer,
            "http_x_forwarded_for"
            | "proxy_add_x_forwarded_for"
            | "http_x_real_ip"
            | "http_cf_connecting_ip"
            | "http_true_client_ip" => Self::Forwarded,
            "host" | "http_host" | "server_name" => Self::Host,
            "time_local" => Self::LocalTime,
            "time_iso8601" => Self::IsoTime,
            "msec" => Self::UnixTime,
            "request" => Self::Request,
            "request_method" => Self::Method,
            "request_uri" => Self::Target,
            "uri" | "document_uri" => Self::Path,
            "args" | "query_string" => Self::Query,
            "status" => Self::Status,
            "http_referer" => Self::Referrer,
            "http_user_agent" => Self::Agent,
            "request_time" => Self::Seconds,
            _ => Self::Other,
        }
    }
}

/// Reads the format alone, or the whole directive as nginx.conf has it.
impl FromStr for LogFormat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = unquoted(text.trim()).replace("$uri$is_args$args", "$request_uri").replace("\\t", "\t");
        let mut pieces = text.split('$');
        let opening = pieces.next().unwrap_or_default().to_owned();
        let mut parts: Vec<(Variable, String)> = Vec::new();
        for piece in pieces {
            let (name, after) = match piece.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
                Some(braced) => braced,
                None => piece.split_at(piece.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(piece.len())),
            };
            let variable = Variable::named(name);
            if let Some((before, between)) = parts.last()
                && between.is_empty()
                && !matches!(
                    (before, variable),
                    (Variable::Other, Variable::Other) | (Variable::Host, Variable::Target | Variable::Path)
                )
            {
                return Err(format!("nothing separates ${name} from the variable before it; log a space between them"));
            }
            parts.push((variable, after.into()));
        }
        let needed: [(&[Variable], &str); 5] = [
            (&[Variable::Peer, Variable::Forwarded], "$remote_addr"),
            (&[Variable::LocalTime, Variable::IsoTime, Variable::UnixTime], "$time_local, $time_iso8601 or $msec"),
            (&[Variable::Request, Variable::Target, Variable::Path], "$request or $request_uri"),
            (&[Variable::Status], "$status"),
            (&[Variable::Agent], "$http_user_agent"),
        ];
        match needed.iter().find(|(any, _)| !parts.iter().any(|(variable, _)| any.contains(variable))) {
            Some((_, names)) => Err(format!("the format lacks {names}; write it as nginx.conf does, and log that too")),
            None => Ok(Self { opening, parts }),
        }
    }
}

/// `log_format main 'a' 'b';` is the format `ab`.
fn unquoted(text: &str) -> String {
    if !text.starts_with("log_format ") && !text.starts_with('\'') {
        return text.into();
    }
    let mut format = String::new();
    let mut quote = None;
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match quote {
            None => quote = matches!(c, '\'' | '"').then_some(c),
            Some(open) if c == open => quote = None,
            Some(_) if c == '\\' => format.push(chars.next_if(|next| matches!(next, '\'' | '"')).unwrap_or(c)),
            Some(_) => format.push(c),
        }
    }
    format
}
