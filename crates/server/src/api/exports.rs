//! History as a file, written only as fast as the client reads it.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use agendum::{Engine, Export, ExportFormat, InstanceQuery, Records, Right};
use axum::body::{Body, Bytes};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, mpsc};

use super::Api;
use super::instances::InstanceFilter;
use super::shapes::File;
use crate::web::{Problem, Reply, Request, Result};

const CHUNK_BYTES: usize = 64 << 10;
const READER_PATIENCE: Duration = Duration::from_secs(60);

pub(super) fn declare(api: &mut Api) {
    api.about("History");
    api.on("GET /exports/{records}/{format}", "Export history", export);
}

/// Hands what is written to the reply.
struct Pipe(mpsc::Sender<io::Result<Bytes>>, Handle);

fn export(request: &Request, filter: InstanceFilter) -> Result<File> {
    request.engine.require(Right::Drive)?;
    let (records, format): (String, String) = (request.param("records")?, request.param("format")?);
    let unknown = |_: serde::de::value::Error| Problem::not_found(format_args!("export of {records} as {format}"));
    let export = Export {
        records: Records::deserialize(records.as_str().into_deserializer()).map_err(unknown)?,
        format: ExportFormat::deserialize(format.as_str().into_deserializer()).map_err(unknown)?,
    };
    // A refusal must come before the reply has begun.
    request.engine.export(InstanceQuery::new().none(), export, io::sink())?;
    let (engine, query, slot) =
        (request.engine.clone(), filter.of_any_state().query()?, request.app.capacity.export()?);
    let chunks = stream::once(async move {
        let (sender, mut receiver) = mpsc::channel(2);
        let pipe = Pipe(sender, Handle::current());
        tokio::task::spawn_blocking(move || write(&engine, query, export, pipe, slot));
        stream::poll_fn(move |context| receiver.poll_recv(context))
    });
    let media_type = if export.format == ExportFormat::Csv { "text/csv; charset=utf-8" } else { "application/jsonl" };
    Ok(File(Reply::download(&format!("{records}.{format}"), Some(media_type), Body::from_stream(chunks.flatten()))))
}

fn write(engine: &Engine, query: InstanceQuery, export: Export, pipe: Pipe, _slot: OwnedSemaphorePermit) {
    let (sender, mut out) = (pipe.0.clone(), BufWriter::with_capacity(CHUNK_BYTES, pipe));
    let written = engine.export(query, export, &mut out).map_err(io::Error::other).and_then(|_| out.flush());
    if let Err(error) = written {
        // This breaks the connection off, so that a part is not taken for the whole.
        tracing::warn!(%error, "an export was cut short");
        tokio::spawn(async move { sender.send(Err(error)).await });
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.1.block_on(self.0.send_timeout(Ok(Bytes::copy_from_slice(bytes)), READER_PATIENCE));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
