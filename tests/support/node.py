"""Programs that run on Node.js."""

import asyncio
import subprocess

from tests.support.machine import need_node_packages


async def node(folder, *command):
    need_node_packages(folder)
    options = {"cwd": folder, "capture_output": True, "text": True, "timeout": 120}
    done = await asyncio.to_thread(subprocess.run, command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
