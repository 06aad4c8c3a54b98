//! Content codings. The HTTP client's own support stops at the first gzip member, and hands on a
//! coding that it does not know as though it were the document.

use std::io::Read;

use flate2::read::ZlibDecoder;

use super::{BodyLimit, failure};
use crate::core::{FetchError, Response, Step};
use crate::gzip;

/// Not `deflate`, under which servers send two formats.
pub const OFFERED: &str = "gzip, br";
/// Two come of a proxy that compresses again. Each may unpack to the whole limit.
const MAX_CODINGS: usize = 3;
const BROTLI_BUFFER: usize = 32 << 10;

/// Undoes each coding, the last first. A body that `is_cut` ends before its stream does.
pub fn decode(response: &mut Response, limit: BodyLimit, mut is_cut: bool) -> Result<(), FetchError> {
    let codings = response.headers_named("content-encoding").flat_map(|value| value.split(','));
    let codings: Vec<_> = codings.map(|coding| coding.trim().to_ascii_lowercase()).collect();
    if codings.len() > MAX_CODINGS {
        return Err(FetchError::new(Step::Coding, format!("the body is compressed {} times over", codings.len())));
    }
    for coding in codings.iter().rev() {
        let packed = response.body.as_slice();
        let unpacker: Box<dyn Read> = match coding.as_str() {
            _ if packed.is_empty() => break,
            "gzip" | "x-gzip" => Box::new(gzip::Decoder::new(packed)),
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
        if let Err(error) = unpacker.take(limit.bytes() as u64 + 1).read_to_end(&mut body)
            && !is_cut
        {
            let detail = format!("the body cannot be decoded ({})", failure::plain_cause(&error));
            return Err(FetchError::new(Step::Transfer, detail));
        }
        is_cut |= limit.apply(&mut body)?;
        response.body = body;
    }
    Ok(())
}
