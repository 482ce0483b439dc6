//! The second line of defence. The engine has no I/O to offer; this holds even if it had a memory-safety bug.

/// Applies to the whole process.
pub fn limit_resources() {
    #[cfg(unix)]
    for (resource, most) in [(libc::RLIMIT_DATA, 1 << 30), (libc::RLIMIT_CORE, 0), (libc::RLIMIT_FSIZE, 0)] {
        // SAFETY: the call only reads the limit.
        unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }) };
    }
}

/// Rust's handler ends the process by calls that are denied here, so a fault would come back for ever.
pub fn die_of_faults() {
    #[cfg(unix)]
    for fault in [libc::SIGSEGV, libc::SIGBUS] {
        // SAFETY: the default action runs none of our code.
        unsafe { libc::signal(fault, libc::SIG_DFL) };
    }
}

/// Applies to the calling thread, as far as the kernel can.
pub fn confine_thread() {
    #[cfg(target_os = "linux")]
    {
        linux::deny_files();
        linux::allow_only_computing();
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr};
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    /// Memory, the pipes that are already open, clocks, and what threads and panics need.
    const ALLOWED_CALLS: [libc::c_long; 18] = [
        libc::SYS_brk,
        libc::SYS_clock_gettime,
        libc::SYS_exit,
        libc::SYS_exit_group,
        libc::SYS_futex,
        libc::SYS_getrandom,
        libc::SYS_gettimeofday,
        libc::SYS_madvise,
        libc::SYS_mmap,
        libc::SYS_mprotect,
        libc::SYS_mremap,
        libc::SYS_munmap,
        libc::SYS_read,
        libc::SYS_restart_syscall,
        libc::SYS_rt_sigprocmask,
        libc::SYS_rt_sigreturn,
        libc::SYS_write,
        libc::SYS_writev,
    ];

    pub fn deny_files() -> Option<()> {
        let ruleset = Ruleset::default().handle_access(AccessFs::from_all(ABI::V5)).ok()?;
        ruleset.handle_access(AccessNet::from_all(ABI::V5)).ok()?.create().ok()?.restrict_self().ok().map(drop)
    }

    /// Other calls fail rather than kill, since formatting a date tries to open the time zone.
    pub fn allow_only_computing() -> Option<()> {
        #[allow(clippy::useless_conversion, reason = "c_long has 32 bits on some targets")]
        let rules = ALLOWED_CALLS.into_iter().map(|call| (call.into(), Vec::new())).collect();
        let (denied, architecture) =
            (SeccompAction::Errno(libc::EPERM as u32), std::env::consts::ARCH.try_into().ok()?);
        let program: BpfProgram =
            SeccompFilter::new(rules, denied, SeccompAction::Allow, architecture).ok()?.try_into().ok()?;
        seccompiler::apply_filter(&program).ok()
    }

    #[cfg(test)]
    mod tests {
        use std::net::{TcpListener, TcpStream};

        #[test]
        fn a_confined_thread_reaches_no_file_socket_or_process() {
            let server = TcpListener::bind("127.0.0.1:0").unwrap();
            let (address, file) = (server.local_addr().unwrap(), std::env::current_exe().unwrap());
            let reached = std::thread::spawn(move || {
                super::deny_files();
                super::allow_only_computing()?;
                let spawned = std::process::Command::new(&file).arg("--list").output();
                Some([std::fs::File::open(&file).is_ok(), TcpStream::connect(address).is_ok(), spawned.is_ok()])
            });
            assert!(reached.join().unwrap().is_none_or(|reached| reached == [false; 3]));
        }
    }
}
