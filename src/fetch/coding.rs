//! Content codings. The HTTP client's own support stops at the first gzip member, and hands on a
//! coding that it does not know as though it were the document.

use std::io::Read;

use flate2::read::{MultiGzDecoder, ZlibDecoder};

use super::failure;
use crate::model::response::{FetchError, Response, Step};

/// Not `deflate`, under which servers send two formats.
pub const OFFERED: &str = "gzip, br";
/// Two come of a proxy that compresses again. Each may unpack to the whole limit.
const MAX_CODINGS: usize = 3;
const BROTLI_BUFFER: usize = 32 << 10;

/// Undoes each coding, the last first.
pub fn decode(response: &mut Response, limit: usize) -> Result<(), FetchError> {
    let codings = response.headers_named("content-encoding").flat_map(|value| value.split(','));
    let codings: Vec<_> = codings.map(|coding| coding.trim().to_ascii_lowercase()).collect();
    if codings.len() > MAX_CODINGS {
        return Err(FetchError::new(Step::Coding, format!("the body is compressed {} times over", codings.len())));
    }
    for coding in codings.iter().rev() {
        let packed = response.body.as_slice();
        let unpacker: Box<dyn Read> = match coding.as_str() {
            _ if packed.is_empty() => break,
            "gzip" | "x-gzip" => Box::new(MultiGzDecoder::new(packed)),
            "br" => Box::new(brotli_decompressor::Decompressor::new(packed, BROTLI_BUFFER)),
            "deflate" => Box::new(ZlibDecoder::new(packed)),
            "zstd" | "compress" | "x-compress" | "dcb" | "dcz" | "aes128gcm" | "exi" | "pack200-gzip" => {
                let detail = format!("the body is in the coding {coding}, which newsmon did not ask for");
                return Err(FetchError::new(Step::Coding, detail));
            }
            // The registry has no other. Servers put `none` or a charset here, and browsers ignore it.
            _ => continue,
        };
        let mut body = Vec::new();
        unpacker.take(limit as u64 + 1).read_to_end(&mut body).map_err(|error| {
            FetchError::new(Step::Transfer, format!("the body cannot be decoded ({})", failure::plain_cause(&error)))
        })?;
        if body.len() > limit {
            return Err(failure::too_large(limit));
        }
        response.body = body;
    }
    Ok(())
}
