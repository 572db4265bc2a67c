import pytest

from projections.language import Translator, catalogues, translator

# One number for each of Russian's three plural forms.
COUNTS = (1, 2, 5)


def test_each_area_gets_every_message_as_its_own_catalogue_has_it():
    for area, catalogue in catalogues().items():
        russian = translator("ru", f"{area}.module")
        for key, forms in catalogue.items():
            context, _, message = key.rpartition("\x04")
            if len(forms) > 1:
                said = tuple(russian.translations.ngettext(key, "", n) for n in COUNTS)
            else:
                said = (russian.pgettext(context, message) if context else russian(message),)
            assert said == forms, (area, key)


@pytest.mark.parametrize(("n", "text"), [(-1, "-1 очко"), (1.5, "1.5 очка"), (5.0, "5.0 очков")])
def test_any_number_has_a_plural_form(n, text):
    russian = Translator("ru", {"{n} point": ("{n} очко", "{n} очка", "{n} очков")})
    assert russian.ngettext("{n} point", "{n} points", n) == text


def test_what_no_catalogue_has_stays_english():
    russian = translator("ru")
    assert (russian(""), russian("No such text"), russian.pgettext("no such", "Name")) == (
        "",
        "No such text",
        "Name",
    )
    assert russian.ngettext("{n} yak", "{n} yaks", 21) == "21 yaks"
