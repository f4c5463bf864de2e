//! Bodies in `multipart/form-data`.

use std::convert::Infallible;

use axum::body::Bytes;
use futures_util::{FutureExt, stream};

use super::{Problem, Result};

const MAX_PARTS: usize = 10_000;

#[derive(Default)]
pub(crate) struct Upload {
    /// The parts without a file name.
    pub fields: Vec<(String, String)>,
    pub files: Vec<UploadedFile>,
}

pub(crate) struct UploadedFile {
    pub field: String,
    pub name: String,
    pub media_type: Option<String>,
    pub bytes: Bytes,
}

impl Upload {
    pub(super) fn read(content_type: &str, body: Bytes) -> Result<Self> {
        let boundary = multer::parse_boundary(content_type)
            .map_err(|_| Problem::unsupported_media("the body must be multipart/form-data"))?;
        let parts = multer::Multipart::new(stream::iter([Ok::<_, Infallible>(body)]), boundary);
        // The whole body is in memory, so nothing is ever waited for.
        Self::gather(parts).now_or_never().unwrap_or_else(|| Err(Problem::invalid("the upload is incomplete")))
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(field, _)| field == name).map(|(_, text)| text.as_str())
    }

    async fn gather(mut parts: multer::Multipart<'_>) -> Result<Self> {
        let malformed = |error| Problem::invalid(format_args!("the upload is malformed: {error}"));
        let mut upload = Self::default();
        while let Some(part) = parts.next_field().await.map_err(malformed)? {
            if part.index() >= MAX_PARTS {
                return Err(Problem::invalid(format_args!("an upload may have {MAX_PARTS} parts")));
            }
            let field = part.name().unwrap_or_default().to_owned();
            let media_type = part.content_type().map(ToString::to_string);
            match part.file_name().map(str::to_owned) {
                Some(name) => {
                    let bytes = part.bytes().await.map_err(malformed)?;
                    upload.files.push(UploadedFile { field, name, media_type, bytes });
                }
                None => upload.fields.push((field, part.text().await.map_err(malformed)?)),
            }
        }
        Ok(upload)
    }
}
