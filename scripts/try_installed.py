"""Tries the package and the command of the environment that runs this, for check-packaging."""

import json
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import networkx as nx

import lastmove
import lastmove.cluster

ENVIRONMENT = Path(sys.prefix).resolve()
COMMAND = ENVIRONMENT / "bin" / "lastmove"
PACKAGE = Path(lastmove.__file__).resolve().parent
ON_EVERY_LINUX = r"(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z))\.so"


def require(holds: object, failure: str) -> None:
    if not holds:
        raise SystemExit(f"{ENVIRONMENT.name}: {failure}")


def libraries_from_outside(process: int | str) -> set[str]:
    mapped = re.findall(r" (/\S+\.so\S*)$", Path(f"/proc/{process}/maps").read_text(), re.M)
    outside = {path for path in mapped if not Path(path).is_relative_to(ENVIRONMENT)}
    return {path for path in outside if not re.match(ON_EVERY_LINUX, Path(path).name)}


def try_package() -> None:
    require(PACKAGE.is_relative_to(ENVIRONMENT), f"the package is in {PACKAGE}")
    for name in ("py.typed", "_core.pyi"):
        require((PACKAGE / name).exists(), f"{name} is missing")
    result = lastmove.solve("node-kayles", nx.petersen_graph(), nimber=True)
    require((result.winner, result.nimber) == ("first", 1), f"the package gives {result!r}")
    require((PACKAGE / "geng").exists(), "geng is missing")
    require(len(list(lastmove.geng(5, "-c"))) == 21, "geng gives other graphs")
    (module,) = PACKAGE.glob("_core*.so")
    for name, path in re.findall(r"(\S+) => (.+?)(?: \(|$)", run("ldd", module), re.M):
        is_own = Path(path).resolve().is_relative_to(PACKAGE)
        require(is_own or re.match(ON_EVERY_LINUX, name), f"the module takes {name} from {path}")


def try_licences() -> None:
    notices = " ".join(path.name for path in PACKAGE.glob("licences/*"))
    bundled = [*PACKAGE.glob("lib/*"), *ENVIRONMENT.glob("lib/lastmove/*")]
    require(bundled, "no library is bundled")
    names = {re.split(r"[-.A-Z]", path.name.removeprefix("lib"))[0] for path in bundled}
    require("cliquer" not in names, "Cliquer, which is GPL, is bundled")
    # A Debian package is named for its library, and this one is ours.
    names.discard("lastmove_no_cliquer")
    compiled_in = {"nanobind", "robin-map", "cadical", "lemon", "cli11", "rapidjson", "page"}
    for name in names | compiled_in:
        require(name in notices, f"the licence of {name} is missing")


def run(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def try_command() -> None:
    answer = json.loads(run(COMMAND, "solve", "node-kayles", "queens:8", "--nimber", "--json"))
    require(answer["nimber"] == 3, f"the command gives {answer}")
    with subprocess.Popen([COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            line = server.stdout.readline().decode() if server.stdout else ""
            address = re.findall(r"http://127\.0\.0\.1:\d+", line)
            require(address, f"serve says {line!r}")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            require(direct.open(address[0] + "/page.js", timeout=60).read(), "the page is empty")
            outside = libraries_from_outside(server.pid)
            require(not outside, f"the command loads {outside}")
        finally:
            server.terminate()


try_package()
try_licences()
try_command()
print(f"{ENVIRONMENT.name}: the package and the command work")
