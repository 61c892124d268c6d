//! Asks the API server whether what a cache suggests is true.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::Value;

use super::{Outcome, Report, Writer, live::metadata, send::Step};
use crate::{
    Check,
    api::{METADATA_LIST, METADATA_ONLY},
    model::WireMeta,
};

impl Writer {
    pub(super) async fn confirm(&self, check: &Check, report: &mut Report) -> Step {
        let holds = match check {
            Check::Absent { kind, namespace, name, uid } => {
                match self.api.get_as::<Value>(&kind.path(namespace, name), METADATA_ONLY).await? {
                    None => true,
                    Some(live) => {
                        report.saw(kind, namespace, metadata(&live, "resourceVersion"));
                        let found = metadata(&live, "uid");
                        // A reply with no UID is not an object, and proves nothing.
                        !found.is_empty() && uid.as_ref().is_some_and(|uid| uid.as_str() != found)
                    }
                }
            }
            Check::Present { target, values } => {
                let live = self.read(target, report).await?;
                values.iter().all(|(pointer, value)| live.pointer(pointer).unwrap_or(&Value::Null) == value)
            }
            Check::NoMatch { kind, namespace, labels, fields, annotation } => {
                let list = format!(
                    "{}?limit=250&labelSelector={}&fieldSelector={}",
                    kind.collection(namespace),
                    encode(labels),
                    encode(fields)
                );
                let counts = |meta: &WireMeta| {
                    annotation.as_ref().is_none_or(|(key, value)| {
                        meta.deletion_timestamp.is_none()
                            && meta.annotations.get(*key).is_some_and(|found| value == found)
                    })
                };
                !self.any_listed(&list, counts).await?
            }
        };
        if holds { Ok(()) } else { Err(Outcome::Stale) }
    }

    async fn any_listed(&self, query: &str, counts: impl Fn(&WireMeta) -> bool) -> Step<bool> {
        #[derive(Deserialize)]
        struct Page {
            metadata: kube::api::ListMeta,
            items: Option<Vec<Item>>,
        }
        #[derive(Deserialize)]
        struct Item {
            metadata: WireMeta,
        }
        let mut token = String::new();
        loop {
            let page: Page = self
                .api
                .get_as(&format!("{query}&continue={}", encode(&token)), METADATA_LIST)
                .await?
                .ok_or(Outcome::Stale)?;
            if page.items.iter().flatten().any(|item| counts(&item.metadata)) {
                return Ok(true);
            }
            token = page.metadata.continue_.unwrap_or_default();
            if token.is_empty() {
                return Ok(false);
            }
        }
    }
}

fn encode(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}
