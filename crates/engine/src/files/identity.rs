//! Keeps the dumps of two clusters from being read as one.

use std::collections::{BTreeMap, HashMap, HashSet};

use batchguard_core::{NAMESPACE, NODE, ObjectRef, SERVICE, Uid};

use super::header::ClusterId;

/// What each file has shown of its cluster, with the name of that file.
#[derive(Default)]
pub struct Identity {
    uids: HashMap<String, (Uid, String)>,
    headers: Vec<(ClusterId, String)>,
    /// Whether two files are known to be of the same cluster.
    is_confirmed: bool,
    /// Set if two files have different objects of one name.
    doubt: Option<String>,
    /// Whether those two files have the same name, which two files of one bundle have not.
    has_two_layouts: bool,
    /// By the last part of a file's name: the first such file, and its nodes.
    nodes: HashMap<String, (String, HashSet<Uid>)>,
    /// For each later file of such a name: the first, and whether they share a node.
    node_lists: BTreeMap<String, (String, bool)>,
}

fn different(first: &str, second: &str) -> String {
    match first == second {
        true => format!("{first} has the objects of two clusters; give one at a time"),
        false => format!("{first} and {second} are of different clusters; give one at a time"),
    }
}

fn last_part(file: &str) -> &str {
    file.rsplit(['/', '\\']).next().unwrap_or(file)
}

impl Identity {
    /// A cluster keeps a few objects from its first day on.
    pub fn object(&mut self, ObjectRef { kind, namespace, name, uid }: &ObjectRef, file: &str) -> Result<(), String> {
        let is_lasting = match &**name {
            "kube-system" | "default" | "kube-public" => **kind == NAMESPACE,
            "kubernetes" => **kind == SERVICE && namespace == "default",
            _ => false,
        };
        if **kind == NODE {
            let (first, nodes) =
                self.nodes.entry(last_part(file).into()).or_insert_with(|| (file.into(), HashSet::new()));
            match first == file {
                true => _ = nodes.insert(uid.clone()),
                false => self.node_lists.entry(file.into()).or_insert((first.clone(), false)).1 |= nodes.contains(uid),
            }
        }
        if is_lasting { self.lasting(name, uid, file) } else { Ok(()) }
    }

    fn lasting(&mut self, name: &str, uid: &Uid, file: &str) -> Result<(), String> {
        let (known, first) = self.uids.entry(name.into()).or_insert_with(|| (uid.clone(), file.into()));
        self.is_confirmed |= first != file;
        if known == uid { Ok(()) } else { Err(different(first, file)) }
    }

    pub fn header(&mut self, cluster: &ClusterId, file: &str) -> Result<(), String> {
        cluster.uid.iter().try_for_each(|uid| self.lasting("kube-system", &Uid::new(uid), file))?;
        for (other, first) in self.headers.iter().filter(|(other, _)| other.uid.is_none() || cluster.uid.is_none()) {
            if other.server != cluster.server {
                return Err(different(first, file));
            }
            self.is_confirmed = true;
        }
        self.headers.push((cluster.clone(), file.into()));
        Ok(())
    }

    /// For an object that has the name of one in another file, and another UID.
    pub fn namesakes(&mut self, object: &ObjectRef, first: &str, second: &str) {
        if last_part(first) == last_part(second) && !std::mem::replace(&mut self.has_two_layouts, true) {
            self.doubt = None;
        }
        self.doubt.get_or_insert_with(|| {
            format!(
                "{first} and {second} each have a {object}, with different UIDs. \
                 So they are of different clusters or times; give one at a time"
            )
        });
    }

    /// An object can be made again while a bundle is collected, or between two dumps of a cluster.
    pub fn finish(self, is_one_bundle: bool) -> Result<(), String> {
        let disjoint = self.node_lists.iter().find(|(_, (_, share_a_node))| !share_a_node);
        let of_names = self.doubt.filter(|_| self.has_two_layouts || !is_one_bundle);
        let doubt = of_names.or(disjoint.map(|(second, (first, _))| different(first, second)));
        doubt.filter(|_| !self.is_confirmed).map_or(Ok(()), Err)
    }
}
