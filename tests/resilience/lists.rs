//! Lists that stall, are throttled or expire, and polling for CRDs.

use std::time::Duration;

use batchguard_testbed::proxy::{Break, ListFault};

use super::*;

/// A scene with six pods that `audit` reports.
async fn with_unbound_pods() -> Result<Scene<'static>> {
    let scene = Scene::new(BINDING).await?;
    for index in 0..6 {
        let pod = objects::pod(&format!("pod-{index}"), "volcano");
        scene.create("pod", pod.annotated(json!({objects::GROUP_NAME: "missing"}))).await?;
    }
    Ok(scene)
}

/// `audit`, which must end.
async fn audit(scene: &Scene<'_>, arguments: &[&str]) -> Result<Ran> {
    tokio::time::timeout(Duration::from_secs(40), scene.cli("audit", arguments)).await.context("audit never ended")?
}

#[test]
fn a_relist_that_stalls_ends_in_not_synced() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let manager = scene.start_with(&["--request-timeout=5s"]).await?;
        until("the watch", || !scene.proxy.calls("WATCH /pods").is_empty()).await?;
        scene.proxy.break_lists(Some(("GET /pods", ListFault::Stall)));
        scene.proxy.break_watches(Break::Expire);
        says(&probe_says(&manager, "/readyz", 503).await?, &["pods have not been listed", "no reply within 5s"]);
        scene.proxy.break_lists(None);
        binds_a_new_pod(&scene).await
    })
}

#[test]
fn watches_that_are_held_back_and_then_cut_lead_to_a_list() -> Result<()> {
    block_on(async {
        let scene = Scene::new(BINDING).await?;
        let _manager = scene.start().await?;
        scene.proxy.pause_watch("pods");
        scene.create("pod", objects::pod("unseen", "volcano")).await?;
        let idle_timeout = async {
            loop {
                tokio::time::sleep(Duration::from_secs(2)).await;
                scene.proxy.break_watches(Break::Cut);
            }
        };
        tokio::select! { bound = is_bound(&scene, "unseen") => bound.map(drop), never = idle_timeout => never }
    })
}

#[test]
fn a_list_that_fails_without_pages_goes_back_to_them() -> Result<()> {
    block_on(async {
        let scene = with_unbound_pods().await?;
        scene.proxy.break_lists(Some(("GET /pods", ListFault::NeverEnd)));
        let _manager = scene.install.spawn(Some(&scene.proxy), &[]).await?;
        until("the fourth request", || scene.proxy.calls("GET /pods").len() >= 4).await?;
        let requests = scene.proxy.calls("GET /pods");
        let is_paged = requests[..4].iter().map(|call| call.parameter("limit").is_some());
        assert_eq!(Vec::from_iter(is_paged), [true, true, false, true]);
        Ok(())
    })
}

#[test]
fn a_throttled_page_is_repeated_after_the_time_that_the_server_names() -> Result<()> {
    block_on(async {
        let scene = with_unbound_pods().await?;
        scene.proxy.break_lists(Some(("GET /pods", ListFault::ThrottleEvery(4))));
        says(&audit(&scene, &[]).await?.out, &["GroupNotFound", "The same holds for 5 other objects."]);
        let pages = scene.proxy.calls("GET /pods");
        assert_eq!(Vec::from_iter(pages.iter().map(|page| page.status)), [200, 200, 200, 429, 200, 200, 200]);
        assert_eq!(pages[3].parameter("continue"), pages[4].parameter("continue"));
        assert!(pages[4].time - pages[3].time >= Duration::from_secs(1));
        Ok(())
    })
}

#[test]
fn a_list_whose_token_expires_is_made_without_pages() -> Result<()> {
    block_on(async {
        let scene = with_unbound_pods().await?;
        scene.proxy.break_lists(Some(("GET /pods", ListFault::ExpireTokens)));
        says(&audit(&scene, &[]).await?.out, &["GroupNotFound", "The same holds for 5 other objects."]);
        assert_eq!(scene.proxy.calls("GET /pods").len(), 3);
        Ok(())
    })
}

#[test]
fn audit_names_the_cause_when_a_list_makes_no_progress() -> Result<()> {
    block_on(async {
        let scene = with_unbound_pods().await?;
        for (fault, cause) in [(ListFault::NeverEnd, "injected by the proxy"), (ListFault::Stall, "no reply within 3s")]
        {
            scene.proxy.break_lists(Some(("GET /pods", fault)));
            let ran = audit(&scene, &["--request-timeout=3s"]).await?;
            assert_eq!(ran.code, 2);
            says(&ran.err, &["Not checked by podgroup: pods have not been listed", cause]);
        }
        Ok(())
    })
}

#[test]
fn missing_projects_are_polled_in_one_request() -> Result<()> {
    block_on(async {
        let scene = Scene::new(&GATES).await?;
        scene.proxy.keep_failing(Some(("GET /apis", 404)));
        let namespaces = Vec::from_iter((0..20).map(|index| format!("--namespace=team-{index}")));
        let flags: Vec<_> = namespaces.iter().map(String::as_str).chain(["--kube-api-qps=5"]).collect();
        let _manager = scene.install.spawn(Some(&scene.proxy), &flags).await?;
        until("the third poll", || scene.proxy.calls("GET /apis").len() >= 3).await?;
        for pair in scene.proxy.calls("GET /apis").windows(2) {
            assert!(pair[1].path == "/apis" && pair[1].time - pair[0].time > Duration::from_millis(1500), "{pair:?}");
        }
        Ok(())
    })
}
