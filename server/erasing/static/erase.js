// The address says which is shown: what would be erased, a confirmation, or the list of them.
import { showConfirmation } from "/static/erasing/confirmation.js";
import { ask, bullets, timeOf } from "/static/erasing/parts.js";
import { showPreview } from "/static/erasing/preview.js";
import { badge, hint, named, panel } from "/static/hall/parts.js";
import { explain, Problem } from "/static/web/api.js";
import { $, fillWith, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const page = $("#erasing");
const query = new URLSearchParams(location.search);

async function showList() {
  /** @param {{id: string, time: number, nickname: string, backups: number}} erasure */
  const line = ({ id, time, nickname, backups }) => [
    h("a", { href: `/erase?erasure=${id}` }, named(nickname), ", ", timeOf(time)),
    " ",
    backups > 0 && badge(_("Still in backups: {count}", { count: backups }), "warn"),
  ];
  const { erasures } = await ask("");
  fillWith(
    page,
    h("h1", {}, _("Erasing a child")),
    h("p", {}, _("Find the child among the club's members, or under Players on an event's control page, and choose “Erase this child everywhere”.")),
    panel(_("Confirmations"), erasures.length ? bullets(erasures.map(line)) : hint(_("Nobody has been erased."))),
  );
}

async function show() {
  const [erasure, member, tournament] = ["erasure", "member", "tournament"].map((name) => query.get(name));
  if (erasure) return showConfirmation(page, await ask(`/${encodeURIComponent(erasure)}`));
  if (member) return showPreview(page, { member });
  if (tournament) return showPreview(page, { tournament, player: Number(query.get("player")) });
  return showList();
}

show().catch((problem) => {
  if (!(problem instanceof Problem)) throw problem;
  const { status = 0 } = /** @type {{status?: number}} */ (problem);
  if ([401, 403].includes(status)) {
    $("#organiser-only").hidden = false;
    return;
  }
  const text = [400, 404, 409].includes(status)
    ? _("This child or confirmation was not found. The child may have been erased already.")
    : explain(problem);
  fillWith(
    page,
    h("h1", {}, _("Erasing a child")),
    h("p", { class: "notice bad", role: "alert" }, text),
    h("p", {}, h("a", { href: "/erase" }, _("All confirmations"))),
  );
});
