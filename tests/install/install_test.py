"""Install graze in each way that users do, and build and run programs against it outside the checkout.

It takes the finished build of the preset `release`. FetchContent clones the last commit.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build"
JOBS = f"--parallel={os.cpu_count()}"
WERROR = f"-DGRAZE_WERROR={os.environ.get('GRAZE_WERROR', 'OFF')}"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wsign-conversion", "-Wshadow", "-Werror", "-fsyntax-only"]
OUTPUTS = {
    "first": "Took the coin\nShot the hero from 8.6 m\n",
    "first-c": "Landed at 10 m/s\nShot it from 4.5 m\n",
    "level": "Found the ground\n",
}


def call(*command: str | Path, **environment: str) -> str:
    done = subprocess.run(command, env={**os.environ, **environment}, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def run_programs(folder: Path, **environment: str) -> None:
    for name, wanted in OUTPUTS.items():
        printed = call(folder / name, ROOT / "examples/arena/arena.obj", **environment)
        assert printed == wanted, f"{name} printed {printed!r}"


def run_demo(prefix: Path) -> None:
    lines = call(prefix / "bin/graze", "run", prefix / "share/graze/arena/arena.json")
    assert lines == call(BUILD / "bin/graze", "run", ROOT / "examples/arena/arena.json")


def build_game(folder: Path, *options: str) -> None:
    call("cmake", "-G", "Ninja", "-S", "game", "-B", folder, *options)
    call("cmake", "--build", folder, JOBS)
    run_programs(folder)


def use_pkg_config(prefix: Path) -> None:
    package_folder = next(prefix.rglob("pkgconfig"))
    folder = prefix / "by-hand"
    folder.mkdir()
    for program, package, compiler in [
        ("first", "graze", ["g++", "-std=c++20", "game/first.cpp"]),
        ("first-c", "graze-c", ["gcc", "-std=c99", "game/first.c"]),
        ("level", "graze-io", ["g++", "-std=c++20", "game/level.cpp"]),
    ]:
        flags = call("pkg-config", "--cflags", "--libs", package, PKG_CONFIG_PATH=str(package_folder)).split()
        call(*compiler, *flags, "-o", folder / program)
    run_programs(folder, LD_LIBRARY_PATH=str(package_folder.parent))


def use(prefix: Path) -> None:
    build_game(prefix / "found", f"-DCMAKE_PREFIX_PATH={prefix}")
    run_demo(prefix)


def static_install() -> None:
    call("cmake", "--install", BUILD, "--prefix", Path("first-place").resolve())
    prefix = Path("first-place").rename("static").resolve()
    assert list(prefix.rglob("libgraze.a"))
    use(prefix)
    use_pkg_config(prefix)


def fetched_and_shared() -> None:
    commit = call("git", "-C", ROOT, "rev-parse", "HEAD").strip()
    switches = ["BUILD_SHARED_LIBS", "GRAZE_C", "GRAZE_IO", "GRAZE_INSTALL", "GRAZE_UNITY", "GRAZE_UNITY_CORE"]
    options = [f"-DGRAZE_URL={ROOT.as_uri()}", f"-DGRAZE_TAG={commit}", *(f"-D{name}=ON" for name in switches)]
    # With Clang, as the other checks use GCC's build.
    build_game(Path("fetched").resolve(), WERROR, "-DCMAKE_C_COMPILER=clang", "-DCMAKE_CXX_COMPILER=clang++", *options)
    prefix = Path("shared").resolve()
    call("cmake", "--install", "fetched", "--prefix", prefix)
    shutil.rmtree("fetched")
    assert list(prefix.rglob("libgraze.so")) and not list(prefix.rglob("*.a"))
    use(prefix)
    use_pkg_config(prefix)


def packages() -> None:
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB;TGZ", "-B", Path("packages").resolve())
    deb, tarball = next(Path("packages").glob("*.deb")), next(Path("packages").glob("*.tar.gz"))
    assert "libassimp" in call("dpkg-deb", "--field", deb, "Depends")
    call("dpkg-deb", "--extract", deb, "deb")
    use(Path("deb/usr").resolve())
    shutil.unpack_archive(tarball, "tarball")
    use(next(Path("tarball").resolve().iterdir()))


def headers() -> None:
    include = Path("static/include")
    for compiler in ["g++", "clang++", "x86_64-w64-mingw32-g++-posix"]:
        call(compiler, "-std=c++20", *STRICT, "-I", include, HERE / "beside_neighbours.cpp")
    for compiler in ["gcc", "clang"]:
        call(compiler, "-std=c99", *STRICT, "-I", include, "game/first.c")
    for header in sorted(include.rglob("*.h*")):
        call("g++", "-std=c++20", *STRICT, "-I", include, "-include", header, "-xc++", os.devnull)


def games() -> None:
    prefix = f"-DCMAKE_PREFIX_PATH={Path('static').resolve()}"
    shutil.copytree(ROOT / "examples/games", "games")
    call("cmake", "-G", "Ninja", "-S", "games", "-B", "games/build", "-DCMAKE_BUILD_TYPE=Release", prefix)
    call("cmake", "--build", "games/build", JOBS)
    call("ctest", "--test-dir", "games/build", "--output-on-failure", "--no-tests=error")


def run_check(check: Callable[[], None]) -> None:
    started = time.monotonic()
    check()
    print(f"{check.__name__.replace('_', ' ')}: passed in {time.monotonic() - started:.0f} s", flush=True)


def main() -> None:
    checks = [fetched_and_shared, headers, packages, games]
    wanted = [check for check in checks if not sys.argv[1:] or check.__name__ in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        shutil.copytree(HERE / "game", "game")
        for program in ["first.cpp", "first.c"]:
            shutil.copy(ROOT / "examples" / program, "game")
        run_check(static_install)  # which the others use
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(run_check, wanted))


if __name__ == "__main__":
    main()
