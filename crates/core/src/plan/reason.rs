//! The reasons of findings. A finding can be made only from one that is declared, and so is in the manual.

use std::fmt;

/// Declare it with [`crate::reasons!`].
#[derive(Clone, Copy, Debug)]
pub struct Reason(#[doc(hidden)] pub &'static Declared);

/// A reason's row in `docs/findings.md`.
#[derive(Debug)]
pub struct Declared {
    pub name: &'static str,
    pub cause: &'static str,
    /// What batchguard does.
    pub fix: Option<&'static str>,
    /// What a person must do. Without it, a finding that has no write ends with time, or by another controller.
    pub by_hand: Option<&'static str>,
    /// The gate that it needs, if that is off by default.
    pub gate: Option<&'static str>,
}

impl std::ops::Deref for Reason {
    type Target = Declared;

    fn deref(&self) -> &Declared {
        self.0
    }
}

impl PartialEq for Reason {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Declares a constant for each reason, under the name that users see, and `ALL`, which lists them.
///
/// ```
/// batchguard_core::reasons! {
///     WidgetBroken { cause: "A widget names nothing", by_hand: "Correct it" }
///     WidgetIdle { cause: "Nothing uses a widget", fix: "Settled: deletes it" }
/// }
/// assert_eq!((WidgetIdle.name, WidgetIdle.by_hand, ALL.len()), ("WidgetIdle", None, 2));
/// ```
#[macro_export]
macro_rules! reasons {
    ($($name:ident $(with $gate:path)? {
        cause: $cause:literal $(, fix: $fix:literal)? $(, by_hand: $by_hand:literal)? $(,)?
    })*) => {
        $(
            #[doc = $cause]
            #[allow(non_upper_case_globals, reason = "a search for the name in an Event finds the code")]
            pub const $name: $crate::Reason = $crate::Reason(&$crate::Declared {
                name: stringify!($name),
                cause: $cause,
                fix: [$($fix)?].first().copied(),
                by_hand: [$($by_hand)?].first().copied(),
                gate: [$($gate.name)?].first().copied(),
            });
        )*
        pub const ALL: &[$crate::Reason] = &[$($name),*];
    };
}
