//! Who is who: the host's directory or the built-in one, and the working calendar.

mod built_in;
mod calendar;
mod organisation;
mod staff;
mod strangers;

use agendum_expr::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use built_in::Loaded;
pub use calendar::WorkingCalendar;
pub use organisation::Organisation;
pub(crate) use staff::{Needs, Staff, needs_of_starter};

use crate::Failure;

/// The people of an organisation, as a host [supplies](crate::Builder::directory) them.
///
/// It is asked while a command runs, and its answers are not kept. If it cannot answer it must fail, and never say
/// that there is nobody: a step's policy may approve when nobody is found.
pub trait Directory: Send + Sync + 'static {
    /// A user, active or not.
    fn user(&self, id: &str) -> Result<Option<User>, Failure>;

    /// A department.
    fn department(&self, id: &str) -> Result<Option<Department>, Failure>;

    /// The ids of the users in a group, post or department, each once, in the order in which they should be asked.
    fn members(&self, of: Circle<'_>) -> Result<Vec<Text>, Failure>;
}

/// Something that users belong to, by its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Circle<'a> {
    /// A group, which serves for a role too.
    Group(&'a str),
    /// 岗位: a post.
    Post(&'a str),
    /// A department, without those below it.
    Department(&'a str),
}

/// A person in a [`Directory`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct User {
    /// What files, policies and [`Engine::as_user`](crate::Engine::as_user) call them.
    pub id: Text,
    /// For display.
    pub name: Option<Text>,
    /// For display, where the parts of a name are kept apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_name: Option<Text>,
    /// The other part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_name: Option<Text>,
    /// Their mail address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub email: Option<Text>,
    /// Their groups and roles.
    #[serde(default)]
    pub groups: Vec<Text>,
    /// The posts that they hold.
    #[serde(default)]
    pub posts: Vec<Text>,
    /// The main one first.
    #[serde(default)]
    pub departments: Vec<Text>,
    /// Without one, they report to the head of their department, and a head to the next head above.
    pub manager: Option<Text>,
    /// False for one who has left, and gets no new seats.
    #[serde(default = "yes")]
    pub active: bool,
    /// Whether they may act in anyone's place.
    #[serde(default)]
    pub administrator: bool,
}

fn yes() -> bool {
    true
}

impl User {
    /// An active user who belongs to nothing.
    pub fn new(id: impl Into<Text>) -> Self {
        let (name, first_name, last_name, email, groups, posts, departments, manager) = Default::default();
        Self {
            id: id.into(),
            name,
            first_name,
            last_name,
            email,
            groups,
            posts,
            departments,
            manager,
            active: true,
            administrator: false,
        }
    }
}

/// What is known of a group beside its members, whom [`User::groups`] names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Group {
    /// What users, files and policies call it.
    pub id: Text,
    /// For display.
    pub name: Option<Text>,
    /// A label of the host's, such as `assignment`.
    pub kind: Option<Text>,
}

/// A part of an organisation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Department {
    /// What users and policies call it.
    pub id: Text,
    /// For display.
    pub name: Option<Text>,
    /// The user who leads it.
    pub head: Option<Text>,
    /// The department above it.
    pub parent: Option<Text>,
}
