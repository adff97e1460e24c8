import { useEffect } from "preact/hooks";
import { useOffline, type OfflineNews } from "../../page/offline";
import { Prose } from "../../page/words";
import type { Notice, Office } from "../model/office";

/** Milliseconds for which a passing notice stays. */
const stay = 7000;

function Toast({ notice, onClose }: { notice: Notice; onClose: () => void }) {
  const { text, isWarning, action } = notice;
  useEffect(() => {
    if (isWarning || action) return;
    const timer = setTimeout(onClose, stay);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class={isWarning ? "toast is-warning" : "toast"}>
      <p>
        <Prose text={text} />
      </p>
      {action && (
        <button type="button" onClick={() => (onClose(), action.run())}>
          {action.label}
        </button>
      )}
      <button type="button" onClick={onClose}>
        Close
      </button>
    </div>
  );
}

const offlineNews: Record<OfflineNews, Notice> = {
  kept: { text: "Adjutant will now open here without a network." },
  renewed: {
    text: "The site has a new release of Adjutant. Your work stays as it is.",
    action: { label: "Use it", run: () => location.reload() },
  },
  refused: { text: "This browser will not keep Adjutant for use without a network. That needs an https address." },
};

export function Notices({ office }: { office: Office }) {
  const [offline, dismissOffline] = useOffline();
  return (
    <aside id="notices" aria-label="Notices" aria-live="polite">
      {offline && <Toast notice={offlineNews[offline]} onClose={dismissOffline} />}
      {office.notices.map((notice) => (
        <Toast key={notice} notice={notice} onClose={() => office.dismiss(notice)} />
      ))}
    </aside>
  );
}
