import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.course.copying import RECORD, REPLACED, copy_course


@pytest.fixture
def source(tmp_path):
    course = tmp_path / "source"
    (course / "exercises").mkdir(parents=True)
    (course / ".ipynb_checkpoints").mkdir()
    (course / "lesson.ipynb").write_text("lesson 1")
    (course / "exercises/set.ipynb").write_text("set 1")
    (course / ".ipynb_checkpoints/lesson.ipynb").write_text("scratch")
    return course


@pytest.fixture
def folder(source, tmp_path):
    copy_course(source, tmp_path / "my course")
    return tmp_path / "my course"


def test_copies_everything_but_hidden_files(folder):
    files = {p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file()}
    assert files == {"lesson.ipynb", "exercises/set.ipynb", RECORD}


def test_an_upgrade_replaces_only_untouched_files(source, folder):
    (folder / "exercises/set.ipynb").write_text("my answers")
    (source / "lesson.ipynb").write_text("lesson 2")
    (source / "exercises/set.ipynb").write_text("set 2")
    copied = copy_course(source, folder)
    assert (copied.updated, copied.kept) == (["lesson.ipynb"], ["exercises/set.ipynb"])
    assert (folder / "lesson.ipynb").read_text() == "lesson 2"
    assert (folder / "exercises/set.ipynb").read_text() == "my answers"


def test_without_the_record_every_different_file_is_kept(source, folder):
    (folder / RECORD).unlink()
    (source / "lesson.ipynb").write_text("lesson 2")
    assert copy_course(source, folder).kept == ["lesson.ipynb"]


def test_a_deleted_file_comes_back(source, folder):
    (folder / "lesson.ipynb").unlink()
    assert copy_course(source, folder).added == ["lesson.ipynb"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from(["edit", "upgrade", "copy"]), max_size=8))
def test_no_order_of_events_loses_an_edit(tmp_path_factory, events):
    source, folder = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("folder")
    original, mine = source / "lesson", folder / "lesson"
    original.write_text("release")
    last_edit = None
    for step, event in enumerate([*events, "copy"]):
        if event == "edit":
            mine.write_text(last_edit := f"edit {step}")
        elif event == "upgrade":
            original.write_text(f"release {step}")
        else:
            copy_course(source, folder)
    assert mine.read_text() == (last_edit or original.read_text())


def test_work_copied_out_of_a_checkout_survives_the_checkout_being_reset(source, folder):
    (source / "lesson.ipynb").write_text("my answers")
    copy_course(source, folder)
    (source / "lesson.ipynb").write_text("lesson 1")
    copy_course(source, folder)
    assert "my answers" in [p.read_text() for p in folder.glob(f"{REPLACED}/*/lesson.ipynb")]


def test_the_course_is_not_copied_into_itself(source):
    with pytest.raises(ValueError, match="inside the course"):
        copy_course(source, source / "exercises")
