//! What an upstream project contributes to the model.

use batchguard_core::{Kind, Meta, ObjectRef};

use crate::{
    store::{Decoded, Record, World},
    view::{Limit, Outline, Work},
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

    fn limit(&self, _object: &ObjectRef, _world: &World) -> Option<Limit> {
        None
    }
}
