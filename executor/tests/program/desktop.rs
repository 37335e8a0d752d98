//! A virtual display with a window manager, and a hand on its keyboard and mouse.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

/// Killed when it is dropped, as by a crash.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Desktop {
    pub display: String,
    _processes: [Process; 2],
}

/// Software rendering on a busy machine can take seconds a frame.
#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(180), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "800x600x24", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb is missing; run scripts/setup --tests"));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let manager =
            Command::new("openbox").env("DISPLAY", &display).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let desktop = Self { display, _processes: [Process(manager.unwrap()), server] };
        wait_for("the window manager", || desktop.output("xdotool", "get_num_desktops"));
        desktop
    }

    /// Starts a program, and waits until its window has the keyboard and shows a picture.
    pub fn launch(&self, mut command: Command) -> Process {
        let game = Process(command.env("DISPLAY", &self.display).stdout(Stdio::null()).spawn().unwrap());
        wait_for("the window", || {
            self.output("xdotool", "getactivewindow getwindowname").filter(|name| name.starts_with(b"Pawnkit"))
        });
        self.wait_for_picture();
        game
    }

    pub fn wait_for_picture(&self) {
        wait_for("a picture that is not blank", || (self.colours() > 200).then_some(()));
    }

    pub fn xdotool(&self, arguments: &str) {
        self.output("xdotool", arguments).unwrap();
    }

    /// Whether a grab keeps the cursor from the desktop's corner, where no small window is.
    pub fn holds_cursor(&self) -> bool {
        self.xdotool("mousemove 799 599");
        !self.output("xdotool", "getmouselocation").unwrap().starts_with(b"x:799 y:599")
    }

    /// Red, green and blue of each pixel, in rows of 800.
    pub fn picture(&self) -> Vec<u8> {
        self.output("import", "-silent -window root -depth 8 rgb:-").unwrap()
    }

    fn colours(&self) -> usize {
        let picture = self.picture();
        picture[picture.len() / 6 / 3 * 3..].chunks(3).collect::<std::collections::HashSet<_>>().len()
    }

    fn output(&self, program: &str, arguments: &str) -> Option<Vec<u8>> {
        let output = Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        output.status.success().then_some(output.stdout)
    }
}
