//! Child processes and folders that never outlive us, even if we are killed.

use std::{
    ffi::OsStr,
    fs::File,
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
};

use anyhow::{Context, Result, ensure};
pub use rustix::process::Signal;
use rustix::process::{Pid, kill_process};

/// A shell that runs `script` when its standard input closes, which the kernel does when we end.
/// It has its own process group, so Ctrl-C does not reach it.
fn watchdog(script: &str, argument: impl AsRef<OsStr>) -> Result<Child> {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("read _; {script}"), "sh"]).arg(argument);
    Ok(shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0).spawn()?)
}

fn end(child: &mut Child) {
    let _ = child.kill();
    let _ = child.wait();
}

pub struct Process {
    child: Child,
    watchdog: Child,
}

impl Process {
    /// Starts `command` with its output appended to `log`.
    pub fn spawn(command: &mut Command, log: &Path) -> Result<Self> {
        let log = File::options().create(true).append(true).open(log)?;
        Self::start(command.stdout(log.try_clone()?).stderr(log))
    }

    /// Starts `command` with its output as the caller has set it.
    pub fn start(command: &mut Command) -> Result<Self> {
        let child = command.stdin(Stdio::null()).spawn();
        let child = child.with_context(|| format!("cannot start {}", command.get_program().display()))?;
        Ok(Self { watchdog: watchdog(r#"kill -9 "$1""#, child.id().to_string())?, child })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&mut self, signal: Signal) -> Result<()> {
        ensure!(self.exit_status().is_none(), "the process has already ended");
        Ok(kill_process(Pid::from_child(&self.child), signal)?)
    }

    /// Waits for it to end.
    pub async fn ended(&mut self) -> Result<ExitStatus> {
        crate::eventually("the process to end", async || self.exit_status().context("it still runs")).await
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().ok()??;
        // The id is free for reuse now.
        end(&mut self.watchdog);
        Some(status)
    }
}

#[cfg(target_os = "linux")]
impl Process {
    /// The most memory that it has had resident, in MiB.
    pub fn peak_memory(&self) -> Result<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id()))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("it has ended")?;
        Ok(peak.trim().trim_end_matches(" kB").parse::<u64>()? >> 10)
    }

    pub fn open_files(&self) -> Result<usize> {
        Ok(std::fs::read_dir(format!("/proc/{}/fd", self.id()))?.count())
    }

    /// From now on it is killed if it allocates more than so many MiB, or uses more CPU seconds in all.
    pub fn cap(&self, memory: u64, cpu: u64) -> Result<()> {
        use rustix::process::{Resource, Rlimit, prlimit};
        for (resource, limit) in [(Resource::Data, Some(memory << 20)), (Resource::Cpu, Some(cpu))] {
            prlimit(Some(Pid::from_child(&self.child)), resource, Rlimit { current: limit, maximum: limit })?;
        }
        Ok(())
    }

    /// Stops only the first thread, as an endless loop would. The calling thread must outlive the process.
    pub fn freeze_main_thread(&self) -> Result<()> {
        use nix::sys::{ptrace, wait::waitpid};
        let thread = nix::unistd::Pid::from_raw(self.id().try_into()?);
        ptrace::seize(thread, ptrace::Options::empty())?;
        ptrace::interrupt(thread)?;
        Ok(waitpid(thread, None).map(drop)?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        end(&mut self.watchdog);
        end(&mut self.child);
    }
}

/// Runs a script when it is dropped, or when we end.
pub(crate) struct AtEnd(Child);

impl AtEnd {
    /// The script has `argument` as `$1`.
    pub fn new(script: &str, argument: impl AsRef<OsStr>) -> Result<Self> {
        watchdog(script, argument).map(Self)
    }
}

impl Drop for AtEnd {
    fn drop(&mut self) {
        // Waiting first closes its standard input.
        let _ = self.0.wait();
    }
}

pub struct Scratch {
    folder: tempfile::TempDir,
    watchdog: Child,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("batchguard-").tempdir()?;
        Ok(Self { watchdog: watchdog(r#"sleep 1; rm -rf -- "$1""#, folder.path())?, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<String> {
        let path = self.path().join(name);
        std::fs::write(&path, content)?;
        Ok(path.display().to_string())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        end(&mut self.watchdog);
    }
}

/// Runs a command to its end and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    ensure!(output.status.success(), "{program} failed: {stdout}{}", String::from_utf8_lossy(&output.stderr));
    Ok(stdout.into_owned())
}
