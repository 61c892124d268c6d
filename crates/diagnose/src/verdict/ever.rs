//! What a request could get if nothing else ran. `Never` is said only where a bound proves it.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use batchguard_cluster::{
    Admission, Ask, Bound, Pod, PodSet, Pods, Refusal, Request, State, Taint, Verdict, Way, Webhooks, autoscalers,
    catalog, namespace_bounds,
};
use batchguard_core::{Advice, Kind, LIMIT_RANGE, NODE, POD, Quantity, RESOURCE_QUOTA, Str, is_device, some_of};

use super::{
    judge::Judge,
    proofs::{Obstacle, Place, Proof, Proofs},
};
use crate::fit::{Fit, Level, Trial};

/// With more pod sets than this, the nodes are left out of the answer.
const MOST_SETS: usize = 64;

impl Obstacle {
    fn new(verdict: Verdict, place: Place, why: String, next: impl Into<Advice>) -> Self {
        Self { verdict, place, why, next: Some(next.into()), rows: Vec::new() }
    }

    fn unknown(place: Place, why: String) -> Self {
        Self { verdict: Verdict::Unknown, place, why, next: None, rows: Vec::new() }
    }

    fn not_seen(kind: &'static Kind) -> Self {
        Self::unknown(Place::NotSeen(kind), format!("It cannot be judged, since {kind} could not be seen."))
    }

    fn exceeding(bound: &Bound, place: Place) -> Self {
        let (needs, most) = (bound.spell(bound.needs), bound.spell(bound.most));
        let why = format!("It needs {needs} at once, and {} allows at most {most}.", bound.limit);
        let next = if bound.rests_on_nodes { "add nodes" } else { "have that limit raised" };
        let ask =
            if bound.most > 0 { format!("Ask for at most {most}") } else { format!("Do without {}", bound.resource) };
        Self::new(Verdict::Never, place, why, format!("{ask}, or {next}."))
    }

    /// The same facts, where something else may yet change them.
    fn doubted(self, since: &str) -> Self {
        Self { verdict: Verdict::Unknown, why: format!("{} {since}", self.why), next: None, ..self }
    }
}

fn exceeded<'a>(bounds: impl IntoIterator<Item = &'a Bound>) -> Option<&'a Bound> {
    bounds.into_iter().filter(|bound| bound.needs > bound.most).min_by_key(|bound| !is_device(&bound.resource))
}

