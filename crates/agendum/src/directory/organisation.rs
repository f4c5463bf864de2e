//! An organisation as it is written down, and what makes one unusable.

use std::path::Path;

use agendum_expr::Text;
use foldhash::HashMap;
use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_saphyr::Spanned;

use super::{Department, Group, User, WorkingCalendar};
use crate::{Refusal, Result};

/// What the built-in [directory](super::Directory) holds, with the working calendar.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Organisation {
    /// In the order in which a group's members are asked.
    pub users: Vec<User>,
    /// All those that the users name.
    pub departments: Vec<Department>,
    /// A group need not be listed to have members.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Group>,
    /// What timeouts in working time are counted on.
    pub calendar: WorkingCalendar,
}

/// What is wrong, and with which user or department.
struct Flaw(Place, String);

#[derive(Clone, Copy)]
enum Place {
    User(usize),
    Department(usize),
    Group(usize),
}

/// Where each user and department begins in a file.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Lines {
    users: Vec<Spanned<IgnoredAny>>,
    departments: Vec<Spanned<IgnoredAny>>,
    groups: Vec<Spanned<IgnoredAny>>,
}

impl Organisation {
    /// Reads and checks a file. An error names its line.
    pub fn read(file: impl AsRef<Path>) -> Result<Self> {
        let text = crate::read_text(&file)?;
        Self::checked(&text).map_err(|problem| invalid(format_args!("{}: {problem}", file.as_ref().display())))
    }

    /// The same for a file's text.
    pub fn from_yaml(yaml: &str) -> Result<Self> {
        Self::checked(yaml).map_err(invalid)
    }

    fn checked(yaml: &str) -> Result<Self, String> {
        let organisation: Self = parse(yaml)?;
        let Err(Flaw(place, problem)) = organisation.inspect() else { return Ok(organisation) };
        let lines: Lines = parse(yaml)?;
        let entry = match place {
            Place::User(index) => lines.users.get(index),
            Place::Department(index) => lines.departments.get(index),
            Place::Group(index) => lines.groups.get(index),
        };
        Err(format!("{problem} at line {}", entry.map_or(1, |entry| entry.referenced.line())))
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.inspect().map_err(|Flaw(_, problem)| invalid(problem))
    }

    fn inspect(&self) -> Result<(), Flaw> {
        let users = List::of("user", Place::User, self.users.iter().map(|user| &user.id))?;
        let departments = List::of("department", Place::Department, self.departments.iter().map(|it| &it.id))?;
        List::of("group", Place::Group, self.groups.iter().map(|group| &group.id))?;
        for (index, user) in self.users.iter().enumerate() {
            for department in &user.departments {
                users.follow(index, "department", department, &departments)?;
            }
        }
        for (index, department) in self.departments.iter().enumerate() {
            department.head.iter().try_for_each(|head| departments.follow(index, "head", head, &users).map(drop))?;
        }
        users.check_tree("manager", self.users.iter().map(|user| user.manager.as_ref()))?;
        departments.check_tree("parent", self.departments.iter().map(|department| department.parent.as_ref()))
    }
}

fn parse<T: serde::de::DeserializeOwned>(yaml: &str) -> Result<T, String> {
    let mut documents = agendum_formats::read_yaml(yaml).map_err(|error| error.to_string())?;
    match documents.pop() {
        Some(only) if documents.is_empty() => Ok(only),
        Some(_) => Err("the file has several documents; remove the `---` between them".into()),
        // This is what a failed export leaves, and loading it would remove everybody.
        None => Err("the file is empty; to have no users, write `users: []`".into()),
    }
}

fn invalid(problem: impl std::fmt::Display) -> crate::Error {
    Refusal::Invalid(format!("cannot use the organisation: {problem}")).into()
}

/// The users, or the departments.
struct List<'a> {
    kind: &'static str,
    place: fn(usize) -> Place,
    ids: Vec<&'a Text>,
    indexes: HashMap<&'a Text, usize>,
}

impl<'a> List<'a> {
    fn of(kind: &'static str, place: fn(usize) -> Place, ids: impl Iterator<Item = &'a Text>) -> Result<Self, Flaw> {
        let mut list = Self { kind, place, ids: ids.collect(), indexes: HashMap::default() };
        for (index, &id) in list.ids.iter().enumerate() {
            if id.is_empty() {
                return Err(list.flaw(index, "has an empty id"));
            }
            if list.indexes.insert(id, index).is_some() {
                return Err(list.flaw(index, "is listed twice"));
            }
        }
        Ok(list)
    }

    /// Where an entry's reference leads in a list.
    fn follow(&self, index: usize, role: &str, id: &Text, list: &List) -> Result<usize, Flaw> {
        list.indexes.get(id).copied().ok_or_else(|| self.flaw(index, &format!("has the unknown {role} `{id}`")))
    }

    /// Each entry may name one above it, which must be listed and not lead back to it.
    fn check_tree(&self, role: &str, above: impl Iterator<Item = Option<&'a Text>>) -> Result<(), Flaw> {
        let above = above.enumerate().map(|(index, id)| id.map(|id| self.follow(index, role, id, self)).transpose());
        let above = above.collect::<Result<Vec<_>, _>>()?;
        // Each entry is passed once, and remembers the climb that did so.
        let mut climbs = vec![None; above.len()];
        for start in 0..above.len() {
            let mut next = Some(start);
            while let Some(index) = next.filter(|&index| climbs[index].is_none()) {
                (climbs[index], next) = (Some(start), above[index]);
            }
            if let Some(index) = next.filter(|&index| climbs[index] == Some(start)) {
                let first = self.ids[above[index].unwrap_or(index)];
                return Err(self.flaw(index, &format!("is in a cycle through its {role} `{first}`")));
            }
        }
        Ok(())
    }

    fn flaw(&self, index: usize, problem: &str) -> Flaw {
        Flaw((self.place)(index), format!("{} `{}` {problem}", self.kind, self.ids[index]))
    }
}
