//! An answer as text.

use batchguard_core::{excerpt, some_of};
use batchguard_diagnose::{Branch, Explanation, Usage};

use crate::{
    page::{HEADING, PLAIN, PROBLEM, Page},
    text::align,
};

/// Of the objects that hold a queue's quota. JSON has them all.
const MOST_HOLDERS: usize = 20;

pub fn answer(answer: &Explanation, page: &mut Page) {
    page.heading(&answer.summary);
    for cause in &answer.causes {
        page.blank();
        let subject = if cause.subject.is_empty() { String::new() } else { format!("{}: ", cause.subject) };
        let reason = cause.reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
        page.labelled("Cause  ", PROBLEM, &format!("{subject}{}{reason}", cause.message));
        cause.next.iter().for_each(|next| page.next("Next   ", next));
    }
    match &answer.usage {
        Some(usage) => account(usage, page),
        None if !answer.healthy && !answer.tree.children.is_empty() => tree(&answer.tree, page),
        None => {}
    }
    if !answer.plans.is_empty() {
        page.blank();
        page.labelled("What batchguard would do:", HEADING, "");
    }
    for step in &answer.plans {
        let others = if step.count > 1 { format!(" (and {} more like it)", step.count - 1) } else { String::new() };
        page.labelled(&format!("  {}: ", step.controller), PLAIN, &format!("{}{others}", step.text));
    }
}

fn account(usage: &Usage, page: &mut Page) {
    if !usage.held_by.is_empty() || !usage.waiting.is_empty() {
        page.blank();
    }
    let holders = usage.held_by.iter().take(MOST_HOLDERS);
    let rows = holders.map(|it| vec![it.label.clone(), it.resources.in_words().unwrap_or_default(), it.why.clone()]);
    let rest = usage.held_by.len().checked_sub(MOST_HOLDERS + 1).map(|more| format!("and {} more", more + 1));
    let mut label = "Held by  ";
    for line in align(rows).into_iter().chain(rest) {
        page.labelled(std::mem::replace(&mut label, "         "), PROBLEM, &line);
    }
    if !usage.waiting.is_empty() {
        page.labelled("Waiting  ", PLAIN, &some_of(&usage.waiting_labels));
    }
}

fn tree(top: &Branch, page: &mut Page) {
    let mut rows = vec![vec![name(top)]];
    add_children(top, "", &mut rows);
    page.blank();
    align(rows).iter().for_each(|line| page.line(line));
}

fn add_children(branch: &Branch, indent: &str, rows: &mut Vec<Vec<String>>) {
    for (child, number) in branch.children.iter().zip(1..) {
        let (joint, below) = if number == branch.children.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        rows.push(vec![format!("{indent}{joint}{}", name(child)), child.state.clone()]);
        add_children(child, &format!("{indent}{below}"), rows);
    }
}

fn name(Branch { kind, names, .. }: &Branch) -> String {
    match &names[..] {
        [name] => format!("{kind}/{}", excerpt(name, 80)),
        _ => format!("{} {kind}{}", names.len(), if kind.ends_with('x') { "es" } else { "s" }),
    }
}
