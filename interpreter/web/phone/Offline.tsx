import { useOffline, type OfflineNews } from "../page/offline";

const sentences: Record<OfflineNews, string> = {
  kept: "This page will now open without a network. To install it, choose Add to Home Screen in the browser's menu.",
  renewed: "The site has a new version of these rules.",
  refused: "This browser will not keep the page for use without a network. That needs an https address.",
};

export function Offline() {
  const [news, dismiss] = useOffline();
  if (!news) return null;
  return (
    <aside id="offline" class="news" aria-label="Offline use">
      <div role="status">{sentences[news]}</div>
      <button type="button" class="quiet" onClick={() => (news === "renewed" ? location.reload() : dismiss())}>
        {news === "renewed" ? "Use it" : "Close"}
      </button>
    </aside>
  );
}
