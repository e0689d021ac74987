from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from lib.course import cli
from lib.course.copying import RECORD
from lib.course.location import NOTEBOOKS, lessons


@pytest.fixture
def launches(monkeypatch):
    calls = []
    monkeypatch.setattr(LabApp, "launch_instance", calls.append)
    return calls


def test_copy_says_what_it_kept_and_starts_nothing(tmp_path, capsys, launches):
    cli.main(["copy", str(tmp_path)])
    first = tmp_path / lessons()[0].name
    first.write_text("my notes")
    cli.main(["copy", str(tmp_path)])
    assert f"Kept as you left them:\n  {first.name}\n" in capsys.readouterr().out
    assert first.read_text() == "my notes"
    assert launches == []


def test_a_file_is_refused_as_the_folder(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match="is a file"):
        cli.main(["copy", str(tmp_path / "notes")])


@pytest.mark.parametrize(("user", "allowed"), [(0, ["--allow-root"]), (1000, [])])
def test_lab_leaves_token_and_address_to_jupyter(tmp_path, monkeypatch, launches, user, allowed):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.geteuid", lambda: user, raising=False)
    cli.main(["lab", "--", "--port", "9000"])
    folder = tmp_path.resolve() / "binomial-bayes-course"
    first_lesson = "--LabApp.default_url=/lab/tree/00_start_here.ipynb"
    assert launches == [[str(folder), first_lesson, *allowed, "--port", "9000"]]
    assert (folder / "00_start_here.ipynb").exists()


def test_lab_serves_the_checkout_in_place(launches):
    cli.main(["lab", str(NOTEBOOKS)])
    assert launches[0][0] == str(NOTEBOOKS)
    assert not (NOTEBOOKS / RECORD).exists()


def test_present_gives_jupyterlab_the_slide_settings(tmp_path, monkeypatch, launches):
    monkeypatch.setattr(cli, "find_spec", lambda name: True)
    cli.main(["present", str(tmp_path)])
    folder = launches[0][-1].removeprefix("--LabApp.app_settings_dir=")
    assert (Path(folder) / "overrides.json5").is_file()


def test_present_says_what_to_install(tmp_path, monkeypatch, launches):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="pip install jupyterlab-deck"):
        cli.main(["present", str(tmp_path)])
    assert launches == []


def test_lab_inside_a_students_folder_opens_that_folder(tmp_path, monkeypatch, launches):
    cli.main(["copy", str(tmp_path)])
    monkeypatch.chdir(tmp_path / "exercises")
    cli.main(["lab"])
    assert launches[0][0] == str(tmp_path.resolve())
