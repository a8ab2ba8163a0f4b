"""The tests that only some systems can run, and why. conftest.py skips them elsewhere."""

import os
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
POSIX, LINUX = sys.platform != "win32", sys.platform == "linux"
IN_CI = os.environ.get("CI") == "true"  # where a missing tool is a failure

SIGNALS = (POSIX, "Windows has no signals to stop, pause or probe a process with")
SHELL = (POSIX, "it runs a POSIX shell")
LINKS = (POSIX, "Windows keeps symbolic links for administrators")
LIMITS = (POSIX, "Windows has no `resource` module")
CONTAINER = (LINUX, "it follows the Dockerfile's steps, which are Linux's")
GIT = (IN_CI or bool(shutil.which("git")), "git is missing")
NODE = (IN_CI or (ROOT / "node_modules").exists(), "node_modules is missing, and it takes Node")

# A file, which is then not even imported, or one of its tests.
NEEDS = {
    "api/test_connections.py::test_a_stop_ends_the_streams_and_waits_for_no_half_sent_head": (
        SIGNALS
    ),
    "api/test_operating.py": SIGNALS,
    "api/test_rate_limit.py::test_replicas_share_the_count_through_redis_and_carry_on_without_it": (
        SIGNALS
    ),
    "browser/test_access.py::test_no_screen_has_a_fault_that_axe_finds_or_spills_sideways": NODE,
    "browser/test_serving.py::test_the_shipped_view_library_is_the_pinned_one": NODE,
    "browser/test_on_the_site.py": NODE,
    "browser/test_site.py": NODE,
    "browser/test_site_answers.py": NODE,
    "clients/test_generated.py::test_typescript": LINKS,
    "clients/test_recipes.py": SHELL,
    "packaging/test_installs.py": GIT,
    "packaging/test_tasks.py::test_a_checkout_for_windows_has_the_same_bytes": GIT,
    "plugins/test_manifests.py::test_the_shipped_sdk_is_the_pinned_one": NODE,
    "sessions/test_changes.py::test_a_restart_of_redis_between_two_looks_loses_nothing": SIGNALS,
    "sessions/test_changes.py::test_a_stop_ends_the_streams_and_does_not_wait_for_them": SIGNALS,
    "sessions/test_deploy.py::test_the_dockerfile_installs_and_starts_as_a_user_who_is_not_root": (
        CONTAINER
    ),
    "sessions/test_deploy.py::test_the_linter_passes": (POSIX, "PyPI has no hadolint for Windows"),
    "sessions/test_faults.py": LIMITS,
    "sessions/test_imports.py::test_junk_at_the_limit_is_refused_within_the_memory": LIMITS,
    "test_readme.py::test_each_command_prints_what_the_page_shows": SHELL,
}


def why_not(name):
    """The reason that this system can't run a file or a test, if there is one."""
    can_run, reason = NEEDS.get(name, (True, None))
    return None if can_run else reason
