//! A list, read page by page and one object at a time.

use batchguard_core::Kind;
use kube::api::ListMeta;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{Api, ApiError, reply::Reply};

/// The size of the objects is not known before the first page.
const FIRST_PAGE: usize = 250;
/// For each page, the API server walks the rest of its cache, so a long list is cheaper in few pages.
const MOST_OBJECTS: usize = 2000;
/// The API server builds a whole page in memory, so pages of large objects are made shorter.
const PAGE_BYTES: usize = 8 << 20;

pub(crate) struct List {
    api: Api,
    /// The collection's path, with its selectors.
    query: String,
    accept: &'static str,
    /// `None` asks for everything in one reply.
    limit: Option<usize>,
    /// The continue token of the page that is being read. It is empty for the first.
    token: String,
    page: Option<Page>,
    /// The list's resourceVersion, once it has ended.
    pub version: Option<String>,
}

impl List {
    pub fn new(api: Api, query: String, accept: &'static str) -> Self {
        Self { api, query, accept, limit: Some(FIRST_PAGE), token: String::new(), page: None, version: None }
    }

    /// Whether the next object is the first of a snapshot, so that any earlier ones no longer count.
    pub fn is_at_start(&self) -> bool {
        self.token.is_empty() && self.page.is_none() && self.version.is_none()
    }

    pub fn is_paged(&self) -> bool {
        self.limit.is_some()
    }

    /// Starts again. Without pages, there is no continue token that could expire.
    pub fn restart(&mut self, paged: bool) {
        (self.limit, self.token, self.page) = (paged.then_some(FIRST_PAGE), String::new(), None);
    }

    /// Goes back to the start of the current page.
    pub fn repeat_page(&mut self) {
        self.page = None;
    }

    /// The next object, or `None` at the end. After an error, another call repeats the page that failed.
    pub async fn next(&mut self) -> Result<Option<Box<RawValue>>, ApiError> {
        while self.version.is_none() {
            let mut page = match self.page.take() {
                Some(page) => page,
                None => self.open_page().await?,
            };
            let item = page.next().await;
            if let Ok(Some(_)) = item {
                self.page = Some(page);
                return item;
            }
            if let Some(average) = page.reply.bytes_read.checked_div(page.objects) {
                self.limit = self.limit.map(|_| (PAGE_BYTES / average.max(1)).clamp(1, MOST_OBJECTS));
            }
            item?;
            self.token = page.metadata.continue_.unwrap_or_default();
            if self.token.is_empty() {
                self.version = Some(page.metadata.resource_version.unwrap_or_default());
            }
        }
        Ok(None)
    }

    async fn open_page(&mut self) -> Result<Page, ApiError> {
        let mut path = self.query.clone();
        path.extend(self.limit.map(|limit| format!("&limit={limit}")));
        if !self.token.is_empty() {
            path += &format!("&continue={}", encode(&self.token));
        }
        self.api.admit().await;
        Ok(Page::new(self.api.open(&path, self.accept).await?))
    }
}

/// A collection's path, with its selectors.
pub(crate) fn selecting(kind: &Kind, namespace: &str, labels: &str, fields: &str) -> String {
    format!("{}?labelSelector={}&fieldSelector={}", kind.collection(namespace), encode(labels), encode(fields))
}

/// Escapes the value of a query parameter.
pub(crate) fn encode(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

struct Page {
    reply: Reply,
    /// For a custom resource, this comes after the items.
    metadata: ListMeta,
    in_items: bool,
    has_items: bool,
    objects: usize,
}

impl Page {
    fn new(reply: Reply) -> Self {
        Self { reply, metadata: ListMeta::default(), in_items: false, has_items: false, objects: 0 }
    }

    async fn next(&mut self) -> Result<Option<Box<RawValue>>, ApiError> {
        loop {
            match (self.reply.punctuation().await?, self.in_items) {
                (b'{' | b',', false) => self.field().await?,
                (b'[' | b',', true) if self.reply.peek().await? != b']' => {
                    self.objects += 1;
                    return self.reply.value().await.map(Some);
                }
                (b'[', true) => {}
                (b']', true) => self.in_items = false,
                // Any other JSON, such as a gateway's error, must not pass for an empty list.
                (b'}', false) if self.has_items => return self.reply.finish().await.map(|()| None),
                _ => return Err(not_a_list()),
            }
        }
    }

    /// Reads a field of the list itself. Of `items`, it reads only the name.
    async fn field(&mut self) -> Result<(), ApiError> {
        let name: String = self.reply.value().await?;
        if self.reply.punctuation().await? != b':' {
            return Err(not_a_list());
        }
        self.has_items |= name == "items";
        match name.as_str() {
            "items" if self.reply.peek().await? == b'[' => self.in_items = true,
            "metadata" => self.metadata = self.reply.value().await?,
            _ => _ = self.reply.value::<IgnoredAny>().await?,
        }
        Ok(())
    }
}

fn not_a_list() -> ApiError {
    ApiError::Transport("the reply is not a Kubernetes list".into())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// The items and the resourceVersion of a page that arrives in chunks of this size.
    async fn read(json: &str, chunk: usize) -> Result<(Vec<String>, Option<String>), ApiError> {
        let chunks: Vec<_> = json.as_bytes().chunks(chunk).map(bytes::Bytes::copy_from_slice).collect();
        let frames = chunks.into_iter().map(|chunk| Ok::<_, kube::Error>(hyper::body::Frame::data(chunk)));
        let body = http_body_util::StreamBody::new(futures::stream::iter(frames));
        let (mut page, mut items) = (Page::new(Reply::new(body, Duration::from_secs(60))), Vec::new());
        while let Some(item) = page.next().await? {
            items.push(item.get().to_owned());
        }
        Ok((items, page.metadata.resource_version))
    }

    #[tokio::test]
    async fn a_page_reads_the_same_however_it_is_split() {
        let large = format!(r#"{{"b":[-1.5e3,"{}"]}}"#, "é\\\"".repeat(50_000));
        let items = [r#"{"a":"]},"}"#.to_owned(), large, "{}".to_owned()];
        let json =
            format!(r#" {{"items": [ {} ],"kind":"X", "metadata":{{"resourceVersion":"7"}}}} "#, items.join(" ,"));
        for chunk in [1, 7, 4096, usize::MAX] {
            assert_eq!(read(&json, chunk).await.unwrap(), (items.to_vec(), Some("7".into())));
        }
    }

    #[tokio::test]
    async fn a_read_may_end_inside_a_number() {
        for padding in 65_500..65_536 {
            let json = format!(r#"{{"items":[["{}",-1.5e+3]]}}"#, "x".repeat(padding));
            assert_eq!(read(&json, 1 << 16).await.unwrap().0.len(), 1);
        }
    }

    #[tokio::test]
    async fn only_a_whole_list_counts_as_empty() {
        for empty in [r#"{"items":[]}"#, r#"{"metadata":{},"items":null}"#] {
            assert_eq!(read(empty, 1).await.unwrap().0, [""; 0]);
        }
        for broken in ["", "{}", "<html>", r#"{"error":"x"}"#, r#"{"items":[]"#, r#"{"items":[{}"#, r#"{"items":[{"a"#]
        {
            assert!(read(broken, 1).await.is_err(), "{broken}");
        }
    }
}
