import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from metrics import cache, kernel_cache

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="owners and modes are POSIX's")


@pytest.fixture
def homeless(tmp_path, monkeypatch):
    """A cache folder that cannot be made, and the folder for temporary files."""
    (tmp_path / "home").touch()
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / "home" / name)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def test_without_a_home_the_cache_is_among_the_temporary_files(homeless):
    folder = cache.cache_folder("kernels")
    assert folder.is_dir()
    assert folder.parent.parent == homeless
    assert cache.cache_folder("kernels") == folder


@posix_only
def test_a_user_whom_the_system_does_not_know(homeless, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: Path("~no such user", name))
    assert cache.cache_folder("kernels").parent.parent == homeless


@posix_only
def test_a_folder_that_others_can_write_in_is_refused(homeless):
    cache.cache_folder("kernels").parent.chmod(0o777)
    with pytest.raises(PermissionError, match="set XDG_CACHE_HOME"):
        cache.cache_folder("kernels")


@pytest.mark.parametrize(
    "line",
    [
        "from systems.lm.callee import f",
        "from systems.lm import other, callee",
        "from systems.lm import (\n    other,\n    callee,\n)",
    ],
)
def test_the_fingerprint_follows_imports(tmp_path, monkeypatch, line):
    monkeypatch.setattr(kernel_cache, "_ROOT", tmp_path)
    (package := tmp_path / "systems" / "lm").mkdir(parents=True)
    (package / "caller.py").write_text(line)
    (package / "callee.py").write_text("from systems.lm.deep import g")

    def after_writing(name, text):
        (package / name).write_text(text)
        return kernel_cache.fingerprint(package / "caller.py", "compiler")

    first = after_writing("deep.py", "g = 1")
    assert after_writing("unrelated.py", "g = 2") == first
    assert after_writing("deep.py", "g = 2") != first


def test_only_long_unused_kernels_are_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path)
    (module := tmp_path / "module.py").touch()
    kernels, long_ago = tmp_path / "kernels", time.time() - (kernel_cache.KEPT_DAYS + 1) * 86400
    used = kernel_cache.fingerprint(module, "old")
    for name in (used, "a" * 16, "b" * 16 + "-checked", "notes"):
        (kernels / name).mkdir(parents=True)
        os.utime(kernels / name, (long_ago, long_ago))
    (kernels / ("c" * 16)).mkdir()
    assert kernel_cache.kernel_folder(module, "old", False) == kernels / used
    kernel_cache.kernel_folder(module, "new", False)
    assert {path.name for path in kernels.iterdir()} == {used, "c" * 16, "notes"}


def test_a_kernel_is_compiled_once_wherever_it_is_installed(tmp_path):
    program = (
        "from pathlib import Path\nimport metrics.cache\nfrom metrics.jit import kernel\n"
        "metrics.cache.user_cache_path = lambda name: Path(__file__).parent.parent\n"
        "@kernel\ndef double(x):\n    return 2 * x\n"
        "print(double(2), len(double.stats.cache_hits))"
    )
    printed = []
    for place in ("here", "there"):
        (tmp_path / place).mkdir()
        (script := tmp_path / place / "script.py").write_text(program)
        printed.append(subprocess.check_output([sys.executable, script], text=True).split())
    assert printed == [["4", "0"], ["4", "1"]]
