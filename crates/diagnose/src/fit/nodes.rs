//! The nodes, and what each has left in some state of the cluster.

use std::{
    cell::{OnceCell, RefCell},
    collections::{HashMap, HashSet},
    rc::Rc,
    sync::LazyLock,
};

use batchguard_cluster::{DeviceClass, Index, Node, NodeState, Pod, Taint, World};
use batchguard_core::{DEVICE_CLASS, Quantity, Resources, Str, Uid, is_device};

use super::packing::Bins;

/// Stands for an amount that nothing limits.
const PLENTY: i128 = 1 << 100;
const MOST_KEPT: usize = 16;

static DAEMONS: Index<Pod> = Index(|pod| {
    Vec::from_iter(pod.node.clone().filter(|_| pod.is_daemon() && !pod.is_terminal()).map(|node| (Str::new(), node)))
});
static BROKEN_PLUGINS: Index<Pod> = Index(|pod| {
    let is_broken = pod.is_active() && !pod.ready && pod.meta.controller().is_some_and(|it| is_device_plugin(&it.name));
    Vec::from_iter(pod.node.clone().filter(|_| is_broken).map(|node| (Str::new(), node)))
});

pub fn is_device_plugin(daemon_set: &str) -> bool {
    ["device-plugin", "deviceplugin", "-dp-ds"].iter().any(|part| daemon_set.contains(part))
}

/// A state of the cluster, from the most generous to the present one.
#[derive(Clone, Copy)]
pub enum Level<'a> {
    /// Every node is mended and empty, and a template's pods get tolerations for these taints.
    Mended(&'a [&'a Taint]),
    /// The nodes as they are, with only their DaemonSets' pods.
    Emptied,
    /// The cluster as it is, without these pods.
    Now(&'a HashSet<Uid>),
}

impl Level<'_> {
    pub fn is_mended(self) -> bool {
        matches!(self, Self::Mended(_))
    }
}

/// A number for the state of the cluster, and the resources that are asked about.
type Question = (u8, Vec<Str>);

pub struct Nodes<'w> {
    pub world: &'w World,
    all: OnceCell<Vec<&'w Node>>,
    used: OnceCell<HashMap<&'w Str, Resources>>,
    daemons: OnceCell<HashMap<&'w Str, Resources>>,
    total_used: OnceCell<Resources>,
    /// Requests of many sizes ask for the same few resources, on the cluster with all of its pods or with none.
    free: RefCell<HashMap<Question, Rc<Bins>>>,
}

/// What pods take of a node, their places in its pod count included.
pub fn taken_by<'a>(pods: impl IntoIterator<Item = &'a Pod>) -> Resources {
    static PODS: LazyLock<Str> = LazyLock::new(|| "pods".into());
    Resources::sum(pods.into_iter().flat_map(|pod| pod.requests().chain([(&*PODS, Quantity::ONE)])))
}

impl<'w> Nodes<'w> {
    pub fn new(world: &'w World) -> Self {
        Self {
            world,
            all: OnceCell::new(),
            used: OnceCell::new(),
            daemons: OnceCell::new(),
            total_used: OnceCell::new(),
            free: RefCell::default(),
        }
    }

    /// By name.
    pub fn all(&self) -> &[&'w Node] {
        self.all.get_or_init(|| {
            let mut all: Vec<&Node> = self.world.all().collect();
            all.sort_by_key(|node| &node.meta.id.name);
            all
        })
    }

    pub fn pods_on(&self, node: &Node) -> impl Iterator<Item = &'w Pod> + use<'w> {
        Pod::on_node(&node.meta.id.name, self.world).filter(|pod| pod.is_placed())
    }

