import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { matcherFor } from "../../page/words";
import type { Place } from "../model/bench";
import { Contents } from "./Contents";
import { FactDialog } from "./dialogs/FactDialog";
import { useEditing } from "./editing";
import { RuleCard } from "./RuleCard";
import { isChanged, textOf, type Rule, type View } from "./view";

/** The rule that a place names, or else the last that starts above it. */
function ruleAt(view: View, { name, file, line = 0 }: Place): Rule | undefined {
  const rules = view.chapters.flatMap((chapter) => chapter.rules);
  const wanted = name?.split(/[.[(]/)[0];
  return (
    rules.find((rule) => rule.name === wanted) ??
    rules.find((rule) => rule.name.toLowerCase() === wanted?.toLowerCase()) ??
    rules.filter((rule) => rule.file === file && rule.line <= line).sort((a, b) => b.line - a.line)[0]
  );
}

function reveal(page: HTMLElement, rule: Rule, name = "") {
  const card = page.querySelector<HTMLElement>(`[data-rule="${CSS.escape(rule.id)}"]`);
  const clause = name.slice(rule.name.length + 1).toLowerCase();
  const target = card?.querySelector(`[data-clause="${CSS.escape(clause)}"]`) ?? card;
  target?.scrollIntoView({ block: "center" });
  card?.focus({ preventScroll: true });
  const flash = getComputedStyle(page).getPropertyValue("--amber-tint");
  target?.animate([{ backgroundColor: flash, offset: 0 }], { duration: 1800, easing: "ease-in" });
}

/** Every chapter on one page, beside its contents. */
export function Book({ goTo, isBook }: { goTo?: Place; isBook: boolean }) {
  const { view, show, showText } = useEditing();
  const [sought, setSought] = useState("");
  const [onlyChanges, setOnlyChanges] = useState(false);
  const [current, setCurrent] = useState<string | undefined>(view.chapters[0]?.title);
  const [jump, setJump] = useState<Place & { chapter?: string }>();
  const page = useRef<HTMLDivElement>(null);

  const texts = useMemo(() => new WeakMap<Rule, string>(), [view]);
  const changed = useMemo(() => new Set(view.chapters.flatMap(({ rules }) => rules.filter(isChanged))), [view]);
  const chapters = useMemo(() => {
    const matches = matcherFor(sought);
    const isFound = (rule: Rule) => matches(texts.get(rule) ?? texts.set(rule, textOf(rule)).get(rule) ?? "");
    const isShown = (rule: Rule) => (!onlyChanges || changed.has(rule)) && (!sought.trim() || isFound(rule));
    return view.chapters
      .map(({ title, rules }) => ({ title, rules: rules.filter(isShown) }))
      .filter(({ rules }) => rules.length);
  }, [view, sought, onlyChanges]);
  // The same elements are not drawn again when only the current chapter changes.
  const sections = useMemo(
    () =>
      chapters.map(({ title, rules }) => (
        <section key={title} data-chapter={title}>
          <h2>{title}</h2>
          {rules.map((rule) => (
            <RuleCard key={rule.id} rule={rule} sought={sought} />
          ))}
        </section>
      )),
    [chapters],
  );

  useEffect(() => {
    if (!goTo) return;
    setSought("");
    setOnlyChanges(false);
    setJump(goTo);
  }, [goTo]);
  useLayoutEffect(() => {
    if (!jump || !page.current) return;
    if (jump.chapter) {
      const section = page.current.querySelector<HTMLElement>(`[data-chapter="${CSS.escape(jump.chapter)}"]`);
      return page.current.scrollTo({ top: section?.offsetTop });
    }
    const rule = ruleAt(view, jump);
    if (rule) reveal(page.current, rule, jump.name);
    else if (jump.file) showText(jump);
  }, [jump]);

  function onScroll({ currentTarget: { children, scrollTop, clientHeight } }: { currentTarget: HTMLElement }) {
    const begun = ([...children] as HTMLElement[]).filter((one) => one.offsetTop <= scrollTop + clientHeight / 5);
    setCurrent(begun.findLast((one) => one.dataset.chapter)?.dataset.chapter ?? chapters[0]?.title);
  }

  function narrow(change: () => void) {
    change();
    page.current?.scrollTo({ top: 0 });
  }

  return (
    <>
      <Contents
        chapters={onlyChanges ? view.chapters : chapters}
        current={current}
        onChoose={(chapter) => {
          setOnlyChanges(false);
          setCurrent(chapter);
          setJump({ chapter });
        }}
        sought={sought}
        onSeek={(typed) => narrow(() => setSought(typed))}
        changes={changed.size}
        onlyChanges={onlyChanges}
        onOnlyChanges={(only) => narrow(() => setOnlyChanges(only))}
      />
      <div class="book" ref={page} onScroll={onScroll}>
        <p class="invitation">
          Click any <span class="value">boxed</span> number or word to change it.
          {isBook && " Your changes are kept apart from the book."}
        </p>
        {sections}
        <p class="nothing" role="status">
          {chapters.length
            ? ""
            : sought
              ? `No rule speaks of “${sought}”.`
              : onlyChanges
                ? "You have changed nothing."
                : ""}
        </p>
        <button type="button" class="add" onClick={() => show(<FactDialog />)}>
          Add a fact
        </button>
      </div>
    </>
  );
}
