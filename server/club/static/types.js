// What the club's API gives.

/** @typedef {import("/static/hall/member-picker.js").Member} Member */
/** @typedef {{id: string, title: string, best: number | null, by: "points" | "place", place_points: number[]}} Season */
/** @typedef {{id: string, title: string, time: number, phase: string, season: string | null, is_section: boolean, players: number, members: number, held_rulings: number}} ClubEvent */
/** @typedef {{settings: {ratings_for: string}, members: Member[], seasons: Season[], events: ClubEvent[], cards_in_use: boolean}} ClubView */
/** @typedef {{tournament: string, title: string, time: number, field: number}} SeasonEvent */
/** @typedef {{tournament: string, player: number, place: number | null, points: number, worth: number, counted: boolean}} Term */
/** @typedef {{member: string, nickname: string, name: string, group: string, place: number, points: number, rating: number | null, terms: Term[]}} SeasonRow */
/** @typedef {{round: number, kind: string, points: number, place: number | null, opponents: string[], play_off: boolean, behind: number, ahead: number, game: string | null}} PlayedRound */
/** @typedef {SeasonEvent & {place: number | null, points: number, rating: number | null, rounds: PlayedRound[]}} PlayedEvent */
/** @typedef {{id: string, nickname: string, name: string, group: string, rating: number | null, seasons: Season[], has_other_events: boolean, season: string | null, standing: SeasonRow | null, events: PlayedEvent[]}} Progress */

export {};
