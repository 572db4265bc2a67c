// The two ways to publish an event.
import { linkButton } from "/static/hall/forms.js";
import { hint, panel, row } from "/static/hall/parts.js";
import { button } from "/static/web/actions.js";
import { h, toast } from "/static/web/dom.js";
import { download } from "/static/web/download.js";
import { _ } from "/static/web/i18n.js";

const TO_PRINT = { picture: "print", newTab: true };
// The page draws its buttons anew at each change, and a site takes a while.
let making = false;

/**
 * @param {string} path The event's page: a tournament's, or a championship's.
 * @param {string | null} token
 * @param {{championship: string} | null} [section] Of a tournament that is one.
 */
export function publishingPanel(path, token, section) {
  async function saveSite() {
    toast(_("The site is being made. For a large event, that can take a minute or more."));
    if (making) return;
    making = true;
    try {
      await download(`/api${path}/site`, token);
      toast(_("The site is ready. Unpack the whole ZIP file, and open index.html."), "good");
    } finally {
      making = false;
    }
  }
  return panel(
    _("Publish"),
    row(
      button(_("Site with all games"), saveSite, { picture: "globe" }),
      linkButton(_("Official protocol"), `${path}/protocol`, TO_PRINT),
    ),
    hint(
      _(
        "The site is a folder of pages for the school's web server or a memory stick. It shows nicknames, unless you have made real names public.",
      ),
    ),
    section &&
      hint(
        _("These cover this section alone."),
        " ",
        h("a", { href: `/championships/${section.championship}/control` }, _("Publish the whole championship")),
      ),
  );
}
