"""How the benchmarks reach referent, and name the machine."""

import os
import platform
import subprocess
from pathlib import Path

BENCH = Path(__file__).resolve().parent
LAUNCHER = BENCH.parent / "referent"
VECTOR_FLAGS = ("avx2", "avx_vnni", "avx512f", "avx512_vnni", "avx512_bf16", "amx_int8")


def classpath() -> str:
    """The launcher's own, built if need be."""
    subprocess.run([LAUNCHER, "--version"], check=True, stdout=subprocess.DEVNULL)
    built = BENCH.parent / "target" / "launcher"
    return f"{built / 'referent.jar'}:{(built / 'classpath').read_text().strip()}"


def java(program: str, *args: str, stdin: str = "") -> str:
    """Runs one of the Java files here against the product, and returns what it prints."""
    command = ["java", "-Dfile.encoding=UTF-8", "-cp", classpath(), str(BENCH / program), *args]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    fields = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines)}
    vectors = [flag for flag in VECTOR_FLAGS if flag in fields.get("flags", "").split()]
    return f"{fields.get('model name', platform.machine())} ({', '.join(vectors) or 'no AVX2'}), {os.cpu_count()} cores"
