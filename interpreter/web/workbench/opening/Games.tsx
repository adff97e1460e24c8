import type { ComponentChildren } from "preact";
import type { Catalogue, Layers } from "../engine/answers";
import { useAnswer } from "../engine/useAnswer";
import { chainOf } from "../model/layers";
import type { Office } from "../model/office";
import type { Work } from "../model/work";
import { Waiting } from "../widgets/Waiting";

/** It is small, complete, and the one that the tutorial uses. */
const firstGame = "hill-fight/base.rules";

interface Offer {
  work: Work;
  book: { title: string; description?: string };
  /** Its errata and variants. */
  others: { path: string; title: string }[];
}

function Card({ offer, onOpen }: { offer: Offer; onOpen: (work: Work) => void }) {
  const { work, book, others } = offer;
  return (
    <li class="game">
      <button type="button" class="cover" onClick={() => onOpen(work)}>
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

/** The children stand beside the game to start with. */
export function Games({ office, children }: { office: Office; children: ComponentChildren }) {
  const { handout, engines } = office;
  const catalogue = useAnswer<Catalogue>(() => engines.catalogue(), []);
  const handed = useAnswer<Layers>(
    handout && (() => engines.quick.serve({ args: ["bench-layers", "--", handout.top], files: handout.files })),
    [],
  );
  const open = (work: Work) => office.open(work, "in the page");

  const chain = handout && handed.result ? chainOf(handout.top, handed.result.layers) : [];
  const offers = (catalogue.result?.games ?? []).map(({ files }): Offer => {
    const layers = files.map(({ file, ...rest }) => ({ ...rest, path: file }));
    const book = layers.find(({ sort }) => sort === "ruleset") ?? layers[0];
    return { work: { files: {}, top: book.path }, book, others: layers.filter((one) => one !== book) };
  });
  const first = handout
    ? { work: handout, book: { ...chain[0], title: chain.map(({ title }) => title).join(" ▸ ") }, others: [] }
    : offers.find(({ work }) => work.top === firstGame);
  return (
    <>
      <div class="starts">
        <section aria-labelledby="first-heading">
          <h2 id="first-heading">{handout ? "With this page" : "Start here"}</h2>
          <ul class="games is-first">{first?.book.title && <Card offer={first} onOpen={open} />}</ul>
        </section>
        {children}
      </div>
      <section aria-labelledby="games-heading">
        <h2 id="games-heading">More games</h2>
        <Waiting answer={catalogue} activity="Opening" />
        <ul class="games">{offers.map((offer) => offer !== first && <Card offer={offer} onOpen={open} />)}</ul>
      </section>
    </>
  );
}
