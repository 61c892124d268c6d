//! What an upstream project contributes to the model.

use batchguard_core::{Holding, Kind, Meta, ObjectRef};
use serde_json::Value;

use crate::{
    store::{Change, Decoded, Record, World},
    view::{Ask, Books, Component, Limit, Outline, Work},
};

/// A kind, and how its objects become records.
#[derive(Clone, Copy)]
pub struct Reader {
    pub kind: &'static Kind,
    /// The flag says whether to keep the record whole.
    pub decode: fn(Meta, &str, bool) -> Decoded,
}

impl Reader {
    pub const fn of<R: Record>(kind: &'static Kind) -> Self {
        let decode = |meta, json: &str, is_whole: bool| {
            let mut record = Box::new(R::decode(meta, json)?);
            if !is_whole {
                record.trim();
            }
            Ok(record as _)
        };
        Self { kind, decode }
    }
}

/// One project's kinds, and the views that it gives of its objects. Each view is `None` for another's object.
pub trait Adapter: Sync {
    fn project(&self) -> &'static str;

    fn readers(&self) -> Vec<Reader>;

    /// The fields of one of its kinds that a dump keeps, besides the metadata. `allow_list` says how to write them.
    fn fields(&self, kind: &Kind) -> &'static str;

    /// Adds to what a dump keeps of an object, where a list of fields cannot say it.
    fn add_to_dump(&self, _kind: &Kind, _whole: &Value, _kept: &mut Value) {}

    /// Whether a dump keeps an annotation.
    fn dumps_annotation(&self, kind: &Kind, key: &str) -> bool {
        self.reads_annotation(kind, key)
    }

    /// Whether an annotation on an object of this kind is read. The store drops all others.
    fn reads_annotation(&self, _kind: &Kind, _key: &str) -> bool {
        false
    }

    fn outline(&self, _object: &ObjectRef, _world: &World) -> Option<Outline> {
        None
    }

    fn work(&self, _object: &ObjectRef, _world: &World) -> Option<Work> {
        None
    }

    /// What an object waits to have admitted or placed. An empty list says that another object asks for it.
    fn asks(&self, _object: &ObjectRef, _world: &World) -> Option<Vec<Ask>> {
        None
    }

    /// What a job would ask for if it were submitted now.
    fn ask_as_written(&self, _object: &ObjectRef, _world: &World) -> Option<Ask> {
        None
    }

    /// Sends a job to the project's queue, if the job or its template names one.
    fn claim(&self, _ask: &mut Ask, _job: &Meta, _world: &World) {}

    /// With `with_usage`, they also know what is in use, which takes a look at every reservation.
    fn books<'w>(&self, _world: &'w World, _with_usage: bool) -> Option<Box<dyn Books + 'w>> {
        None
    }

    /// The reservations that an object owns, or that a pod counts against.
    fn reservations(&self, _object: &ObjectRef, _world: &World) -> Vec<ObjectRef> {
        Vec::new()
    }

    /// The priority of a reservation, which can differ from that of its pods.
    fn priority(&self, _reservation: &ObjectRef, _world: &World) -> Option<i32> {
        None
    }

    /// A reservation's queue, and what it holds there whether or not its pods have a node.
    fn holding(&self, _reservation: &ObjectRef, _world: &World) -> Option<Holding> {
        None
    }

    /// The reservations that wait for quota or for nodes, in any queue.
    fn waiting(&self, _world: &World) -> Vec<ObjectRef> {
        Vec::new()
    }

    /// Whether a change can alter the most that one of its queues gives, or whether that takes work.
    fn alters_limits(&self, _change: Change<'_>) -> bool {
        false
    }

    /// Those of its kinds that no verdict on a job reads.
    fn kinds_outside_verdicts(&self) -> Vec<&'static Kind> {
        Vec::new()
    }

    fn components(&self) -> Vec<Component> {
        Vec::new()
    }

    /// The kinds of its queues that have quota.
    fn queue_kinds(&self) -> Vec<&'static Kind> {
        Vec::new()
    }

    fn limit(&self, _object: &ObjectRef, _world: &World) -> Option<Limit> {
        None
    }
}
