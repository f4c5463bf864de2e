//! A durable workflow engine that runs the BPMN files of Activiti, Flowable and Camunda 7 unchanged.
//!
//! ```
//! use agendum::{Engine, Files, Start, TaskQuery, vars};
//!
//! let engine = Engine::builder()
//!     .bind("com.example.Notify", |call| {
//!         println!("{} days were granted", call.get("days")?);
//!         Ok(())
//!     })
//!     .in_memory()?; // or .open("leave.db")
//! engine.deploy(Files::at("examples/models/leave.bpmn"))?;
//!
//! let leave = engine.as_user("mei").start(Start::key("leave").variables(vars! { "days": 5 }))?;
//! let review = &engine.tasks(TaskQuery::new().instance(leave.instance))?[0];
//! assert!(engine.complete(review.id, vars! { "approved": true })?.ended);
//! # Ok::<(), agendum::Error>(())
//! ```
//!
//! A [`Builder`] binds the names in your files to code and opens an [`Engine`], which has all the calls. A call that
//! changes an instance is one command: it returns once all its effects are on disk, or fails and has none.

mod access;
pub mod adoption;
mod api;
pub mod approval;
mod builder;
mod catalogue;
mod clock;
pub mod conditions;
mod directory;
pub mod drawing;
mod engine;
mod error;
mod feed;
mod figures;
pub mod graph;
mod host;
mod preview;
pub mod repair;
mod runtime;
pub mod scenario;
mod text_file;
pub mod trial;
pub mod typed;
mod view;
mod why;

pub use access::{AccountRole, Permit, Right};
pub use api::*;
pub use builder::{Builder, Jobs};
pub use clock::Clock;
pub use directory::{Circle, Department, Directory, Group, Organisation, User, WorkingCalendar};
pub use engine::Engine;
pub use error::{Error, Refusal, Result};
pub use feed::{Commit, Committed, EventReader, Occurred, Occurrence};
pub use figures::{Figures, FlowFigures, NodeFigures};
#[cfg(feature = "outbound")]
pub use host::Remote;
pub use host::{Abilities, Application, Attachment, Behaviour, Call, Failure, Interceptor, NameKind, Operation, Site};
pub use preview::{Prospect, RouteStep, Skip};
pub use repair::{Migration, Move, Repair};
pub use runtime::WorkOffered;
pub use text_file::read_text;
pub use why::{Branch, Chance, Forecast, Reading, Reason, ReasonKind, Why};

pub use agendum_core::{
    AddedAction, BusinessError, Cause, Command, DefinitionId, Delegation, Element, Ending, Entry, Event, FamilyId,
    Fault, FormValues, Hold, Id, Input, InstanceAction, InstanceChange, JobAction, Limits, Link, LocalId, Moment, Next,
    Notice, NoticeKind, Party, Place, Refusal as StateRefusal, Role, Scene, State, Steering, TaskAction, TaskChange,
    WorkerError,
};
pub use agendum_core::{Enclosure, Label};
pub use agendum_expr::{Text, Value, Variables, vars};
pub use agendum_formats::{Check, Need, NeedKind, Resource, Validation, decode, read_mail_templates};
pub use agendum_model::chart::{JoinMode, MailTemplates, Module};
pub use agendum_model::time::WorkingTime;
pub use agendum_model::{Definition, Diagnostic, Dialect, Evidence, Fact, HistoryLevel, Phrase, Placement, Severity};
pub use agendum_store::{
    AttachedFile, Availability, CarbonCopy, Cascade, Comment, CopyQuery, Cursor, DefinitionOrder, DefinitionQuery,
    Delivery, DeliveryId, Deployment, DeploymentId, DeploymentQuery, Error as StorageError, FeedEntry, FetchOrder,
    FieldChange, Happening, History, Instance, InstanceOrder, InstanceQuery, Is, Job, JobKind, JobOrder, JobQuery,
    Outcome, Page, Phase, Position, ProcessDefinition, Proxy, ProxyId, Seat, StartTimer, Store, Subscription,
    SubscriptionKind, SubscriptionQuery, Task, TaskOrder, TaskQuery, TimelineEntry, VariableScope, Visit,
};
pub use agendum_store::{DeploymentOrder, Enclosed, Field, Query, SubscriptionOrder, Test};

#[cfg(feature = "javascript")]
pub use agendum_javascript as javascript;
#[cfg(feature = "outbound")]
pub use agendum_outbound as outbound;
#[cfg(feature = "postgres")]
pub use agendum_postgres as postgres;
pub use jiff;
// For the workspace's own crates. They are no interface, and may change in any release.
#[doc(hidden)]
pub use {agendum_core as core, agendum_expr as expr, agendum_model as model, agendum_store as store};
