//! The views that adapters give of their objects. They are the same for every project.

mod admission;
mod ask;
mod component;
mod limit;
mod outline;
mod verdict;
mod work;

pub use self::{admission::*, ask::*, component::*, limit::*, outline::*, verdict::*, work::*};
