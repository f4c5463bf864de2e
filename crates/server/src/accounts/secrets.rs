//! Making and checking passwords and tokens. Only their hashes are kept.

use std::sync::atomic::{AtomicUsize, Ordering};

use agendum::model::phrase;
use argon2::password_hash::phc::{Output, ParamsString, PasswordHash, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use parking_lot::Mutex;
use ring::digest;

use crate::web::{Problem, Result};

const PASSWORD_CHARACTERS: std::ops::RangeInclusive<usize> = 8..=256;
const SALT_BYTES: usize = 16;

/// A hash takes 19 MiB and tens of milliseconds, so few run at once.
pub(super) const HASHING: usize = 2;

/// In blocks of 1 KiB. Past 32 MiB, glibc gives freed memory back to the system; less it would keep for each thread
/// that had hashed. The part that is never touched costs nothing.
const RESERVED_BLOCKS: usize = 33 << 10;

/// Lets people and secret scanners tell a token of ours.
const TOKEN_PREFIX: &str = "agendum_";

pub(crate) fn random<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Problem::internal)?;
    Ok(BASE64.encode(bytes))
}

pub(super) fn hash_password(password: &str) -> Result<String> {
    if !PASSWORD_CHARACTERS.contains(&password.chars().count()) {
        let (least, most) = PASSWORD_CHARACTERS.into_inner();
        let rule = phrase!("password-length", "a password must have {least} to {most} characters", least, most);
        return Err(Problem::phrased(Problem::invalid, rule));
    }
    let mut salt = [0; SALT_BYTES];
    getrandom::fill(&mut salt).map_err(Problem::internal)?;
    let hash = PasswordHash {
        algorithm: Algorithm::default().ident(),
        version: Some(Version::default().into()),
        params: ParamsString::try_from(&Params::DEFAULT).map_err(Problem::internal)?,
        salt: Some(Salt::new(&salt).map_err(Problem::internal)?),
        hash: Some(derive(password, &salt, Params::DEFAULT)?),
    };
    Ok(hash.to_string())
}

/// Takes as long without a hash as with one, so that the time does not tell which accounts there are.
pub(super) fn fits(password: &str, hash: Option<&str>) -> bool {
    let parts = |hash: PasswordHash| Some((Params::try_from(&hash).ok()?, hash.salt?, hash.hash?));
    match hash.and_then(|hash| parts(PasswordHash::new(hash).ok()?)) {
        // Outputs are compared in constant time.
        Some((params, salt, wanted)) => derive(password, &salt, params).is_ok_and(|output| output == wanted),
        None => derive(password, &[0; SALT_BYTES], Params::DEFAULT).is_ok_and(|_| false),
    }
}

/// Every hash of the process waits here for its turn.
fn derive(password: &str, salt: &[u8], params: Params) -> Result<Output> {
    static TURNS: [Mutex<()>; HASHING] = [const { Mutex::new(()) }; HASHING];
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    let _turn = TURNS[NEXT.fetch_add(1, Ordering::Relaxed) % HASHING].lock();
    let mut memory = Vec::with_capacity(RESERVED_BLOCKS);
    memory.resize(params.block_count(), Block::new());
    let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
    Argon2::from(params)
        .hash_password_into_with_memory(password.as_bytes(), salt, &mut output, memory)
        .map_err(Problem::internal)?;
    Output::new(&output).map_err(Problem::internal)
}

/// A token names its account, so that it needs no index.
pub(super) fn new_token(account: &str) -> Result<String> {
    Ok(format!("{TOKEN_PREFIX}{}.{}", BASE64.encode(account), random::<32>()?))
}

pub(super) fn account_of(token: &str) -> Option<String> {
    let (account, _) = token.strip_prefix(TOKEN_PREFIX)?.split_once('.')?;
    String::from_utf8(BASE64.decode(account).ok()?).ok()
}

/// Enough for a random secret, which cannot be guessed from it.
pub(super) fn digest_of(token: &str) -> String {
    BASE64.encode(digest::digest(&digest::SHA256, token.as_bytes()))
}
