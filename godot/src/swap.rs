//! Puts a new dungeon's nodes in the tree and frees the old one's, a few in each frame.

use std::collections::VecDeque;
use std::time::Instant;

use godot::prelude::*;

use crate::nodes::{Nodes, Part};

pub struct Swap {
    steps: VecDeque<Step>,
    /// The owner of every new node, if they are to have one.
    owner: Option<Gd<Node>>,
}

enum Step {
    Add(Part),
    Free(Gd<Node>),
}

impl Swap {
    /// What is drawn comes first, so that the screen is not empty for a frame. All else waits until
    /// the old is gone, so that two navigation meshes, or two sets of the game's scenes, never meet.
    pub fn begin(
        parent: &mut Gd<Node3D>,
        old: Option<Gd<Node3D>>,
        new: &mut Nodes,
        owner: Option<Gd<Node>>,
    ) -> Self {
        let mut steps = VecDeque::from_iter(new.drawn.drain(..).map(Step::Add));
        if let Some(mut old) = old.filter(Gd::is_instance_valid) {
            old.set_name("old_dungeon");
            old.hide();
            // Below the root are levels, their folders, and then the parts.
            free_from_the_bottom(old.upcast(), 3, &mut steps);
        }
        steps.extend(new.others.drain(..).map(Step::Add));
        parent.add_child(&new.root);
        if let Some(owner) = &owner {
            own(new.root.clone().upcast(), owner);
        }
        Self { steps, owner }
    }

    /// Works until `deadline`, or to the end if there is none. Returns whether it is done.
    pub fn advance(&mut self, deadline: Option<Instant>) -> bool {
        while let Some(step) = self.steps.pop_front() {
            match step {
                Step::Add(part) => {
                    if let (Some(node), Some(owner)) = (part.attach(), &self.owner) {
                        own(node, owner);
                    }
                }
                Step::Free(node) if node.is_instance_valid() => node.free(),
                Step::Free(_) => {}
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        self.steps.is_empty()
    }
}

fn free_from_the_bottom(node: Gd<Node>, depth: u32, steps: &mut VecDeque<Step>) {
    if depth > 0 {
        for child in Vec::from_iter(node.get_children().iter_shared()).into_iter().rev() {
            free_from_the_bottom(child, depth - 1, steps);
        }
    }
    steps.push_back(Step::Free(node));
}

/// Gives `owner` to `node` and all below it. `find_child` finds only nodes that have one, and only
/// those are saved. The inside of one of the game's scenes stays that scene's.
fn own(mut node: Gd<Node>, owner: &Gd<Node>) {
    if !node.is_instance_valid() {
        return;
    }
    node.set_owner(owner);
    if node.get_scene_file_path().is_empty() {
        node.get_children().iter_shared().for_each(|child| own(child, owner));
    }
}
