//! The core's [`People`], for one attempt at one command.

use agendum_core::approval::{Lookup, People, Principal};
use agendum_expr::Text;
use jiff::Timestamp;

use super::Bridge;

impl People for Bridge<'_> {
    fn find(&self, _: Lookup<'_>) -> Result<Vec<Text>, String> {
        Err("there is no directory".into())
    }

    fn is_active(&self, _: &str) -> Result<bool, String> {
        Ok(true)
    }

    fn groups_of(&self, _: &str) -> Result<Vec<Text>, String> {
        Ok(Vec::new())
    }

    fn is_administrator(&self, _: &str) -> Result<bool, String> {
        Ok(false)
    }

    fn principals_of(&self, _: &str, _: &str) -> Result<Vec<Principal>, String> {
        Ok(Vec::new())
    }

    fn after_working(&self, _: Timestamp, _: &str) -> Result<Timestamp, String> {
        Err("there is no working calendar".into())
    }
}
