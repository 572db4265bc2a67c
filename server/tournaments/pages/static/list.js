// On the organiser's device, the list also leads to the control pages.
import { organiserToken } from "/static/web/tokens.js";

for (const element of document.querySelectorAll("[data-organiser]")) element.hidden = !organiserToken();
