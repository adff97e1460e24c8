// A page that was written into a folder has a manifest, and a service worker beside it that keeps it for use offline.

import { useEffect, useState } from "preact/hooks";

export type OfflineNews = "kept" | "renewed" | "refused";

/** The browser looks for a new version by itself as the page opens, and may have it before anything listens. */
async function isNewerKept(): Promise<boolean> {
  const copies = await Promise.all((await caches.keys()).map((cacheName) => caches.match("index.html", { cacheName })));
  return copies.some((copy) => Number(copy?.headers.get("Kept-At")) > performance.timeOrigin);
}

function keepOffline(tell: (news: OfflineNews) => void) {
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

/** Gives what the user is to be told, if anything, and the way to dismiss it. */
export function useOffline() {
  const [news, setNews] = useState<OfflineNews>();
  useEffect(() => keepOffline(setNews), []);
  return [news, () => setNews(undefined)] as const;
}
