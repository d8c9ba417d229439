"""Short runs of the proofs that need real processes."""

import subprocess
import sys

from tests.support.browser import ROOT


def run(*arguments):
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_killed_process_loses_no_acknowledged_action_and_play_goes_on():
    assert run("benchmarks.kills", "--kills", "5").startswith("5 kills")


def test_two_processes_each_run_only_their_own_shards_timers():
    assert run("benchmarks.shards").count("posted in") == 2
