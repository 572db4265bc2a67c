// A game's frames, as the server cut them. A view is the one before it with the changed fields replaced.
const STARTS = { round: ["round_started"], line: ["round_started", "line_started"] };

function changed(view, changes, seq) {
  const players = changes.players?.map((fields, index) => ({ ...view?.players[index], ...fields }));
  return { ...view, ...changes, seq, players: players ?? view.players };
}

export class Reel {
  constructor(batch) {
    this.frames = [];
    this.add(batch);
  }

  /** Takes the frames that follow `after`, in place of any that it had from there on. */
  add({ perspectives, disputed, chances, after, frames }) {
    Object.assign(this, { perspectives, disputed, chances });
    this.frames = [...this.frames.slice(0, after), ...frames];
    this.tracks = new Map();
  }

  get length() {
    return this.frames.length;
  }

  /** Every moment as one perspective has it: {seq, type, text, rule, seat, routine, data, view}. */
  track(perspective) {
    if (!this.tracks.has(perspective)) {
      let view = null;
      const moments = this.frames.map((frame, index) => {
        const seen = { ...frame, ...frame.privately?.[perspective], seq: index + 1 };
        view = changed(view, seen.changes, seen.seq);
        return { ...seen, view };
      });
      this.tracks.set(perspective, moments);
    }
    return this.tracks.get(perspective);
  }

  /** Where steps of a `unit` land: "record", "event", "line" or "round". Both ends always count. */
  stops(perspective, unit) {
    const counts = ({ seq, type, routine }) => {
      if (unit === "record" || seq === 1 || seq === this.length) return true;
      return unit === "event" ? !routine : STARTS[unit].includes(type);
    };
    return this.track(perspective)
      .filter(counts)
      .map(({ seq }) => seq);
  }
}
