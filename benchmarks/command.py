"""The time and memory of a `teachbs` command."""

import subprocess
import sys
import time

import psutil


def command_cost(*arguments: str) -> str:
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "teachbs_lsp", *arguments], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    if process.returncode not in (0, 1):
        raise RuntimeError(f"teachbs {arguments[0]} exited with {process.returncode}")
    return f"{time.perf_counter() - started:.1f} s, {peak / 1e6:.0f} MB"
