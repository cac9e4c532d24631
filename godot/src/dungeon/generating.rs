//! Takes a dungeon from the request to the tree, a little in each frame.

use std::time::{Duration, Instant};

use godot::prelude::*;

use super::properties::unknown_gates;
use super::{UndercroftDungeon, is_in_editor};
use crate::nodes::Nodes;
use crate::request::Answer;
use crate::standing::Standing;
use crate::swap::Swap;

/// How long the main thread works in one frame. The rest of a sixtieth of a second is the game's.
const TIME_PER_FRAME: Duration = Duration::from_millis(7);

impl UndercroftDungeon {
    pub(super) fn ask(&mut self) {
        let (request, style) = self.wanted();
        self.asked = Some((request.clone(), style.clone()));
        self.pipeline.ask(request, style);
    }

    pub(super) fn reload(&mut self) {
        self.pipeline.forget_kit();
        self.ask();
    }

    pub(super) fn advance(&mut self) {
        let deadline = Instant::now() + TIME_PER_FRAME;
        if is_in_editor() && self.asked != Some(self.wanted()) {
            self.ask();
        }
        if !self.is_swapping {
            match self.pipeline.advance(deadline) {
                Some(Ok((answer, nodes))) => self.begin_swap(answer, nodes),
                Some(Err(message)) => self.fail(message),
                None => self.keep_up(),
            }
        }
        if let Some(mut swap) = self.swap.take() {
            // The game's own scenes become ready in this, and may call back.
            match self.reentrant(|| swap.advance(Some(deadline))) {
                true => self.finish_swap(),
                false => self.swap = Some(swap),
            }
        }
    }

    /// Runs `work`, during which scripts may use this node.
    pub(super) fn reentrant<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let _released = self.base_mut();
        work()
    }

    fn begin_swap(&mut self, Answer { layout, scene, mut warnings, .. }: Answer, mut nodes: Nodes) {
        warnings.extend(unknown_gates(&nodes.style));
        // A warning that still holds is not given again for each dungeon.
        for warning in
            warnings.iter().filter(|warning| !self.messages.contains(warning) && !is_in_editor())
        {
            godot_warn!("{}: {warning}", self.base().get_name());
        }
        self.say(warnings);
        let mut this = self.to_gd().upcast::<Node3D>();
        // A preview has no owner, or it would be saved with the scene.
        let owner = (!is_in_editor()).then(|| this.clone().upcast());
        let old = self.standing.take();
        let old_root = old.as_ref().map(|old| old.nodes.root.clone());
        self.is_swapping = true;
        self.swap = Some(self.reentrant(|| Swap::begin(&mut this, old_root, &mut nodes, owner)));
        self.standing = Some(Standing::new(layout, scene, nodes));
    }

    fn finish_swap(&mut self) {
        let mut gates =
            Vec::from_iter(self.standing.iter().flat_map(|standing| standing.nodes.gates.clone()));
        self.reentrant(|| gates.iter_mut().for_each(|gate| gate.settle()));
        self.is_swapping = false;
        self.signals().generated().emit();
    }

    fn fail(&mut self, message: String) {
        if !is_in_editor() {
            godot_error!("{}: {message}", self.base().get_name());
        }
        self.say(vec![message.clone()]);
        self.signals().failed().emit(&message);
    }

    /// In the editor, these are shown by the node's name in the tree.
    fn say(&mut self, messages: Vec<String>) {
        self.messages = messages;
        self.base_mut().update_configuration_warnings();
    }

    fn keep_up(&mut self) {
        let Some(standing) = &mut self.standing else { return };
        standing.relight();
        if standing.has_just_become_navigable() {
            self.signals().navigation_ready().emit();
        }
    }
}
