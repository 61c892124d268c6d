//! An answer as text.

use batchguard_cluster::Verdict;
use batchguard_core::{Resources, excerpt, some_of};
use batchguard_diagnose::{Branch, Details, Explanation, PlaceInLine, Row, Usage};

use crate::{
    command::tables,
    page::{HEADING, PLAIN, PROBLEM, Page},
    text::align,
};

/// One line for each.
pub fn list(answers: &[Explanation], page: &mut Page) {
    let has_several_homes = answers.iter().any(|it| Some(&it.namespace) != answers.first().map(|it| &it.namespace));
    let row = |cells: [&str; 4]| cells.into_iter().skip(usize::from(!has_several_homes)).map(String::from).collect();
    let rows = answers.iter().map(|it| row([&it.namespace, &it.label, &it.verdict.to_string(), &it.line]));
    page.table([row(["NAMESPACE", "OBJECT", "VERDICT", "CAUSE"])].into_iter().chain(rows), usize::MAX);
}

pub fn answers(answers: &[Explanation], most_rows: usize, page: &mut Page) {
    for (number, one) in answers.iter().enumerate() {
        if number > 0 {
            page.blank();
        }
        answer(one, most_rows, page);
    }
}

fn answer(answer: &Explanation, most_rows: usize, page: &mut Page) {
    let (deciding, others) = answer.causes.split_at(usize::from(answer.is_decided_by_a_cause).min(answer.causes.len()));
    let reason = deciding.first().map(|cause| format!(" ({})", cause.reason)).unwrap_or_default();
    let style = if answer.verdict >= Verdict::Blocked { PROBLEM } else { HEADING };
    page.line_with(&format!("{}: {}{reason}", answer.verdict, answer.headline), &answer.verdict.to_string(), style);
    details(&answer.details, page);
    if let Some(next) = deciding.first().and_then(|cause| cause.next.as_ref()) {
        page.blank();
        page.next("Next   ", next);
    }
    // The causes of a namespace's jobs are in its list.
    for cause in others.iter().filter(|_| answer.jobs.is_empty()) {
        page.blank();
        page.labelled("Cause  ", PROBLEM, &format!("{} ({})", cause.with_subject(), cause.reason));
        cause.next.iter().for_each(|next| page.next("Next   ", next));
    }
    match &answer.usage {
        Some(usage) => account(usage, answer.is_decided_by_a_cause.then_some(&answer.summary), most_rows, page),
        None if !answer.jobs.is_empty() => {
            let rows =
                answer.jobs.iter().map(|job| vec![job.label.clone(), job.verdict.to_string(), job.message.clone()]);
            page.blank();
            page.table([["OBJECT", "VERDICT", "CAUSE"].map(String::from).into()].into_iter().chain(rows), usize::MAX);
        }
        None if !answer.healthy && !answer.tree.children.is_empty() => {
            page.blank();
            (answer.is_decided_by_a_cause && answer.verdict != Verdict::Failed).then(|| page.line(&answer.summary));
            tree(&answer.tree, page);
        }
        None => {}
    }
    tables::resources(&answer.resources, page);
    if !answer.plans.is_empty() {
        page.blank();
        page.labelled("What batchguard would do:", HEADING, "");
    }
    for step in &answer.plans {
        let others = if step.count > 1 { format!(" (and {} more like it)", step.count - 1) } else { String::new() };
        page.labelled(&format!("  {}: ", step.controller), PLAIN, &format!("{}{others}", step.text));
    }
}

fn details(Details { constraints, to_free, place_in_line, left_out, .. }: &Details, page: &mut Page) {
    if !constraints.is_empty() {
        let row = |Row { constraint, nodes_left, pods_when_empty, pods_now }: &Row| {
            let counts = [(pods_when_empty, "when empty"), (pods_now, "now")]
                .map(|(count, when)| count.map(|it| format!("{it} {when}")));
            let nodes = nodes_left.map(|count| format!("{count:>10}")).unwrap_or_default();
            vec![
                format!("  {}", excerpt(constraint, 80)),
                nodes,
                Vec::from_iter(counts.into_iter().flatten()).join(", "),
            ]
        };
        page.blank();
        page.table(
            [["  constraint", "nodes left", "pods that fit"].map(String::from).into()]
                .into_iter()
                .chain(constraints.iter().map(row)),
            usize::MAX,
        );
    }
    let line =
        place_in_line.as_ref().filter(|line| line.of > 1).map(|PlaceInLine { queue, place, of, approximate }| {
            format!(
                "It is number {place} of {of} in {queue}.{}",
                approximate.map(|why| format!(" That is approximate: {why}.")).unwrap_or_default()
            )
        });
    let left_out = (!left_out.is_empty())
        .then(|| format!("Not computed: {}.", Vec::from_iter(left_out.iter().copied()).join("; ")));
    let notes = [("Room   ", to_free.as_ref().map(|it| it.message.clone())), ("Line   ", line), ("Note   ", left_out)];
    if notes.iter().any(|(_, text)| text.is_some()) {
        page.blank();
    }
    notes
        .into_iter()
        .filter_map(|(label, text)| Some((label, text?)))
        .for_each(|(label, text)| page.labelled(label, PLAIN, &text));
}

fn account(usage: &Usage, summary: Option<&String>, most_rows: usize, page: &mut Page) {
    let words = |amounts: &Resources| amounts.in_words().unwrap_or_default();
    summary.iter().for_each(|summary| page.line(summary));
    tables::queues(&usage.queues, most_rows, page);
    let holders = usage.held_by.iter().map(|it| vec![it.label.clone(), words(&it.resources), it.why.clone()]);
    let users = usage.used_by.iter().map(|it| vec![it.label.clone(), words(&it.reserved)]);
    for (mut label, style, rows) in
        [("Used by  ", PLAIN, Vec::from_iter(users)), ("Held by  ", PROBLEM, holders.collect())]
    {
        let rest = rows.len().checked_sub(most_rows).filter(|more| *more > 0).map(|more| format!("and {more} more"));
        (!rows.is_empty()).then(|| page.blank());
        for line in align(rows.into_iter().take(most_rows)).into_iter().chain(rest) {
            page.labelled(std::mem::replace(&mut label, "         "), style, &line);
        }
    }
    tables::waiting(&usage.waiting_jobs, most_rows, page);
    if usage.waiting_jobs.is_empty() && !usage.waiting.is_empty() {
        page.labelled("Waiting  ", PLAIN, &some_of(&usage.waiting_labels));
    }
}

fn tree(top: &Branch, page: &mut Page) {
    let mut rows = vec![vec![name(top)]];
    add_children(top, "", &mut rows);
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
