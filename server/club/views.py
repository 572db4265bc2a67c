"""What the club's API and pages read. Who sees a rating or a real name is decided here."""

from collections import Counter

from projections.club.events import ClubEvent
from projections.club.seasons import Season, SeasonSum
from projections.read_models.final_results import FinalPlayer
from projections.read_models.tournaments import TOURNAMENT_LIST
from server.club import schemas
from server.club.history import NO_SEASON, Histories
from server.club.members import Members, by_class_and_name
from server.games.hidden_events import hidden_events
from server.identity.members import MEMBERS, MEMBERSHIPS, Member, members_by_event
from server.identity.seasons import all_seasons, known_season, season_by_event
from server.store.base import Store
from server.store.vault import VaultKind

_SETTINGS = VaultKind("club_settings", schemas.ClubSettings)


async def settings_of(store: Store) -> schemas.ClubSettings:
    return await _SETTINGS.get(store, "club") or schemas.ClubSettings()


async def set_settings(store: Store, settings: schemas.ClubSettings) -> None:
    await _SETTINGS.put(store, "club", settings)


class Views:
    def __init__(self, store: Store, members: Members, histories: Histories) -> None:
        self._store = store
        self._members = members
        self._histories = histories

    async def members(self) -> list[schemas.MemberRow]:
        """For the organiser. Each "Add players" asks, so a server without a club must answer at once."""
        members = await self._members.all()
        if not members:
            return []
        history = await self._histories.latest()
        return [
            schemas.MemberRow(
                *(each.id, each.nickname, each.name, each.club, each.group, each.left),
                rating=history.skill(each.id).rating,
                events=len(history.of(each.id)),
                games=history.skill(each.id).games,
            )
            for each in by_class_and_name(members)
        ]

    async def club(self) -> schemas.ClubView:
        """For the organiser."""
        store, history = self._store, await self._histories.latest()
        seasons, members = await season_by_event(store), await members_by_event(store)
        hidden = await hidden_events(store)
        held = Counter({id: event.results.held_rulings for id, event in history.events.items()})
        events = [
            schemas.ClubEventRow(
                *(each.id, each.title, each.first_round_at or each.created, each.phase, seasons.get(each.id)),
                is_section=each.section is not None,
                players=each.players,
                members=len(members.get(each.id, ())),
                held_rulings=held[each.id],
            )
            for each in await store.select(TOURNAMENT_LIST, "ORDER BY created DESC, id")
            if each.id not in hidden and not each.is_removed
        ]
        cards_in_use = any(each.entered for each in (await MEMBERSHIPS.list(store)).values())
        return schemas.ClubView(
            await settings_of(store), await self.members(), await all_seasons(store), events, cards_in_use
        )

    async def member(self, member: Member, organiser: bool) -> schemas.MemberView:
        history = await self._histories.latest()
        rating = history.skill(member.id).rating if await self._sees_own_rating(organiser) else None
        events = [
            schemas.MemberEvent(*_heading(rated.event), player.place, player.points)
            for rated, player in history.of(member.id)
        ]
        return schemas.MemberView(member.id, member.nickname, rating, events)

    async def progress(self, member: Member, organiser: bool, wanted: str | None) -> schemas.Progress:
        """Of one season: by default, that of the member's last event."""
        history, rated = await self._histories.latest(), await self._sees_own_rating(organiser)
        played, theirs = history.of(member.id), history.by_season(member.id)
        wanted = wanted or (history.season_of(played[-1][0].event) if played else NO_SEASON)
        shown, standing = theirs.get(wanted, []), None
        if wanted != NO_SEASON:
            sums = await self._histories.table(history, await known_season(self._store, wanted))
            own = (each for each in sums if each.member == member.id)
            standing = next((_row(each, member, True, None) for each in own), None)
        others = await MEMBERS.get_many(
            self._store, list({id for each, _ in shown for id in each.event.members.values()})
        )
        return schemas.Progress(
            *(member.id, member.nickname, member.name, member.group),
            rating=history.skill(member.id).rating if rated else None,
            seasons=[each for each in await all_seasons(self._store) if each.id in theirs],
            has_other_events=NO_SEASON in theirs,
            season=None if wanted == NO_SEASON else wanted,
            standing=standing,
            events=[
                schemas.ProgressEvent(
                    *(*_heading(each.event), player.place, player.points, each.event.field),
                    rating=each.skills[member.id].rating if rated else None,
                    rounds=_rounds(each.event, player, others),
                )
                for each, player in shown
            ],
        )

    async def standings(self, season: Season, organiser: bool) -> schemas.SeasonStandings:
        history = await self._histories.latest()
        events = history.in_season(season.id)
        sums = await self._histories.table(history, season)
        members = await MEMBERS.get_many(self._store, [each.member for each in sums])
        rated = organiser or (await settings_of(self._store)).ratings_for == "everyone"

        def row(each: SeasonSum) -> schemas.SeasonRow:
            member = members[each.member]
            return _row(each, member, organiser, history.skill(member.id).rating if rated else None)

        listed = [schemas.SeasonEvent(*_heading(each), each.field) for each in events]
        rows = sorted(map(row, sums), key=lambda row: (row.place, row.name))
        return schemas.SeasonStandings(season, listed, rows)

    async def _sees_own_rating(self, organiser: bool) -> bool:
        return organiser or (await settings_of(self._store)).ratings_for != "organiser"


def _heading(event: ClubEvent) -> tuple[str, str, int]:
    return event.results.tournament, event.results.title, event.results.time


def _row(each: SeasonSum, member: Member, named: bool, rating: int | None) -> schemas.SeasonRow:
    name, group = (member.name or member.nickname, member.group) if named else (member.nickname, "")
    return schemas.SeasonRow(
        member.id, member.nickname, name, group, each.place, each.points, rating, each.terms
    )


def _rounds(event: ClubEvent, player: FinalPlayer, members: dict[str, Member]) -> list[schemas.ProgressRound]:
    """An opponent who has since become a member has the nickname by which the club knows them."""
    players = {each.player: each for each in event.results.players}

    def nickname(number: int) -> str:
        return (
            members[event.members[number]].nickname if number in event.members else players[number].nickname
        )

    rounds = []
    for score in (each for each in player.rounds if each.table or not each.play_off):
        opponents = [each.opponent for each in score.meetings]
        theirs = (
            each for number in opponents for each in players[number].rounds if each.round == score.round
        )
        gaps = [each.place - score.place for each in theirs if each.place and score.place]
        rounds.append(
            schemas.ProgressRound(
                *(score.round, score.kind, score.points, score.place),
                opponents=list(map(nickname, opponents)),
                play_off=score.play_off,
                behind=sum(gap > 0 for gap in gaps),
                ahead=sum(gap < 0 for gap in gaps),
                game=score.games[-1] if score.games else None,
            )
        )
    return rounds
