//! What the Agendum workflow engine asks of a database.
//!
//! The engine talks to a [`Store`]. What a command changes becomes rows in a [`Write`], and what a caller asks becomes
//! SQL in a [`Query`]. [`sql::SqlStore`] runs both on any [`sql::Database`], so a back end only has to supply
//! connections and a schema.

mod catalogue;
mod encoding;
mod error;
mod family;
mod former;
mod history;
mod limits;
mod people;
mod query;
mod records;
mod relay;
mod shelf;
pub mod sql;
mod store;
mod work;
mod write;

pub use agendum_core::FamilyId;
pub use catalogue::*;
pub use error::*;
pub use family::*;
pub use former::*;
pub use history::*;
pub use people::*;
pub use query::*;
pub use records::*;
pub use relay::Relay;
pub use shelf::*;
pub use store::*;
pub use work::*;
pub use write::*;
