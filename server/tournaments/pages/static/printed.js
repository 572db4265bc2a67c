// The address that a tournament's cards were printed for, to warn when the laptop has moved since.
import { recall, remember } from "/static/web/storage.js";

/** Null before any card was printed, and "" if they were handed out some other way. */
export const printedFor = (tournament) => recall(`printed.${tournament}`);

export const notePrinted = (tournament, address) => remember(`printed.${tournament}`, address);
