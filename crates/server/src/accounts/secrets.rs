//! Making and checking passwords and tokens. Only their hashes are kept.

use agendum::model::phrase;
use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use ring::digest;

use crate::web::{Problem, Result};

const PASSWORD_CHARACTERS: std::ops::RangeInclusive<usize> = 8..=256;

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
    Ok(Argon2::default().hash_password(password.as_bytes()).map_err(Problem::internal)?.to_string())
}

/// Takes as long without a hash as with one, so that the time does not tell which accounts there are.
pub(super) fn fits(password: &str, hash: Option<&str>) -> bool {
    match hash.and_then(|hash| PasswordHash::new(hash).ok()) {
        Some(hash) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
        None => Argon2::default().hash_password(password.as_bytes()).is_ok_and(|_| false),
    }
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
