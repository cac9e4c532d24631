//! Buffered output, for writing a large file in chunks.

use std::fmt;
use std::io::{self, Cursor, Seek, Write};

use serde::Serialize;
use tempfile::SpooledTempFile;

/// The size of the buffer, in bytes.
const CHUNK: usize = 256 << 10;

/// The destination of a file that is being written.
pub(crate) trait Sink: Write + Seek {
    /// Temporary space for a part of the file that can only be written later.
    fn scratch(&self) -> SpooledTempFile;
}

impl Sink for Cursor<Vec<u8>> {
    fn scratch(&self) -> SpooledTempFile {
        SpooledTempFile::new(usize::MAX)
    }
}

impl Sink for SpooledTempFile {
    fn scratch(&self) -> SpooledTempFile {
        super::scratch()
    }
}

/// A buffered writer whose `add` never fails. The first error is kept for [`check`](Self::check) or
/// [`finish`](Self::finish).
pub(crate) struct Stream<W> {
    to: W,
    pending: Vec<u8>,
    sent: usize,
    error: Option<io::Error>,
}

impl<W: Write> Stream<W> {
    pub fn new(to: W) -> Self {
        Self { to, pending: Vec::new(), sent: 0, error: None }
    }

    /// How many bytes have been added.
    pub fn length(&self) -> usize {
        self.sent + self.pending.len()
    }

    /// The buffer, for appending to.
    #[inline]
    pub fn end(&mut self) -> &mut Vec<u8> {
        if self.pending.len() >= CHUNK {
            self.send();
        }
        &mut self.pending
    }

    #[inline]
    pub fn add(&mut self, bytes: &[u8]) {
        self.end().extend_from_slice(bytes);
    }

    pub fn add_json(&mut self, value: impl Serialize) {
        serde_json::to_writer(self.end(), &value).expect("plain data can be written to memory");
    }

    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    pub fn check(&mut self) -> io::Result<()> {
        self.error.take().map_or(Ok(()), Err)
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.send();
        self.check().map(|()| self.to)
    }

    fn send(&mut self) {
        if !self.has_failed() {
            self.error = self.to.write_all(&self.pending).err();
        }
        self.sent += self.pending.len();
        self.pending.clear();
    }
}

impl Stream<SpooledTempFile> {
    /// Copies all that was added to `out`.
    pub fn copy_into(self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        copy_scratch(self.finish()?, out)
    }
}

impl<W: Write> fmt::Write for Stream<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.add(text.as_bytes());
        Ok(())
    }
}

/// Copies all of `scratch` to `out`.
pub(crate) fn copy_scratch(
    mut scratch: SpooledTempFile,
    out: &mut (impl Write + ?Sized),
) -> io::Result<()> {
    scratch.rewind()?;
    io::copy(&mut io::BufReader::with_capacity(CHUNK, scratch), out).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_arrives_in_order_and_a_full_disk_is_reported() {
        let fill = |to: &mut dyn Write| {
            let mut stream = Stream::new(to);
            (0..CHUNK as u32).for_each(|number| stream.add(&number.to_le_bytes()));
            assert_eq!(stream.length(), 4 * CHUNK);
            stream.finish().map(drop).map_err(|error| error.kind())
        };
        let mut all = Vec::new();
        assert_eq!(fill(&mut all), Ok(()));
        assert!(all.into_iter().eq((0..CHUNK as u32).flat_map(u32::to_le_bytes)));
        assert_eq!(fill(&mut &mut vec![0; CHUNK][..]), Err(io::ErrorKind::WriteZero));
    }
}
