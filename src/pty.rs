//! A child process on a pseudo-terminal.

#![allow(unsafe_code)]

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{SetArg, cfmakeraw, tcgetattr, tcsetattr};
use nix::unistd::Pid;

const WINDOW: libc::winsize = libc::winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 };

/// The leader of its own session, on a raw terminal. It is killed when dropped, and when this process dies.
pub struct Child {
    process: std::process::Child,
    master: File,
    unsent: Vec<u8>,
    sent: usize,
    reaped: bool,
    #[cfg(target_os = "linux")]
    cpu_clock: Option<nix::time::ClockId>,
}

/// What came of waiting for a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard {
    Something,
    Nothing,
    /// It no longer has the terminal open.
    Closed,
}

impl Child {
    /// `confine` is called last, so that the hooks it adds run once the child has its terminal.
    pub fn spawn(mut command: Command, confine: impl FnOnce(&mut Command)) -> io::Result<Self> {
        type Job = (Command, mpsc::Sender<io::Result<Child>>);
        // The signal that a child gets on its parent's death follows the thread that started it, so all are
        // started by one thread that lasts as long as the process.
        static SPAWNER: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
            let (sender, jobs) = mpsc::channel::<Job>();
            let serve = move || jobs.into_iter().for_each(|(command, reply)| drop(reply.send(Child::start(command))));
            // If the thread cannot start, `jobs` is dropped and every request fails below.
            drop(std::thread::Builder::new().name("spawner".into()).spawn(serve));
            sender
        });
        let parent = Pid::this();
        // SAFETY: the hook only makes system calls, which is allowed between fork and exec.
        unsafe { command.pre_exec(move || take_terminal(parent)) };
        confine(&mut command);
        let (reply, outcome) = mpsc::channel();
        drop(SPAWNER.send((command, reply)));
        outcome.recv().map_err(|_| io::Error::other("no thread to start processes from"))?
    }

    fn start(mut command: Command) -> io::Result<Self> {
        let (master, slave) = open()?;
        command.stdin(slave.try_clone()?).stdout(slave.try_clone()?).stderr(slave);
        let process = command.spawn()?;
        Ok(Self {
            #[cfg(target_os = "linux")]
            cpu_clock: nix::time::clock_getcpuclockid(Pid::from_raw(process.id().cast_signed())).ok(),
            process,
            master,
            unsent: Vec::new(),
            sent: 0,
            reaped: false,
        })
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.id().cast_signed())
    }

    /// Types `bytes`. What the terminal has no room for goes during [`Self::listen`], so this never blocks.
    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
        self.push();
    }

    fn push(&mut self) {
        match self.master.write(&self.unsent[self.sent..]) {
            Ok(count) => self.sent += count,
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            // The child has gone, which the next read reports.
            Err(_) => self.sent = self.unsent.len(),
        }
        if self.sent == self.unsent.len() {
            self.unsent.clear();
            self.sent = 0;
        }
    }

    /// Waits up to `patience` for output, and appends it to `into`.
    pub fn listen(&mut self, into: &mut Vec<u8>, patience: Duration) -> io::Result<Heard> {
        let wanted = if self.unsent.is_empty() { PollFlags::POLLIN } else { PollFlags::POLLIN | PollFlags::POLLOUT };
        let timeout = PollTimeout::try_from(patience).unwrap_or(PollTimeout::MAX);
        match poll(&mut [PollFd::new(self.master.as_fd(), wanted)], timeout) {
            Ok(0) => return Ok(Heard::Nothing),
            Ok(_) | Err(Errno::EINTR) => {}
            Err(error) => return Err(error.into()),
        }
        if !self.unsent.is_empty() {
            self.push();
        }
        let mut chunk = [0; 4096];
        match self.master.read(&mut chunk) {
            Ok(0) => return Ok(Heard::Closed),
            Ok(count) => into.extend_from_slice(&chunk[..count]),
            Err(error) if error.raw_os_error() == Some(libc::EIO) => return Ok(Heard::Closed),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(error) => return Err(error),
        }
        Ok(Heard::Something)
    }

    pub fn signal(&self, signal: Signal) {
        // It is reaped only by `kill`, so the id is still its own.
        let _ = kill(self.pid(), signal);
    }

    /// Whether it has ended. It is not reaped, so its CPU time can still be read.
    pub fn has_ended(&self) -> bool {
        // SAFETY: zeroes are a valid `siginfo_t`, and the call only fills it.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            let failed = libc::waitid(libc::P_PID, self.id(), &mut info, libc::WEXITED | libc::WNOHANG | libc::WNOWAIT);
            failed != 0 || info.si_signo != 0
        }
    }

    /// Kills it, and tells how it ended: by this signal, unless it was already ending.
    pub fn kill(mut self) -> io::Result<ExitStatus> {
        self.reap()
    }

    fn reap(&mut self) -> io::Result<ExitStatus> {
        // Without the sandbox it may have children, which share its group.
        let _ = nix::sys::signal::killpg(self.pid(), Signal::SIGKILL);
        self.reaped = true;
        self.process.wait()
    }

    /// The CPU time of all its threads.
    #[cfg(target_os = "linux")]
    pub fn cpu_time(&self) -> Option<Duration> {
        self.cpu_clock?.now().ok().map(Duration::from)
    }

    #[cfg(target_os = "linux")]
    pub fn threads(&self) -> u64 {
        use std::os::unix::fs::MetadataExt;
        // The folder has a link for each thread, and the two of any folder.
        std::fs::metadata(format!("/proc/{}/task", self.id())).map_or(0, |folder| folder.nlink().saturating_sub(2))
    }

    /// Whether every thread waits for something other than a processor or the disk.
    #[cfg(target_os = "linux")]
    pub fn is_blocked(&self) -> bool {
        let Ok(threads) = std::fs::read_dir(format!("/proc/{}/task", self.id())) else { return true };
        threads.flatten().all(|thread| {
            let stat = std::fs::read(thread.path().join("stat")).unwrap_or_default();
            let state = stat.iter().rposition(|&byte| byte == b')').and_then(|name_end| stat.get(name_end + 2));
            !matches!(state, Some(b'R' | b'D' | b'T' | b't'))
        })
    }

    #[cfg(target_os = "macos")]
    fn task(&self) -> Option<libc::proc_taskinfo> {
        let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
        let mut task = std::mem::MaybeUninit::<libc::proc_taskinfo>::uninit();
        // SAFETY: the buffer has the size given, and is read only if the kernel filled all of it.
        unsafe {
            let filled =
                libc::proc_pidinfo(self.pid().as_raw(), libc::PROC_PIDTASKINFO, 0, task.as_mut_ptr().cast(), size);
            (filled == size).then(|| task.assume_init())
        }
    }

    /// The CPU time of all its threads.
    #[cfg(target_os = "macos")]
    #[allow(deprecated, reason = "libc points to another crate for this one call")]
    pub fn cpu_time(&self) -> Option<Duration> {
        let mut tick = libc::mach_timebase_info { numer: 1, denom: 1 };
        // SAFETY: the call only fills the structure that it is given.
        unsafe { libc::mach_timebase_info(&mut tick) };
        let ticks = self.task().map(|task| task.pti_total_user + task.pti_total_system)?;
        Some(Duration::from_nanos(ticks * u64::from(tick.numer) / u64::from(tick.denom)))
    }

    #[cfg(target_os = "macos")]
    pub fn threads(&self) -> u64 {
        self.task().map_or(0, |task| task.pti_threadnum.unsigned_abs().into())
    }

    /// Whether every thread waits for something other than a processor.
    #[cfg(target_os = "macos")]
    pub fn is_blocked(&self) -> bool {
        self.task().is_none_or(|task| task.pti_numrunning == 0)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // Once reaped, its id may be someone else's.
        if !self.reaped {
            let _ = self.reap();
        }
    }
}

