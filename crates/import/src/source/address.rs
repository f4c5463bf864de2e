//! From the URL that an application has in its settings to one that a driver takes.

use agendum::jiff::tz::{Offset, TimeZone};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Product {
    Postgres,
    Mysql,
}

pub(super) struct Address {
    pub product: Product,
    /// All between the scheme and the settings.
    place: String,
    settings: Vec<(String, String)>,
    is_jdbc: bool,
}

impl Address {
    pub fn parse(url: &str) -> Result<Self> {
        let (url, is_jdbc) = url.strip_prefix("jdbc:").map_or((url, false), |rest| (rest, true));
        let (product, rest) = match url.split_once("://") {
            Some(("postgres" | "postgresql", rest)) => (Product::Postgres, rest),
            Some(("mysql" | "mariadb", rest)) => (Product::Mysql, rest),
            _ => {
                return Err(Error::Url(
                    "it must begin with `postgres://`, `mysql://`, or `jdbc:` and one of them".into(),
                ));
            }
        };
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let pairs =
            query.split('&').filter(|pair| !pair.is_empty()).map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let settings: Vec<_> = pairs.map(|(name, value)| (name.to_owned(), decode(value))).collect();
        // Otherwise a part of the password would be taken for a host or a setting, and shown in a message.
        let is_torn = settings
            .iter()
            .any(|(name, value)| name.contains('@') || !is_jdbc && name != "password" && value.contains('@'))
            || place.rsplit_once('@').is_some_and(|(login, _)| login.contains(['@', '/', '#']));
        if is_torn {
            return Err(Error::Url(
                "write `@`, `/`, `?` and `#` in its password as `%40`, `%2F`, `%3F` and `%23`".into(),
            ));
        }
        Ok(Self { product, place: place.into(), settings, is_jdbc })
    }

    pub fn setting(&self, names: &[&str]) -> Option<&str> {
        let found = self.settings.iter().find(|(name, _)| names.iter().any(|wanted| name.eq_ignore_ascii_case(wanted)));
        found.map(|(_, value)| value.as_str())
    }

    /// MySQL's Java driver writes times in this zone, and not in the JVM's.
    pub fn zone(&self) -> Result<Option<TimeZone>> {
        let Some(name) = self.setting(&["serverTimezone", "connectionTimeZone"]) else { return Ok(None) };
        match zone_named(name) {
            None if name != "LOCAL" => Err(Error::Url("its time zone is unknown; name the source's zone apart".into())),
            zone => Ok(zone),
        }
    }

    pub fn for_postgres(&self) -> String {
        const SHARED_WITH_JDBC: [&str; 6] = ["user", "password", "sslmode", "sslrootcert", "sslcert", "sslkey"];
        let is_passed = |name: &str| SHARED_WITH_JDBC.contains(&name) || !self.is_jdbc && name != "currentSchema";
        let passed = self.settings.iter().filter(|(name, _)| name != "schema" && is_passed(name));
        let mut pairs: Vec<_> =
            passed.map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, NON_ALPHANUMERIC))).collect();
        if self.is_jdbc
            && self.setting(&["ssl"]).is_some_and(|on| on != "false")
            && self.setting(&["sslmode"]).is_none()
        {
            pairs.push("sslmode=verify-full".into());
        }
        format!("postgres://{}?{}", self.place, pairs.join("&"))
    }

    /// Without settings, which the driver is given one by one.
    pub fn for_mysql(&self) -> String {
        format!("mysql://{}", self.place)
    }
}

/// A zone as Java names it: `Asia/Shanghai`, `UTC` or `GMT+8`.
pub fn zone_named(name: &str) -> Option<TimeZone> {
    let offset = || {
        let offset = name.trim_start_matches("GMT").trim_start_matches("UTC");
        let (hours, minutes) = offset.split_once(':').unwrap_or((offset, "0"));
        let (hours, minutes): (i8, i8) = (hours.parse().ok()?, minutes.parse().ok()?);
        let minutes = i32::from(hours) * 60 + i32::from(minutes) * if offset.starts_with('-') { -1 } else { 1 };
        Offset::from_seconds(minutes * 60).ok().map(TimeZone::fixed)
    };
    offset().or_else(|| TimeZone::get(name).ok())
}
