//! The reconcile loop. A [`Lane`] decides when one controller plans and acts, with no I/O of its
//! own; the [`Engine`] feeds lanes from the watches and hands their jobs to the writer.

mod engine;
mod health;
mod lane;
mod preparer;
mod repair;
mod status;
mod survey;

pub use engine::Engine;
pub use health::Health;
pub use lane::{Lane, LaneOptions, Pass, Ticket};
pub use survey::{Gap, Survey};

use crate::{
    Controller, Finding, World,
    cache::{State, Unreadable, Watches},
    describe::common,
    plan::Role,
    text::excerpt,
};

/// Watches a controller's own kind at once, and its other kinds when that one turns out to exist.
fn start_watches(controller: &dyn Controller, watches: &mut Watches, world: &mut World) {
    let needs = controller.all_needs();
    let present =
        needs.iter().all(|need| need.role != Role::Primary || *world.state(need.decoder.kind) == State::Synced);
    for need in needs.iter().filter(|need| present || need.role == Role::Primary) {
        if need.role != Role::OnlyInDumps {
            watches.start(need.decoder.kind, world);
        }
    }
}

/// The controller name under which unreadable objects are reported.
const CORE: &str = "core";

fn unreadable(object: &Unreadable) -> Finding {
    let message = format!("It is left alone because it does not decode: {}", excerpt(&object.error, 200));
    common::Unreadable.warning(&object.meta, message)
}
