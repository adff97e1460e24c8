import { useState } from "preact/hooks";
import { useChanges } from "../page/observed";
import { Umpire } from "../umpire/Umpire";
import type { Keeper } from "./keeper";
import { Offline } from "./Offline";
import "./phone.css";
import { Sharing } from "./Sharing";

function NewsBar({ keeper }: { keeper: Keeper }) {
  const { news } = keeper;
  const [dismissed, setDismissed] = useState<unknown>();
  if (!news || news === dismissed) return null;
  return (
    <aside id="news" class="news" aria-label="What has just happened">
      <div role="status">
        {news.lines.map((line) => (
          <p>{line}</p>
        ))}
      </div>
      {news.undo && (
        <button type="button" class="quiet" onClick={() => keeper.undo()}>
          Undo
        </button>
      )}
      <button type="button" class="quiet" onClick={() => setDismissed(news)}>
        Close
      </button>
    </aside>
  );
}

export function Phone({ keeper }: { keeper: Keeper }) {
  useChanges(keeper.session);
  const [isSharing, setSharing] = useState(false);
  return (
    <>
      <header class="masthead">
        <h1>{document.title}</h1>
        <button id="reset" type="button" onClick={() => keeper.clear()}>
          Clear
        </button>
        <button id="share" type="button" onClick={() => setSharing(true)}>
          Share
        </button>
      </header>
      <Offline />
      <NewsBar keeper={keeper} />
      <main>
        <Umpire
          session={keeper.session}
          recent={keeper.memory.recentQuestions}
          onAsk={(question) => keeper.ask(question)}
          onExample={(name) => keeper.tryExample(name)}
        />
      </main>
      {isSharing && <Sharing keeper={keeper} onClose={() => setSharing(false)} />}
    </>
  );
}