impl Judge<'_> {
    pub fn ever(&self, ask: &Ask) -> Arc<Proof> {
        let prove = || {
            let mut caveats = self.left_out(&ask.request);
            Proof { obstacle: self.obstacle(ask, &mut caveats), caveats }
        };
        match self.world.summary::<Proofs>() {
            Some(proofs) => proofs.get(&ask.request, self.world, prove),
            None => prove().into(),
        }
    }

    fn left_out(&self, request: &Request) -> BTreeSet<&'static str> {
        let of_set = |set: &PodSet| {
            [
                (self.uses_dra(set), "devices that the nodes do not list"),
                (set.shape.needs_other_pods, "its pod affinity"),
                (set.shape.repels.iter().any(|term| !term.is_computed()), "its anti-affinity"),
                (set.shape.has_hard_spread, "its topology spread constraints"),
                (set.shape.has_volume_claim, "where its volumes can be"),
                (set.shape.has_runtime_class && !set.exists, "what its RuntimeClass adds"),
            ]
        };
        let of_pods = request.pods.sets.iter().flat_map(of_set).filter(|(applies, _)| *applies).map(|(_, what)| what);
        of_pods.chain(request.left_out).collect()
    }

    pub fn uses_dra(&self, set: &PodSet) -> bool {
        set.shape.claims_devices || set.demand.requests.iter().any(|(name, _)| self.nodes.is_waived(name))
    }

    fn obstacle(&self, ask: &Ask, caveats: &mut BTreeSet<&'static str>) -> Option<Obstacle> {
        let Request { namespace, pods, flaw, .. } = &ask.request;
        if let Some((why, next)) = flaw {
            return Some(Obstacle::new(Verdict::Never, Place::Spec, why.clone(), next.as_str()));
        }
        let of_namespace = match namespace_bounds(namespace, pods, &HashSet::new(), self.world) {
            Ok(bounds) => exceeded(&bounds).map(|bound| Obstacle::exceeding(bound, Place::Spec)),
            Err(Refusal { verdict, why, next, .. }) => Some(Obstacle::new(verdict, Place::Spec, why, next)),
        };
        if of_namespace.is_some() {
            return of_namespace;
        }
        let of_queue = match self.admission_when_empty(ask) {
            Admission::Ways(ways) => {
                caveats.extend(ways.iter().flat_map(|way| &way.caveats));
                return self.in_any_way(&ask.request, &ways).or_else(|| self.doubt(&ask.request));
            }
            Admission::Refused(Refusal { verdict, why, next, unusable_queue, caveat }) => {
                caveats.extend(caveat);
                Obstacle::new(verdict, Place::Queue(unusable_queue.map(|queue| *queue)), why, next)
            }
            Admission::NotSeen(kind) => Obstacle::not_seen(kind),
        };
        // Whatever its queue does, it may be too large for the nodes. A queue can add tolerations.
        let of_nodes = || self.on_nodes(pods, namespace, true).filter(|obstacle| obstacle.verdict == Verdict::Never);
        Some(if of_queue.verdict == Verdict::Never { of_queue } else { of_nodes().unwrap_or(of_queue) })
    }

    /// Why a request that passed every test may still not fit.
    fn doubt(&self, Request { namespace, pods, is_partial, .. }: &Request) -> Option<Obstacle> {
        let is_hidden =
            |kind: &&'static Kind| !self.world.sees(kind, namespace) && *self.world.state(kind) != State::NotInDump;
        let hidden = [&RESOURCE_QUOTA, &LIMIT_RANGE]
            .into_iter()
            .filter(|_| pods.sets.iter().any(|set| !set.exists))
            .chain([&NODE])
            .find(is_hidden);
        // A gang that waits for its queue rightly has no pods yet, and is judged by the minimum that it declares.
        let lacks_pods = *is_partial && !pods.sets.is_empty();
        let why = "It has fewer pods than its gang needs, and nothing that was seen makes the others.";
        hidden.map(Obstacle::not_seen).or(lacks_pods.then(|| Obstacle::unknown(Place::Spec, why.into())))
    }

    fn in_any_way(&self, request: &Request, ways: &[Way]) -> Option<Obstacle> {
        let own_limit = |way| exceeded(Way::own_bounds(way));
        let within_quota: Vec<_> = ways.iter().filter(|way| own_limit(way).is_none()).collect();
        let Some((first, others)) = within_quota.split_first() else {
            let nearest = ways.iter().filter_map(own_limit).min_by_key(|bound| bound.needs - bound.most)?;
            let mut obstacle = Obstacle::exceeding(nearest, Place::Queue(None));
            obstacle.why += if ways.len() > 1 { " No other flavor has enough either." } else { "" };
            return Some(obstacle);
        };
        let obstacle = self.in_one_way(request, first)?;
        // A queue takes the first way that has quota, whatever the nodes hold.
        let has_hope = |way: &&Way| self.in_one_way(request, way).is_none_or(|other| other.verdict != Verdict::Never);
        Some(match obstacle.place == Place::Nodes && others.iter().any(has_hope) {
            true => obstacle.doubted("Another flavor may do, but it gets that one only while the first is full."),
            false => obstacle,
        })
    }

    fn in_one_way(&self, Request { namespace, .. }: &Request, way: &Way) -> Option<Obstacle> {
        let obstacle = self.on_nodes(&way.pods, namespace, false).or_else(|| {
            let bound = exceeded(way.bounds.iter().filter(|bound| !self.nodes.is_waived(&bound.resource)))?;
            let has_lost = self.nodes.all().iter().any(|node| self.nodes.has_lost(node, &bound.resource));
            let obstacle = self.unless_nodes_come(Obstacle::exceeding(bound, Place::Nodes), namespace);
            Some(if has_lost { obstacle.doubted("Some nodes do not offer all that they have.") } else { obstacle })
        })?;
        Some(match &way.doubt_of_nodes {
            Some(since) if obstacle.verdict != Verdict::Unknown => obstacle.doubted(since),
            _ => obstacle,
        })
    }

    fn unless_nodes_come(&self, obstacle: Obstacle, namespace: &Str) -> Obstacle {
        match autoscalers::autoscaler(namespace, self.world) {
            Some(name) => obstacle.doubted(&format!("That is of the nodes that exist, and {name} may add others.")),
            None => obstacle,
        }
    }

    /// The worst obstacle that the nodes put before any of its gangs.
    pub fn on_nodes(&self, pods: &Pods, namespace: &Str, may_gain_tolerations: bool) -> Option<Obstacle> {
        let gangs = Vec::from_iter(pods.gangs().into_iter().filter(|gang| !gang.sets.is_empty()));
        if gangs.is_empty() {
            return None;
        } else if !self.world.sees(&NODE, &Str::new()) {
            return Some(Obstacle::not_seen(&NODE));
        } else if self.nodes.all().is_empty() {
            return Some(Obstacle::unknown(Place::Nodes, "It waits for a node, and the cluster has none.".into()));
        } else if pods.sets.len() > MOST_SETS {
            return Some(Obstacle::unknown(
                Place::Nodes,
                format!("It has more than {MOST_SETS} kinds of pod, which are not tried on the nodes."),
            ));
        }
        gangs
            .iter()
            .filter_map(|gang| self.before_gang(gang, namespace, may_gain_tolerations))
            .max_by_key(|obstacle| obstacle.verdict)
    }

    fn before_gang(&self, gang: &Pods, namespace: &Str, may_gain_tolerations: bool) -> Option<Obstacle> {
        let trial = |level| Trial::new(gang, namespace, &self.nodes, level);
        let emptied = trial(Level::Emptied);
        let fit = emptied.packing.fit();
        if fit == Fit::Yes {
            return None;
        }
        let misfit = |trial: &Trial<'_, '_>, verdict| {
            let (why, next) = trial.misfit();
            Obstacle { rows: trial.rows(None), ..Obstacle::new(verdict, Place::Nodes, why, next) }
        };
        let gained = self.tolerations_to_gain(gang, namespace, may_gain_tolerations);
        let ever = Trial::new(gang, namespace, &self.nodes, Level::Mended(&gained));
        let as_written = trial(Level::Mended(&[]));
        let obstacle = match fit {
            Fit::No(_) if matches!(ever.packing.fit(), Fit::No(_)) => match self.scheduler_with_own_resource(gang) {
                Some(name) => {
                    misfit(&ever, Verdict::Never).doubted(&format!("Its scheduler, {name}, may count that itself."))
                }
                None => misfit(&ever, Verdict::Never),
            },
            Fit::No(_) if matches!(as_written.packing.fit(), Fit::No(_)) => misfit(&as_written, Verdict::Never)
                .doubted("Its pods may still be given a toleration as they are made."),
            Fit::No(_) => match self.lost_devices(&emptied, &as_written) {
                Some(obstacle) => return Some(obstacle),
                None => misfit(&emptied, Verdict::Blocked),
            },
            _ => Obstacle::unknown(
                Place::Nodes,
                "It is within every bound, but no way to place all of its pods on the emptied nodes was found.".into(),
            ),
        };
        Some(if obstacle.verdict == Verdict::Unknown { obstacle } else { self.unless_nodes_come(obstacle, namespace) })
    }

    /// A scheduler that no adapter knows, if its pods ask for a resource that no node lists.
    fn scheduler_with_own_resource<'a>(&self, gang: &'a Pods) -> Option<&'a Str> {
        let asks_for_one = |set: &&PodSet| set.demand.requests.iter().any(|(name, _)| self.nodes.is_unlisted(name));
        gang.sets
            .iter()
            .filter(asks_for_one)
            .map(|set| &set.shape.scheduler)
            .find(|name| !catalog::knows_scheduler(name))
    }

    /// The taints that a template's pods may be given a toleration for as they are made: by their queue, their
    /// RuntimeClass or a webhook, or by the API server if the taint is named after a resource that they ask for. A like
    /// pod that has been made without it shows that neither of the last two happens.
    fn tolerations_to_gain(&self, gang: &Pods, namespace: &Str, by_its_queue: bool) -> Vec<&Taint> {
        let templates: Vec<_> = gang.sets.iter().filter(|set| !set.exists).collect();
        let by_webhook = !templates.is_empty() && Webhooks::may_change_pods(self.world);
        let may_gain = |set: &PodSet, taint: &Taint| {
            let devices = set.demand.requests.only(|name| is_device(name) || name == taint.key);
            let is_alike = |pod: &&Pod| {
                pod.meta.is_stored()
                    && (!by_webhook || pod.meta.id.namespace == *namespace)
                    && devices.iter().all(|(name, _)| pod.requests().any(|(own, _)| own == name))
            };
            let is_disproved = || {
                self.world.all().filter(is_alike).any(|pod| !pod.shape.tolerations.iter().any(|it| it.admits(taint)))
            };
            by_its_queue
                || set.shape.has_runtime_class
                || set.shape.is_incomplete
                || ((by_webhook || devices.get(&taint.key).is_some()) && !is_disproved())
        };
        let all: HashSet<_> = self.nodes.all().iter().flat_map(|node| &node.state.taints).collect();
        all.into_iter().filter(|taint| templates.iter().any(|set| may_gain(set, taint))).collect()
    }

    fn lost_devices(&self, emptied: &Trial<'_, '_>, mended: &Trial<'_, '_>) -> Option<Obstacle> {
        let (set, item) = emptied.tightest()?;
        let ((_, device, size), (_, mended_item)) =
            (emptied.scarcest(item)?, mended.sets().find(|(own, _)| *own == set)?);
        let nodes: Vec<_> = mended
            .usable(mended_item)
            .into_iter()
            .map(|(node, _)| node)
            .filter(|node| node.is_ready() && self.nodes.has_lost(node, device))
            .collect();
        let offered = Quantity::from_nanos(nodes.first()?.state.allocatable.nanos(device));
        self.world.sees_everywhere(&POD);
        let plugin = nodes.iter().find_map(|node| self.nodes.broken_plugin(node)).map(|pod| pod.meta.id.clone());
        let why = format!(
            "It needs {}, and on {} the device plugin offers {} {offered}, which is less than is installed.",
            Quantity::from_nanos(size).of(device),
            some_of(nodes.iter().map(|node| &node.meta.id.name)),
            if nodes.len() > 1 { "as few as" } else { "only" },
        );
        Some(Obstacle::new(
            Verdict::Blocked,
            Place::Plugin(plugin),
            why,
            "Check the device plugin and the driver on those nodes.",
        ))
    }
}
