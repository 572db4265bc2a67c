// The two ways to publish an event.
import { linkButton } from "/static/hall/forms.js";
import { hint, panel, row } from "/static/hall/parts.js";
import { button } from "/static/web/actions.js";
import { toast } from "/static/web/dom.js";
import { download } from "/static/web/download.js";
import { _ } from "/static/web/i18n.js";

// The page draws its buttons anew at each change, and a site takes a while.
let making = false;

/**
 * @param {string} id
 * @param {string | null} token
 */
export function publishingPanel(id, token) {
  async function saveSite() {
    toast(_("The site is being made. For a large event, that can take a minute or more."));
    if (making) return;
    making = true;
    try {
      await download(`/api/tournaments/${id}/site`, token);
      toast(_("The site is ready. Unpack the whole ZIP file, and open index.html."), "good");
    } finally {
      making = false;
    }
  }
  return panel(
    _("Publish"),
    row(
      button(_("Site with all games"), saveSite, { picture: "globe" }),
      linkButton(_("Official protocol"), `/tournaments/${id}/protocol`, { picture: "print", newTab: true }),
    ),
    hint(
      _(
        "The site is a folder of pages for the school's web server or a memory stick. It shows nicknames, unless you have made real names public.",
      ),
    ),
  );
}
