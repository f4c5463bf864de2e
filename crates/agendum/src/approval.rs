//! The words of approval operations. The calls are on [`Engine`](crate::Engine); `docs/approvals.md` is the guide.

pub use agendum_core::approval::{Act, Attachment, Operation, Position, Request, Target, Verdict};
pub use agendum_model::{Access, Mode, OperationKind, Resubmission};
