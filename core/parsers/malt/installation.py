"""Finding Java and MaltParser, and remembering the user's copy."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from functools import cache
from pathlib import Path

from core.errors import FileError, ParserError, TreebenchError
from core.files import write_file
from core.folders import config_folder, data_folder
from core.leftovers import temporary
from core.progress import SILENT, Progress

DOWNLOAD_PAGE = "https://www.maltparser.org/download.html"
OFFICIAL = "https://maltparser.org/dist/maltparser-1.9.2.tar.gz"
MAX_DOWNLOAD_BYTES = 200 * 2**20
SETTING_VERSION = 1
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)

_GET_JAVA = "Install Java 11 or later (on Debian and Ubuntu, default-jre-headless), or set JAVA_HOME."
_GET_MALT = f"Get it from {DOWNLOAD_PAGE} and choose it in the window, or set TREEBENCH_MALT_JAR to its jar."


def is_ready() -> bool:
    """Whether there are a Java and a jar to try. Starts no process."""
    jar = _chosen_jar()
    return bool(jar and jar.is_file() and _java_program())


def find_java() -> Path:
    java = _java_program()
    if java is None:
        raise ParserError(f"MaltParser needs Java, which was not found. {_GET_JAVA}")
    _check_java(java)
    return java


def _java_program() -> Path | None:
    home = os.environ.get("JAVA_HOME")
    found = (home and shutil.which("java", path=Path(home, "bin"))) or shutil.which("java")
    return Path(found).absolute() if found else None


@cache
def _check_java(java: Path) -> None:
    try:
        answer = subprocess.run([java, "-version"], capture_output=True, timeout=60, creationflags=NO_WINDOW)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ParserError(f"{java} does not start. {_GET_JAVA}") from error
    version = re.search(rb'version "(?:1\.)?(\d+)(?:\.0_(\d+))?', answer.stderr)
    if answer.returncode or not version:
        raise ParserError(f"{java} does not start. {_GET_JAVA}")
    # Older ones lack MaxRAMPercentage, and the oldest would ignore the serial filter in silence.
    major, update = int(version[1]), int(version[2] or 0)
    if major < 10 and not (major == 8 and update >= 191):
        raise ParserError(f"{java} is too old. {_GET_JAVA}")


def find_jar() -> Path:
    jar = _chosen_jar()
    if jar is None:
        raise ParserError(f"MaltParser is not set up. {_GET_MALT}")
    if not jar.is_file():
        raise ParserError(f"MaltParser's jar {jar} does not exist. {_GET_MALT}")
    libraries_of(jar)
    return jar


def _setting_file() -> Path:
    return config_folder() / "maltparser.json"


def _chosen_jar() -> Path | None:
    if named := os.environ.get("TREEBENCH_MALT_JAR"):
        return Path(named).expanduser().resolve()
    try:
        return Path(json.loads(_setting_file().read_bytes())["jar"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def libraries_of(jar: Path) -> list[str]:
    """The files that must lie beside the jar. Raises an error unless this is a whole MaltParser 1.9."""
    try:
        with zipfile.ZipFile(jar) as archive, archive.open("META-INF/MANIFEST.MF") as entry:
            manifest = re.sub(r"\r?\n ", "", entry.read(2**16).decode(errors="replace"))
    except OSError as error:
        raise ParserError(f"{jar}: {error.strerror or error}.") from error
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError):
        manifest = ""
    if "Main-Class: org.maltparser.Malt" not in manifest:
        raise ParserError(f"{jar} is not MaltParser's jar. {_GET_MALT}")
    version = re.search(r"Implementation-Version: (\S+)", manifest)
    if version and not version[1].startswith("1.9"):
        raise ParserError(f"{jar} is MaltParser {version[1]}, but 1.9 is needed. {_GET_MALT}")
    libraries = re.findall(r"\blib/[\w.-]+\.jar", manifest)
    if missing := [name for name in libraries if not (jar.parent / name).is_file()]:
        raise ParserError(f"MaltParser needs {', '.join(missing)} beside {jar}; keep its folder whole.")
    return libraries


def use_file(path: Path, progress: Progress = SILENT) -> Path:
    """Use this jar from now on, or the one in this .zip or .tar.gz distribution."""
    jar = path.resolve()
    try:
        if path.suffix.lower() != ".jar":
            progress.update(None, "Unpacking MaltParser")
            jar = _install(path)
        libraries_of(jar)
        config_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(error.filename or path, None, f"{error.strerror or error}.") from error
    write_file(_setting_file(), json.dumps({"version": SETTING_VERSION, "jar": str(jar)}).encode())
    if _chosen_jar() != jar:
        progress.warn("TREEBENCH_MALT_JAR is set, and overrides this choice.")
    return jar


def _install(archive: Path) -> Path:
    from core.parsers.malt.distribution import unpack

    home = data_folder().resolve() / "maltparser"
    home.mkdir(parents=True, exist_ok=True)
    with temporary(home) as scratch:
        scratch.mkdir()
        jar, digest = unpack(archive, Path(scratch, "new"))
        try:
            libraries_of(jar)
        except ParserError as error:
            raise ParserError(str(error).replace(str(jar), f"{jar.name} in {archive.name}")) from error
        # Named by content, so that a copy in use is never replaced by a different one.
        target = home / digest
        if target.exists():
            target.rename(Path(scratch, "old"))
        jar.parent.rename(target)
    return target / jar.name


def download(progress: Progress = SILENT, url: str = OFFICIAL) -> Path:
    """Fetch the authors' distribution and use it. Ask the user first."""
    from core.downloads import download_file

    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "download")
        try:
            download_file(url, archive, progress.part(0, 0.95), MAX_DOWNLOAD_BYTES)
            return use_file(archive, progress.part(0.95, 1))
        except TreebenchError as error:
            cause = str(error).replace(str(archive), url)
            raise ParserError(
                f"{cause} Download MaltParser from {DOWNLOAD_PAGE} and choose the file."
            ) from error
