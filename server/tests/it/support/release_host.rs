//! A stand-in for where releases live: tags in a local git repository, and files served on
//! loopback.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::{Home, files_below, write};

pub const ARCHIVE: &str = env!("MEMORIA_ARCHIVE");

pub struct ReleaseHost {
    pub home: Home,
    port: u16,
}

impl ReleaseHost {
    pub fn start() -> Self {
        let mut home = Home::new();
        home.enter_repository("memoria", None);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, files) = (
            listener.local_addr().unwrap().port(),
            home.user.join("files"),
        );
        std::thread::spawn(move || {
            listener
                .incoming()
                .flatten()
                .for_each(|stream| answer(&files, stream))
        });
        Self { home, port }
    }

    pub fn repository(&self) -> &Path {
        &self.home.folder
    }

    pub fn download_pattern(&self) -> String {
        format!("http://127.0.0.1:{}/{{version}}/{{file}}", self.port)
    }

    /// Points a user's environment at this host.
    pub fn announce_to(&self, home: &mut Home) {
        home.set("MEMORY_APP_REPO_URL", self.repository());
        home.set("RELEASE_DOWNLOAD_URL", self.download_pattern());
    }

    pub fn file(&self, tag: &str, name: &str) -> PathBuf {
        self.home.user.join("files").join(tag).join(name)
    }

    /// Releases this platform's archive, holding these executable files.
    pub fn publish(&self, tag: &str, files: &[(&str, &[u8])]) {
        let stage = self.home.user.join(tag);
        files
            .iter()
            .for_each(|(path, bytes)| drop(write(&stage.join("memoria").join(path), bytes)));
        let archive = write(&self.file(tag, ARCHIVE), "");
        let mut tar = self.home.program("sh");
        let script = "chmod -R a+x memoria && tar -cf - memoria | gzip -1 >\"$0\"";
        assert!(
            tar.current_dir(stage)
                .args(["-c", script])
                .arg(archive)
                .status()
                .unwrap()
                .success()
        );
        self.sum_up(tag);
        self.home
            .git(&["tag", "--annotate", "--message=Release", tag]);
    }

    /// Writes the checksums of a release's files.
    pub fn sum_up(&self, tag: &str) {
        let line = |file: PathBuf| {
            let sum = hex::encode(Sha256::digest(fs::read(&file).unwrap()));
            format!("{sum}  {}\n", file.file_name().unwrap().display())
        };
        write(
            &self.file(tag, "SHA256SUMS"),
            files_below(&self.file(tag, ""))
                .into_iter()
                .map(line)
                .collect::<String>(),
        );
    }

    /// Makes the connection drop halfway through a file.
    pub fn cut(&self, tag: &str, name: &str) {
        write(&self.file(tag, name).with_added_extension("cut"), "");
    }
}

fn answer(files: &Path, mut stream: TcpStream) {
    let request: Vec<_> = BufReader::new(&stream)
        .lines()
        .map_while(Result::ok)
        .take_while(|it| !it.is_empty())
        .collect();
    let file = files.join(
        request[0]
            .split(' ')
            .nth(1)
            .unwrap()
            .trim_start_matches('/'),
    );
    let (status, body) =
        fs::read(&file).map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
    let sent = if file.with_added_extension("cut").exists() {
        body.len() / 2
    } else {
        body.len()
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    let _ = stream.write_all(&[head.as_bytes(), &body[..sent]].concat());
}
