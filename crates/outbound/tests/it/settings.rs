use agendum_outbound::{Outbound, Settings, TlsMode};
use serde_json::{from_value, json};

use crate::{assert_has, assert_lacks};

#[test]
fn the_defaults_are_closed_and_encrypted() {
    let settings: Settings = from_value(json!({ "smtp": { "host": "mail.example" } })).unwrap();
    assert!(settings.allowed_hosts.is_empty());
    assert_eq!(settings.smtp.unwrap().tls, TlsMode::StartTls);
}

#[test]
fn a_malformed_host_pattern_is_refused() {
    for pattern in ["", "*", "*.", "a.*.example", "https://api.example", "api.example/path", "api.example:http"] {
        let error = from_value::<Settings>(json!({ "allowed_hosts": [pattern] })).unwrap_err();
        assert_has(error, &format!("\"{pattern}\" is not host, host:port or *.suffix"));
    }
}

#[test]
fn unusable_settings_are_refused_by_name() {
    let empty = tempfile::NamedTempFile::new().unwrap();
    for (settings, name) in [
        (json!({ "ca_file": empty.path() }), "`ca_file`"),
        (json!({ "smtp": { "host": "mail.example", "from": "nobody" } }), "`smtp.from`"),
    ] {
        assert_has(Outbound::new(&from_value(settings).unwrap()).unwrap_err(), name);
    }
}

#[test]
fn credentials_show_in_neither_debug_output_nor_errors() {
    let with = |password| {
        let credentials = json!({ "username": "135790", "password": password });
        from_value::<Settings>(json!({ "smtp": { "host": "mail.example", "credentials": credentials } }))
    };
    let settings = with(json!("135790")).unwrap();
    assert_lacks(format!("{settings:?} {:?}", Outbound::new(&settings)), "135790");
    assert_lacks(with(json!(135790)).unwrap_err(), "135790");
}
