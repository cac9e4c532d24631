//! Takes a request through its stages: worked out on a thread, then made into nodes. The newest
//! request wins.

use std::sync::Arc;
use std::time::Instant;

use crate::nodes::{Builder, Models, Nodes, Style};
use crate::request::{Answer, LoadedKit, Request};
use crate::task::Task;

#[derive(Default)]
pub struct Pipeline {
    /// The request to begin next. Only one runs at a time, so dragging a slider piles up no work.
    waiting: Option<(Request, Style)>,
    stage: Stage,
    kit: Option<LoadedKit>,
    /// The meshes and textures of that kit.
    models: Models,
}

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    Working(Task<Answer>, Style),
    Building(Box<(Answer, Builder)>),
}

impl Pipeline {
    pub fn ask(&mut self, request: Request, style: Style) {
        self.waiting = Some((request, style));
        self.begin_next();
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.stage, Stage::Idle)
    }

    /// Makes the next request read its kit from the files again.
    pub fn forget_kit(&mut self) {
        self.kit = None;
    }

    /// Works until `deadline`. Returns the dungeon when all its nodes are made, or why there is none.
    pub fn advance(&mut self, deadline: Instant) -> Option<Result<(Answer, Nodes), String>> {
        if let Stage::Working(task, _) = &self.stage {
            let result = task.result()?;
            let Stage::Working(_, style) = std::mem::take(&mut self.stage) else { return None };
            if let Ok(answer) = &result {
                self.keep_kit(&answer.kit);
            }
            if self.begin_next() {
                return None;
            }
            let answer = match result {
                Ok(answer) => answer,
                Err(message) => return Some(Err(message)),
            };
            let builder = Builder::new(answer.scene.clone(), style);
            self.stage = Stage::Building(Box::new((answer, builder)));
        }
        let Stage::Building(building) = &mut self.stage else { return None };
        building.1.advance(&mut self.models, Some(deadline)).then_some(())?;
        let Stage::Building(built) = std::mem::take(&mut self.stage) else { return None };
        Some(Ok((built.0, built.1.finish())))
    }

    fn keep_kit(&mut self, loaded: &LoadedKit) {
        if !self.kit.as_ref().is_some_and(|last| Arc::ptr_eq(&last.kit, &loaded.kit)) {
            self.models.forget_kit();
        }
        self.kit = Some(loaded.clone());
    }

    /// Starts the waiting request, unless a thread is still at work. Returns whether it did.
    fn begin_next(&mut self) -> bool {
        let is_free = !matches!(self.stage, Stage::Working(..));
        let Some((request, style)) = self.waiting.take_if(|_| is_free) else { return false };
        let kit = self.kit.clone();
        self.stage = Stage::Working(Task::start(move || request.answer(kit)), style);
        true
    }
}
