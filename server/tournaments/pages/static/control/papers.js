// Everything to print or to keep.
import { change, desk, printAddress } from "/static/hall/control/desk.js";
import { linkButton } from "/static/hall/forms.js";
import { hint, panel, row } from "/static/hall/parts.js";
import { publishingPanel } from "/static/publishing/panel.js";
import { button, confirmAction } from "/static/web/actions.js";
import { h } from "/static/web/dom.js";
import { download } from "/static/web/download.js";
import { _ } from "/static/web/i18n.js";

export function papersTab() {
  const isWhole = desk.address.startsWith("/championships/");
  const sheet = (label, name) => linkButton(label, printAddress(name), { picture: "print", newTab: true });
  const file = (label, path) =>
    button(label, () => download(`/api${desk.address}/${path}`, desk.token), { picture: "download" });
  const menu = (...buttons) => h("div", { class: "menu" }, buttons);
  const erase = () =>
    confirmAction(
      _("Erase all real names"),
      _(
        "Messages, appeals, scoresheets, players' complaints and the reasons for decisions are erased too, since they may hold names. This cannot be undone. Print the diplomas and save the spreadsheet first. Earlier backups keep the names until you delete them on the organiser's page.",
      ),
      _("Erase all real names"),
      () => change("/names", { method: "DELETE" }),
    );
  const printing = menu(
    sheet(_("Players' cards"), "cards"),
    sheet(_("Pairings"), "pairings"),
    sheet(_("Standings"), "standings"),
    sheet(_("Diplomas"), "diplomas"),
    !isWhole && sheet(_("Take-home pages"), "take-home"),
  );
  const files = menu(
    file(_("All results, for Excel"), "export/results.xlsx"),
    file(_("Standings, as CSV"), "export/standings.csv"),
    file(_("Games, as CSV"), "export/games.csv"),
    isWhole && file(_("Schools, as CSV"), "export/clubs.csv"),
    file(_("Cards' links and codes, for Excel"), "export/cards.xlsx"),
    file(_("Archive with all replays"), "archive"),
  );
  return [
    h(
      "div",
      { class: "grid" },
      panel(_("Print"), printing, hint(_("The print dialog can also save a PDF."))),
      panel(
        _("Download"),
        files,
        hint(_("The archive holds no real names. Anyone can check it with the program's “verify” command.")),
      ),
    ),
    publishingPanel(desk.address, desk.token, desk.view?.section),
    panel(
      _("After the event"),
      hint(_("Real names are kept apart from the record. Without them the results stay, under nicknames.")),
      row(button(_("Erase all real names"), erase, { picture: "trash" })),
    ),
  ];
}
