"""Compiles the translations and the search core, a plain C library that needs no Python headers."""

import os
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext

FOLDER = Path("mustamaija_tui/bots/native")
SOURCES = sorted(path.as_posix() for path in FOLDER.glob("*.c"))
LIBRARY = "core.dll" if sys.platform == "win32" else "core.so"
# Fused multiplications round differently, and a seed must repeat a game on every machine.
FLAGS = ["-std=c11", "-O3", "-ffp-contract=off", "-shared", "-fPIC", "-fvisibility=hidden"]
SYSTEM_COMPILER = shlex.split(os.environ.get("CC", "cc"))
# Left to itself, Zig builds for this very processor, and the wheel would not run on an older one.
ZIG = [sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline", "-s"]


def system_compiler_works():
    """Whether the system's C compiler can build a small library.

    Finding it is not enough: macOS has a `cc` that only offers to install the real one.
    """
    with TemporaryDirectory() as folder:
        trial = Path(folder, "trial.c")
        trial.write_text("#include <string.h>\nint trial;\n")
        command = [*SYSTEM_COMPILER, *FLAGS, trial, "-o", Path(folder, LIBRARY)]
        try:
            return subprocess.run(command, capture_output=True).returncode == 0
        except OSError:
            return False


class BuildLibrary(build_ext):
    """Builds the search core as a plain shared library, in place of a Python extension."""

    def get_ext_filename(self, name):
        return str(Path(*name.split(".")).with_name(LIBRARY))

    def build_extension(self, extension):
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as folder:  # Zig leaves other files beside the library.
            built = Path(folder, LIBRARY)
            caches = {"ZIG_GLOBAL_CACHE_DIR": folder, "ZIG_LOCAL_CACHE_DIR": folder}
            subprocess.run(
                [*COMPILER, *FLAGS, *SOURCES, "-o", built], check=True, env=os.environ | caches
            )
            shutil.copy(built, target)


class WheelForAnyPython(bdist_wheel):
    """Tags the wheel for this platform and any Python 3, since ctypes loads the library."""

    def get_tag(self):
        return "py3", "none", super().get_tag()[2]


COMPILER = SYSTEM_COMPILER if system_compiler_works() else ZIG

runpy.run_path("mustamaija_tui/text/catalogues.py")["compile_catalogues"]()

setup(
    # The installer asks for these before it builds, so Zig is fetched only where it is needed.
    setup_requires=["ziglang>=0.13"] if COMPILER is ZIG else [],
    ext_modules=[Extension("mustamaija_tui.bots.native.core", SOURCES)],
    cmdclass={"build_ext": BuildLibrary, "bdist_wheel": WheelForAnyPython},
)
