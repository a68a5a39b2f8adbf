import socket

import pytest


@pytest.fixture(scope="module")
def listener():
    """A port on this machine that students' code must not reach."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]
