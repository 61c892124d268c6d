//! Declared reasons. `clippy.toml` bans the constructors of [`Finding`] that take any string, so a finding
//! with an undeclared reason does not pass the lints.

#![expect(clippy::disallowed_methods, reason = "this is where a declared reason becomes a finding")]

use crate::{model::Meta, plan::Finding};

/// The reason of a finding, with its row in `docs/findings.md`. Declare it with [`crate::reasons!`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reason {
    pub name: &'static str,
    pub cause: &'static str,
    pub fix: &'static str,
    /// The gate that it needs, if that is off by default.
    pub gate: Option<&'static str>,
}

impl Reason {
    #[doc(hidden)]
    pub const fn declared(name: &'static str, cause: &'static str, fix: &'static str, gate: &[&'static str]) -> Self {
        Self { name, cause, fix, gate: gate.first().copied() }
    }

    /// Whether a finding with no write waits for a person, and not for time or for another controller.
    pub fn needs_a_person(self) -> bool {
        self.fix.contains("By hand")
    }

    /// Work of our own that is due: done at once, with no Event.
    pub fn due(self, on: &Meta, message: impl Into<String>) -> Finding {
        Finding::due(self.name, on, message)
    }

    /// Like [`Self::due`], for a step that every healthy object goes through. `audit` lists it only when overdue.
    pub fn routine(self, on: &Meta, message: impl Into<String>) -> Finding {
        Finding::routine(self.name, on, message)
    }

    /// Something is wrong for sure: handled at once, with a Warning Event.
    pub fn warning(self, on: &Meta, message: impl Into<String>) -> Finding {
        Finding::warning(self.name, on, message)
    }

    /// Something is wrong if it lasts: handled after the settle time, with a Warning Event.
    pub fn fault(self, on: &Meta, message: impl Into<String>) -> Finding {
        Finding::fault(self.name, on, message)
    }

    /// A wait that is normal at first. Like [`Self::fault`], but `audit` lists it only when overdue.
    pub fn stuck(self, on: &Meta, message: impl Into<String>) -> Finding {
        Finding::stuck(self.name, on, message)
    }
}

/// Allows `finding.reason == reason::GroupLost`, which a renamed reason cannot silently break.
impl PartialEq<Reason> for &str {
    fn eq(&self, reason: &Reason) -> bool {
        *self == reason.name
    }
}

/// Declares a constant for each reason, under the name that users see, and `ALL`, which lists them.
///
/// ```
/// use batchguard_core::describe::Gate;
///
/// static CLEANUP: Gate = Gate::off_by_default("Cleanup", "Deletes idle widgets");
///
/// batchguard_core::reasons! {
///     WidgetBroken { cause: "A widget names nothing", fix: "By hand: correct it" }
///     WidgetIdle with CLEANUP { cause: "Nothing uses a widget", fix: "Settled: deletes it" }
/// }
///
/// assert_eq!((WidgetIdle.name, WidgetIdle.gate, ALL.len()), ("WidgetIdle", Some("Cleanup"), 2));
/// ```
#[macro_export]
macro_rules! reasons {
    ($($name:ident $(with $gate:path)? { cause: $cause:literal, fix: $fix:literal $(,)? })*) => {
        $(
            #[doc = $cause]
            #[allow(non_upper_case_globals, reason = "a search for the name in an Event finds the code")]
            pub const $name: $crate::describe::Reason =
                $crate::describe::Reason::declared(stringify!($name), $cause, $fix, &[$($gate.name)?]);
        )*

        pub const ALL: &[$crate::describe::Reason] = &[$($name),*];
    };
}
