//! One SMTP conversation, step by step, so that a failure can name its step.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use lettre::Address;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::{AsyncSmtpConnection, Certificate, CertificateStore, TlsParameters};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt};
use lettre::transport::smtp::extension::ClientId;
use tokio::time::timeout;
use url::Host;

use super::login;
use super::refusal::Refusal;
use crate::config::{Http, Smtp, SmtpLogin, Tls};
use crate::core::plain::quote;
use crate::fetch::failure::{no_such_host, plain_cause, tls_trouble};

const GOODBYE: Duration = Duration::from_secs(1);
const BY_PASSWORD: &[Mechanism] = &[Mechanism::Plain, Mechanism::Login];
const BY_TOKEN: &[Mechanism] = &[Mechanism::Xoauth2];

#[derive(Clone, Copy)]
enum SmtpStep {
    Token,
    Lookup,
    Connection,
    Tls,
    Login,
    Sender,
    Recipient,
    Message,
}

impl SmtpStep {
    /// The step's name, and what to do when it fails.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Token => (
                "OAuth token",
                "check `token_url` and `client_id`, and that the secret is the value, not the ID, of one that has not expired",
            ),
            Self::Lookup => ("DNS lookup", "check `email.smtp.host`"),
            Self::Connection => (
                "connection",
                "check `host`, `port` and the firewall, and that `tls` suits the port (587: starttls, 465: implicit)",
            ),
            Self::Tls => (
                "TLS",
                "check that `host` is the name on the certificate and that `tls` suits the port; \
                 for a private authority, set `email.smtp.ca_file`",
            ),
            Self::Login => ("login", "check `username` and the password; some providers want an app password"),
            Self::Sender => ("sender", "check `email.from`, and whether the server wants a login or STARTTLS"),
            Self::Recipient => ("recipient", "check the address, and whether the server wants a login to relay"),
            Self::Message => ("message", "ask the mail server's administrator"),
        }
    }
}

struct Conversation<'a> {
    server: &'a Smtp,
    http: &'a Http,
    step: SmtpStep,
    /// The password or token, once it is known.
    proof: Option<String>,
}

/// Gives each recipient's outcome, or one refusal for them all.
pub async fn send(
    server: &Smtp,
    http: &Http,
    from: &Address,
    to: &[Address],
    mail: &[u8],
) -> Result<Vec<Result<(), Refusal>>, Refusal> {
    let mut talk = Conversation { server, http, step: SmtpStep::Lookup, proof: None };
    let whole = async {
        let mut connection = talk.open().await?;
        let outcomes = talk.hand_over(&mut connection, from, to, mail).await;
        Ok((connection, outcomes))
    };
    // lettre's own timeout covers the TCP connect alone.
    let ended = timeout(server.timeout.std(), whole).await;
    let (mut connection, outcomes) =
        ended.map_err(|_| talk.down(&format!("no answer within {}", server.timeout)))??;
    // Outside the deadline: a mail that was taken stays taken, however the server parts.
    let _ = timeout(GOODBYE, connection.abort()).await;
    outcomes
}

