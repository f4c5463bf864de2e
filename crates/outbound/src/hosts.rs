//! The allow-list's entries.

use std::str::FromStr;

use serde::Deserialize;
use url::{Host, Url};

use crate::SettingsError;

/// `host`, `host:port`, `*.suffix` or `*.suffix:port`. Without a port, any port matches.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct HostPattern {
    hosts: Hosts,
    port: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Hosts {
    One(Host),
    /// The names that end in this, which starts with a dot.
    Under(String),
}

impl HostPattern {
    pub(crate) fn matches(&self, url: &Url) -> bool {
        let host_matches = match &self.hosts {
            Hosts::One(host) => url.host().is_some_and(|wanted| wanted == *host),
            Hosts::Under(suffix) => url.domain().is_some_and(|name| name.ends_with(suffix)),
        };
        host_matches && self.port.is_none_or(|port| url.port_or_known_default() == Some(port))
    }

    /// Hosts are read as in a URL, so that case, Unicode names and the spellings of an address all compare equal.
    fn read(text: &str) -> Option<Self> {
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !text.ends_with(']') => (host, Some(port.parse().ok()?)),
            _ => (text, None),
        };
        let parse = |host: &str| Host::parse(host).ok().filter(|_| !host.contains('*'));
        let hosts = match host.strip_prefix("*.").map(parse) {
            None => Hosts::One(parse(host)?),
            Some(Some(Host::Domain(suffix))) => Hosts::Under(format!(".{suffix}")),
            Some(_) => return None,
        };
        Some(Self { hosts, port })
    }
}

impl FromStr for HostPattern {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        let malformed =
            || SettingsError::new("allowed_hosts", format_args!("\"{text}\" is not host, host:port or *.suffix"));
        Self::read(text.trim()).ok_or_else(malformed)
    }
}

impl TryFrom<String> for HostPattern {
    type Error = SettingsError;

    fn try_from(text: String) -> Result<Self, SettingsError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_only_the_hosts_it_names() {
        for (pattern, url, expected) in [
            ("api.example", "https://API.example:8443/orders", true),
            ("api.example", "https://api.example.other.test", false),
            ("api.example", "https://api.example@other.test", false),
            ("api.example:443", "https://api.example", true),
            ("api.example:443", "http://api.example", false),
            ("*.shop.example", "http://a.b.shop.example", true),
            ("*.shop.example", "http://shop.example", false),
            ("*.shop.example", "http://workshop.example", false),
            ("审批.example", "http://审批.example", true),
            ("[2001:db8::1]", "http://[2001:db8:0::1]:81", true),
            ("[2001:db8::1]:80", "http://[2001:db8::1]:81", false),
        ] {
            assert_eq!(
                pattern.parse::<HostPattern>().unwrap().matches(&url.parse().unwrap()),
                expected,
                "{pattern} {url}"
            );
        }
    }
}
