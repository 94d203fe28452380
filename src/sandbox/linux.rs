//! Landlock for files, seccomp for everything else.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};

use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules};
use nix::errno::Errno;
use seccompiler::BpfProgram;

use super::level::{Level, Unavailable};
use super::syscalls;

/// The newest rules that were tried. An older kernel enforces those that it knows.
const RULES: ABI = ABI::V6;
const SYSTEM: &[&str] = &[
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/nix/store",
    "/etc/ld.so.cache",
    "/dev/random",
    "/dev/urandom",
];

pub fn availability() -> Result<Level, Unavailable> {
    const ASK_VERSION: libc::c_uint = 1;
    let unavailable = |reason, fix| Err(Unavailable { reason, fix });
    // SAFETY: with this flag the call reads no memory and only returns a number.
    let abi = Errno::result(unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) });
    // SAFETY: the call takes no pointer.
    let has_seccomp = unsafe { libc::prctl(libc::PR_GET_SECCOMP) } >= 0;
    match abi {
        Err(Errno::EOPNOTSUPP) => {
            unavailable("Landlock is turned off", "add landlock to the kernel's lsm= boot option")
        }
        Err(_) => unavailable(
            "this kernel or container offers no Landlock",
            "use Linux 5.13 or later, and a container profile that allows Landlock",
        ),
        Ok(_) if !has_seccomp => unavailable("this kernel has no seccomp", "use one built with CONFIG_SECCOMP_FILTER"),
        Ok(_) if syscalls::filters().is_none() => {
            unavailable("there is no system call filter for this processor", "use an x86-64 or ARM64 computer")
        }
        Ok(abi) => Ok(Level { landlock_abi: abi as u32 }),
    }
}

pub struct Isolation {
    ruleset: OwnedFd,
    filters: &'static [BpfProgram],
}

impl Isolation {
    pub fn new(readable: &[PathBuf], scratch: Option<&Path>) -> io::Result<Self> {
        use AccessFs::{MakeDir, MakeReg, ReadDir, ReadFile, Refer, RemoveDir, RemoveFile, Truncate, WriteFile};
        // Plain files and folders: no links, devices, sockets or programs.
        let in_scratch = ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer;
        let paths = SYSTEM.iter().map(Path::new).chain(readable.iter().map(PathBuf::as_path));
        let ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(RULES))
            .and_then(|rules| rules.handle_access(AccessNet::from_all(RULES)))
            .and_then(|rules| rules.scope(Scope::from_all(RULES)))
            .and_then(Ruleset::create)
            .and_then(|rules| rules.add_rules(path_beneath_rules(paths, AccessFs::from_read(RULES))))
            .and_then(|rules| rules.add_rules(path_beneath_rules(["/dev/null"], ReadFile | WriteFile)))
            .and_then(|rules| rules.add_rules(path_beneath_rules(scratch, in_scratch)))
            .map_err(io::Error::other)?;
        match (ruleset.into(), syscalls::filters()) {
            (Some(ruleset), Some(filters)) => Ok(Self { ruleset, filters }),
            _ => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    /// Runs in the child, before exec.
    pub fn enter(&self) -> io::Result<()> {
        close_inherited_files_on_exec();
        nix::sys::prctl::set_no_new_privs()?;
        drop_capabilities()?;
        // SAFETY: the call takes a descriptor that this value keeps open, and no pointer.
        Errno::result(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.ruleset.as_raw_fd(), 0) })?;
        self.filters.iter().try_for_each(|filter| seccompiler::apply_filter(filter).map_err(|_| Errno::last().into()))
    }
}

/// Whoever started the grader may have left files open in it, which Landlock would not cover.
fn close_inherited_files_on_exec() {
    // SAFETY: the calls take no pointer and only set a flag on descriptors.
    unsafe {
        if libc::syscall(libc::SYS_close_range, 3, libc::c_uint::MAX, libc::CLOSE_RANGE_CLOEXEC) != 0 {
            for descriptor in 3..1024 {
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
        }
    }
}

/// Root keeps only the right to read, within Landlock's rules, since a runtime may be in another user's home.
fn drop_capabilities() -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    const READ_AND_SEARCH: u32 = 1 << 2;
    let mut header = [VERSION_3, 0];
    // Effective, permitted and inheritable, for the low and the high 32 capabilities.
    let mut sets = [0u32; 6];
    // SAFETY: the arrays have the layout of the kernel's structures for version 3.
    unsafe {
        Errno::result(libc::syscall(libc::SYS_capget, header.as_mut_ptr(), sets.as_mut_ptr()))?;
        sets = [sets[0] & READ_AND_SEARCH, sets[1] & READ_AND_SEARCH, 0, 0, 0, 0];
        Errno::result(libc::syscall(libc::SYS_capset, header.as_mut_ptr(), sets.as_ptr()))?;
    }
    Ok(())
}
