"""`quarterdeck verify`."""

from pathlib import Path

from bot.cli.library import read_bytes
from bot.cli.output import Output
from rules.battle import proof
from rules.large_json import LARGEST_UNPACKED
from rules.systems import system_named


def verify_file(path: Path, digest: str | None) -> Output:
    battle = proof.read_export(read_bytes(path, LARGEST_UNPACKED), is_gzipped=path.suffix == ".gz")
    try:
        replayed = proof.verify(system_named(battle.system), battle, digest)
    except proof.Mismatch as mismatch:
        return Output(str(mismatch), {"verified": False, "difference": str(mismatch)}, exit_code=1)
    found, sealed = proof.digest(battle.log), battle.log[0]["commitment"]
    lines = [
        "Every die follows from the seed, and playing the battle again gives the same log."
        if replayed
        else "Every die follows from the seed. That is all that was checked, since its version of the rules differs.",
        f"The battle's first post should show {sealed}",
        "The log has the SHA-256 that was posted." if digest else f"Its last post should show {found}",
    ]
    return Output("\n".join(lines), {"verified": True, "replayed": replayed, "commitment": sealed, "digest": found})
