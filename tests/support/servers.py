"""Real servers for the tests, started on loopback from the programs on this machine."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from uuid import uuid4

import psutil
import psycopg
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=40):
    """Polls another process, whose clock a test cannot move."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {condition}"
        time.sleep(0.02)
    return value


def limit_files(pids, size, user=None):
    """Sets the size beyond which these processes, which run as that user, can write no file."""
    for pid in pids:
        command = ["prlimit", f"--pid={pid}", f"--fsize={size}:"]
        done = subprocess.run(command, user=user, capture_output=True, text=True)
        assert done.returncode == 0 or "No such process" in done.stderr, done.stderr


def find_postgres():
    """The folder of a PostgreSQL that has pgvector, or None."""
    configs = [shutil.which("pg_config"), *Path("/usr/lib/postgresql").glob("*/bin/pg_config")]
    for config in filter(None, configs):
        asked = subprocess.run([config, "--bindir", "--sharedir"], capture_output=True, text=True)
        if asked.returncode == 0:
            binaries, shared = map(Path, asked.stdout.splitlines())
            if (binaries / "initdb").exists() and (shared / "extension/vector.control").exists():
                return binaries
    return None


class Postgres:
    def __init__(self, binaries, durable=False):
        self.binaries = binaries
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="thinklink-pg-"))
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self.options = (
            f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c max_connections=300 "
        )
        if not durable:
            self.options += (
                "-c fsync=off -c autovacuum=off -c wal_level=minimal -c max_wal_senders=0"
            )
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "-w", "-l", self.folder / "log", "-o", self.options, "start")

    def stop(self):
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")

    def fill_disk(self):
        """It stops at its next commit, as it does when the disk of its log is full."""
        pid = int((self.folder / "data/postmaster.pid").read_text().split()[0])
        self._doomed = psutil.Process(pid)
        limit_files([pid], 1, self.user)  # first, so that any later child inherits it
        limit_files([each.pid for each in self._doomed.children()], 1, self.user)

    def start_once_stopped(self):
        wait_until(lambda: not self._doomed.is_running())
        self.start()

    def url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def new_database(self, template="template1"):
        name = f"test_{uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self.binaries / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)


def find_pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class PgBouncer:
    """In transaction mode, handing its sessions out in turn."""

    def __init__(self, program, postgres):
        self.postgres = postgres
        self.port = free_port()
        users, settings = (postgres.folder / f"{self.port}.{end}" for end in ("txt", "ini"))
        users.write_text('"postgres" "hunter2"\n')
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = md5\nauth_file = {users}\nmax_client_conn = 300\n"
            "pool_mode = transaction\nserver_round_robin = 1\n"
        )
        self.command = [program, "--quiet", settings]

    def __enter__(self):
        self.process = subprocess.Popen(self.command, user=self.postgres.user)
        wait_until(self._answers)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def in_front_of(self, url):
        return f"postgresql://postgres:hunter2@127.0.0.1:{self.port}/{url.rsplit('/')[-1]}"

    def _answers(self):
        assert self.process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Redis:
    def __init__(self, program, *options):
        self.port = free_port()
        self.url = f"redis://:hunter2@127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.command = [program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.command += options

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """It always starts empty."""
        command = [*self.command, "--requirepass", "hunter2"]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(self._answers)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False
