//! What approvals ask the host about people and working time.

use agendum_expr::Text;
use jiff::Timestamp;

use crate::Moment;

/// The organisation, as one command sees it. An `Err` says why the directory could not answer; it never means nobody.
pub trait People {
    /// Each once, in the directory's order.
    fn find(&self, lookup: Lookup<'_>) -> Result<Vec<Text>, String>;

    /// False only for a user whom the directory knows to have left.
    fn is_active(&self, user: &str) -> Result<bool, String>;

    fn groups_of(&self, user: &str) -> Result<Vec<Text>, String>;

    fn is_administrator(&self, user: &str) -> Result<bool, String>;

    /// Whether the acting user may take a task that is offered to nobody in particular.
    fn takes_unoffered(&self) -> bool {
        true
    }

    /// Those for whom this user may act now in this process, chains of proxies followed.
    fn principals_of(&self, user: &str, process: &str, tenant: Option<&str>) -> Result<Vec<Principal>, String>;

    /// When an ISO period of working time has passed, in which a day is one working day.
    fn after_working(&self, from: Timestamp, period: &str) -> Result<Timestamp, String>;
}

#[derive(Clone, Copy, Debug)]
pub enum Lookup<'a> {
    Group(&'a str),
    Post(&'a str),
    Members(&'a str),
    Head(&'a str),
    /// The head of the user's department: the given one, which must be theirs, or else their only one.
    HeadOf {
        user: &'a str,
        department: Option<&'a str>,
    },
    /// The user's manager, that one's manager and so on, at most `levels` of them. `department` is as above.
    Managers {
        user: &'a str,
        department: Option<&'a str>,
        levels: u32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Principal {
    pub user: Text,
    /// Only tasks created from then on are covered; without it, all open ones are.
    pub since: Option<Moment>,
}
