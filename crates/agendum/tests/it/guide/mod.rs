//! What the approvals guide promises: policies, field permissions, previews, and three whole stories.

mod expense_claim;
mod leave_request;
pub mod office;
mod policies;
mod preview;
mod purchase_order;
mod quotes;
mod views;
