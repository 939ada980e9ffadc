"""The compiled core. It is optional: with no compiler the install goes on, and the loops run in Python."""

import sys
from glob import glob

from setuptools import Extension, setup

SOURCES = "encodings/chess_encodings/compiled/c"
core = Extension(
    "chess_encodings.compiled._core",
    sorted(glob(f"{SOURCES}/*.c")),
    depends=sorted(glob(f"{SOURCES}/*.h")),
    extra_compile_args=["-std=gnu11", "-O3", "-g0", "-fvisibility=hidden"],
    py_limited_api=True,
    optional=True,
)
setup(ext_modules=[core] if sys.byteorder == "little" else [])
