//! The real viewer on a virtual screen, driven with `xdotool`.

use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use image::RgbImage;
use tempfile::TempDir;

use crate::pixels::share;

/// The columns and rows of the inspector, and of the picture.
const PANEL: [Range<u32>; 2] = [994..1280, 46..650];
const STAGE: [Range<u32>; 2] = [50..990, 46..650];
/// Where Xvfb keeps its pixels.
const SCREEN_FILE: &str = "Xvfb_screen0";

/// The time between two looks at the viewer, and how many there are before a test gives up.
const GLANCE: Duration = Duration::from_millis(200);
const PATIENCE: u32 = 1500;

const SOCKET: &str = "wayland";

/// Software rendering takes every core, so viewers take turns.
static TURN: Mutex<()> = Mutex::new(());

/// Killed when dropped, so that a failed test leaves nothing running.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Screen {
    viewer: Process,
    _compositor: Option<Process>,
    _server: Process,
    display: String,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Screen {
    /// Opens the viewer and waits for its dungeon.
    pub fn open(args: &[&str]) -> Self {
        Self::start(args, false)
    }

    /// The same, but the viewer has only a Wayland compositor, which fills the screen.
    pub fn open_on_wayland(args: &[&str]) -> Self {
        Self::start(args, true)
    }

    fn start(args: &[&str], is_wayland: bool) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir"])
            .arg(folder.path());
        let server =
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb starts");
        let mut server = Process(server);
        let display = format!(
            ":{}",
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
        );

        let mut viewer = viewer_in(folder.path(), &display);
        viewer.args(args);
        let compositor = is_wayland.then(|| weston(&display, folder.path()));
        if is_wayland {
            viewer.env_remove("DISPLAY").env("WAYLAND_DISPLAY", folder.path().join(SOCKET));
        }
        let mut screen = Self {
            _compositor: compositor,
            viewer: Process(viewer.spawn().unwrap()),
            _server: server,
            display,
            folder,
            _turn: turn,
        };
        screen.wait_for("a dungeon", |stage| share(stage, |[r, ..]| r > 120) > 0.005);
        // There is no window manager to give it the keyboard. Weston needs none, since X sends
        // keys to the window under the pointer. It must not be given the focus either: Weston 10
        // may hear the `FocusOut` that this causes but miss the `FocusIn`, and then drops every key.
        if !is_wayland {
            screen.xdotool("search --name Undercroft windowfocus --sync");
        }
        screen.rest();
        screen
    }

    /// The viewer's working folder.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn xdotool(&self, script: &str) -> String {
        let output = Command::new("xdotool")
            .args(script.split_whitespace())
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(output.status.success(), "xdotool {script}");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// Runs each script, and lets the viewer finish with it. Returns the 3D picture.
    pub fn act(&mut self, scripts: &[&str]) -> RgbImage {
        for script in scripts {
            self.xdotool(script);
            self.rest();
        }
        self.stage()
    }

    /// Clicks each place in turn. The panel knows of the pointer a frame late, so each click waits
    /// for its move.
    pub fn click(&mut self, places: &[&str]) {
        for place in places {
            self.act(&[&format!("mousemove {place}"), "click 1"]);
        }
    }

    pub fn drag(&mut self, from: &str, to: &str) {
        self.act(&[
            &format!("mousemove {from}"),
            "mousedown 1",
            &format!("mousemove {to}"),
            "mouseup 1",
        ]);
    }

    /// Kills the viewer, and starts another on a blank map.
    pub fn crash_and_restart(&mut self) {
        self.viewer.0.kill().unwrap();
        self.viewer.0.wait().unwrap();
        while share(&self.stage(), |[r, ..]| r > 120) > 0.001 {
            std::thread::sleep(GLANCE);
        }
        self.viewer =
            Process(viewer_in(self.folder(), &self.display).arg("--blank").spawn().unwrap());
        self.wait_for("a blank map", |stage| share(stage, |[r, ..]| r > 120) > 0.001);
        self.xdotool("search --name Undercroft windowfocus --sync");
        self.rest();
    }

    /// Waits until the viewer has quit, and says whether that was with success.
    pub fn wait_for_the_end(&mut self) -> bool {
        for _ in 0..PATIENCE {
            if let Some(status) = self.viewer.0.try_wait().unwrap() {
                return status.success();
            }
            std::thread::sleep(GLANCE);
        }
        panic!("gave up waiting for the viewer to quit");
    }

    /// Runs a script, and looks at the screen as often as it can until the viewer rests. Returns the
    /// least that `measure` gave.
    pub fn least_during(&mut self, script: &str, measure: impl Fn(&RgbImage) -> f32 + Sync) -> f32 {
        let (file, is_over) = (self.folder().join(SCREEN_FILE), AtomicBool::new(false));
        std::thread::scope(|scope| {
            let watcher = scope.spawn(|| {
                let mut least = f32::MAX;
                while !is_over.load(Ordering::Relaxed) {
                    least = least.min(measure(&part_of(&file, STAGE)));
                    std::thread::sleep(Duration::from_millis(10));
                }
                least
            });
            let acted = catch_unwind(AssertUnwindSafe(|| self.act(&[script])));
            is_over.store(true, Ordering::Relaxed);
            acted.and(watcher.join()).unwrap()
        })
    }

    pub fn title(&self) -> String {
        self.xdotool("search --name Undercroft getwindowname")
    }

    /// Waits until the viewer uses no processor time, which also shows that a still one does not.
    pub fn rest(&mut self) {
        let stat = format!("/proc/{}/stat", self.viewer.0.id());
        let ticks = || {
            std::fs::read_to_string(&stat).unwrap().split(' ').skip(13).take(2).collect::<String>()
        };
        let (mut last, mut still) = (String::new(), 0);
        self.wait_for("the viewer to rest", |_| {
            let now = ticks();
            still = if std::mem::replace(&mut last, now) == last { still + 1 } else { 0 };
            still == 3
        });
    }

    pub fn wait_for(
        &mut self,
        what: &str,
        mut is_there: impl FnMut(&RgbImage) -> bool,
    ) -> RgbImage {
        for _ in 0..PATIENCE {
            assert_eq!(
                self.viewer.0.try_wait().unwrap(),
                None,
                "the viewer quit while waiting for {what}"
            );
            std::thread::sleep(GLANCE);
            let picture = self.stage();
            if is_there(&picture) {
                return picture;
            }
        }
        panic!("gave up waiting for {what}");
    }

    /// The part of the window that the panels leave.
    pub fn stage(&self) -> RgbImage {
        part_of(&self.folder().join(SCREEN_FILE), STAGE)
    }

    pub fn panel(&self) -> RgbImage {
        part_of(&self.folder().join(SCREEN_FILE), PANEL)
    }
}

