"""Compiles the translations, and the search core unless there is no compiler."""

import runpy
import sys
from pathlib import Path

from setuptools import Extension, setup

SOURCES = Path("mustamaija_tui/bots/native")

runpy.run_path("mustamaija_tui/text/catalogues.py")["compile_catalogues"]()

setup(
    ext_modules=[
        Extension(
            "mustamaija_tui.bots._native",
            sources=sorted(path.as_posix() for path in SOURCES.glob("*.c")),
            depends=sorted(path.as_posix() for path in SOURCES.glob("*.h")),
            # Debian and others build extensions at -O2, which leaves the network's loops scalar.
            extra_compile_args=[] if sys.platform == "win32" else ["-O3", "-fvisibility=hidden"],
            define_macros=[("Py_LIMITED_API", "0x030B0000")],
            py_limited_api=True,
            optional=True,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
