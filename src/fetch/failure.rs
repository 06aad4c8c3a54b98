//! Network errors in plain words. None of them holds more of a URL than its host.

use std::error::Error;
use std::io::{self, ErrorKind};
use std::os::unix::net::UnixDatagram;
use std::time::Duration;

use rustix::io::Errno;
use rustls::{AlertDescription as Alert, CertificateError};
use url::Url;

use crate::core::{CertificateFault, FetchError, Redirect, Span, Step, Time};

pub fn classify(error: &reqwest::Error, url: &Url) -> FetchError {
    if let Some(ours) = cause::<FetchError>(error) {
        return ours.clone();
    }
    if let Some(shortage) = causes(error).filter_map(<dyn Error>::downcast_ref).find_map(shortage) {
        return shortage;
    }
    if let Some(trouble) = tls_trouble(error) {
        return trouble;
    }
    if error.is_builder() {
        return FetchError::new(Step::Connect, "the address is not one that can be requested");
    }
    let detail = plain_cause(error);
    if !error.is_connect() {
        let detail = match kind(error) {
            Some(ErrorKind::InvalidData | ErrorKind::InvalidInput) => format!("the body cannot be decoded ({detail})"),
            _ if detail.contains("invalid HTTP") => "the answer is not HTTP".into(),
            _ if is_hang_up(error) => "the server closed the connection without answering".into(),
            _ => format!("the answer broke off ({detail})"),
        };
        return FetchError::new(Step::Transfer, detail);
    }
    if causes(error).any(|cause| cause.to_string().contains("tunnel")) {
        return FetchError::new(Step::Connect, format!("the proxy did not connect us ({detail})"));
    }
    if kind(error) == Some(ErrorKind::UnexpectedEof) {
        return FetchError::new(Step::Tls, "the server closed the connection during the TLS handshake");
    }
    let (host, port) = (url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default());
    FetchError::new(Step::Connect, format!("cannot connect to {host}:{port}: {detail}"))
}

/// Whether the other side closed an open connection before any answer.
pub fn is_hang_up(error: &reqwest::Error) -> bool {
    let closed = matches!(
        kind(error),
        Some(
            ErrorKind::ConnectionReset
                | ErrorKind::ConnectionAborted
                | ErrorKind::BrokenPipe
                | ErrorKind::UnexpectedEof
        )
    );
    error.is_request() && !error.is_connect() && (closed || plain_cause(error).starts_with("connection closed"))
}

/// Whether a TLS connection was closed without the `close_notify` that should end it.
pub fn is_abrupt_end(error: &reqwest::Error) -> bool {
    kind(error) == Some(ErrorKind::UnexpectedEof)
}

/// What this machine has run out of, if that is what `error` is about.
fn shortage(error: &io::Error) -> Option<FetchError> {
    let lacking = match Errno::from_io_error(error)? {
        Errno::MFILE | Errno::NFILE => "open files",
        Errno::NOMEM | Errno::NOBUFS => "memory",
        Errno::ADDRINUSE => "ports",
        _ => return None,
    };
    Some(FetchError::new(Step::Resources, format!("newsmon's own machine has run out of {lacking}")))
}

