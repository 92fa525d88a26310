import pytest

from fisher_gui.gui.app import open_window
from fisher_gui.gui.language import apply_language
from fisher_gui.gui.theme import apply_theme
from tests.gui.user import User


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture
def user(qtbot, themed):
    """Someone in front of a new window, the size that a 1366×768 screen leaves it."""
    apply_language("zh")
    user = User(qtbot, open_window())
    yield user
    user.leave()
