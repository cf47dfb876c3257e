// What a learner has done, worked out from their notebooks as data. Nothing in them is run.
const text = (lines) => [lines ?? ""].flat().join("");
const bare = (code) => code.replace(/#.*/g, "").replace(/\s+$/gm, "").trim();
const hasGap = (code) => bare(code).replace(/\w\[.*?\]/g, "").includes("..."); // X[..., 0] is no gap
const BEST_FIRST = ["done", "wrong", "unchecked", "blank"];

function verdictOf(name, cell) {
  for (const { metadata, data } of (cell.outputs ?? []).toReversed()) {
    if (metadata?.nnlib_verdict) {
      if (metadata.nnlib_verdict.exercise === name) return metadata.nnlib_verdict;
      continue;
    }
    // A verdict saved by version 0.1 has no data, but the colour of its edge tells.
    const html = text(data?.["text/html"]);
    const edge = html.match(/^<div class="nnlib-verdict[^>]*?--jp-(success|warn)-/);
    if (edge && checked(cell).at(-1) === name) return { status: edge[1] === "success" ? "correct" : "wrong" };
  }
}

const checked = (cell) => [...cell.source.matchAll(/^check\((\w+)\)/gm)].map((call) => call[1]);

function exercise(name, code) {
  const answers = code.filter((cell) => new RegExp(`^def ${name}\\(`, "m").test(cell.source));
  const checks = code.filter((cell) => checked(cell).includes(name));
  // A verdict counts only while the notebook still has the answer that it judged.
  const holds = ({ source }) =>
    answers.some((cell) => (source ? bare(cell.source) === bare(source) : !hasGap(cell.source)));
  const verdicts = code.map((cell) => verdictOf(name, cell)).filter((verdict) => verdict && holds(verdict));
  const has = (status) => verdicts.some((verdict) => verdict.status === status);
  const written = !has("not attempted") && answers.some((cell) => !hasGap(cell.source));
  const status = has("correct") ? "done" : has("wrong") ? "wrong" : written ? "unchecked" : "blank";
  return { name, status, cell: (answers[0] ?? checks[0])?.id };
}

// One file, or undefined if it is no lesson. A lesson is known by its title, so its file may have any name.
export function readCopy(notebook, path, modified) {
  const cells = notebook.cells.map((cell) => ({ ...cell, source: text(cell.source) }));
  const prose = cells.filter((cell) => cell.cell_type === "markdown").map((cell) => cell.source);
  const [, number, title, question] =
    prose.join("\n").match(/^# (\d+) · (.+)\s*(?:^\*\*(.+)\*\*$)?/m) ?? path.match(/(?:^|\/)(\d\d)_([^/]+)\.ipynb$/) ?? [];
  if (!number) return;
  const code = cells.filter((cell) => cell.cell_type === "code");
  const counted = code.flatMap((cell) => cell.source.match(/^progress\(([\w\s,]+)\)/m)?.[1].match(/\w+/g) ?? []);
  const exercises = [...new Set(counted.length ? counted : code.flatMap(checked))].map((name) => exercise(name, code));
  const { place } = notebook.metadata?.nnlib ?? {};
  const answered = exercises.findLast(({ status }) => status !== "blank");
  const work = { begun: Boolean(place || answered), placed: Boolean(place), time: Date.parse(place?.time ?? modified) };
  return { path, number: Number(number), title, question, exercises, ...work, cell: place?.cell ?? answered?.cell };
}

const latestFirst = (a, b) => b.begun - a.begun || b.placed - a.placed || b.time - a.time;

// Of several copies, the one last worked in stands for the lesson, and an exercise done in any of them is done.
function lessonOf(copies) {
  const [main, ...others] = copies.toSorted(latestFirst);
  const tries = [main, ...others].flatMap(({ exercises, path }) => exercises.map((one) => ({ ...one, path })));
  const rank = ({ status }) => BEST_FIRST.indexOf(status);
  const exercises = [...Map.groupBy(tries, ({ name }) => name).values()].map(
    (same) => same.toSorted((a, b) => rank(a) - rank(b))[0],
  );
  return { ...main, others, exercises, open: exercises.find(({ status }) => status !== "done") };
}

export function readCourse(copies) {
  const lessons = [...Map.groupBy(copies, ({ number }) => number).values()].map(lessonOf);
  lessons.sort((a, b) => a.number - b.number);
  const here = lessons.indexOf(lessons.filter(({ begun }) => begun).sort(latestFirst)[0]);
  const onwards = [...lessons.slice(Math.max(here, 0)), ...lessons];
  return { lessons, next: onwards.find(({ open, exercises, begun }) => open || !(exercises.length || begun)) };
}