impl Conversation<'_> {
    async fn open(&mut self) -> Result<AsyncSmtpConnection, Refusal> {
        let server = self.server;
        if let Some(login) = &server.login {
            self.proof = Some(self.proof_for(login).await?);
        }
        self.step = SmtpStep::Lookup;
        let tls = (server.tls != Tls::None).then(|| tls_parameters(server)).transpose().map_err(Refusal::Down)?;
        let found = tokio::net::lookup_host((server.host.as_str(), server.port)).await;
        let addresses: Vec<SocketAddr> =
            found.map_err(|error| self.down(&no_such_host(&server.host, &error).detail))?.collect();

        self.step = SmtpStep::Connection;
        let name = hello_name(server, &addresses);
        let implicit = if server.tls == Tls::Implicit { tls.clone() } else { None };
        // An address that drops packets must leave time for the next.
        let each = (addresses.len() > 1).then(|| server.timeout.std() / 2);
        let connected = AsyncSmtpConnection::connect_tokio1(&addresses[..], each, &name, implicit, None).await;
        let mut connection = connected.map_err(|error| self.failed(&error))?;

        if let Some(tls) = tls
            && server.tls == Tls::Starttls
        {
            self.step = SmtpStep::Tls;
            if !connection.can_starttls() {
                return Err(
                    self.with_advice("the server does not offer STARTTLS", "check the port, or set `tls: none`")
                );
            }
            connection.starttls(tls, &name).await.map_err(|error| self.failed(&error))?;
        }
        if let Some((login, proof)) = server.login.as_ref().zip(self.proof.clone()) {
            self.step = SmtpStep::Login;
            let mechanisms = if login.oauth.is_some() { BY_TOKEN } else { BY_PASSWORD };
            let offers = |mechanisms| connection.server_info().get_auth_mechanism(mechanisms).is_some();
            if !offers(mechanisms) {
                let cause = if login.oauth.is_some() { "OAuth login (XOAUTH2)" } else { "password login" };
                let advice = match (offers(BY_TOKEN), offers(BY_PASSWORD)) {
                    (true, _) => "it takes OAuth, so set `email.smtp.oauth`",
                    (_, true) => "it takes a password, so set one in place of `oauth`",
                    _ => "it may do so only over TLS; if it needs no login, remove `username`",
                };
                return Err(self.with_advice(&format!("the server offers no {cause}"), advice));
            }
            let credentials = Credentials::new(login.username.clone(), proof);
            connection.auth(mechanisms, &credentials).await.map_err(|error| self.failed(&error))?;
        }
        Ok(connection)
    }

    async fn proof_for(&mut self, login: &SmtpLogin) -> Result<String, Refusal> {
        let secret = login::secret(login).map_err(Refusal::Down)?;
        let Some(oauth) = &login.oauth else { return Ok(secret) };
        self.step = SmtpStep::Token;
        login::access_token(self.http, oauth, &secret).await.map_err(|cause| self.down(&cause))
    }

    async fn hand_over(
        &mut self,
        connection: &mut AsyncSmtpConnection,
        from: &Address,
        to: &[Address],
        mail: &[u8],
    ) -> Result<Vec<Result<(), Refusal>>, Refusal> {
        self.step = SmtpStep::Sender;
        connection.command(Mail::new(Some(from.clone()), Vec::new())).await.map_err(|error| self.failed(&error))?;

        self.step = SmtpStep::Recipient;
        let mut outcomes = Vec::new();
        for address in to {
            outcomes.push(match connection.command(Rcpt::new(address.clone(), Vec::new())).await {
                Ok(_) => Ok(()),
                Err(error) if self.account_advice(&error).is_some() => return Err(self.failed(&error)),
                Err(error) if error.is_permanent() => Err(Refusal::Address(self.failed(&error).to_string())),
                Err(error) if error.is_transient() => Err(Refusal::Later(self.failed(&error).to_string())),
                Err(error) => return Err(self.failed(&error)),
            });
        }
        if outcomes.iter().any(Result::is_ok) {
            self.step = SmtpStep::Message;
            connection.command(Data).await.map_err(|error| self.failed(&error))?;
            match connection.message(mail).await {
                Ok(_) => {}
                Err(error) if is_unreadable_reply(&error) => {
                    tracing::warn!("the mail server's reply to a message cannot be read; the mail counts as sent");
                }
                Err(error) if error.is_permanent() && self.account_advice(&error).is_none() => {
                    let refusal = Refusal::Content(self.failed(&error).to_string());
                    for outcome in outcomes.iter_mut().filter(|outcome| outcome.is_ok()) {
                        *outcome = Err(refusal.clone());
                    }
                }
                Err(error) => return Err(self.failed(&error)),
            }
        }
        Ok(outcomes)
    }

    fn failed(&mut self, error: &Error) -> Refusal {
        if let Some(trouble) = tls_trouble(error) {
            self.step = SmtpStep::Tls;
            return self.down(&trouble.detail);
        }
        let said = quote(&reply_text(error), self.secrets());
        match error.status() {
            Some(code) if let Some(advice) = self.account_advice(error) => {
                self.with_advice(&format!("the server said \"{code} {said}\""), advice)
            }
            Some(code) if error.is_transient() => {
                self.with_advice(&format!("the server said \"{code} {said}\""), "it asks to be tried again later")
            }
            Some(code) => self.down(&format!("the server said \"{code} {said}\"")),
            // Some servers refuse a token with a challenge, which lettre does not answer.
            None if error.is_client() && self.is_logging_in_by_token() => self.down("the server refused the token"),
            None if error.is_response() => self.down("the server hung up, or does not speak SMTP"),
            None => self.down(&plain_cause(error)),
        }
    }

    /// The password or token, and the form in which each mechanism sends it.
    fn secrets(&self) -> Vec<String> {
        let Some((login, proof)) = self.server.login.as_ref().zip(self.proof.clone()) else { return Vec::new() };
        let credentials = Credentials::new(login.username.clone(), proof.clone());
        let with_name = [Mechanism::Plain, Mechanism::Xoauth2].map(|mechanism| mechanism.response(&credentials, None));
        let sent = with_name.into_iter().flatten().chain([proof.clone()]);
        sent.map(|text| BASE64_STANDARD.encode(text)).chain([proof]).collect()
    }

    /// Microsoft 365's refusals of the account itself, which may come at any step.
    fn account_advice(&self, error: &Error) -> Option<&'static str> {
        match (reply_text(error).split_whitespace().next()?, self.has_oauth()) {
            ("5.7.139" | "5.7.30", false) if error.is_permanent() => Some(
                "Microsoft 365 does not take this password login, and is ending such logins; \
                 set `email.smtp.oauth`, or send through a relay",
            ),
            ("5.7.139", true) if error.is_permanent() => {
                Some("have an administrator turn on Authenticated SMTP for the mailbox, or send through a relay")
            }
            _ => None,
        }
    }

    fn has_oauth(&self) -> bool {
        self.server.login.as_ref().is_some_and(|login| login.oauth.is_some())
    }

    fn is_logging_in_by_token(&self) -> bool {
        matches!(self.step, SmtpStep::Login) && self.has_oauth()
    }

    fn down(&self, cause: &str) -> Refusal {
        let by_token = "check that `username` is the mailbox, and that the application may send as it \
                        (SMTP.SendAsApp with admin consent, New-ServicePrincipal, Add-MailboxPermission)";
        self.with_advice(cause, if self.is_logging_in_by_token() { by_token } else { self.step.words().1 })
    }

    fn with_advice(&self, cause: &str, advice: &str) -> Refusal {
        let (Smtp { host, port, .. }, (step, _)) = (self.server, self.step.words());
        Refusal::Down(format!("mail through {host}:{port} failed at the {step} step: {cause}; {advice}"))
    }
}

