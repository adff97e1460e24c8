import type { Catalogue, Layers } from "../engine/answers";
import { useAnswer } from "../engine/useAnswer";
import { chainOf } from "../model/layers";
import type { Office } from "../model/office";
import type { Work } from "../model/work";
import { Waiting } from "../side/Waiting";

/** It is small, complete, and the one that the tutorial uses. */
const firstGame = "hill-fight";

interface Offer {
  work: Work;
  book: { title: string; description?: string };
  /** Its errata and variants. */
  others: { path: string; title: string }[];
}

function Card({ offer, flag, onOpen }: { offer: Offer; flag?: string; onOpen: (work: Work) => void }) {
  const { work, book, others } = offer;
  return (
    <li class={flag ? "game is-first" : "game"}>
      <button type="button" class="cover" onClick={() => onOpen(work)}>
        {flag && <span class="eyebrow">{flag}</span>}
        <b>{book.title}</b>
        <small>{book.description}</small>
      </button>
      {others.length > 0 && (
        <div class="editions">
          {others.map(({ path, title }) => (
            <button type="button" aria-label={`${book.title}: ${title}`} onClick={() => onOpen({ ...work, top: path })}>
              + {title}
            </button>
          ))}
        </div>
      )}
    </li>
  );
}

export function Games({ office }: { office: Office }) {
  const { handout, engines } = office;
  const catalogue = useAnswer<Catalogue>(() => engines.catalogue(), []);
  const handed = useAnswer<Layers>(
    handout && (() => engines.quick.serve({ args: ["bench-layers", "--", handout.top], files: handout.files })),
    [],
  );
  const open = (work: Work) => office.open(work, "in the page");

  const chain = handout && handed.result ? chainOf(handout.top, handed.result.layers) : [];
  const games = catalogue.result?.games.toSorted((a, b) => Number(b.name === firstGame) - Number(a.name === firstGame));
  return (
    <section aria-labelledby="games-heading">
      <h2 id="games-heading">Pick a game</h2>
      <Waiting answer={catalogue} activity="Opening" />
      <ul class="games">
        {handout && chain.length > 0 && (
          <Card
            offer={{
              work: handout,
              book: { ...chain[0], title: chain.map(({ title }) => title).join(" ▸ ") },
              others: [],
            }}
            flag="With this page"
            onOpen={open}
          />
        )}
        {games?.map(({ name, files }) => {
          const layers = files.map(({ file, ...rest }) => ({ ...rest, path: file }));
          const book = layers.find(({ sort }) => sort === "ruleset") ?? layers[0];
          const offer = { work: { files: {}, top: book.path }, book, others: layers.filter((one) => one !== book) };
          return <Card offer={offer} flag={name === firstGame && !handout ? "Start here" : undefined} onOpen={open} />;
        })}
      </ul>
    </section>
  );
}
