//! Gives each item of a list its type. That may stand in the item, before or after the items, or in the file's name.

use std::collections::HashSet;

use batchguard_core::{Kind, excerpt};
use serde_json::Value;

use super::{
    coverage::{KindName, kind_name},
    header::{FORMAT, HEADER_KEY, Header},
    objects::{Fields, NO_OBJECT, Sink},
};

pub enum Item {
    Object {
        api_version: String,
        kind: String,
        object: Value,
    },
    /// An object that waits for the end of its list, which has its type.
    Held,
    /// A list of one kind. Even an empty one shows that the kind was read.
    List(KindName),
    /// These kinds are in a list that has a continue token, and so is only a page.
    Page(HashSet<KindName>),
    Header(Header),
}

/// An `apiVersion` and a `kind`.
type Type = (String, String);

fn type_of(fields: &Fields) -> Option<Type> {
    let text = |name| fields.get(name)?.as_str().filter(|text| !text.is_empty()).map(String::from);
    text("apiVersion").zip(text("kind"))
}

/// That of the items of a `PodList`. A plain `List` has none.
fn item_type(list: &Fields) -> Option<Type> {
    let (api_version, kind) = type_of(list)?;
    Some((api_version, kind.strip_suffix("List").filter(|kind| !kind.is_empty())?.into()))
}

#[derive(Default)]
struct OpenList {
    item_type: Option<Type>,
    kinds: HashSet<KindName>,
    /// The items whose type is not known yet, as text, which is far smaller.
    held: Vec<String>,
    items: usize,
}

pub struct Lists<'a> {
    /// The kind that the file is named after.
    named: Option<Type>,
    add: &'a mut dyn FnMut(Item) -> Result<(), String>,
    open: Vec<OpenList>,
    documents: usize,
    /// Whether the file has begun a Kubernetes list, and whether it has shown something that is no object.
    pub has_a_list: bool,
    pub has_others: bool,
}

impl<'a> Lists<'a> {
    pub fn new(named: Option<&Kind>, add: &'a mut dyn FnMut(Item) -> Result<(), String>) -> Self {
        let named = named.map(|kind| (kind.api_version(), kind.kind.into()));
        Self { named, add, open: Vec::new(), documents: 0, has_a_list: false, has_others: false }
    }

    /// Where the parser is, as in `document 2, items[7]`.
    pub fn place(&self) -> String {
        let items = self.open.iter().take(2).map(|list| format!(", items[{}]", list.items));
        format!("document {}{}", self.documents + 1, String::from_iter(items))
    }

    pub fn is_at_its_start(&self) -> bool {
        self.documents == 0 && self.open.is_empty()
    }

    fn advance(&mut self) {
        *self.open.last_mut().map_or(&mut self.documents, |list| &mut list.items) += 1;
    }

    fn other(&mut self, why: String) -> Result<(), String> {
        self.has_others = true;
        Err(why)
    }

    fn header(&mut self, header: Value) -> Result<(), String> {
        if let Some(format) = header.get("format").and_then(Value::as_u64).filter(|format| *format > FORMAT) {
            return Err(format!("it is a dump of format {format}, which needs a newer batchguard"));
        }
        let header = serde_json::from_value(header);
        (self.add)(Item::Header(header.map_err(|error| format!("its key {HEADER_KEY} is damaged: {error}"))?))
    }
}

impl Sink for Lists<'_> {
    fn open_list(&mut self, head: &Fields) -> Result<(), String> {
        let item_type = item_type(head);
        self.has_a_list |= head.contains_key("apiVersion");
        if let Some((api_version, kind)) = &item_type {
            (self.add)(Item::List(kind_name(api_version, kind)))?;
        }
        self.open.push(OpenList { item_type, ..OpenList::default() });
        Ok(())
    }

    fn close_list(&mut self, fields: Option<Fields>) -> Result<(), String> {
        let OpenList { item_type: known, mut kinds, held, .. } = self.open.pop().unwrap_or_default();
        if fields.as_ref().is_some_and(|fields| type_of(fields).is_none()) {
            // kubectl prints the kind of a list after its items.
            return self.other("it has items and no kind, so it is cut short, or is no Kubernetes list".into());
        }
        let of_file = || self.named.clone().filter(|_| kinds.is_empty());
        let item_type = fields.as_ref().map_or_else(of_file, item_type);
        if let Some((api_version, kind)) = item_type {
            kinds.insert(kind_name(&api_version, &kind));
            known.is_none().then(|| (self.add)(Item::List(kind_name(&api_version, &kind)))).transpose()?;
            for text in held {
                let object = serde_json::from_str(&text).map_err(|error| error.to_string())?;
                (self.add)(Item::Object { api_version: api_version.clone(), kind: kind.clone(), object })?;
            }
        } else if !held.is_empty() {
            return self.other(format!("an item has no kind: {NO_OBJECT}"));
        }
        let mut fields = fields.unwrap_or_default();
        let token = fields.get("metadata").and_then(|metadata| metadata.get("continue")?.as_str());
        if token.is_some_and(|token| !token.is_empty()) {
            (self.add)(Item::Page(kinds))?;
        }
        fields.remove(HEADER_KEY).map(|header| self.header(header)).transpose()?;
        self.advance();
        Ok(())
    }

    fn object(&mut self, object: Value) -> Result<(), String> {
        let has = |pointer| object.pointer(pointer).and_then(Value::as_str).is_some_and(|text| !text.is_empty());
        let (is_stored, own) = (has("/metadata/uid") && has("/metadata/name"), object.as_object().and_then(type_of));
        // YAML that is cut at the end of a line still parses, and leaves such a rest of an object.
        let is_cut = !is_stored
            && self.named.as_ref().is_some_and(|(_, named)| own.as_ref().is_none_or(|(_, kind)| kind == named))
            && ["apiVersion", "metadata"].iter().any(|key| object.get(key).is_some());
        match (own.or_else(|| self.open.last()?.item_type.clone()), self.open.last_mut()) {
            _ if is_cut => {
                return Err("an object has no metadata.uid or name, so it is cut short, or was never stored".into());
            }
            (Some((_, kind)), _) if !is_stored => {
                let kind = excerpt(&kind, 63);
                return self.other(format!(
                    "this {kind} has no metadata.uid or name, so it is not the output of kubectl get -o yaml or -o json"
                ));
            }
            (Some((api_version, kind)), list) => {
                list.into_iter().for_each(|list| _ = list.kinds.insert(kind_name(&api_version, &kind)));

                (self.add)(Item::Object { api_version, kind, object })?;
            }
            (None, Some(list)) if is_stored => {
                list.held.push(object.to_string());
                (self.add)(Item::Held)?;
            }
            (None, _) => return self.other(NO_OBJECT.into()),
        }
        self.advance();
        Ok(())
    }
}
