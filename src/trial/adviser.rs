//! Finds a change to a kit's manifest that really mends a finding, by making it and checking again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::fixes::{self, Fix};
use super::judge::judge;
use crate::assembly::Options;
use crate::check::{Checker, Finding, FindingKind};
use crate::kit::{Kit, KitError, Piece, PieceId, Reloader, Role};
use crate::layout::Layout;

/// The most manifests that are tried for one kit. Each is a whole loading of it.
const MOST_TRIED: usize = 60;

/// Findings of one kind about one piece, wherever it stands.
type Group = (FindingKind, Option<Role>, Option<String>);

/// Replaces the first guesses in a kit's findings with fixes that have been tried. It writes no
/// file. Keep one for all the layouts of a kit: it remembers what it has tried.
pub struct Adviser {
    kit: Kit,
    /// A built-in kit has none.
    reloader: Option<Reloader>,
    /// For each manifest that was tried, a checker of its kit, unless it does not load.
    tried: BTreeMap<String, Option<Checker>>,
    /// The fixes that have worked. One cause often gives findings of several kinds.
    proven: Vec<Fix>,
    /// What was said of the groups for which nothing works.
    hopeless: BTreeMap<Group, String>,
}

impl Adviser {
    /// For `kit`, which [`Kit::open`] made of `path`.
    pub fn new(path: impl AsRef<Path>, kit: &Kit) -> Result<Self, KitError> {
        Ok(Self {
            kit: kit.clone(),
            reloader: Reloader::of(path.as_ref())?,
            tried: BTreeMap::new(),
            proven: Vec::new(),
            hopeless: BTreeMap::new(),
        })
    }

    /// Rewrites the suggestion of each finding about a piece. It is then a change after which
    /// `layout` has no such finding and no new one, or it says that none was found.
    ///
    /// `findings` are all that [`check`](crate::check) gave for this layout and these options.
    pub fn advise(&mut self, layout: &Layout, options: Options, findings: &mut [Finding]) {
        let before: BTreeSet<_> = findings.iter().map(group).collect();
        let mut after = BTreeMap::<String, Option<BTreeSet<Group>>>::new();
        let mut advice = BTreeMap::new();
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
            finding.suggestion = advice.entry(group.clone()).or_insert_with(advise).clone();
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
        if let Some(said) = self.hopeless.get(group) {
            return said.clone();
        }
        let fresh =
            fixes::for_pieces(&reloader.text(), &suspects(&self.kit, piece, what), &self.kit);
        let mut failed = BTreeSet::new();
        for fix in self.proven.clone().into_iter().chain(fresh) {
            if !self.tried.contains_key(&fix.manifest) && self.tried.len() == MOST_TRIED {
                return "none was tried, since the kit has so many faults; mend the others first"
                    .into();
            }
            let load = || reloader.load(&fix.manifest, judge).ok().map(|kit| Checker::new(&kit));
            if works(
                &fix.manifest,
                self.tried.entry(fix.manifest.clone()).or_insert_with(load).as_ref(),
            ) {
                if !self.proven.contains(&fix) {
                    self.proven.push(fix.clone());
                }
                return fix.said;
            }
            failed.insert(fix.manifest);
        }
        let said = format!(
            "none was found: {} changes to kit.toml were tried, and none mends this; change the model itself, or the map there",
            failed.len()
        );
        self.hopeless.insert(group.clone(), said.clone());
        said
    }
}

fn group(finding: &Finding) -> Group {
    (finding.kind, finding.role, finding.piece.clone())
}

/// The piece that is blamed, then any other that the finding names, then those that it must meet.
fn suspects<'k>(kit: &'k Kit, blamed: PieceId, what: &str) -> Vec<&'k Piece> {
    let blamed = kit.piece(blamed);
    let is_named =
        |piece: &&Piece| what.contains(&format!("the {} \"{}\"", piece.role, piece.name));
    let neighbours = [Role::Post, Role::Wall].into_iter().filter(|_| blamed.role.is_shell());
    let neighbours = neighbours.filter_map(|role| kit.in_role(role).next());
    [blamed].into_iter().chain(kit.pieces().iter().find(is_named)).chain(neighbours).collect()
}
