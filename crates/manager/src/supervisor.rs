//! The thread for whatever must go on while the reconcile loop is busy or stuck: signals, the Lease, the
//! probes and the metrics.

use std::{io, time::Duration};

use tokio::{
    runtime::{Builder, Handle},
    signal::unix::{SignalKind, signal},
};
use tokio_util::sync::CancellationToken;
use tracing::info;

use crate::TROUBLE;

/// Long enough to finish the writes in flight, release the Lease and flush the log.
const SHUTDOWN: Duration = Duration::from_secs(5);

/// After a stop signal, or once this is dropped, the process ends within [`SHUTDOWN`] whatever else is blocked.
pub struct Supervisor {
    pub runtime: Handle,
    stop: CancellationToken,
}

impl Supervisor {
    pub fn start() -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let (handle, stop) = (runtime.handle().clone(), CancellationToken::new());
        let (mut terminate, mut interrupt) = {
            let _on_its_runtime = handle.enter();
            (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?)
        };
        let supervisor = Self { runtime: handle, stop: stop.clone() };
        let enforce_shutdown = async move {
            let exit_code = tokio::select! {
                _ = terminate.recv() => 0,
                _ = interrupt.recv() => 0,
                () = stop.cancelled() => TROUBLE,
            };
            info!("stopping");
            stop.cancel();
            tokio::time::sleep(SHUTDOWN).await;
            std::process::exit(exit_code.into())
        };
        std::thread::Builder::new().name("supervisor".into()).spawn(move || runtime.block_on(enforce_shutdown))?;
        Ok(supervisor)
    }

    /// Ends on SIGTERM or SIGINT.
    pub async fn stop_signal(&self) {
        self.stop.cancelled().await;
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}
