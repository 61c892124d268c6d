//! Asks the API server whether what a cache suggests is true.

use batchguard_core::{Check, WireMeta};
use serde::Deserialize;
use serde_json::Value;

use super::{
    Writer,
    live::metadata,
    outcome::{Outcome, Report},
    send::Step,
};
use crate::api::{ApiError, List, METADATA_LIST, METADATA_ONLY, selecting};

impl Writer {
    pub(super) async fn confirm(&self, check: &Check, report: &mut Report) -> Step {
        let holds = match check {
            Check::Absent { kind, namespace, name, uid } => {
                match self.find(kind, namespace, name, METADATA_ONLY).await? {
                    None => true,
                    Some(live) => {
                        report.saw(kind, namespace, metadata(&live, "resourceVersion"));
                        let found = metadata(&live, "uid");
                        // A reply with no UID is not an object, and proves nothing.
                        !found.is_empty() && uid.as_ref().is_some_and(|uid| *uid != *found)
                    }
                }
            }
            Check::Present { target, values } => {
                let live = self.read(target, report).await?;
                values.iter().all(|(pointer, value)| live.pointer(pointer).unwrap_or(&Value::Null) == value)
            }
            Check::NoMatch { kind, namespace, labels, fields, annotation } => {
                let counts = |meta: &WireMeta| {
                    annotation.as_ref().is_none_or(|(key, value)| {
                        meta.deletion_timestamp.is_none()
                            && meta.annotations.get(*key).is_some_and(|found| value == found)
                    })
                };
                !self.any_listed(selecting(kind, namespace, labels, fields), counts).await?
            }
        };
        if holds { Ok(()) } else { Err(Outcome::Stale) }
    }

    async fn any_listed(&self, query: String, counts: impl Fn(&WireMeta) -> bool) -> Step<bool> {
        #[derive(Deserialize)]
        struct Item {
            metadata: WireMeta,
        }
        // The CRD has gone, or the continue token has expired. Either way, nothing is proven.
        let outcome =
            |error: ApiError| if matches!(error.code(), Some(404 | 410)) { Outcome::Stale } else { error.into() };
        let mut list = List::new(self.api.clone(), query, METADATA_LIST);
        while let Some(json) = list.next().await.map_err(outcome)? {
            let item: Item = serde_json::from_str(json.get()).map_err(ApiError::transport)?;
            if counts(&item.metadata) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
