//! A snapshot of a MySQL or MariaDB database.

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use mysql::prelude::Queryable;
use mysql::{Conn, DriverError, Opts, OptsBuilder, SslOpts, Value};

use super::address::Address;
use super::{Answer, Snapshot};
use crate::error::unreadable;
use crate::{Error, Result};

const BEGIN: [&str; 4] = [
    "SET NAMES utf8mb4",
    "SET SESSION sql_mode = 'NO_BACKSLASH_ESCAPES'",
    "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
    "START TRANSACTION WITH CONSISTENT SNAPSHOT",
];

pub(super) struct Mysql(RefCell<Conn>);

impl Mysql {
    pub fn take(address: &Address) -> Result<Self> {
        let given = Opts::from_url(&address.for_mysql());
        let given =
            given.map_err(|_| Error::Url("it is not like `mysql://user:password@host:3306/database`".into()))?;
        if given.get_db_name().is_none() {
            return Err(Error::Url("it names no database".into()));
        }
        let from_environment = std::env::var("MYSQL_PWD").ok();
        let options = OptsBuilder::from_opts(given.clone())
            .user(given.get_user().or(address.setting(&["user"])))
            .pass(given.get_pass().or(address.setting(&["password"])).or(from_environment.as_deref()))
            .socket(address.setting(&["socket"]))
            .prefer_socket(false)
            .tcp_connect_timeout(Some(Duration::from_secs(10)))
            .tcp_keepalive_time_ms(Some(10_000));
        let mode = tls_mode(address);
        let connected = match Conn::new(options.clone().ssl_opts(encryption(address, &mode)?)) {
            Err(mysql::Error::DriverError(DriverError::TlsNotSupported)) if mode == "preferred" => Conn::new(options),
            connected => connected,
        };
        let mut connection = connected.map_err(explain)?;
        BEGIN.into_iter().try_for_each(|sql| connection.query_drop(sql)).map_err(explain)?;
        Ok(Self(RefCell::new(connection)))
    }
}

impl Snapshot for Mysql {
    fn ask(&self, sql: &str) -> Result<Answer> {
        let mut connection = self.0.borrow_mut();
        let result = connection.query_iter(sql).map_err(explain)?;
        let names = result.columns().as_ref().iter().map(|column| column.name_str().into()).collect();
        let cell = |value| if let Value::Bytes(bytes) = value { Some(bytes) } else { None };
        let rows = result.map(|row| Ok(row.map_err(explain)?.unwrap().into_iter().map(cell).collect()));
        Ok((names, rows.collect::<Result<_>>()?))
    }
}

fn tls_mode(address: &Address) -> String {
    let is_yes = |text: &str| ["true", "yes"].iter().any(|word| text.eq_ignore_ascii_case(word));
    let is_on = |name| address.setting(&[name]).is_some_and(is_yes);
    let implied = match (is_on("useSSL") || is_on("requireSSL"), is_on("verifyServerCertificate")) {
        (_, true) => "verify_ca",
        (true, false) => "required",
        (false, false) => "disabled",
    };
    address.setting(&["sslmode", "ssl-mode"]).unwrap_or(implied).to_lowercase().replace('-', "_")
}

fn encryption(address: &Address, mode: &str) -> Result<Option<SslOpts>> {
    let checked = SslOpts::default().with_root_cert_path(address.setting(&["sslrootcert"]).map(PathBuf::from));
    Ok(match mode {
        "disabled" | "disable" => None,
        "preferred" | "required" | "require" | "trust" => Some(checked.with_danger_accept_invalid_certs(true)),
        "verify_ca" => Some(checked.with_danger_skip_domain_validation(true)),
        "verify_identity" | "verify_full" => Some(checked),
        _ => {
            return Err(Error::Url(
                "`sslmode` must be disabled, preferred, required, verify_ca or verify_identity".into(),
            ));
        }
    })
}

fn explain(error: mysql::Error) -> Error {
    match error {
        mysql::Error::MySqlError(error) => unreadable(error.message),
        mysql::Error::DriverError(error) => unreadable(error),
        mysql::Error::IoError(error) => unreadable(error),
        error => unreadable(error),
    }
}
