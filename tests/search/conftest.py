import kivonat
from kivonat.search.entries import entry_of


def result(name, text, version=1, **fields):
    return kivonat.extract(kivonat.Decision(name, text, version, fields.pop("language", "hu"), **fields))


def fill(library, *results):
    library.index.write(list(map(entry_of, results)))
    return library
