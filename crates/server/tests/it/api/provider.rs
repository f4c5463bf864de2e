use agendum::Engine;
use agendum_server::Settings;
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp};
use serde_json::json;

use super::*;
use crate::peer::Peer;

fn new_key() -> EncodingKey {
    EncodingKey::from_ec_der(&rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap().serialize_der())
}

#[test]
fn a_providers_token_is_accepted_only_if_it_is_its_own_for_us_and_current() {
    let key = new_key();
    let mut published = Jwk::from_encoding_key(&key, Algorithm::ES256).unwrap();
    published.common.key_id = Some("k1".into());
    let for_encryption = new_key();
    let mut other = json!(Jwk::from_encoding_key(&for_encryption, Algorithm::ES256).unwrap());
    (other["kid"], other["use"]) = (json!("k1"), json!("enc"));
    let provider = Peer::answering(move |called| match called.path.as_str() {
        "/.well-known/openid-configuration" => {
            (200, json!({ "issuer": called.url, "jwks_uri": format!("{}/keys", called.url) }))
        }
        _ => (200, json!({ "keys": [other, { "kty": "unheard-of" }, published] })),
    });
    let oidc =
        json!({ "issuer": provider.url, "audience": "agendum", "roles_claim": "realm.roles", "tenant_claim": "org" });
    let rig =
        Rig::with(Engine::builder(), Settings { oidc: serde_json::from_value(oidc).unwrap(), ..Settings::default() });
    rig.admin();
    let caller = |key: &EncodingKey, changes: Json| {
        let roles = json!({ "roles": ["agendum-deployer", "admin"] });
        let exp = get_current_timestamp() + 600;
        let mut claims =
            json!({ "iss": provider.url, "aud": "agendum", "exp": exp, "sub": "mei", "org": "acme", "realm": roles });
        claims.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let token =
            jsonwebtoken::encode(&Header { kid: Some("k1".into()), ..Header::new(Algorithm::ES256) }, &claims, key);
        v1(rig.anonymous()).header("authorization", &format!("Bearer {}", token.unwrap()))
    };

    let me = caller(&key, json!({})).get("/me").ok();
    assert_eq!(
        (&me["account"], &me["roles"], &me["tenant"]),
        (&json!("mei"), &json!(["user", "deployer"]), &json!("acme"))
    );
    caller(&new_key(), json!({})).get("/me").expect(401);
    caller(&for_encryption, json!({})).get("/me").expect(401);
    for wrong in [
        json!({ "aud": "other" }),
        json!({ "iss": "x" }),
        json!({ "exp": 1 }),
        json!({ "org": "*" }),
        json!({ "org": null }),
    ] {
        caller(&key, wrong).get("/me").expect(401);
    }
    caller(&key, json!({ "sub": "admin" })).post("/accounts/admin/tokens", json!({ "name": "x" })).expect(403);
    assert_eq!(provider.calls().len(), 2);
}
