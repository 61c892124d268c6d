//! What a person should do about a finding. It becomes text only where it is shown, since a command must then
//! select the same cluster and identity as the run that suggests it.

use std::{borrow::Cow, fmt};

use serde::{Serialize, Serializer};

use crate::model::{Kind, Meta, ObjectRef, Str};

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Advice {
    Sentence(String),
    /// Commands to paste. Each runs only if the one before it succeeded.
    Run {
        commands: Vec<Command>,
        risk: &'static str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Program {
    Kubectl,
    /// A subcommand of ours that reads a cluster or a dump.
    Reader,
    /// A subcommand of ours that needs a cluster.
    Writer,
    /// Another project's client, which takes `--kubeconfig` but neither a context nor an identity.
    Other(&'static str),
}

/// One command line, without the flags that select the cluster.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Command {
    program: Program,
    /// Each is already quoted for a shell.
    words: Vec<String>,
    access: Option<Access>,
}

/// The right that a command needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub verb: &'static str,
    pub kind: &'static Kind,
    pub subresource: &'static str,
    pub namespace: Str,
}

/// One word of a shell command.
pub fn quoted(text: &str) -> Cow<'_, str> {
    shlex::try_quote(text).unwrap_or_default()
}

impl Command {
    pub fn new(program: Program, words: &'static str) -> Self {
        Self { program, words: Vec::new(), access: None }.flags(words)
    }

    /// `kubectl VERB RESOURCE NAME -n NAMESPACE`.
    pub fn kubectl(verb: &'static str, object: &ObjectRef) -> Self {
        let command = Self::new(Program::Kubectl, verb).word(&object.kind.to_string()).word(&object.name);
        command.within(&object.namespace).needing(
            if verb == "taint" { "patch" } else { verb },
            object.kind,
            &object.namespace,
        )
    }

    /// `kubectl logs` for one container.
    pub fn logs(pod: &ObjectRef, container: &str) -> Self {
        let access = Some(Access { verb: "get", kind: pod.kind, subresource: "log", namespace: pod.namespace.clone() });
        Self {
            access,
            ..Self::new(Program::Kubectl, "logs").word(&pod.name).flags("-c").word(container).within(&pod.namespace)
        }
    }

    pub fn needing(self, verb: &'static str, kind: &'static Kind, namespace: &str) -> Self {
        Self { access: Some(Access { verb, kind, subresource: "", namespace: namespace.into() }), ..self }
    }

    /// Removes one finalizer and no other, and fails if the list has changed meanwhile.
    pub fn remove_finalizer(meta: &Meta, finalizer: &str) -> Self {
        let position = meta.finalizers.iter().take_while(|other| *other != finalizer).count();
        let path = format!("/metadata/finalizers/{position}");
        let patch =
            serde_json::json!([{"op": "test", "path": path, "value": finalizer}, {"op": "remove", "path": path}]);
        Self::kubectl("patch", &meta.id).flags("--type=json -p").word(&patch.to_string())
    }

    /// Adds words of our own, which need no quotes.
    pub fn flags(mut self, words: &'static str) -> Self {
        self.words.extend(words.split(' ').map(String::from));
        self
    }

    /// Adds one word that may hold any text.
    pub fn word(mut self, text: &str) -> Self {
        self.words.push(quoted(text).into());
        self
    }

    /// Adds `-n`, unless the namespace is empty.
    pub fn within(self, namespace: &str) -> Self {
        if namespace.is_empty() { self } else { self.flags("-n").word(namespace) }
    }

    /// Some shells take no comments at their prompt, so the risk holds no character that a shell would act on.
    pub fn at_risk(self, risk: &'static str) -> Advice {
        debug_assert!(risk.chars().all(|c| c.is_alphanumeric() || " ,.-".contains(c)), "{risk}");
        Advice::Run { commands: vec![self], risk }
    }

    fn line(&self, invocation: &Invocation) -> Vec<String> {
        let Invocation { program, kubeconfig, context_and_identity, settings, dump } = invocation;
        let ours = program.unwrap_or("batchguard");
        let (name, flags) = match self.program {
            Program::Kubectl => ("kubectl", vec![kubeconfig, context_and_identity]),
            Program::Reader => (ours, vec![kubeconfig, context_and_identity, settings, dump]),
            Program::Writer => (ours, vec![kubeconfig, context_and_identity, settings]),
            Program::Other(name) => (name, vec![kubeconfig]),
        };
        [name.to_owned()].into_iter().chain(self.words.iter().chain(flags.into_iter().flatten()).cloned()).collect()
    }
}

