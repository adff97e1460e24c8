// Runs before the rest of the page is read. That takes long enough for a site's new release to arrive meanwhile.

if (location.protocol !== "file:" && navigator.serviceWorker?.controller) {
  const note = () => document.documentElement.toggleAttribute("data-renewed", true);
  navigator.serviceWorker.addEventListener("controllerchange", note);
}
