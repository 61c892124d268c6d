//! Faults of the lists that fill a cache.

use anyhow::Result;
use http::{Response, Uri};

use super::{Call, Shared, failure};
use crate::http::{Body, respond};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListFault {
    /// No reply comes until the fault is lifted.
    Stall,
    /// Pages hold one object, and every `n`th request of a list gets a 429 with `Retry-After: 1`.
    ThrottleEvery(usize),
    /// Pages hold one object, and every continue token has expired.
    ExpireTokens,
    /// Like `ExpireTokens`, and a list without pages gets a 504.
    NeverEnd,
}

impl Call {
    /// The value of a query parameter, unless it is absent or empty.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        let mut parameters = self.query.split('&').filter_map(|parameter| parameter.split_once('='));
        parameters.find(|(key, value)| *key == name && !value.is_empty()).map(|(_, value)| value)
    }

    /// The lists with which a manager confirms an absence have a label selector, and do not count.
    pub fn is_list(&self) -> bool {
        let has = |name| self.query.contains(name);
        self.method == "GET" && (has("limit=") || has("fieldSelector=")) && !has("labelSelector=")
    }
}

impl Shared {
    /// Returns the reply, if the fault is one. It may shorten the page that `uri` asks for.
    pub(super) async fn disturb_list(&self, call: &Call, uri: &mut Uri) -> Result<Option<Response<Body>>> {
        let rule = self.lists.borrow().clone().filter(|(pattern, _)| call.is_list() && call.is(pattern));
        let Some((_, fault)) = rule else { return Ok(None) };
        let limit = call.parameter("limit");
        let refusal = match fault {
            ListFault::Stall => return Ok(self.lists.subscribe().wait_for(Option::is_none).await.map(|_| None)?),
            ListFault::ThrottleEvery(every) => {
                let so_far =
                    self.calls.lock().iter().filter(|other| other.is_list() && other.path == call.path).count();
                (so_far % every == 0).then(throttled)
            }
            _ if call.parameter("continue").is_some() => Some(respond(410, failure(410).to_string())),
            ListFault::NeverEnd if limit.is_none() => Some(respond(504, failure(504).to_string())),
            _ => None,
        };
        if let Some(limit) = limit {
            *uri = uri.to_string().replace(&format!("limit={limit}"), "limit=1").parse()?;
        }
        Ok(refusal)
    }
}

/// As API Priority and Fairness answers.
fn throttled() -> Response<Body> {
    let mut response = respond(429, "Too many requests, please try again later.\n");
    response.headers_mut().insert("retry-after", 1.into());
    response
}
