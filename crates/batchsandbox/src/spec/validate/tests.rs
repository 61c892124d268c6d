use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;

use super::*;

fn spec(extra: Value) -> Value {
    let mut spec = json!({
        "replicas": 2,
        "template": {"spec": {"containers": [{"name": "main", "image": "app"}]}},
        "taskTemplate": {"spec": {"process": {"command": ["run"], "env": [{"name": "A", "value": "1"}]}}},
    });
    spec.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    spec
}

fn error(extra: Value) -> Option<String> {
    LimitSettings::default().validate_manifest(&spec(extra)).error.map(|problem| problem.to_string())
}

fn process(process: Value) -> Value {
    json!({"shardTaskPatches": [{}, {"spec": {"process": process}}]})
}

fn container(container: Value) -> Value {
    json!({"shardPatches": [{"spec": {"containers": [container]}}]})
}

#[test]
fn errors_name_the_place_and_what_is_there() {
    for (extra, expected) in [
        (
            process(json!({"args": 3600})),
            "spec.shardTaskPatches[1].spec.process.args: expected a list of strings, got the number 3600",
        ),
        (
            process(json!({"args": ["a", true]})),
            "spec.shardTaskPatches[1].spec.process.args[1]: expected a string, got the boolean true",
        ),
        (
            process(json!({"env": [{"name": "B", "value": 7}]})),
            "spec.shardTaskPatches[1].spec.process.env[0].value: expected a string, got a number",
        ),
        (
            process(json!({"env": [{"value": "x"}]})),
            "spec.shardTaskPatches[1].spec.process.env[0]: it needs the key \"name\", by which this list is merged",
        ),
        (
            process(json!(null)),
            "spec.shardTaskPatches[1].spec.process: it is absent after the patch, so the task has nothing to run",
        ),
        (json!({"taskTemplate": "oops"}), "spec.taskTemplate: expected an object, got the string \"oops\""),
        (json!({"shardTaskPatches": {"a": 1}}), "spec.shardTaskPatches: expected a list of patches, got an object"),
        (json!({"shardTaskPatches": [null, 3]}), "spec.shardTaskPatches[1]: expected an object, got the number 3"),
        (
            json!({"template": {"spec": {"containers": 5}}}),
            "spec.template.spec.containers: expected a list of objects, got the number 5",
        ),
        (
            container(json!({"name": "main", "resources": {"limits": {"cpu": "lots"}}})),
            "spec.shardPatches[0].spec.containers[0].resources.limits.cpu: expected a quantity such as 500m or 2Gi, \
             got the string \"lots\"",
        ),
        (
            container(json!({"name": "main", "ports": [{"containerPort": 1.5}]})),
            "spec.shardPatches[0].spec.containers[0].ports[0].containerPort: expected a whole number of 32 bits, \
             got the number 1.5",
        ),
        (json!({"replicas": 2147483647}), "spec.replicas: 2147483647 is above the limit of 10000"),
        (json!({"replicas": "2"}), "spec.replicas: expected a whole number of 32 bits, got the string \"2\""),
    ] {
        assert_eq!(error(extra).as_deref(), Some(expected));
    }
}

#[test]
fn what_upstream_accepts_is_valid() {
    for extra in [
        json!({"shardTaskPatches": [null, {}, 3]}),
        json!({"taskTemplate": null, "shardTaskPatches": [3]}),
        json!({"poolRef": "pool", "shardPatches": [3]}),
        json!({
            "template": {
                "metadata": {"creationTimestamp": null, "labels": {"a": null}},
                "spec": {"containers": [null]},
            },
        }),
        process(json!({"args": null, "command": [null], "env": [{"name": "A", "$patch": "delete", "value": 5}]})),
        container(json!({
            "name": "main",
            "resources": {"limits": {"cpu": 0.5, "memory": "9Ei"}},
            "livenessProbe": {"tcpSocket": {"port": "http"}},
        })),
    ] {
        assert_eq!(error(extra.clone()), None, "{extra}");
    }
}

#[test]
fn an_unknown_key_is_a_warning() {
    let verdict = LimitSettings::default().validate_manifest(&spec(process(json!({"arguments": 5}))));
    assert_eq!(verdict.error, None);
    assert_eq!(
        verdict.warnings.iter().map(|problem| &problem.field).collect::<Vec<_>>(),
        ["spec.shardTaskPatches[1].spec.process.arguments"]
    );
}

#[test]
fn a_quote_is_cut_to_200_characters() {
    let message = error(process(json!({"args": "é".repeat(5000)}))).unwrap();
    assert!(message.ends_with(&format!("\"{}…\"", "é".repeat(199))), "{message}");
}

