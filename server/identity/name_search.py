"""How names are compared, in a typed search and in a sorted list."""


def plain(text: str) -> str:
    return text.casefold().replace("ё", "е").replace(",", " ")
