//! Names for the things in a family, and for moments in time.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};

/// A root instance with the instances that it called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct FamilyId(#[n(0)] pub i64);

/// A deployed version of a process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct DefinitionId(#[n(0)] pub i64);

/// Anything in a family: an instance, token, visit, task, job or subscription. Later things have higher numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct LocalId(#[n(0)] pub u32);

impl LocalId {
    /// The family's first instance.
    pub const ROOT: Self = Self(0);
    pub(crate) const LAST: Self = Self(u32::MAX);
}

/// An id as callers see it. It leads to its family without an index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub struct Id {
    #[n(0)]
    pub family: FamilyId,
    #[n(1)]
    pub local: LocalId,
}

impl FamilyId {
    pub fn id(self, local: LocalId) -> Id {
        Id { family: self, local }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.local {
            LocalId::ROOT => write!(formatter, "{}", self.family.0),
            LocalId(local) => write!(formatter, "{}-{local}", self.family.0),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not an id; ids look like 12 or 12-3")]
pub struct MalformedId(String);

impl FromStr for Id {
    type Err = MalformedId;

    fn from_str(text: &str) -> Result<Self, MalformedId> {
        let (family, local) = text.split_once('-').unwrap_or((text, "0"));
        match (family.parse(), local.parse()) {
            (Ok(family), Ok(local)) => Ok(FamilyId(family).id(LocalId(local))),
            _ => Err(MalformedId(text.into())),
        }
    }
}

impl Serialize for Id {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

agendum_expr::inline_schema!(Id, { "type": "string", "pattern": "^[0-9]+(-[0-9]+)?$" });

/// Makes a number that names a record look like any other id: as text.
#[macro_export]
macro_rules! shown_as_text {
    ($id:ident) => {
        impl std::fmt::Display for $id {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl std::str::FromStr for $id {
            type Err = std::num::ParseIntError;

            fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }

        impl serde::Serialize for $id {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $id {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        agendum_expr::inline_schema!($id, { "type": "string", "pattern": "^[0-9]+$" });
    };
}

shown_as_text!(DefinitionId);

/// A time as it is stored: milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct Moment(#[n(0)] pub i64);

impl From<Timestamp> for Moment {
    fn from(time: Timestamp) -> Self {
        Self(time.as_millisecond())
    }
}

impl From<Moment> for Timestamp {
    fn from(moment: Moment) -> Self {
        let nearest = if moment.0 < 0 { Self::MIN } else { Self::MAX };
        Self::from_millisecond(moment.0).unwrap_or(nearest)
    }
}
