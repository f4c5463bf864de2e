//! Being told to stop, by Ctrl-C or SIGTERM.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Error, Result};

/// For work that has something to clear away, and so must end by itself.
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// From now on a signal does not end the program.
    pub fn watch() -> Result<Self> {
        let busy = |error| Error::new("busy", error);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().map_err(busy)?;
        let signal = runtime.block_on(async { stop_signal() }).map_err(busy)?;
        let has_come = Arc::new(AtomicBool::new(false));
        let flag = has_come.clone();
        let listen = move || {
            runtime.block_on(signal);
            flag.store(true, Relaxed);
        };
        std::thread::Builder::new().spawn(listen).map_err(busy)?;
        Ok(Self(has_come))
    }

    /// Fails once a signal has come.
    pub fn check(&self) -> Result<()> {
        if self.0.load(Relaxed) { Err(Error::new("interrupted", "stopped by a signal")) } else { Ok(()) }
    }
}

/// Listens from this call on, so that a signal just after the start is not fatal.
#[cfg(unix)]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