/// Both ends close on exec, so that no child inherits another's terminal.
fn open() -> io::Result<(File, File)> {
    let device = |path: &str| OpenOptions::new().read(true).write(true).custom_flags(libc::O_NOCTTY).open(path);
    // SAFETY: the descriptor is the master of a new pseudo-terminal, and is owned by nothing else.
    let master = unsafe { nix::pty::PtyMaster::from_owned_fd(device("/dev/ptmx")?.into()) };
    nix::pty::grantpt(&master)?;
    nix::pty::unlockpt(&master)?;
    // SAFETY: the name is kept in a static buffer, and only the spawning thread gets here.
    let slave = device(&unsafe { nix::pty::ptsname(&master) }?)?;
    let mut mode = tcgetattr(&slave)?;
    cfmakeraw(&mut mode);
    tcsetattr(&slave, SetArg::TCSANOW, &mode)?;
    // SAFETY: the request reads one `winsize`, which outlives the call.
    Errno::result(unsafe { libc::ioctl(std::os::fd::AsRawFd::as_raw_fd(&slave), libc::TIOCSWINSZ, &WINDOW) })?;
    fcntl(&master, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    Ok((File::from(std::os::fd::OwnedFd::from(master)), slave))
}

/// Runs in the child, before exec.
fn take_terminal(parent: Pid) -> io::Result<()> {
    nix::unistd::setsid()?;
    // A grader run in the background or under nohup ignores these, which a child would inherit.
    for signal in [Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM] {
        // SAFETY: the default action runs no code of ours.
        unsafe { nix::sys::signal::signal(signal, nix::sys::signal::SigHandler::SigDfl) }?;
    }
    // SAFETY: the request takes a plain number.
    Errno::result(unsafe { libc::ioctl(0, libc::TIOCSCTTY as _, 0) })?;
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?;
    if Pid::parent() == parent { Ok(()) } else { Err(Errno::ESRCH.into()) }
}
