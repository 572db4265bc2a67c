"""A share that was counted in some games, with its margin of error."""

from math import sqrt

from domain.value import Value

# Margins hold 95 times in 100.
_Z = 1.96


class Share(Value, frozen=True):
    """`share` is `count` / `of`, and null if there is nothing to divide.

    `margin` reaches the further end of Wilson's 95% interval.
    """

    count: int
    of: int
    share: float | None
    margin: float | None


def share_of(count: int, of: int) -> Share:
    if not of:
        return Share(0, 0, None, None)
    share, pull = count / of, _Z**2 / of
    centre = (share + pull / 2) / (1 + pull)
    half_width = _Z * sqrt(share * (1 - share) / of + pull / (4 * of)) / (1 + pull)
    return Share(count, of, round(share, 4), round(abs(centre - share) + half_width, 4))
