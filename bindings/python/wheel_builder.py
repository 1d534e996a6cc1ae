"""The build backend that pip calls (PEP 517). The wheel holds the module, libcrossway and all that that needs."""

import base64
import hashlib
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOT_SOURCE = {".git", "build", "node_modules", "__pycache__"}


def _version() -> str:
    return str(re.findall(r"project\(crossway VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0])


def _metadata() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    fields = [
        ("Metadata-Version", "2.1"),
        ("Name", project["name"]),
        ("Version", _version()),
        ("Summary", project["description"]),
        ("License", project["license"]),
        ("Requires-Python", project["requires-python"]),
        *(("Requires-Dist", each) for each in project["dependencies"]),
    ]
    return "".join(f"{name}: {value}\n" for name, value in fields)


def _tag() -> str:
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    return f"{python}-{python}{sys.abiflags}-{sysconfig.get_platform().replace('-', '_')}"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    name = f"crossway-{_version()}"
    wheel = Path(wheel_directory, f"{name}-{_tag()}.whl")
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch)
        subprocess.run([ROOT / "scripts/build-python", sys.executable, tree / "crossway"], check=True)
        info = tree / f"{name}.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(_metadata())
        (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nGenerator: crossway\nRoot-Is-Purelib: false\nTag: {_tag()}\n")
        record = f"{info.name}/RECORD,,\n"
        with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            for file in sorted(each for each in tree.rglob("*") if each.is_file()):
                digest = base64.urlsafe_b64encode(hashlib.sha256(file.read_bytes()).digest()).rstrip(b"=").decode()
                record += f'"{file.relative_to(tree)}",sha256={digest},{file.stat().st_size}\n'
                archive.write(file, file.relative_to(tree))
            archive.writestr(f"{info.name}/RECORD", record)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    name = f"crossway-{_version()}"
    sdist = Path(sdist_directory, f"{name}.tar.gz")
    with tempfile.NamedTemporaryFile("w") as metadata, tarfile.open(sdist, "w:gz") as archive:
        archive.add(ROOT, name, filter=lambda entry: None if _is_built(entry) else entry)
        metadata.write(_metadata())
        metadata.flush()
        archive.add(metadata.name, f"{name}/PKG-INFO")
    return sdist.name


def _is_built(entry: tarfile.TarInfo) -> bool:
    return entry.isdir() and Path(entry.name).name in NOT_SOURCE
