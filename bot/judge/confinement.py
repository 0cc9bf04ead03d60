"""What a program may do on Linux. Landlock limits the files that it opens, and seccomp its other calls of the system.

Both bind a process and all that it starts, for good, and neither needs root. Only Linux can import this.
"""

import ctypes
import errno
import fcntl
import os
import resource
import sys
import termios
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import pyseccomp as seccomp
from landlock import FSAccess, Ruleset

assert sys.platform == "linux"

MOST_THREADS = 256
_SYSTEM = """
    usr/bin usr/sbin usr/lib* usr/include usr/share bin lib* usr/local/bin usr/local/lib* usr/local/include
    etc/ld.so.* etc/localtime etc/passwd etc/nsswitch.conf etc/ssl/openssl.cnf etc/fpc* etc/java* etc/python* etc/mono
    proc/cpuinfo proc/meminfo proc/stat sys/devices/system/cpu dev/zero dev/random dev/urandom
"""
_INSTALLATION = "bin lib lib64 libexec include conf pyvenv.cfg shims versions version plugins pyenv.d"
"""The parts of an installed language, pyenv's too. What else lies beside them may be a home folder, or the bot's."""
_CALLS = """
    read readv pread64 preadv write writev pwrite64 pwritev lseek _llseek sendfile close close_range dup dup2 dup3
    creat ftruncate ftruncate64 fsync fdatasync fadvise64 umask mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 stat stat64 lstat lstat64 fstat fstat64 newfstatat fstatat64 statx statfs fstatfs
    access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir
    pipe pipe2 socketpair recvfrom getsockname eventfd2 poll ppoll select _newselect pselect6
    epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    brk mmap mmap2 munmap mremap mprotect madvise mincore msync membarrier cacheflush
    clone fork vfork execve exit exit_group wait4 waitid futex futex_time64 rseq set_tid_address set_robust_list
    prctl arch_prctl set_thread_area set_tls sched_yield sched_getaffinity sched_getparam sched_getscheduler getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall
    pause alarm setitimer nanosleep clock_nanosleep clock_gettime clock_gettime64 clock_getres gettimeofday time times
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getuid32 geteuid32 getgid32 getegid32 getgroups
    getrlimit ugetrlimit setrlimit getrusage getrandom sysinfo uname
"""
"""None of these opens a connection, makes a link, changes a file's rights or touches another process."""


def restriction(private: Sequence[Path], folder: Path, tools: Sequence[Path]) -> Callable[[], None]:
    """A function for a new process to call. From then on it writes only in the folder, and can run these tools.

    The private folders stay closed even if they lie among the system's.
    """
    places = [path for pattern in _SYSTEM.split() for path in Path("/").glob(pattern)]
    places += [path for tool in (Path(sys.executable), *tools) for path in _installation(tool)]
    readable = {part for place in places if place.exists() for part in _without(private, place.resolve())}

    def restrict() -> None:
        _limit_processes()
        _limit_files(readable, folder)
        _limit_calls()

    return restrict


def _without(private: Sequence[Path], place: Path) -> Iterator[Path]:
    """The place, or all its parts but the private ones. Landlock has no rule that forbids."""
    if not any(folder.is_relative_to(place) for folder in private):
        yield place
    elif place not in private:
        for part in place.iterdir():
            if not part.is_symlink():
                yield from _without(private, part)


def _installation(tool: Path) -> Iterator[Path]:
    """The files of an interpreter or compiler, and of the Python that a virtual environment was made from."""
    yield tool
    for folder in (tool.parent, tool.resolve().parent, Path(sys.base_prefix, "bin")):
        if folder.name in ("bin", "shims"):
            yield from (folder.parent / part for part in _INSTALLATION.split())


def _limit_processes() -> None:
    """Keeps a loop of forks from using up the user's processes. If memory runs out, the system ends these first."""
    present = int(Path("/proc/loadavg").read_text().split()[3].split("/")[1])
    with suppress(ValueError):  # The limit is lower already.
        resource.setrlimit(resource.RLIMIT_NPROC, (present + MOST_THREADS,) * 2)
    Path("/proc/self/oom_score_adj").write_text("1000")


def _limit_files(readable: Iterable[Path], folder: Path) -> None:
    ctypes.set_errno(0)  # The library would take an earlier error for its own.
    files, reading = Ruleset(), FSAccess.READ_FILE | FSAccess.EXECUTE
    for path in (*readable, Path("/proc/self")):
        files.allow(path, rules=reading | FSAccess.READ_DIR if path.is_dir() else reading)
    files.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    files.allow(folder)
    files.apply()


def _limit_calls() -> None:
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))

    def allow(names: str, argument: int, *values: int, mask: int = 2**64 - 1) -> None:
        for name in names.split():
            for value in values:
                calls.add_rule(seccomp.ALLOW, name, seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value))

    for name in _CALLS.split():
        calls.add_rule(seccomp.ALLOW, name)
    # Before Linux 6.2, Landlock lets a file that is opened for reading be emptied.
    modes = (os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_WRONLY | os.O_TRUNC, os.O_RDWR | os.O_TRUNC)
    allow("open", 1, *modes, mask=os.O_ACCMODE | os.O_TRUNC)
    allow("openat", 2, *modes, mask=os.O_ACCMODE | os.O_TRUNC)
    allow("kill tgkill prlimit64", 0, 0, os.getpid())
    allow("sendto", 4, 0)  # With no address, so only within a pair of its own sockets.
    flags = (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL)
    allow("fcntl fcntl64", 1, fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, *flags)
    allow("ioctl", 1, termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.FIONREAD)
    for name in ("setsid", "setpgid"):  # They seem to work, but every child stays in the group that is ended.
        calls.add_rule(seccomp.ERRNO(0), name)
    calls.load()