/// What went wrong in a TLS handshake, if that is what `error` is about.
pub fn tls_trouble(error: &(dyn Error + 'static)) -> Option<FetchError> {
    let detail = match cause::<rustls::Error>(error)? {
        rustls::Error::InvalidCertificate(fault) => return Some(bad_certificate(fault)),
        rustls::Error::PeerIncompatible(_)
        | rustls::Error::AlertReceived(
            Alert::HandshakeFailure | Alert::InsufficientSecurity | Alert::ProtocolVersion,
        ) => {
            let detail = "the server took none of newsmon's ciphers (TLS 1.2 or 1.3, ECDHE, and GCM or ChaCha20)";
            return Some(FetchError::new(Step::Ciphers, detail));
        }
        rustls::Error::InvalidMessage(_) => "the server does not speak TLS on this port".into(),
        rustls::Error::General(message) => message.clone(),
        other => format!("the TLS handshake failed ({other})"),
    };
    Some(FetchError::new(Step::Tls, detail))
}

fn bad_certificate(error: &CertificateError) -> FetchError {
    use {CertificateError as Bad, CertificateFault::*};
    let (fault, detail) = match error {
        Bad::ExpiredContext { not_after, .. } => {
            let ended = Time::from_unix(not_after.as_secs().try_into().unwrap_or_default());
            (Expired, format!("expired on {}", ended.utc().format("%Y-%m-%d at %H:%M UTC")))
        }
        Bad::Expired => (Expired, "has expired".into()),
        Bad::NotValidYet | Bad::NotValidYetContext { .. } => {
            (NotYetValid, "is not valid yet, or this machine's clock is behind".into())
        }
        Bad::NotValidForName | Bad::NotValidForNameContext { .. } => (OtherName, "is for another host name".into()),
        Bad::Revoked => (Revoked, "was revoked".into()),
        Bad::UnknownIssuer | Bad::BadSignature => {
            let why = "it is self-signed or from a private authority, or the server does not send its intermediate \
                certificate";
            (Untrusted, format!("is not trusted: {why}"))
        }
        other if other.to_string().contains("CaUsedAsEndEntity") => {
            (Untrusted, "is not trusted: it is self-signed, and marked as an authority".into())
        }
        other => (Untrusted, format!("is not trusted ({other})")),
    };
    FetchError::new(Step::Certificate(fault), format!("the certificate {detail}"))
}

/// The innermost cause, which unlike the outer ones names no URL.
pub fn plain_cause(error: &(dyn Error + 'static)) -> String {
    let said = causes(error).last().map(ToString::to_string).unwrap_or_default();
    let said = said.split(" (os error").next().unwrap_or_default();
    let said = said.split(" for url").next().unwrap_or_default();
    let mut letters = said.chars();
    letters.next().map(|first| first.to_lowercase().chain(letters).collect()).unwrap_or_default()
}

/// `io::Error::source` skips the error that it wraps.
fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&error| match error.downcast_ref::<io::Error>() {
        Some(wrapper) => wrapper.get_ref().map(|inner| inner as _),
        None => error.source(),
    })
}

fn cause<'a, T: Error + 'static>(error: &'a (dyn Error + 'static)) -> Option<&'a T> {
    causes(error).find_map(<dyn Error>::downcast_ref)
}

fn kind(error: &reqwest::Error) -> Option<ErrorKind> {
    cause::<io::Error>(error).map(io::Error::kind)
}

pub fn no_such_host(host: &str, error: &io::Error) -> FetchError {
    // A resolver that cannot open its own files says that there is no such host.
    if let Some(shortage) = shortage(error).or_else(|| shortage(&UnixDatagram::unbound().err()?)) {
        return shortage;
    }
    let said = plain_cause(error);
    let detail = match ["not known", "No address"].iter().any(|words| said.contains(words)) {
        true => format!("no such host: {host}"),
        false => format!("the DNS lookup of {host} failed ({})", said.rsplit(": ").next().unwrap_or_default()),
    };
    FetchError::new(Step::Dns, detail)
}

pub fn private_address(host: &str) -> FetchError {
    let advice = "if that is meant, set `allow_private_addresses: true` for the site";
    FetchError::new(Step::PrivateAddress, format!("it leads to {host}, which is a private address; {advice}"))
}

pub fn too_large(limit: usize) -> FetchError {
    FetchError::new(Step::TooLarge, format!("the body is over the limit of {} MiB", limit >> 20))
}

pub fn no_answer(limit: Duration) -> FetchError {
    FetchError::new(Step::Timeout, format!("no answer within {}", Span::from(limit)))
}

pub fn unfinished(limit: Duration, bytes: usize) -> FetchError {
    let detail = format!("the answer began but did not finish within {} ({bytes} bytes came)", Span::from(limit));
    FetchError::new(Step::Timeout, detail)
}

pub fn endless_redirects(followed: &[Redirect], next: &Url) -> FetchError {
    match followed.iter().any(|redirect| redirect.to == *next) {
        true => FetchError::new(Step::Redirect, "it redirects in a loop"),
        false => FetchError::new(Step::Redirect, format!("it redirects more than {} times", followed.len())),
    }
}
