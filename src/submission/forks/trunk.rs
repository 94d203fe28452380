//! Works out which commits of some forks are the upstream's, when the upstream itself is not at hand.

use std::collections::HashMap;

use super::upstream::is_most;
use crate::submission::git::history::{History, Node};
use crate::submission::names;

/// The upstream's commits under `heads`, which all grew from one root.
pub fn of_class(history: &History, heads: &[usize]) -> Vec<usize> {
    let nodes = &history.commits;
    let mut lines: HashMap<usize, usize> = HashMap::new();
    heads
        .iter()
        .flat_map(|&head| history.first_parents(head))
        .for_each(|commit| *lines.entry(commit).or_default() += 1);
    let on_lines = |commit: usize| lines.get(&commit).copied().unwrap_or(0);
    let reached = history.reach(heads.iter().copied());
    let commits = || (0..nodes.len()).filter(|&commit| reached[commit]);
    let staff =
        authors(commits().filter(|&commit| is_most(on_lines(commit), heads.len())).map(|commit| &nodes[commit]));
    let by_staff = |commit: usize| staff.iter().any(|member| member.same_author(&nodes[commit]));
    // Where one account made every commit, authors tell nothing.
    if commits().all(by_staff) {
        return commits().filter(|&commit| on_lines(commit) > 1).collect();
    }
    let mut trunk = vec![false; nodes.len()];
    for commit in commits() {
        // The instructor's feedback on top of a student's commits does not make those the upstream's.
        let continues = nodes[commit].parents.first().is_none_or(|&parent| trunk[parent]);
        trunk[commit] = by_staff(commit) && (continues || on_lines(commit) > 1);
    }
    commits().filter(|&commit| trunk[commit]).chain(commits().filter_map(|commit| synced(&nodes[commit]))).collect()
}

/// The upstream's commits under one fork's `head`: those of whoever began it or made its delivery folder.
pub fn of_one(history: &History, head: usize, under: &str, is_student: impl Fn(&Node) -> bool) -> Vec<usize> {
    let nodes = &history.commits;
    let reached = history.reach([head]);
    let commits = || (0..=head).filter(|&commit| reached[commit]);
    let first_under = commits().find_map(|commit| {
        let change = nodes[commit].edits().find(|change| names::inside(under, &change.path).is_some())?;
        Some((commit, &change.path))
    });
    let made_folder = first_under.filter(|(_, path)| names::parent(path) == under && !names::looks_like_code(path));
    let synced: Vec<usize> = commits().filter_map(|commit| synced(&nodes[commit])).collect();
    let known = synced.iter().copied().chain(made_folder.map(|(commit, _)| commit)).chain([history.root(head)]);
    let mut staff = authors(known.flat_map(|commit| history.first_parents(commit)).map(|commit| &nodes[commit]));
    staff.retain(|member| !is_student(member));
    let mut trunk = vec![false; nodes.len()];
    for commit in commits() {
        let continues = nodes[commit].parents.first().is_none_or(|&parent| trunk[parent]);
        let publishes =
            nodes[commit].edits().any(|change| names::parent(&change.path).split('/').any(names::is_solutions));
        let by_staff = staff.iter().any(|member| member.same_author(&nodes[commit]));
        trunk[commit] = continues && (by_staff || (publishes && !is_student(&nodes[commit])));
    }
    commits().filter(|&commit| trunk[commit]).chain(synced).collect()
}

/// The upstream's commit that a merge brought in, going by the message of GitHub's "Sync fork" or of `git merge`.
fn synced(node: &Node) -> Option<usize> {
    let branch = node.subject.strip_prefix("Merge ")?.split('\'').nth(1)?;
    node.parents.get(1).copied().filter(|_| branch.contains(':') || branch.starts_with("upstream/"))
}

/// One commit of each author.
pub fn authors<'a>(nodes: impl Iterator<Item = &'a Node>) -> Vec<&'a Node> {
    let mut seen = std::collections::HashSet::new();
    nodes.filter(|node| seen.insert((&node.name, &node.email))).collect()
}
