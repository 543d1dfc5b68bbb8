import gc

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.club", "tests.limits", "tests.skirmish")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# By default the collector walks every module and test case many times over, and finds little.
gc.set_threshold(100_000, 20, 100)


def pytest_collection_finish():
    gc.freeze()
