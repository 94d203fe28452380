//! Splitting a class between machines, and joining the parts.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::digest::digest;
use super::error::Error;
use crate::check::source::copies;
use crate::model::{Match, Results, Shard};

/// `K/N`: every Nth submission in order of id, starting from the Kth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShardSpec {
    index: usize,
    count: usize,
}

impl FromStr for ShardSpec {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let (index, count) = numbers
            .filter(|&(index, count)| (1..=count).contains(&index))
            .ok_or("write K/N with K from 1 to N, such as 2/4")?;
        Ok(Self { index, count })
    }
}

impl ShardSpec {
    pub fn holds(self, position: usize) -> bool {
        position % self.count == self.index - 1
    }

    /// `class` is whatever every shard must have been given alike.
    pub(super) fn of(self, class: &impl serde::Serialize) -> Shard {
        Shard { index: self.index, count: self.count, class: digest(class)[..16].to_owned() }
    }
}

/// Joins all the shards of one run. Each comes with the name to blame it by.
pub fn merge(mut parts: Vec<(String, Results)>) -> Result<Results, Error> {
    let refuse = |reason: String| Err(Error::Shards(reason));
    let Some((first_name, first)) = parts.first() else {
        return refuse("name the folders of the shards to join".into());
    };
    let mut present = BTreeSet::new();
    for (name, part) in &parts {
        let (Some(shard), Some(first_shard)) = (&part.shard, &first.shard) else {
            return refuse(format!("{name} is not a shard: it was graded without --shard K/N, so it is already whole"));
        };
        let differences = [
            ("rubrics", part.rubric.hash != first.rubric.hash),
            ("versions of corrige", part.grader != first.grader),
            ("languages", part.language != first.language),
            ("deadlines", part.deadline != first.deadline),
            ("numbers of shards", shard.count != first_shard.count),
            ("submissions, times or overrides", shard.class != first_shard.class),
        ];
        if let Some((what, _)) = differences.iter().find(|(_, differs)| *differs) {
            return refuse(format!(
                "{first_name} and {name} were graded with different {what}; grade every shard alike"
            ));
        }
        if !present.insert(shard.index) {
            return refuse(format!(
                "shard {}/{} is given twice, the second time as {name}; leave one out",
                shard.index, shard.count
            ));
        }
    }
    let count = first.shard.as_ref().map_or(0, |shard| shard.count);
    let missing = (1..=count).filter(|index| !present.contains(index)).take(20);
    let missing: Vec<String> = missing.map(|index| format!("{index}/{count}")).collect();
    if !missing.is_empty() {
        return refuse(format!("missing shard {}; grade it with --shard and name its folder too", missing.join(", ")));
    }

    let mut whole = Results { shard: None, ..parts.remove(0).1 };
    for (_, part) in parts {
        whole.submissions.extend(part.submissions);
        whole.copies.extend(part.copies);
    }
    whole.submissions.sort_by(|a, b| a.id.cmp(&b.id));
    // Pairs may straddle shards, so they are looked for again; the samples are only known to the shards.
    whole.copies.retain(|pair| pair.left.sample.is_some() || pair.right.sample.is_some());
    whole.copies.extend(copies(&whole.submissions, &[]));
    whole.copies.sort_by(Match::closest_first);
    Ok(whole)
}
