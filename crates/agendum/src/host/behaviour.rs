//! Host code that steers its token.

use agendum_core::Next;

use crate::{Call, Failure};

/// What a node does: code that can wait, be resumed, and choose the flow to leave by.
///
/// Nothing of it is stored but the variables that it sets, so a wait outlasts a restart.
///
/// ```
/// use agendum::{Behaviour, Call, Failure, Next};
///
/// struct AwaitPayment;
///
/// impl Behaviour for AwaitPayment {
///     fn enter(&self, _: &mut Call) -> Result<Next, Failure> {
///         Ok(Next::Wait)
///     }
///
///     fn resume(&self, call: &mut Call) -> Result<Next, Failure> {
///         let is_paid = call.get("paid")?.as_bool() == Some(true);
///         Ok(Next::Take(if is_paid { "ship" } else { "remind" }.into()))
///     }
/// }
/// ```
pub trait Behaviour: Send + Sync + 'static {
    /// A token has come. For a listener, the answer is ignored.
    fn enter(&self, call: &mut Call) -> Result<Next, Failure>;

    /// The waiting token has been [triggered](crate::Engine::trigger), and the trigger's variables are set.
    fn resume(&self, _call: &mut Call) -> Result<Next, Failure> {
        Ok(Next::Leave)
    }
}

/// A closure that does its work and lets the token go on.
pub(crate) struct Plain<F>(pub F);

impl<F: Fn(&mut Call) -> Result<(), Failure> + Send + Sync + 'static> Behaviour for Plain<F> {
    fn enter(&self, call: &mut Call) -> Result<Next, Failure> {
        self.0(call).map(|()| Next::Leave)
    }
}
