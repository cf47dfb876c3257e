// The course map, as a dialog. Whatever comes from a notebook is set as text, never as HTML.
const PARTS = [
  { from: 0, to: 14, name: "Part one", about: "From one neuron to a network for your own data" },
  { from: 15, to: Infinity, name: "Part two", about: "From your own autograd to a transformer" },
];
const SIGNS = { done: "✓", wrong: "!", unchecked: "?", blank: "" };
const WORDS = { done: "done", wrong: "not right yet", unchecked: "run its cell to check it", blank: "to do" };

function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

const withProperties = Object.assign;
const sign = (status) => withProperties(make(`span.nn-sign.nn-${status}`, SIGNS[status]), { ariaHidden: true });

export function showMap({ lessons, next }, { damaged, unsaved, go }) {
  const link = (kind, place, ...children) =>
    withProperties(make(`button.${kind}`, ...children), { onclick: () => (map.close(), go(place)) });

  function exercise(one) {
    const label = `${one.name}: ${WORDS[one.status]}`;
    const button = link("nn-exercise", one, sign(one.status), make("code", one.name));
    button.dataset.status = one.status;
    return withProperties(button, { title: label, ariaLabel: label });
  }

  function card(lesson) {
    const { number, title, question = "", exercises, others, open } = lesson;
    const state = lesson === next ? "next" : exercises.length && !open ? "finished" : "waiting";
    const heading = link("nn-title", lesson, make("span.nn-number", `${number}`), title);
    return make(
      `li.nn-lesson.nn-${state}`,
      withProperties(heading, { title: `${question}\n${lesson.path}`.trim() }),
      exercises.length ? exercises.map(exercise) : make("small", "A lesson to read, with no exercises"),
      others.map((copy) => link("nn-other", copy, `Also: ${copy.path.split("/").at(-1)}`)),
      [lesson, ...others].some(({ path }) => unsaved.includes(path)) && make("small.nn-unsaved", "Not saved yet"),
    );
  }

  function part({ from, to, name, about }) {
    const own = lessons.filter(({ number }) => from <= number && number <= to);
    const all = own.flatMap(({ exercises }) => exercises);
    const done = all.filter(({ status }) => status === "done").length;
    const bar = withProperties(make("progress"), { max: all.length || 1, value: done, ariaLabel: name });
    const count = make("span.nn-count", `${done} of ${all.length} exercises done`);
    const heading = make("header", make("h2", name), make("span.nn-about", about), count, bar);
    return own.length && make("section", heading, make("ol", own.map(card)));
  }

  function nextStep() {
    if (!next) return make("p.nn-step", lessons.length ? "Every exercise is done. Well done!" : "No lessons are in this folder.");
    const exercise = next.begun && next.open;
    const what = exercise ? ["Next: ", make("code", exercise.name), ` in lesson ${next.number}`] : `Next: lesson ${next.number}`;
    const button = link("nn-step", exercise || next, make("span", make("strong", what), make("span", next.question ?? next.title)), "→");
    return withProperties(button, { autofocus: true });
  }

  const close = withProperties(make("button.nn-close", "×"), { ariaLabel: "Close", onclick: () => map.close() });
  const map = make(
    "dialog.nn-map",
    make(
      "div",
      make("header", make("h1", "Course map"), nextStep(), close),
      damaged.length && make("p.nn-damaged", `These files cannot be read, so they are not counted: ${damaged.join(", ")}`),
      PARTS.map(part),
      make("footer", Object.keys(WORDS).map((status) => make("span", sign(status), WORDS[status]))),
    ),
  );
  map.ariaLabel = "Course map";
  map.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would act on keys pressed here
  map.onclick = ({ target }) => void (target === map && map.close());
  map.onclose = () => map.remove();
  document.body.append(map);
  map.showModal();
}
