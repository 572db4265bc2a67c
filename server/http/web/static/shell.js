// Written in old JavaScript on purpose: it has to run in the browsers that it turns away.
(function () {
  if (!window.HTMLDialogElement || !Array.prototype.at) {
    document.getElementById("old-browser").removeAttribute("hidden");
    return;
  }

  function addressWith(language) {
    var address = new URL(location.href);
    if (language) address.searchParams.set("lang", language);
    else address.searchParams.delete("lang");
    return address.href;
  }

  // The choice now lives in a cookie, and a copied link should not force it on a friend.
  if (document.cookie.indexOf("lang=") >= 0) history.replaceState(history.state, "", addressWith(null));

  var languageSwitch = document.getElementById("language-switch");
  if (languageSwitch) {
    languageSwitch.addEventListener("click", function () {
      languageSwitch.href = addressWith(languageSwitch.lang);
    });
  }
})();