#[test]
fn limits_give_a_clear_refusal() {
    let deep = |levels: usize| format!(r#"{{"taskTemplate": {}1{}}}"#, r#"{"a":"#.repeat(levels), "}".repeat(levels));
    let verdict = |levels| {
        LimitSettings::default()
            .validate(&serde_json::from_str(&deep(levels)).unwrap())
            .error
            .map(|problem| problem.to_string())
    };
    assert_eq!(verdict(64), None);
    for levels in [65, 9000] {
        assert_eq!(verdict(levels).unwrap(), "spec.taskTemplate: it is nested deeper than the limit of 64 levels");
    }
    let tight = LimitSettings { sandbox_max_merged_bytes: 100, ..LimitSettings::default() };
    assert!(
        tight.validate_manifest(&spec(process(json!({})))).error.unwrap().message.contains("limit of 100 merged bytes")
    );
}

#[test]
fn patches_that_are_each_within_the_limit_of_steps_share_another() {
    let variables = Vec::from_iter((0..50).map(|index| json!({"name": format!("V{index}")})));
    let verdict = |repeats: usize| {
        let containers = vec![json!({"name": "c", "env": []}); repeats];
        let patch = |index| json!({"spec": {"priority": index, "containers": containers}});
        let template = json!({"spec": {"containers": [{"name": "c", "env": variables}]}});
        let spec = json!({"replicas": 20, "template": template, "shardPatches": Vec::from_iter((0..20).map(patch))});
        LimitSettings { sandbox_max_merged_bytes: 120_000, ..LimitSettings::default() }.validate_manifest(&spec).error
    };
    assert_eq!(verdict(1), None);
    assert_eq!(verdict(10).unwrap().to_string(), "spec.shardPatches: merging them exceeds the limit of 10000 steps");
}

#[test]
fn a_task_gets_its_patch_and_its_timeout() {
    let patch =
        json!({"spec": {"timeoutSeconds": 9, "process": {"args": ["x"], "env": [{"name": "B", "value": "2"}]}}});
    let spec: Spec = serde_json::from_str(&spec(json!({"shardTaskPatches": [patch]})).to_string()).unwrap();
    let env = json!([{"name": "B", "value": "2"}, {"name": "A", "value": "1"}]);
    assert_eq!(
        json!(spec.process(0)),
        json!({"command": ["run"], "args": ["x"], "env": env, "workingDir": "", "timeoutSeconds": 9})
    );
    assert_eq!(json!(spec.process(1))["args"], json!([]));
}

/// Any JSON, with keys that mean something to the merge or the decoder.
fn any_json(leaf: impl Strategy<Value = Value> + 'static) -> impl Strategy<Value = Value> {
    const KEYS: &[&str] = &[
        "spec",
        "process",
        "env",
        "args",
        "name",
        "value",
        "valueFrom",
        "containers",
        "metadata",
        "finalizers",
        "$patch",
        "$retainKeys",
        "$setElementOrder/env",
        "$deleteFromPrimitiveList/args",
    ];
    leaf.prop_recursive(5, 40, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((prop::sample::select(KEYS), inner), 0..4).prop_map(Value::from_iter)
        ]
    })
}

fn scalar() -> impl Strategy<Value = Value> {
    prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        "delete|replace|A|main|\\PC{0,300}".prop_map(Value::from)
    ]
}

fn secret() -> impl Strategy<Value = Value> {
    prop_oneof![Just(json!("hunter2")), Just(json!(20251231)), Just(json!({"A=hunter2": null}))]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..ProptestConfig::default() })]

    #[test]
    fn any_json_gets_a_verdict_and_a_valid_spec_builds(junk in any_json(scalar()), field in 0..6_usize) {
        let extra = [
            json!({"template": junk}),
            json!({"taskTemplate": junk}),
            json!({"shardPatches": [junk]}),
            json!({"shardTaskPatches": junk}),
            process(junk.clone()),
            container(junk.clone()),
        ];
        let spec: Spec = serde_json::from_str(&spec(extra[field].clone()).to_string()).unwrap();
        match LimitSettings::default().validate(&spec).error {
            Some(problem) => {
                prop_assert!(problem.field.starts_with("spec."));
                prop_assert!(problem.to_string().chars().count() < 600);
            }
            None => prop_assert!(field != 4 || spec.process(1).is_some()),
        }
    }

    #[test]
    fn no_env_value_reaches_a_message(env in any_json(secret())) {
        let places = [
            process(json!({"env": env})),
            process(json!({"$setElementOrder/env": env})),
            container(json!({"name": "main", "env": env})),
        ];
        for extra in places {
            let verdict = format!("{:?}", LimitSettings::default().validate_manifest(&spec(extra)));
            prop_assert!(!verdict.contains("hunter2") && !verdict.contains("20251231"), "{}", verdict);
        }
    }
}
