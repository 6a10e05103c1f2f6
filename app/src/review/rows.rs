//! The state of one concern's rows: which are shown, which are chosen, and which a fix failed for.

use std::collections::{HashMap, HashSet};

use leptos::prelude::*;
use memoria_shared::api::review::{Concern, Finding, GetGroup, Group};

use super::{FIRST_ROWS, MORE_ROWS};
use crate::server::live;
use crate::state::app;

#[derive(Clone, Copy)]
pub struct Rows {
    pub concern: Concern,
    pub group: Memo<Group>,
    /// The keys of the chosen findings.
    pub chosen: RwSignal<HashSet<String>>,
    /// The error of the last fix that failed, by the finding's key.
    pub failures: RwSignal<HashMap<String, String>>,
    /// Whether "Choose all" is waiting for the findings that the review left out.
    pub is_choosing_all: RwSignal<bool>,
    most_shown: RwSignal<usize>,
}

impl Rows {
    pub fn new(concern: Concern) -> Self {
        let (most_shown, is_choosing_all) = (RwSignal::new(FIRST_ROWS), RwSignal::new(false));
        let start = Memo::new(move |_| {
            let review = app().review.read();
            let mut groups = review.iter().flatten();
            groups.find(|group| group.concern == concern).cloned()
        });
        let needs_whole = Memo::new(move |needed: Option<&bool>| {
            let is_short = |group: &Group| {
                group.findings.len() < group.total
                    && (is_choosing_all.get() || most_shown.get() > group.findings.len())
            };
            needed == Some(&true) || start.read().as_ref().is_some_and(is_short)
        });
        let whole = live(move || needs_whole.get().then_some(GetGroup { concern }));
        let group = Memo::new(move |_| {
            whole.get().unwrap_or_else(|| start.get()).unwrap_or(Group {
                concern,
                total: 0,
                findings: Vec::new(),
                destinations: Vec::new(),
            })
        });
        let chosen = RwSignal::new(HashSet::new());
        Effect::new(move || {
            let is_whole = |group: &Group| group.findings.len() == group.total;
            if is_choosing_all.get() && group.with(is_whole) {
                let findings = group.get().findings.into_iter();
                chosen.set(findings.map(|finding| finding.key).collect());
                is_choosing_all.set(false);
            }
        });
        Self {
            concern,
            group,
            chosen,
            failures: RwSignal::default(),
            is_choosing_all,
            most_shown,
        }
    }

    /// The findings to show. Those that a fix failed for come first, so that none is folded away.
    pub fn shown(self) -> Vec<Finding> {
        let (group, failures) = (self.group.read(), self.failures.read());
        let (failed, others): (Vec<_>, Vec<_>) =
            (group.findings.iter()).partition(|finding| failures.contains_key(&finding.key));
        let shown = failed.into_iter().chain(others).take(self.most_shown.get());
        shown.cloned().collect()
    }

    pub fn has_more(self) -> bool {
        self.group.read().total > self.most_shown.get()
    }

    pub fn show_more(self) {
        self.most_shown.update(|most| *most += MORE_ROWS);
    }

    pub fn chosen_findings(self) -> Vec<Finding> {
        let (group, chosen) = (self.group.read(), self.chosen.read());
        let is_chosen = |finding: &&Finding| chosen.contains(&finding.key);
        group.findings.iter().filter(is_chosen).cloned().collect()
    }

    pub fn choose_all(self, is_chosen: bool) {
        self.chosen.set(HashSet::new());
        self.is_choosing_all.set(is_chosen);
    }
}
