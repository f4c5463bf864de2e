//! The engines whose files we run, each as a preset of [`Rules`].

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Rules;

/// A preset of [`Rules`], and of the few choices that a reader makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// BPMN 2.0 as specified.
    #[default]
    Standard,
    Activiti5,
    /// Activiti 6 and later.
    Activiti,
    Flowable,
    Camunda7,
    /// jBPM 3.
    Jpdl,
    /// Snaker XML and LogicFlow JSON.
    Snaker,
}

impl Dialect {
    pub const ALL: [Self; 7] =
        [Self::Standard, Self::Activiti5, Self::Activiti, Self::Flowable, Self::Camunda7, Self::Jpdl, Self::Snaker];

    /// Those in which a BPMN file can be read. Each other format has a dialect of its own.
    pub const BPMN: [Self; 5] = [Self::Standard, Self::Activiti5, Self::Activiti, Self::Flowable, Self::Camunda7];

    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Activiti5 => "activiti5",
            Self::Activiti => "activiti",
            Self::Flowable => "flowable",
            Self::Camunda7 => "camunda7",
            Self::Jpdl => "jpdl",
            Self::Snaker => "snaker",
        }
    }

    pub fn rules(self) -> Rules {
        match self {
            Self::Standard => Rules::STANDARD,
            Self::Activiti5 => Rules::ACTIVITI_5,
            Self::Activiti => Rules::ACTIVITI,
            Self::Flowable => Rules::FLOWABLE,
            Self::Camunda7 => Rules::CAMUNDA_7,
            Self::Jpdl => Rules::JPDL,
            Self::Snaker => Rules::SNAKER,
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no dialect `{0}`; use one of {all}", all = Dialect::ALL.map(Dialect::name).join(", "))]
pub struct UnknownDialect(String);

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(name: &str) -> Result<Self, UnknownDialect> {
        Self::ALL.into_iter().find(|dialect| dialect.name() == name).ok_or_else(|| UnknownDialect(name.into()))
    }
}
