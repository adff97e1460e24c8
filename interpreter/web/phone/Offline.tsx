// A page that was written into a folder has a manifest, and a service worker beside it that keeps it for use offline.

import { useEffect, useState } from "preact/hooks";

type State = "kept" | "renewed" | "refused";

const sentences: Record<State, string> = {
  kept: "This page will now open without a network. To install it, choose Add to Home Screen in the browser's menu.",
  renewed: "The site has a new version of these rules.",
  refused: "This browser will not keep the page for use without a network. That needs an https address.",
};

/** The browser looks for a new version by itself as the page opens, and may have it before anything listens. */
async function isNewerKept(): Promise<boolean> {
  const copies = await Promise.all((await caches.keys()).map((cacheName) => caches.match("index.html", { cacheName })));
  return copies.some((copy) => Number(copy?.headers.get("Kept-At")) > performance.timeOrigin);
}

export function keepOffline(tell: (state: State) => void) {
  if (!document.querySelector("link[rel=manifest]") || location.protocol === "file:") return;
  if (!("serviceWorker" in navigator)) return tell("refused");
  const { serviceWorker } = navigator;
  let wasKept = !!serviceWorker.controller;
  serviceWorker.addEventListener("controllerchange", () => {
    tell(wasKept ? "renewed" : "kept");
    wasKept = true;
  });
  if (wasKept) void isNewerKept().then((isNewer) => isNewer && tell("renewed"));
  serviceWorker.register("offline.js", { updateViaCache: "none" }).then(
    // Without a network there is nothing newer to be had.
    (registration) => registration.update().catch(() => {}),
    () => wasKept || tell("refused"),
  );
}

export function Offline() {
  const [state, setState] = useState<State>();
  useEffect(() => keepOffline(setState), []);
  if (!state) return null;
  return (
    <aside id="offline" class="news" aria-label="Offline use">
      <div role="status">{sentences[state]}</div>
      <button
        type="button"
        class="quiet"
        onClick={() => (state === "renewed" ? location.reload() : setState(undefined))}
      >
        {state === "renewed" ? "Use it" : "Close"}
      </button>
    </aside>
  );
}
