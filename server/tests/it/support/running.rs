//! The web server as a process, stopped when this is dropped.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub struct Running {
    pub process: Child,
    /// The line that it printed on stdout.
    pub address: String,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let address = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .next()
            .expect("an address")
            .unwrap();
        Self { process, address }
    }

    /// Waits for the first line of stderr that holds `text`.
    #[cfg(unix)]
    pub fn told(mut self, text: &str) -> String {
        let stderr = BufReader::new(self.process.stderr.take().unwrap());
        let (sender, lines) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            stderr
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let mut lines =
            std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(60)).ok());
        lines.find(|line| line.contains(text)).expect(text)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
