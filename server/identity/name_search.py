"""How a typed search is compared with names."""


def plain(text: str) -> str:
    return text.casefold().replace("ё", "е").replace(",", " ")
