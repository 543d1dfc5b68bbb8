import gc

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.club", "tests.limits", "tests.skirmish")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_LONGEST = ("test_limits.py", "test_ledger.py", "test_benchmark.py", "test_shards.py", "test_conformance.py")

# By default the collector walks every module and test case many times over, and finds little.
gc.set_threshold(500_000, 20, 100)


def pytest_collection_finish():
    gc.freeze()


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no worker is left with one while the others stand idle.

    Workers steal from the end, so this also keeps on one of them the tests that share their battles.
    """
    items.sort(key=lambda item: item.path.name not in _LONGEST)
