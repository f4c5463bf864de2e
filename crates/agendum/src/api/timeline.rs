//! What people did, and the files that they attached.

use agendum_core::approval::Attachment;

use crate::error::{damaged, not_found};
use crate::{Engine, History, Id, LocalId, Result, TimelineEntry, Value};

/// The timeline.
impl Engine {
    /// What people and rules did in an instance, in those that called it and in those that they called, oldest first.
    pub fn timeline(&self, instance: Id) -> Result<Vec<TimelineEntry>> {
        Ok(self.history(instance)?.timeline)
    }

    /// A file that the [timeline](Self::timeline) or the [history](Self::history) lists, with its bytes.
    pub fn attachment(&self, id: Id) -> Result<Attachment> {
        // Large variables are kept in the same way, and must not be readable by their ids.
        let History { timeline, attachments, .. } = self.history(id.family.id(LocalId::ROOT))?;
        let of_acts =
            timeline.into_iter().flat_map(|entry| entry.attachments).map(|it| (it.id, it.name, it.media_type));
        let kept = attachments.into_iter().filter(|it| it.size.is_some()).map(|it| (it.id, it.name, it.media_type));
        let (_, name, media_type) =
            of_acts.chain(kept).find(|file| file.0 == id).ok_or_else(|| not_found("attachment", id))?;
        match self.runtime.store.large_value(id.family, id.local)? {
            Value::Bytes(bytes) => Ok(Attachment { name, media_type, bytes }),
            _ => Err(damaged(format_args!("attachment {id} holds no bytes"))),
        }
    }
}