/// Whether the server did reply, but with a bare code or in a legacy encoding, neither of which lettre
/// reads. Such a server replies the same way to every copy, so sending another would never end.
fn is_unreadable_reply(error: &Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref::<io::Error>());
    let is_not_utf8 = cause.is_some_and(|cause| cause.kind() == io::ErrorKind::InvalidData);
    let has_hung_up = reply_text(error) == "incomplete response";
    (is_not_utf8 && tls_trouble(error).is_none()) || (error.is_response() && !has_hung_up)
}

/// What the server said after its code.
fn reply_text(error: &Error) -> String {
    std::error::Error::source(error).map(ToString::to_string).unwrap_or_default()
}

/// A full host name or else an address literal (RFC 5321, 4.1.4): strict servers refuse a bare name.
fn hello_name(server: &Smtp, addresses: &[SocketAddr]) -> ClientId {
    match (&server.hello_name, ClientId::default()) {
        (Some(Host::Domain(name)), _) => ClientId::Domain(name.clone()),
        (Some(Host::Ipv4(address)), _) => ClientId::Ipv4(*address),
        (Some(Host::Ipv6(address)), _) => ClientId::Ipv6(*address),
        (None, ClientId::Domain(name)) if is_full_name(&name) => ClientId::Domain(name),
        (None, _) => match addresses.iter().find_map(own_address_towards) {
            Some(IpAddr::V4(address)) => ClientId::Ipv4(address),
            Some(IpAddr::V6(address)) => ClientId::Ipv6(address),
            None => ClientId::Ipv4(Ipv4Addr::LOCALHOST),
        },
    }
}

/// A name under no public suffix, like `localhost.localdomain`, is refused as a bare one is.
pub fn is_full_name(name: &str) -> bool {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
    is_plain && psl::domain(name.to_lowercase().as_bytes()).is_some_and(|domain| domain.suffix().is_known())
}

/// Connecting a UDP socket picks the route, and sends nothing.
fn own_address_towards(server: &SocketAddr) -> Option<IpAddr> {
    let any: IpAddr = if server.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let socket = UdpSocket::bind((any, 0)).ok()?;
    socket.connect(server).and_then(|()| socket.local_addr()).ok().map(|own| own.ip())
}

fn tls_parameters(server: &Smtp) -> Result<TlsParameters, String> {
    let builder = TlsParameters::builder(server.host.clone());
    let Some(path) = &server.ca_file else {
        let advice = "install the ca-certificates package, or set `email.smtp.ca_file`";
        return builder.build().map_err(|error| format!("TLS cannot start: {}; {advice}", plain_cause(&error)));
    };
    let unusable = |cause: String| format!("cannot use `email.smtp.ca_file` {}: {cause}", path.display());
    let pem = std::fs::read(path).map_err(|error| unusable(plain_cause(&error)))?;
    let is_pem = memchr::memmem::find(&pem, b"BEGIN CERTIFICATE").is_some();
    let authority = if is_pem { Certificate::from_pem(&pem) } else { Certificate::from_der(pem) };
    authority
        .and_then(|authority| builder.certificate_store(CertificateStore::None).add_root_certificate(authority).build())
        .map_err(|_| unusable("it holds no certificate that can be read".into()))
}
