// Shows what came of a submission.
import { byId, element } from "./dom.js";

const VERDICTS = {
  correct: "Correct",
  incorrect: "Not right yet",
  compile_error: "It does not compile",
  design_error: "Not declared as asked",
  forbidden: "Not allowed",
  limit_exceeded: "Over a limit",
  constraint_failed: "A rule of the question is broken",
  error: "The grader failed",
};
const STATUSES = { passed: "✓ right", failed: "✗ wrong", missing: "✗ missing", untested: "not tested yet" };
const NO_HINT = "There is no hint for this one. Follow the failing call through your code, line by line.";

function show(tone, ...children) {
  byId("result").className = tone;
  byId("result").replaceChildren(...children);
}

export function showNotice(text) {
  show("notice", ...(text ? [text] : []));
}

// Once the code has changed, neither the verdict nor the lines are about what is in the editor.
export function showOutdated(result) {
  const earlier = element("details", element("summary", "What the grader said before that"), element("pre", result.message));
  show("notice", element("h2", "You have changed your code since it was graded"), earlier);
}

export function showResult(result, { wantsHint, notice, editor }) {
  const { verdict, score, message, hint } = result;
  const remarks = result.findings.map((each) => ({ line: each.line, text: `${each.message} ${each.hint ?? ""}` }));
  const atLine = (tag, line, text) => element(tag, ...(line ? [jumpButton(line, editor)] : []), text);
  const share = score > 0 && score < 1 ? ` (${Math.floor(score * 100)}%)` : "";
  const advice = atLine("p", hint?.line, hint?.message ?? NO_HINT);
  advice.id = "advice";
  show(
    verdict,
    element("h2", VERDICTS[verdict] + share),
    notice ? element("p", element("em", notice)) : wantsHint ? advice : "",
    element("pre", message),
    list(verdict === "correct" ? [] : result.parts.map((part) => partItem(part, message))),
    list(remarks.map(({ line, text }) => atLine("li", line, text))),
  );
  const errors = result.errors.length ? result.errors : [result, ...result.parts.filter((part) => part.message !== message)];
  editor.mark([
    ...errors.map(({ line, message: text }) => ({ line, text, severity: "error" })),
    ...remarks.map((each) => ({ ...each, severity: "warning" })),
    ...(hint ? [{ line: hint.line, text: hint.message, severity: "warning" }] : []),
  ]);
}

function list(items) {
  return items.length ? element("ul", ...items) : "";
}

function partItem({ name, status, message }, shown) {
  const item = element("li", element("code", name), ` ${STATUSES[status]}`, message && message !== shown ? element("pre", message) : "");
  item.className = status;
  return item;
}

function jumpButton(line, editor) {
  const button = element("button", `Line ${line}`);
  button.addEventListener("click", () => editor.goTo(line));
  return button;
}
