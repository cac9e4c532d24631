//! The two stacks behind undo and redo.

/// Steps that can be taken back and made again. Each is a list of the changes that reverse it.
#[derive(Clone, Debug)]
pub(super) struct Steps<T> {
    undo: Vec<Vec<T>>,
    redo: Vec<Vec<T>>,
    /// How many steps `undo` held at the last save, unless that state is out of reach.
    saved: Option<usize>,
    /// Whether the last step is the stroke being drawn.
    in_stroke: bool,
}

impl<T> Default for Steps<T> {
    fn default() -> Self {
        Self { undo: Vec::new(), redo: Vec::new(), saved: Some(0), in_stroke: false }
    }
}

impl<T> Steps<T> {
    pub fn end_stroke(&mut self) {
        self.in_stroke = false;
    }

    /// Adds the changes that reverse an edit, to the stroke if there is one.
    pub fn record(&mut self, inverse: Vec<T>) {
        if inverse.is_empty() {
            return;
        }
        self.redo.clear();
        self.saved = self.saved.filter(|&steps| steps <= self.undo.len());
        match self.undo.last_mut() {
            Some(stroke) if self.in_stroke => stroke.extend(inverse),
            _ => self.undo.push(inverse),
        }
        self.in_stroke = true;
    }

    /// Has `make` take back the last step. It gives the changes that reverse that, and its result.
    pub fn undo<R>(&mut self, make: impl FnOnce(Vec<T>) -> (Vec<T>, R)) -> Option<R> {
        self.end_stroke();
        let (inverse, result) = make(self.undo.pop()?);
        self.redo.push(inverse);
        Some(result)
    }

    pub fn redo<R>(&mut self, make: impl FnOnce(Vec<T>) -> (Vec<T>, R)) -> Option<R> {
        self.end_stroke();
        let (inverse, result) = make(self.redo.pop()?);
        self.undo.push(inverse);
        Some(result)
    }

    /// All that would reverse the steps so far.
    pub fn made(&self) -> impl Iterator<Item = &T> {
        self.undo.iter().flatten()
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn mark_saved(&mut self) {
        self.end_stroke();
        self.saved = Some(self.undo.len());
    }

    pub fn is_saved(&self) -> bool {
        self.saved == Some(self.undo.len())
    }
}
