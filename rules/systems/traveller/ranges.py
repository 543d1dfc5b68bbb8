"""How far sensors reach. The map's unit is 15 km."""

UNIT_KM = 15
LIGHT_SPEED = 300_000


def radar_range(prf: float) -> float:
    """In km. Each pulse must be back before the next leaves, and `prf` leave every second."""
    return LIGHT_SPEED / prf / 2


def lead(distance: float, speed: float) -> float:
    """The km that a target covers, at `speed` km/s, between the echo leaving it and the beam arriving."""
    return 2 * distance / LIGHT_SPEED * speed


RADAR_RANGE = round(radar_range(200) / UNIT_KM)
LADAR_RANGE = round(radar_range(50) / UNIT_KM)
