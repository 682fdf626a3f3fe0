//! SHA-256, for names and fingerprints that are stored.

use sha2::{Digest, Sha256};

/// In hexadecimal, as `sha256sum` gives it.
pub(crate) fn of_bytes(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// Of several pieces, so that it also shows where each one ends.
pub(crate) fn of_pieces(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    of_bytes(pieces.into_iter().map(of_bytes).collect::<String>())
}

pub(crate) fn is_digest(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
