"""Runs clang-tidy on each translation unit of a build folder, once."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CONFIG = Path(__file__).resolve().parent.parent / ".clang-tidy"
# From version 22 it skips the system headers, which halves its time.
TIDY = os.environ.get("CLANG_TIDY", "clang-tidy-22")


def is_clean(build: Path, source: str) -> bool:
    command = [TIDY, "-p", str(build), "--quiet", f"--config-file={CONFIG}", source]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        print(run.stdout + run.stderr, flush=True)
    return run.returncode == 0


def main() -> int:
    build = Path(sys.argv[1])
    database = build / "compile_commands.json"
    # A kernel is listed once for each instruction set, and clang-tidy would read it as often.
    units = {entry["file"]: entry for entry in json.loads(database.read_text())}
    not_ours = ("/nanobind-static", "/page_files.cpp")
    units = {file: entry for file, entry in units.items() if not any(map(file.count, not_ours))}
    database.write_text(json.dumps(list(units.values())))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(lambda source: is_clean(build, source), units))
    print(f"clang-tidy: {sum(clean)} of {len(units)} units are clean")
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
