//! The files of a dump: one file, those of a folder, or those of an archive. Nothing is unpacked to disk.

use std::{
    cell::Cell,
    fs::File,
    io::{self, Cursor, Read},
    path::{Component, Path, PathBuf},
};

use flate2::read::MultiGzDecoder;
use walkdir::WalkDir;

/// Of all files together, once they are decompressed. 150,000 pods as kubectl prints them take about 1.5 GiB.
const MOST_BYTES: u64 = 4 << 30;

/// Counts what has been read, so that an endless or hugely compressed input ends.
#[derive(Default)]
pub struct Meter(Cell<u64>);

impl Meter {
    pub fn add(&self, bytes: usize) -> io::Result<()> {
        self.0.update(|total| total + bytes as u64);
        if self.is_exceeded() {
            return Err(io::Error::other(format!("the dump is above the limit of {} GiB", MOST_BYTES >> 30)));
        }
        Ok(())
    }

    pub fn is_exceeded(&self) -> bool {
        self.0.get() > MOST_BYTES
    }
}

struct Metered<'a, R>(R, &'a Meter);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.0.read(buffer)?;
        self.1.add(bytes).map(|()| bytes)
    }
}

pub struct Input<'a> {
    /// For messages.
    pub name: String,
    /// The folders above it and its name with no extension, from the folder or the archive that was given. It is empty
    /// for a file that was given by itself.
    pub path: Vec<String>,
    /// Whether its name says that it is YAML or JSON.
    pub is_data: bool,
    /// `None` for a log, or any other file that its name shows to hold no objects.
    pub content: Option<&'a mut dyn Read>,
}

type Visitor<'v> = &'v mut dyn FnMut(Input<'_>) -> Result<(), String>;

/// The start of a stream, and the whole stream again.
pub fn peek<R: Read>(mut from: R, bytes: u64) -> io::Result<(Vec<u8>, impl Read + use<R>)> {
    let mut head = Vec::new();
    from.by_ref().take(bytes).read_to_end(&mut head)?;
    Ok((head.clone(), Cursor::new(head).chain(from)))
}

fn decompressed<'a>(from: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (head, from) = peek(from, 2)?;
    Ok(if head == [0x1f, 0x8b] { Box::new(MultiGzDecoder::new(from)) } else { Box::new(from) })
}

/// The files below a folder, in order, without hidden ones. A link to a folder could lead in a circle, and is left out.
pub fn files_in(folder: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    let paths = entries.map(|entry| entry.map(walkdir::DirEntry::into_path));
    paths.filter(|path| path.as_ref().ok().is_none_or(|path| path.is_file()))
}

pub fn each_file(path: &Path, meter: &Meter, visit: Visitor<'_>) -> Result<(), String> {
    let name = if path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
    let failed = |error: io::Error| format!("{name}: {error}");
    if path.is_dir() {
        for file in files_in(path) {
            let file = file.map_err(|error| error.to_string())?;
            let name = file.display().to_string();
            let content = File::open(&file).map_err(|error| format!("{name}: {error}"))?;
            member(name, file.strip_prefix(path).unwrap_or(&file), content, meter, visit)?;
        }
        return Ok(());
    }
    let raw = if path == Path::new("-") { decompressed(io::stdin()) } else { File::open(path).and_then(decompressed) };
    let (head, mut content) = raw.and_then(|raw| peek(Metered(raw, meter), 512)).map_err(failed)?;
    if head.starts_with(b"PK\x03\x04") {
        return Err(format!("{name}: it is a zip archive; unpack it, and give its folder"));
    } else if head.get(257..262) != Some(b"ustar") {
        return visit(Input { name, path: Vec::new(), is_data: true, content: Some(&mut content) });
    }
    let mut archive = tar::Archive::new(content);
    for entry in archive.entries().map_err(failed)? {
        let entry = entry.map_err(failed)?;
        let inner = entry.path().map_err(failed)?.into_owned();
        if entry.header().entry_type().is_file() {
            member(format!("{name}: {}", inner.display()), &inner, entry, meter, visit)?;
        }
    }
    // gzip checks its sum only at the end.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop).map_err(failed)
}

fn member(name: String, path: &Path, mut content: impl Read, meter: &Meter, visit: Visitor<'_>) -> Result<(), String> {
    let parts = path.components().filter(|part| matches!(part, Component::Normal(_)));
    let mut path: Vec<_> = parts.map(|part| part.as_os_str().to_string_lossy().into_owned()).collect();
    let is_hidden = path.iter().any(|part| part.starts_with('.'));
    let file = path.pop().unwrap_or_default();
    let plain = file.strip_suffix(".gz").unwrap_or(&file);
    let (stem, extension) = plain.rsplit_once('.').unwrap_or((plain, ""));
    let is_data = ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    // What `cluster-info dump` has printed is often saved as text.
    let may_be_data = matches!(extension, "" | "txt") && stem != "logs";
    path.push(stem.into());
    let mut input = Input { name, path, is_data, content: None };
    let mut unpacked;
    if !is_hidden && (is_data || may_be_data) {
        let raw = decompressed(&mut content).map_err(|error| format!("{}: {error}", input.name))?;
        unpacked = Metered(raw, meter);
        input.content = Some(&mut unpacked);
    }
    visit(input)
}
