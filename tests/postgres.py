"""The PostgreSQL server that TEST_POSTGRES names, if any. The tests make and drop databases of their own on it."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import make_url

SERVER = os.environ.get("TEST_POSTGRES")


def empty_database():
    """Its URL. Each worker has one, so this drops the last."""
    name = f"quarterdeck_test_{os.environ.get('PYTEST_XDIST_WORKER', 'main')}"
    with ThreadPoolExecutor(1) as thread:  # The caller's thread may have an event loop of its own.
        thread.submit(asyncio.run, _recreate(name)).result()
    return make_url(SERVER).set(database=name).render_as_string(hide_password=False)


async def _recreate(name):
    import asyncpg

    connection = await asyncpg.connect(SERVER)
    try:
        await connection.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        await connection.execute(f"CREATE DATABASE {name}")
    finally:
        await connection.close()
