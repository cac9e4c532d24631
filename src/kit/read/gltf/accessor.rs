//! Reads glTF accessors. The `gltf` crate's readers panic on the bad offsets, counts and types of a
//! damaged file, and cannot read quantised positions. Here each such fault is an error.

use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, buffer};

use super::{File, Problem};
use crate::kit::limits::MAX_MODEL_TRIANGLES;

const MAX_ELEMENTS: u64 = MAX_MODEL_TRIANGLES * 3 + 2;

/// How the elements of an accessor are stored.
#[derive(Clone, Copy)]
struct Encoding {
    component: ComponentType,
    width: usize,
    normalized: bool,
}

impl File<'_> {
    /// The bytes of a buffer view.
    pub(super) fn view(&self, index: Index<buffer::View>) -> Result<&[u8], Problem> {
        let view = self.document.get("buffer view", index)?;
        let start = view.byte_offset.unwrap_or_default().0 as usize;
        self.buffers
            .get(view.buffer.value())
            .and_then(|buffer| buffer.get(start..)?.get(..view.byte_length.0 as usize))
            .ok_or_else(|| {
                format!("its data is cut short: buffer view {index} reaches past the end")
            })
    }

    /// The first `N` components of each element. Missing components are 1, which suits alpha.
    pub(super) fn floats<const N: usize>(
        &self,
        index: Index<Accessor>,
    ) -> Result<Vec<[f32; N]>, Problem> {
        let accessor = self.document.get("accessor", index)?;
        let (Valid(component), Valid(kind)) = (accessor.component_type, accessor.type_) else {
            return Err(format!("accessor {index} has an unknown type"));
        };
        if accessor.count.0 > MAX_ELEMENTS {
            return Err(format!("accessor {index} is over the limit of {MAX_ELEMENTS} elements"));
        }
        let format = Encoding {
            component: component.0,
            width: kind.multiplicity(),
            normalized: accessor.normalized,
        };
        let out_of_range = || format!("accessor {index} is out of range of its data");
        let count = accessor.count.0;
        let mut elements = match accessor.buffer_view {
            Some(view) => self
                .elements(view, accessor.byte_offset.unwrap_or_default().0, count, format)?
                .ok_or_else(out_of_range)?,
            None => vec![[0.0; N]; count as usize],
        };
        if let Some(sparse) = &accessor.sparse {
            let (indices, values) = (&sparse.indices, &sparse.values);
            let Valid(component) = indices.component_type else { return Err(out_of_range()) };
            let whole = Encoding { component: component.0, width: 1, normalized: false };
            let count = sparse.count.0.min(count);
            let indices =
                self.elements(indices.buffer_view, indices.byte_offset.0, count, whole)?;
            let values = self.elements(values.buffer_view, values.byte_offset.0, count, format)?;
            let (indices, values) = indices.zip(values).ok_or_else(out_of_range)?;
            for ([position], value) in indices.into_iter().zip(values) {
                *elements.get_mut(position as usize).ok_or_else(out_of_range)? = value;
            }
        }
        Ok(elements)
    }

    /// Reads `count` elements. `None` if they reach past the end of the view.
    fn elements<const N: usize>(
        &self,
        view: Index<buffer::View>,
        offset: u64,
        count: u64,
        format: Encoding,
    ) -> Result<Option<Vec<[f32; N]>>, Problem> {
        let size = format.component.size() * format.width;
        let stride = self.document.get("buffer view", view)?.byte_stride;
        let stride = stride.map_or(size, |stride| stride.0.max(size));
        let bytes = self.view(view)?.get(offset as usize..).unwrap_or_default();
        let mut elements = bytes.chunks(stride);
        Ok((0..count).map(|_| Some(format.element(elements.next()?.get(..size)?))).collect())
    }
}

impl Encoding {
    fn element<const N: usize>(self, bytes: &[u8]) -> [f32; N] {
        let mut components = bytes.chunks_exact(self.component.size());
        [(); N].map(|()| components.next().map_or(1.0, |bytes| self.number(bytes)))
    }

    /// Decodes one component. An `f32` is exact for any vertex index under the limit.
    fn number(self, b: &[u8]) -> f32 {
        let (value, max) = match self.component {
            ComponentType::I8 => (f32::from(b[0].cast_signed()), 127.0),
            ComponentType::U8 => (f32::from(b[0]), 255.0),
            ComponentType::I16 => (f32::from(i16::from_le_bytes([b[0], b[1]])), 32767.0),
            ComponentType::U16 => (f32::from(u16::from_le_bytes([b[0], b[1]])), 65535.0),
            ComponentType::U32 => return u32::from_le_bytes([b[0], b[1], b[2], b[3]]) as f32,
            ComponentType::F32 => return f32::from_le_bytes([b[0], b[1], b[2], b[3]]),
        };
        if self.normalized { (value / max).max(-1.0) } else { value }
    }
}
