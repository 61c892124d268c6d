//! Reads the JSON of a list or a watch as it arrives, so that memory follows the largest object and
//! not the size of the reply.

use std::time::Duration;

use bytes::{Buf, Bytes, BytesMut};
use http_body_util::{BodyExt, combinators::UnsyncBoxBody};
use hyper::body::Body;
use serde::de::DeserializeOwned;

use super::{ApiError, within};

/// How much is read ahead before a value that was incomplete is parsed again.
const READ_AHEAD: usize = 64 << 10;

pub(crate) struct Reply {
    body: UnsyncBoxBody<Bytes, kube::Error>,
    unread: BytesMut,
    /// The longest that a list may send nothing.
    patience: Duration,
    pub bytes_read: usize,
}

impl Reply {
    pub(super) fn new(body: impl Body<Data = Bytes, Error = kube::Error> + Send + 'static, patience: Duration) -> Self {
        Self { body: body.boxed_unsync(), unread: BytesMut::new(), patience, bytes_read: 0 }
    }

    /// Waits for more bytes. Returns false at the end of the reply.
    async fn fill(&mut self) -> Result<bool, ApiError> {
        // The buffer would otherwise stay as large as the largest object that it ever held.
        if self.unread.is_empty() {
            self.unread = BytesMut::new();
        }
        let Some(frame) = self.body.frame().await.transpose().map_err(ApiError::transport)? else { return Ok(false) };
        let data = frame.into_data().unwrap_or_default();
        self.bytes_read += data.len();
        self.unread.extend_from_slice(&data);
        Ok(true)
    }

    /// The next event of a watch, or `None` at its end. It has no deadline, and dropping it loses nothing.
    pub async fn line(&mut self) -> Result<Option<BytesMut>, ApiError> {
        let mut searched = 0;
        loop {
            if let Some(end) = memchr::memchr(b'\n', self.unread.get(searched..).unwrap_or_default()) {
                return Ok(Some(self.unread.split_to(searched + end + 1)));
            }
            searched = self.unread.len();
            if !self.fill().await? {
                return Ok(None);
            }
        }
    }

    /// The next byte that is not white space, which stays unread.
    pub(super) async fn peek(&mut self) -> Result<u8, ApiError> {
        loop {
            self.unread.advance(self.unread.len() - self.unread.trim_ascii_start().len());
            if let Some(byte) = self.unread.first() {
                return Ok(*byte);
            }
            if !within(self.patience, self.fill()).await? {
                return Err(cut_short());
            }
        }
    }

    /// Reads a bracket, a comma or a colon.
    pub(super) async fn punctuation(&mut self) -> Result<u8, ApiError> {
        self.peek().await.inspect(|_| self.unread.advance(1))
    }

    /// Reads to the end, which lets the connection be used again.
    pub(super) async fn finish(&mut self) -> Result<(), ApiError> {
        while within(self.patience, self.fill()).await? {
            self.unread.clear();
        }
        Ok(())
    }

    /// Reads one JSON value.
    pub(super) async fn value<T: DeserializeOwned>(&mut self) -> Result<T, ApiError> {
        loop {
            let mut values = serde_json::Deserializer::from_slice(&self.unread).into_iter();
            match values.next() {
                Some(Ok(value)) => {
                    self.unread.advance(values.byte_offset());
                    return Ok(value);
                }
                Some(Err(error)) if !ends_early(&error, &self.unread) => return Err(ApiError::transport(error)),
                _ => {}
            }
            // Doubling keeps the repeated parsing of a large object linear in its size.
            let had = self.unread.len();
            while self.unread.len() < READ_AHEAD.max(2 * had) && within(self.patience, self.fill()).await? {}
            if self.unread.len() == had {
                return Err(cut_short());
            }
        }
    }
}

fn cut_short() -> ApiError {
    ApiError::Transport("the reply was cut short".into())
}

/// serde_json calls a number that stops after its sign, point or exponent invalid, though more may follow.
fn ends_early(error: &serde_json::Error, json: &[u8]) -> bool {
    let last_line = json.rsplit(|byte| *byte == b'\n').next().unwrap_or_default();
    error.is_eof() || (error.is_syntax() && error.column() >= last_line.len())
}
