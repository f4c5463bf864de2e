//! Telling this machine from others.

use url::{Host, Url};

/// Refuses a URL whose answers someone on the way could forge.
pub(crate) fn private_url(written: &str) -> Result<Url, String> {
    let url = Url::parse(written).ok().filter(|url| url.scheme() == "https" || is_loopback(url));
    url.ok_or_else(|| format!("`{written}` is neither an https URL nor on this machine"))
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
