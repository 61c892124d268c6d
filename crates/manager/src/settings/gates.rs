//! Feature gates.

use std::str::FromStr;

use crate::text::nearest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub name: &'static str,
    default: bool,
    /// Whether its controller's Cargo feature is compiled in.
    built: bool,
}

impl Gate {
    pub const POD_GROUP_BINDING: Self =
        Self { name: "PodGroupBinding", default: true, built: cfg!(feature = "podgroup") };
    pub const SANDBOX_FINALIZER: Self =
        Self { name: "BatchSandboxFinalizer", default: true, built: cfg!(feature = "batchsandbox") };
    pub const SANDBOX_LIFECYCLE: Self =
        Self { name: "BatchSandboxLifecycle", default: false, built: cfg!(feature = "batchsandbox") };
    pub const POD_REAPING: Self = Self { name: "PodReaping", default: true, built: cfg!(feature = "reaper") };
    pub const REASSIGNMENT: Self =
        Self { name: "WorkloadReassignment", default: true, built: cfg!(feature = "reassign") };
    pub const SKIP_POD_OWNED: Self =
        Self { name: "SkipReassignmentForPodOwnedWorkloads", default: true, built: cfg!(feature = "reassign") };
    pub const NODE_REPLACEMENT: Self =
        Self { name: "FailedNodeReplacement", default: false, built: cfg!(feature = "reassign") };

    const ALL: [Self; 7] = [
        Self::POD_GROUP_BINDING,
        Self::SANDBOX_FINALIZER,
        Self::SANDBOX_LIFECYCLE,
        Self::POD_REAPING,
        Self::REASSIGNMENT,
        Self::SKIP_POD_OWNED,
        Self::NODE_REPLACEMENT,
    ];

    pub fn help() -> String {
        let gates: String = Self::ALL
            .iter()
            .filter(|gate| gate.built)
            .map(|gate| format!("\n  {}={}", gate.name, gate.default))
            .collect();
        format!("Name=true,Other=false. The gates and their defaults:{gates}")
    }

    /// The last switch wins.
    pub fn is_on<'a>(self, layers: impl IntoIterator<Item = &'a Switches>) -> bool {
        let last = layers.into_iter().flat_map(|switches| &switches.0).filter(|(gate, _)| *gate == self).last();
        self.built && last.map_or(self.default, |(_, on)| *on)
    }
}

/// Gates that were set in one place.
#[derive(Clone, Debug, Default)]
pub struct Switches(Vec<(Gate, bool)>);

impl FromStr for Switches {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let switch = |pair: &str| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let (name, names) = (name.trim(), Gate::ALL.map(|gate| gate.name));
            let unknown = || {
                format!(
                    "unknown feature gate {name:?}; did you mean {}? The gates are {}",
                    nearest(name, names).unwrap_or_default(),
                    names.join(", ")
                )
            };
            let gate = Gate::ALL.into_iter().find(|gate| gate.name == name).ok_or_else(unknown)?;
            match value.trim().to_lowercase().parse() {
                Ok(true) if !gate.built => Err(format!("this build lacks the Cargo feature that {name} needs")),
                Ok(on) => Ok((gate, on)),
                Err(_) => Err(format!("expected {name}=true or {name}=false")),
            }
        };
        text.split(',').filter(|pair| !pair.trim().is_empty()).map(switch).collect::<Result<_, _>>().map(Self)
    }
}
