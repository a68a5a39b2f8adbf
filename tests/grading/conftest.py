import socket
from unittest.mock import patch

import pytest

from course_kit import paths
from course_kit.grading.sandbox import confine
from course_kit.grading.sandbox.launchers import Launchers
from tests.grading.systems import Lecturer


@pytest.fixture(scope="module")
def listener():
    """A port on this machine that students' code must not reach."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


@pytest.fixture(scope="module")
def warm():
    """One warm process for each published unit serves every run of a module, which would else wait a second each."""
    if confine.obstacle():
        pytest.skip("this system cannot confine code")
    shared, start = Launchers(confined=True, secrets=[]), Launchers.of

    def of(launchers, unit):
        is_published = paths.PUBLISHED in paths.student_notebook(unit).parents
        return start(shared if is_published else launchers, unit)

    with patch.object(Launchers, "of", of):
        yield
    shared.close()


@pytest.fixture
def lecturer(tmp_path, warm):
    return Lecturer(tmp_path)
