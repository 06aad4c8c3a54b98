//! One SMTP conversation, step by step, so that a failure can name its step.

use std::net::SocketAddr;
use std::time::Duration;

use lettre::Address;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::{AsyncSmtpConnection, Certificate, CertificateStore, TlsParameters};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt};
use lettre::transport::smtp::extension::ClientId;
use tokio::time::timeout;

use super::Refusal;
use crate::config::{Secret, Smtp, SmtpLogin, Tls};
use crate::fetch::failure::{no_such_host, plain_cause, tls_trouble};
use crate::report::terminal::clean;

const GOODBYE: Duration = Duration::from_secs(1);
const MECHANISMS: [Mechanism; 2] = [Mechanism::Plain, Mechanism::Login];

#[derive(Clone, Copy)]
enum Step {
    Lookup,
    Connection,
    Tls,
    Login,
    Sender,
    Recipient,
    Message,
}

impl Step {
    /// Its name, and what to do when it fails.
    fn words(self) -> (&'static str, &'static str) {
        match self {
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
    step: Step,
}

/// Gives each recipient's outcome, or one refusal for them all.
pub async fn send(
    server: &Smtp,
    from: &Address,
    to: &[Address],
    mail: &[u8],
) -> Result<Vec<Result<(), Refusal>>, Refusal> {
    let mut talk = Conversation { server, step: Step::Lookup };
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
        let credentials = server.login.as_ref().map(credentials).transpose().map_err(Refusal::Down)?;
        let tls = (server.tls != Tls::None).then(|| tls_parameters(server)).transpose().map_err(Refusal::Down)?;
        let found = tokio::net::lookup_host((server.host.as_str(), server.port)).await;
        let addresses: Vec<SocketAddr> =
            found.map_err(|error| self.down(&no_such_host(&server.host, &error).detail))?.collect();

        self.step = Step::Connection;
        let name = ClientId::default();
        let implicit = tls.clone().filter(|_| server.tls == Tls::Implicit);
        // An address that drops packets must leave time for the next.
        let each = Some(server.timeout.std() / 2).filter(|_| addresses.len() > 1);
        let connected = AsyncSmtpConnection::connect_tokio1(&addresses[..], each, &name, implicit, None).await;
        let mut connection = connected.map_err(|error| self.failed(&error))?;

        if let Some(tls) = tls.filter(|_| server.tls == Tls::Starttls) {
            self.step = Step::Tls;
            if !connection.can_starttls() {
                return Err(
                    self.with_advice("the server does not offer STARTTLS", "check the port, or set `tls: none`")
                );
            }
            connection.starttls(tls, &name).await.map_err(|error| self.failed(&error))?;
        }
        if let Some(credentials) = credentials {
            self.step = Step::Login;
            if connection.server_info().get_auth_mechanism(&MECHANISMS).is_none() {
                let advice = "it may do so only over TLS; if it needs no login, remove `username`";
                return Err(self.with_advice("the server offers no password login", advice));
            }
            connection.auth(&MECHANISMS, &credentials).await.map_err(|error| self.failed(&error))?;
        }
        Ok(connection)
    }

    async fn hand_over(
        &mut self,
        connection: &mut AsyncSmtpConnection,
        from: &Address,
        to: &[Address],
        mail: &[u8],
    ) -> Result<Vec<Result<(), Refusal>>, Refusal> {
        self.step = Step::Sender;
        connection.command(Mail::new(Some(from.clone()), Vec::new())).await.map_err(|error| self.failed(&error))?;

        self.step = Step::Recipient;
        let mut outcomes = Vec::new();
        for address in to {
            outcomes.push(match connection.command(Rcpt::new(address.clone(), Vec::new())).await {
                Ok(_) => Ok(()),
                Err(error) if error.is_permanent() => Err(Refusal::Address(self.failed(&error).to_string())),
                Err(error) if error.is_transient() => Err(Refusal::Later(self.failed(&error).to_string())),
                Err(error) => return Err(self.failed(&error)),
            });
        }
        if outcomes.iter().any(Result::is_ok) {
            self.step = Step::Message;
            connection.command(Data).await.map_err(|error| self.failed(&error))?;
            match connection.message(mail).await {
                Ok(_) => {}
                Err(error) if error.is_permanent() => {
                    let refusal = Refusal::Content(self.failed(&error).to_string());
                    outcomes
                        .iter_mut()
                        .filter(|outcome| outcome.is_ok())
                        .for_each(|outcome| *outcome = Err(refusal.clone()));
                }
                Err(error) => return Err(self.failed(&error)),
            }
        }
        Ok(outcomes)
    }

    fn failed(&mut self, error: &Error) -> Refusal {
        if let Some(trouble) = tls_trouble(error) {
            self.step = Step::Tls;
            return self.down(&trouble.detail);
        }
        let said = std::error::Error::source(error).map(|said| clean(&said.to_string())).unwrap_or_default();
        let said: String = said.chars().take(300).collect();
        match error.status() {
            Some(code) if error.is_transient() => {
                self.with_advice(&format!("the server said \"{code} {said}\""), "it asks to be tried again later")
            }
            Some(code) => self.down(&format!("the server said \"{code} {said}\"")),
            None if error.is_response() => self.down("the server hung up, or does not speak SMTP"),
            None => self.down(&plain_cause(error)),
        }
    }

    fn down(&self, cause: &str) -> Refusal {
        self.with_advice(cause, self.step.words().1)
    }

    fn with_advice(&self, cause: &str, advice: &str) -> Refusal {
        let (Smtp { host, port, .. }, (step, _)) = (self.server, self.step.words());
        Refusal::Down(format!("mail through {host}:{port} failed at the {step} step: {cause}; {advice}"))
    }
}

fn credentials(login: &SmtpLogin) -> Result<Credentials, String> {
    Ok(Credentials::new(login.username.clone(), password(&login.secret)?))
}

/// Reads the password from where the config says that it is kept.
pub fn password(kept: &Secret) -> Result<String, String> {
    let (text, place) = match kept {
        // A name in lower case may be the password itself, put there by mistake.
        Secret::Variable(name) if name.contains(char::is_lowercase) || !name.contains('_') => {
            (std::env::var(name).ok(), "the environment variable that `password_env` names".into())
        }
        Secret::Variable(name) => (std::env::var(name).ok(), format!("the environment variable {name}")),
        Secret::File(path) => {
            let unreadable =
                |error| format!("cannot read the mail password in {}: {}", path.display(), plain_cause(&error));
            (Some(std::fs::read_to_string(path).map_err(unreadable)?), path.display().to_string())
        }
    };
    let password = text.as_deref().unwrap_or_default().trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
    if password.is_empty() { Err(format!("there is no mail password; put it in {place}")) } else { Ok(password.into()) }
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
