//! The caller's context, within reach of QuickJS's callbacks, which cannot borrow anything.

use agendum_expr::Context;

scoped_tls_hkt::scoped_thread_local!(static mut CONTEXT: for<'a> &'a mut (dyn Context + 'a));

/// Makes `context` the one that [`with`] reaches during `run`.
pub fn lend<T>(context: &mut dyn Context, run: impl FnOnce() -> T) -> T {
    CONTEXT.set(context, run)
}

/// Uses the context of the innermost run. `use_context` must not call into that run's script.
pub fn with<T>(use_context: impl FnOnce(&mut dyn Context) -> T) -> T {
    CONTEXT.with(|context| use_context(context))
}