/// The viewer, with its working folder and its drafts in `folder`.
fn viewer_in(folder: &Path, display: &str) -> Command {
    let mut viewer = Command::new(env!("CARGO_BIN_EXE_undercroft"));
    viewer
        .args(["--quality", "low"])
        .env("DISPLAY", display)
        .env("XDG_DATA_HOME", folder)
        .current_dir(folder);
    // It would prefer the desktop that the tests are run from.
    viewer.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    viewer
}

/// Starts a compositor on an X display, and waits for its socket in `folder`.
fn weston(display: &str, folder: &Path) -> Process {
    let mut weston = Command::new("weston");
    weston.args(["--backend=x11-backend.so", "--use-pixman", "--shell=kiosk-shell.so"]);
    weston.args(["--width=1280", "--height=720", "--idle-time=0", &format!("--socket={SOCKET}")]);
    weston.env("DISPLAY", display).env("XDG_RUNTIME_DIR", folder).stderr(Stdio::null());
    let mut weston = Process(weston.spawn().unwrap());
    while !folder.join(SOCKET).exists() {
        assert_eq!(weston.0.try_wait().unwrap(), None, "Weston quit");
        std::thread::sleep(Duration::from_millis(50));
    }
    weston
}

fn part_of(screen: &Path, [columns, rows]: [Range<u32>; 2]) -> RgbImage {
    // The server's file ends with the screen, as blue, green, red and a spare byte.
    let file = std::fs::read(screen).unwrap();
    let pixels = file[file.len() - 1280 * 720 * 4..].as_chunks::<4>().0;
    RgbImage::from_fn(columns.len() as u32, rows.len() as u32, |x, y| {
        let [b, g, r, _] = pixels[((rows.start + y) * 1280 + columns.start + x) as usize];
        [r, g, b].into()
    })
}
