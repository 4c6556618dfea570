"""Which named court is the first instance of a case, and which the second."""

from collections.abc import Iterable

from kivonat.languages.entity import FIRST_INSTANCE, SECOND_INSTANCE, THIRD_INSTANCE, Entity

FIRST, SECOND, THIRD = FIRST_INSTANCE, SECOND_INSTANCE, THIRD_INSTANCE
_LOCAL, _REGIONAL, _OF_APPEAL, _SUPREME = range(4)


def instances_among(courts: Iterable[Entity]) -> dict[str, str]:
    """By the keys of the courts that the header and the ruling name. A doubtful one is left out."""
    by_level: dict[int | None, set[str]] = {}
    for court in courts:
        by_level.setdefault(court.level, set()).add(court.keys[0])
    is_alone = not by_level.keys() & {_LOCAL, _SUPREME}
    if THIRD in by_level.get(None, ()):
        instances = {_LOCAL: FIRST, _REGIONAL: SECOND, _OF_APPEAL: THIRD}
    elif _LOCAL in by_level:
        instances = {_LOCAL: FIRST, _REGIONAL: SECOND, _OF_APPEAL: THIRD if _REGIONAL in by_level else SECOND}
    elif _OF_APPEAL in by_level or is_alone:
        instances = {_REGIONAL: FIRST, _OF_APPEAL: SECOND}
    else:
        instances = {}
    return {key: instance for level, instance in instances.items() for key in by_level.get(level, ())}


def name_instances(entities: Iterable[Entity], instances: dict[str, str]) -> None:
    """A court and its instance become one value."""
    for entity in entities:
        if entity.type == "court" and (instance := instances.get(entity.keys[0])):
            entity.keys, entity.implies, entity.family = (instance,), (*entity.implies, instance), ""
