"""Copy the course to a student's folder without ever overwriting their work."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

# One "digest  name" line for each file as we last wrote it: the way to tell, after an upgrade,
# an old file that may be replaced from one that the student changed.
RECORD = ".binomial-bayes-files"
# Updated files are set aside, since a copy made from a checkout may hold work done in the checkout.
REPLACED = ".binomial-bayes-replaced"


@dataclass
class Copied:
    """What happened to each file, by its name inside the folder."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)


def _record_line(name: str, content: bytes) -> bytes:
    return f"{hashlib.sha256(content).hexdigest()}  {name}".encode()


def _write(path: Path, content: bytes) -> None:
    """Write all or nothing, since half a file would later pass for the student's work."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def copy_course(source: Path, folder: Path) -> Copied:
    """Add the files that `folder` lacks and update those that are still as we left them."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder, new or existing.")
    if folder.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{folder} is inside the course itself. Name a folder somewhere else.")
    record = folder / RECORD
    written_before = set(record.read_bytes().splitlines()) if record.exists() else set()
    copied, written_now = Copied(), []
    for original in sorted(source.rglob("*")):
        relative = original.relative_to(source)
        if original.is_dir() or any(part.startswith(".") for part in relative.parts):
            continue
        name, content, target = relative.as_posix(), original.read_bytes(), folder / relative
        if not target.exists():
            _write(target, content)
            copied.added.append(name)
        elif not target.is_file():
            copied.kept.append(name)
            continue
        elif (theirs := target.read_bytes()) != content:
            if _record_line(name, theirs) not in written_before:
                copied.kept.append(name)
                continue
            _write(folder / REPLACED / hashlib.sha256(theirs).hexdigest()[:8] / relative, theirs)
            _write(target, content)
            copied.updated.append(name)
        written_now.append(_record_line(name, content))
    _write(record, b"\n".join(written_now) + b"\n")
    return copied
