//! Finds a change to a kit's manifest that fixes a finding of `check`, by trying it and rechecking.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::fixes::{self, Fix};
use super::validate::validate;
use crate::assembly::Options;
use crate::check::{Checker, Finding, FindingKind};
use crate::kit::{Kit, KitError, Piece, PieceId, Reloader, Role};
use crate::layout::Layout;

/// The maximum number of manifests to try for one kit. Each try loads the whole kit.
const MAX_TRIED: usize = 60;

/// Findings of one kind about one piece, wherever it stands.
type Group = (FindingKind, Option<Role>, Option<String>);

/// Replaces the untested suggestions in a kit's findings with fixes that have been tried. It writes
/// no file. Reuse one for all the layouts of a kit, since it caches what it has tried.
pub struct Adviser {
    kit: Kit,
    /// `None` for a built-in kit.
    reloader: Option<Reloader>,
    /// For each manifest that was tried, a checker of its kit, unless it does not load.
    tried: BTreeMap<String, Option<Checker>>,
    /// The fixes that have worked. One cause often gives findings of several kinds.
    proven: Vec<Fix>,
    /// The message for each group that no fix works for.
    unfixable: BTreeMap<Group, String>,
}

impl Adviser {
    /// An adviser for `kit`, which [`Kit::open`] loaded from `path`.
    pub fn new(path: impl AsRef<Path>, kit: &Kit) -> Result<Self, KitError> {
        Ok(Self {
            kit: kit.clone(),
            reloader: Reloader::of(path.as_ref())?,
            tried: BTreeMap::new(),
            proven: Vec::new(),
            unfixable: BTreeMap::new(),
        })
    }

    /// Rewrites the suggestion of each finding about a piece. It is then a change after which
    /// `layout` has no such finding and no new one, or it says that none was found.
    ///
    /// `findings` are all that [`check`](crate::check) gave for this layout and these options.
    pub fn advise(&mut self, layout: &Layout, options: Options, findings: &mut [Finding]) {
        let before: BTreeSet<_> = findings.iter().map(group).collect();
        let mut after = BTreeMap::<String, Option<BTreeSet<Group>>>::new();
        let mut by_group = BTreeMap::new();
        for finding in findings {
            let Some((piece, what)) = &finding.blamed else { continue };
            let group = group(finding);
            let advise = || {
                self.first_that_works(&group, *piece, what, |manifest, checker| {
                    let check =
                        || Some(checker?.check(layout, options).iter().map(self::group).collect());
                    let left = after.entry(manifest.into()).or_insert_with(check);
                    left.as_ref()
                        .is_some_and(|left| !left.contains(&group) && left.is_subset(&before))
                })
            };
            finding.suggestion = by_group.entry(group.clone()).or_insert_with(advise).clone();
        }
    }

    fn first_that_works(
        &mut self,
        group: &Group,
        piece: PieceId,
        what: &str,
        mut works: impl FnMut(&str, Option<&Checker>) -> bool,
    ) -> String {
        let Some(reloader) = &mut self.reloader else {
            return "none, since the kit is built in; change the map there, or use another kit"
                .into();
        };
        if let Some(advice) = self.unfixable.get(group) {
            return advice.clone();
        }
        let fresh =
            fixes::for_pieces(&reloader.text(), &suspects(&self.kit, piece, what), &self.kit);
        let mut failed = BTreeSet::new();
        for fix in self.proven.clone().into_iter().chain(fresh) {
            if !self.tried.contains_key(&fix.manifest) && self.tried.len() == MAX_TRIED {
                return "none was tried, since the kit has so many faults; mend the others first"
                    .into();
            }
            let load = || reloader.load(&fix.manifest, validate).ok().map(|kit| Checker::new(&kit));
            let checker = self.tried.entry(fix.manifest.clone()).or_insert_with(load);
            if works(&fix.manifest, checker.as_ref()) {
                if !self.proven.contains(&fix) {
                    self.proven.push(fix.clone());
                }
                return fix.advice;
            }
            failed.insert(fix.manifest);
        }
        let advice = format!(
            "none was found: {} changes to kit.toml were tried, and none mends this; change the model itself, or the map there",
            failed.len()
        );
        self.unfixable.insert(group.clone(), advice.clone());
        advice
    }
}

fn group(finding: &Finding) -> Group {
    (finding.kind, finding.role, finding.piece.clone())
}

/// The pieces to try changing: the blamed one, any other that `what` names, then a post and a wall.
fn suspects<'k>(kit: &'k Kit, blamed: PieceId, what: &str) -> Vec<&'k Piece> {
    let blamed = kit.piece(blamed);
    let is_named =
        |piece: &&Piece| what.contains(&format!("the {} \"{}\"", piece.role, piece.name));
    let neighbours = [Role::Post, Role::Wall].into_iter().filter(|_| blamed.role.is_shell());
    let neighbours = neighbours.filter_map(|role| kit.in_role(role).next());
    [blamed].into_iter().chain(kit.pieces().iter().find(is_named)).chain(neighbours).collect()
}
