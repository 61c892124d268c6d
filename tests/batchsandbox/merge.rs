//! Our strategic merge against kubectl's, on generated pod patches.

use batchguard_batchsandbox::spec::merge::merge;
use batchguard_testbed::{process::Scratch, tools};
use fastrand::Rng;

use super::*;

struct Generator {
    rng: Rng,
    /// Whether to add nulls and directives.
    patching: bool,
}

impl Generator {
    fn some(&mut self, all: &[&str]) -> Vec<Value> {
        let mut chosen: Vec<_> = all
            .iter()
            .filter(|_| self.rng.bool())
            .map(|name| name.parse::<u32>().map_or(json!(name), Value::from))
            .collect();
        self.rng.shuffle(&mut chosen);
        chosen
    }

    fn rarely(&mut self) -> bool {
        self.patching && self.rng.u8(..10) == 0
    }

    /// An object with some of these fields.
    fn object(&mut self, fields: Vec<(&str, Value)>) -> Value {
        let mut object = json!({});
        for (name, value) in fields {
            let list = value.as_array().cloned();
            if self.rarely() {
                object[name] = Value::Null;
            } else if self.rng.u8(..4) > 0 {
                object[name] = value;
                if name == "env" && self.rarely() {
                    let order = list
                        .into_iter()
                        .flatten()
                        .filter(|item| item.get("$patch").is_none())
                        .map(|item| json!({"name": item["name"]}));
                    object["$setElementOrder/env"] = order.chain([json!({"name": "Z"})]).collect();
                }
            } else if name == "finalizers" && self.patching {
                object["$deleteFromPrimitiveList/finalizers"] = value;
            }
        }
        if self.patching && self.rng.u8(..30) == 0 {
            object["$patch"] = ["replace", "delete", "delete", "nonsense"][self.rng.usize(..4)].into();
        }
        object
    }

    fn list(&mut self, key: &str, identities: &[&str], item: fn(&mut Self) -> Value) -> Value {
        let mut items = Vec::new();
        for identity in self.some(identities) {
            let mut item = if self.rarely() { json!({"$patch": "delete"}) } else { item(self) };
            if !self.patching || self.rng.u8(..60) > 0 {
                item[key] = identity;
            }
            items.push(item);
        }
        if self.rarely() {
            items.push(json!({"$patch": "replace"}));
        }
        items.into()
    }

    fn text(&mut self) -> Value {
        self.rng.alphabetic().to_string().into()
    }

    fn one(&mut self, field: &str) -> Value {
        let text = self.text();
        self.object(vec![(field, text)])
    }

    fn container(&mut self) -> Value {
        let fields = vec![
            ("image", self.text()),
            ("args", self.some(&["x", "y"]).into()),
            ("env", self.list("name", &["A", "B", "C", "Z"], |this| this.one("value"))),
            ("ports", self.list("containerPort", &["80", "443"], |this| this.one("name"))),
            ("volumeMounts", self.list("mountPath", &["/a", "/b"], |this| this.one("name"))),
            ("volumeDevices", self.list("devicePath", &["/a", "/b"], |this| this.one("name"))),
        ];
        self.object(fields)
    }

    fn volume(&mut self) -> Value {
        let (source, field) = [("hostPath", "path"), ("secret", "secretName")][self.rng.usize(..2)];
        let retain = (self.patching && self.rng.bool()).then_some(["name", source]);
        json!({source: {field: self.text()}}).with(json!({"$retainKeys": retain}))
    }

    fn pod(&mut self) -> Value {
        let metadata = vec![
            ("labels", self.one("app")),
            ("finalizers", self.some(&["a", "b", "c"]).into()),
            ("ownerReferences", self.list("uid", &["u", "v"], |this| this.one("name"))),
        ];
        let spec = vec![
            ("containers", self.list("name", &["a", "b", "c"], Self::container)),
            ("initContainers", self.list("name", &["i"], Self::container)),
            ("volumes", self.list("name", &["v", "w"], Self::volume)),
            ("tolerations", self.list("key", &["k", "l"], |this| this.one("value"))),
            ("hostAliases", self.list("ip", &["p", "q"], |_| json!({}))),
            ("imagePullSecrets", self.list("name", &["p", "q"], |_| json!({}))),
            ("schedulingGates", self.list("name", &["p", "q"], |_| json!({}))),
            ("topologySpreadConstraints", self.list("topologyKey", &["p", "q"], |_| json!({}))),
        ];
        json!({"metadata": self.object(metadata), "spec": self.object(spec)})
    }
}

#[test]
fn agrees_with_kubectl() -> Result<()> {
    block_on(async {
        let (scratch, kubeconfig) = (Scratch::new()?, &cluster(Edition::Stock).await?.kubeconfig);
        let cases = std::env::var("TESTBED_MERGE_CASES").map_or(Ok(60), |cases| cases.parse())?;
        let mut merged = 0;
        for seed in 0..cases {
            let mut generator = Generator { rng: Rng::with_seed(seed), patching: false };
            let pod = generator.pod().with(json!({"apiVersion": "v1", "kind": "Pod"}));
            generator.patching = true;
            let patch = generator.pod();
            let mut kubectl = tools::command("kubectl")?;
            kubectl.env("KUBECONFIG", kubeconfig).args([
                "patch",
                "--local",
                "--type=strategic",
                "-o=json",
                "-f",
                &scratch.write("pod.json", pod.to_string())?,
                "-p",
                &patch.to_string(),
            ]);
            let theirs = Some(run(kubectl).await?)
                .filter(|ran| ran.code == 0)
                .map(|ran| serde_json::from_str::<Value>(&ran.out))
                .transpose()?;
            let ours = merge(pod.clone(), &patch, "patch").ok();
            assert!(
                ours == theirs,
                "seed {seed}\npod     {pod}\npatch   {patch}\nours    {}\nkubectl {}",
                json!(ours),
                json!(theirs)
            );
            merged += u64::from(ours.is_some());
        }
        assert!(
            merged > cases / 2 && merged < cases,
            "{merged} of {cases} merged, so one side of the comparison is barely tested"
        );
        Ok(())
    })
}
