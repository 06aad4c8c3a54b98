//! TLS with the system's trust store, loaded at the first handshake: reading it costs more than a
//! small pass does, and plain http must work on a machine that has none.

use std::sync::{Arc, OnceLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, SignatureScheme};
use rustls_platform_verifier::Verifier;
use x509_cert::der::Decode;

use crate::core::{Time, Validity};

const NO_AUTHORITIES: &str = "this machine has no certificate authorities; install the ca-certificates package";

pub fn config() -> Result<ClientConfig, Error> {
    let provider = Arc::new(crypto::aws_lc_rs::default_provider());
    let builder = ClientConfig::builder_with_provider(provider.clone()).with_safe_default_protocol_versions()?;
    Ok(builder.dangerous().with_custom_certificate_verifier(Arc::new(SystemTrust(provider))).with_no_client_auth())
}

pub fn validity(answer: &reqwest::Response) -> Option<Validity> {
    let der = answer.extensions().get::<reqwest::tls::TlsInfo>()?.peer_certificate()?;
    let certificate = x509_cert::Certificate::from_der(der).ok()?;
    let time = |at: x509_cert::time::Time| at.to_unix_duration().as_secs().try_into().ok().map(Time::from_unix);
    let validity = certificate.tbs_certificate().validity();
    Some(Validity { starts: time(validity.not_before)?, ends: time(validity.not_after)? })
}

/// Leaves every check to the platform's verifier.
#[derive(Debug)]
struct SystemTrust(Arc<CryptoProvider>);

impl SystemTrust {
    fn verifier(&self) -> Result<&'static Verifier, Error> {
        static LOADED: OnceLock<Verifier> = OnceLock::new();
        if let Some(verifier) = LOADED.get() {
            return Ok(verifier);
        }
        let verifier = Verifier::new(self.0.clone()).map_err(|_| Error::General(NO_AUTHORITIES.into()))?;
        Ok(LOADED.get_or_init(|| verifier))
    }
}

impl ServerCertVerifier for SystemTrust {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        self.verifier()?.verify_server_cert(leaf, intermediates, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.verifier()?.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.verifier()?.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.signature_verification_algorithms.supported_schemes()
    }
}
