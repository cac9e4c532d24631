//! Results go to standard output or a file; progress and messages go to standard error.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use indicatif::ProgressBar;

/// The bar that is on the terminal, which must make way for a message.
pub static PROGRESS_BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// The job or the check failed: exit 1.
    Job(String),
    /// The command was used wrongly: exit 2.
    Usage(String),
}

impl<E: Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Job(error.to_string())
    }
}

impl Failure {
    /// A fault of the file at `path`.
    pub fn in_file(path: &Path, why: impl Display) -> Self {
        Self::Job(format!("{}: {why}", path.display()))
    }

    /// What went wrong, in words.
    pub fn message(&self) -> &str {
        let (Self::Job(message) | Self::Usage(message)) = self;
        message
    }

    /// Tells the user, and gives the exit code.
    pub fn report(self) -> ExitCode {
        tell(format_args!("error: {}", self.message()));
        ExitCode::from(if matches!(self, Self::Job(_)) { 1 } else { 2 })
    }
}

/// Replaces control characters, so that a name from a file cannot drive the terminal.
pub fn inert(text: impl Display) -> String {
    text.to_string().replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// Writes one message to standard error.
pub fn tell(message: impl Display) {
    // If standard error is closed there is nowhere left to complain.
    let write = || _ = writeln!(io::stderr(), "{}", inert(message));
    match PROGRESS_BAR.lock().as_deref() {
        Ok(Some(bar)) => bar.suspend(write),
        _ => write(),
    }
}

/// Names the files that were written, if there are more than the one that the user named.
pub fn tell_of_several(files: &[PathBuf]) {
    if let [first @ .., last] = files
        && !first.is_empty()
    {
        let first = Vec::from_iter(first.iter().map(|file| file.display().to_string()));
        tell(format_args!("wrote {} and {}", first.join(", "), last.display()));
    }
}

/// Tells the user of each warning.
pub fn warn(warnings: &[String]) {
    for warning in warnings {
        tell(format_args!("warning: {warning}"));
    }
}

/// Writes a result to standard output.
pub fn print(result: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    printed(out.write_all(result.as_ref()).and_then(|()| out.flush()))
}

/// Turns the result of writing to standard output into that of the command. A reader that stops early, such as `head`, is no failure.
pub fn printed(outcome: io::Result<()>) -> Result<(), Failure> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Job(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a result to a file, or to standard output if the path is `-`.
pub fn save(path: &Path, result: &[u8]) -> Result<(), Failure> {
    if path == Path::new("-") {
        return print(result);
    }
    undercroft::files::write_atomically(path, result)
        .map_err(|error| Failure::Job(format!("cannot write {}: {error}", path.display())))
}

/// A number with its noun, as in "1 gate" or "2 gates".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