/// How batchguard was started, as quoted flags. None of them can hold a credential.
#[derive(Clone, Debug, Default)]
pub struct Invocation {
    /// `None` is `batchguard`.
    pub program: Option<&'static str>,
    pub kubeconfig: Vec<String>,
    pub context_and_identity: Vec<String>,
    /// The gates, the config file, and the other settings that change what is found or written.
    pub settings: Vec<String>,
    pub dump: Vec<String>,
}

/// Advice as it is printed.
#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    Sentence(String),
    Command { words: Vec<String>, risk: &'static str },
}

impl Advice {
    /// Runs `first` ahead of these commands.
    pub fn after(mut self, first: Command) -> Self {
        if let Self::Run { commands, .. } = &mut self {
            commands.insert(0, first);
        }
        self
    }

    pub fn accesses(&self) -> impl Iterator<Item = &Access> {
        let commands = if let Self::Run { commands, .. } = self { &commands[..] } else { &[] };
        commands.iter().filter_map(|command| command.access.as_ref())
    }

    pub fn shown(&self, invocation: &Invocation) -> Shown {
        let (commands, risk) = match self {
            Self::Sentence(text) => return Shown::Sentence(text.clone()),
            Self::Run { commands, risk } => (commands, *risk),
        };
        let words = commands.iter().map(|command| command.line(invocation)).collect::<Vec<_>>().join(&"&&".to_owned());
        let is_other = |command: &Command| matches!(command.program, Program::Other(_));
        match commands.iter().any(is_other) && !invocation.context_and_identity.is_empty() {
            true => Shown::Sentence(format!(
                "With a kubeconfig whose current context has this cluster and identity, run {}. {risk}",
                words.join(" ")
            )),
            false => Shown::Command { words, risk },
        }
    }
}

impl From<&str> for Advice {
    fn from(sentence: &str) -> Self {
        Self::Sentence(sentence.into())
    }
}

impl From<String> for Advice {
    fn from(sentence: String) -> Self {
        Self::Sentence(sentence)
    }
}

impl Shown {
    /// `message`, followed by this advice.
    pub fn after(&self, message: &str) -> String {
        format!("{message} Next: {self}")
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sentence(text) => f.write_str(text),
            Self::Command { words, risk } => write!(f, "{}; # {risk}", words.join(" ")),
        }
    }
}

impl Serialize for Shown {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{POD, Uid};

    fn staging() -> Invocation {
        let [kubeconfig, context_and_identity, settings, dump] =
            ["--kubeconfig=k", "--context=staging", "--config=c", "--filename=d"].map(|flag| vec![flag.to_owned()]);
        Invocation { program: None, kubeconfig, context_and_identity, settings, dump }
    }

    #[test]
    fn each_command_of_a_chain_selects_the_cluster() {
        let pod = ObjectRef { kind: &POD, namespace: "team".into(), name: "a b".into(), uid: Uid::new("1") };
        let advice = Command::kubectl("delete", &pod).at_risk("It goes.").after(Command::kubectl("get", &pod));
        let rest = "pods 'a b' -n team --kubeconfig=k --context=staging";
        let expected = format!("kubectl get {rest} && kubectl delete {rest}; # It goes.");
        assert_eq!(advice.shown(&staging()).to_string(), expected);
    }

    #[test]
    fn only_a_command_that_can_read_a_dump_is_given_one() {
        let shown = |program| Command::new(program, "audit").at_risk("None.").shown(&staging()).to_string();
        assert!(shown(Program::Reader).contains("--config=c --filename=d;"));
        assert!(shown(Program::Writer).contains("--config=c;"));
    }

    #[test]
    fn a_client_that_cannot_take_the_context_gets_no_command_to_paste() {
        let advice = Command::new(Program::Other("other"), "open").at_risk("None.");
        assert!(matches!(advice.shown(&staging()), Shown::Sentence(_)));
        assert!(matches!(advice.shown(&Invocation::default()), Shown::Command { .. }));
    }
}