    fn used(&self) -> &HashMap<&'w Str, Resources> {
        self.used
            .get_or_init(|| self.all().iter().map(|node| (&node.meta.id.name, taken_by(self.pods_on(node)))).collect())
    }

    fn daemons(&self) -> &HashMap<&'w Str, Resources> {
        let of = |node: &&'w Node| {
            (&node.meta.id.name, taken_by(self.world.lookup(&DAEMONS, &Str::new(), &node.meta.id.name)))
        };
        self.daemons.get_or_init(|| self.all().iter().map(of).collect())
    }

    /// What the pods on all nodes ask for, without these.
    pub fn used_without(&self, ended: &HashSet<Uid>) -> Resources {
        let total = self.total_used.get_or_init(|| Resources::sum(self.used().values().flat_map(Resources::iter)));
        total.beyond(&taken_by(self.placed_among(ended)))
    }

    fn placed_among<'a>(&'a self, uids: &'a HashSet<Uid>) -> impl Iterator<Item = &'w Pod> + 'a {
        uids.iter().filter_map(|uid| self.world.get::<Pod>(uid)).filter(|pod| pod.is_placed())
    }

    /// What each node has left of each of these resources.
    pub fn free(&self, resources: &[Str], level: Level<'_>) -> Rc<Bins> {
        let state = match level {
            Level::Mended(_) => 0,
            Level::Emptied => 1,
            Level::Now(ended) if self.placed_among(ended).next().is_none() => 2,
            Level::Now(_) => return self.count_free(resources, level).into(),
        };
        let mut known = self.free.borrow_mut();
        // A job can name any resources, so what is kept is bounded.
        if known.len() >= MOST_KEPT {
            known.clear();
        }
        known.entry((state, resources.to_vec())).or_insert_with(|| self.count_free(resources, level).into()).clone()
    }

    fn count_free(&self, resources: &[Str], level: Level<'_>) -> Bins {
        let mut freed = HashMap::<_, Vec<_>>::new();
        if let Level::Now(ended) = level {
            self.placed_among(ended).for_each(|pod| freed.entry(pod.node.as_ref()).or_default().push(pod));
        }
        let none = Resources::default();
        let of_node = |node: &&Node| {
            let name = &node.meta.id.name;
            let (used, freed) = match level {
                Level::Mended(_) => (&none, None),
                Level::Emptied => (self.daemons().get(name).unwrap_or(&none), None),
                Level::Now(_) => (
                    self.used().get(name).unwrap_or(&none),
                    freed.get(&Some(name)).map(|pods| taken_by(pods.iter().copied())),
                ),
            };
            let freed = freed.unwrap_or_default();
            resources
                .iter()
                .map(|it| (self.offered(node, it, level) - used.nanos(it) + freed.nanos(it)).max(0))
                .collect()
        };
        self.all().iter().map(of_node).collect()
    }

    fn offered(&self, node: &Node, resource: &str, level: Level<'_>) -> i128 {
        let NodeState { allocatable, devices, .. } = &node.state;
        match allocatable.get(resource) {
            None if resource == "pods" => PLENTY,
            _ if !level.is_mended() => allocatable.nanos(resource),
            _ if devices.get(resource).is_none() && self.has_lost(node, resource) => PLENTY,
            _ => allocatable.nanos(resource).max(devices.nanos(resource)),
        }
    }

    /// Whether a node would offer more of a device if its plugin worked.
    pub fn has_lost(&self, node: &Node, device: &str) -> bool {
        let offered = node.state.allocatable.nanos(device);
        is_device(device)
            && (node.has_lost(device)
                || offered < node.state.devices.nanos(device)
                || (offered == 0 && self.broken_plugin(node).is_some()))
    }

    pub fn broken_plugin(&self, node: &Node) -> Option<&'w Pod> {
        self.world.lookup(&BROKEN_PLUGINS, &Str::new(), &node.meta.id.name).next()
    }

    /// Whether it is an extended resource that no node names.
    pub fn is_unlisted(&self, resource: &str) -> bool {
        resource.contains('/') && self.all().iter().all(|node| node.state.allocatable.get(resource).is_none())
    }

    /// Whether something other than the nodes' `allocatable` decides on a resource: DRA, or a scheduler's extender.
    pub fn is_waived(&self, resource: &str) -> bool {
        let is_in_use =
            || self.world.all::<Pod>().any(|pod| pod.is_running() && pod.requests().any(|(name, _)| name == resource));
        let by_dra = || {
            self.world.sees(&DEVICE_CLASS, &Str::new());
            DeviceClass::may_serve(resource, self.world)
        };
        resource.contains('/')
            && (resource.starts_with("volcano.sh/") || by_dra() || (self.is_unlisted(resource) && is_in_use()))
    }
}
