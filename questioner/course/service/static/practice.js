// The practice page. The address says what is open: #slug/language/task.
import { Outage, Trouble, request } from "./api.js";
import { byId } from "./dom.js";
import { createEditor } from "./editor.js";
import { showNotice, showOutdated, showResult } from "./results.js";
import { Draft, recall, remember } from "./storage.js";

const LANGUAGES = { java: "Java", kotlin: "Kotlin", python: "Python" };
const SUFFIXES = { java: "java", kotlin: "kt", python: "py" };
const ROUTES = { solution: "grade", tests: "grade-tests" };

const editor = createEditor(byId("editor"), { onChange: edited, onSubmit: submit });
let questions = [];
let current; // The question, language, task and draft that are on the page.
let latestOpening = 0;
const submissions = new Map(); // By the draft's key: its last source, and then its result, trouble or both.

const addressOf = ({ question, language, task }) => [question.slug, language, task].map(encodeURIComponent).join("/");
const isSolved = ({ slug }) => recall(`solved/${slug}`) !== null;

function wanted() {
  const address = location.hash.slice(1) || recall("last") || "";
  try {
    return address.split("/").map(decodeURIComponent);
  } catch {
    return [address];
  }
}

function goTo(slug, language, task = recall("task")) {
  open([slug, language, task], "pushState");
}

// The address moves only with the page.
async function open([slug, language, task] = wanted(), move = "replaceState") {
  const opening = ++latestOpening;
  try {
    const listed = await request("questions");
    const isKnown = listed.some((each) => each.slug === slug);
    if (!listed.length) {
      throw new Trouble("There are no questions at the moment.");
    }
    const question = await request(`questions/${encodeURIComponent(isKnown ? slug : listed[0].slug)}`);
    if (opening === latestOpening) {
      endOutage();
      showTrouble(!isKnown && location.hash ? `There is no question called “${slug}”, so this is the first one.` : "");
      questions = listed;
      pose(question, language, task);
      history[move](null, "", `#${addressOf(current)}`);
    }
  } catch (error) {
    if (opening === latestOpening) {
      showTrouble(troubleOf(error).message, () => open([slug, language, task], current ? "pushState" : move));
      showChoices();
      history.replaceState(null, "", current && `#${addressOf(current)}`);
    }
  }
}

function troubleOf(error) {
  if (error instanceof Trouble) {
    return error;
  }
  throw error;
}

function showTrouble(text, retry = null) {
  byId("trouble").hidden = !text;
  byId("trouble-text").textContent = text;
  byId("retry").hidden = !retry;
  byId("retry").onclick = retry;
}

function endOutage() {
  showTrouble("");
  for (const submission of submissions.values()) {
    if (submission.trouble instanceof Outage) {
      delete submission.trouble;
    }
  }
}

function pose(question, wantedLanguage, wantedTask) {
  const language = [wantedLanguage, recall("language"), ...question.languages].find((each) => question.languages.includes(each));
  const prompt = question.prompts[language];
  const task = wantedTask === "tests" && prompt.takes_tests ? "tests" : "solution";
  const starter = (task === "tests" ? prompt.tests_starter : prompt.starter) ?? "";
  current = { question, language, task, draft: new Draft([question.slug, language, ROUTES[task]].join("/"), starter) };

  // A question that leaves no choice says nothing about what the student prefers.
  if (question.languages.length > 1) {
    remember("language", language);
  }
  if (prompt.takes_tests) {
    remember("task", task);
  }
  remember("last", addressOf(current));
  document.title = byId("name").textContent = question.name;
  byId("description").innerHTML = prompt.description_html; // The server escapes any tags that it holds.
  byId("given").hidden = !prompt.given;
  byId("given-in-java").hidden = language !== "kotlin";
  byId("given-code").textContent = prompt.given;
  byId("notation").hidden = !question.notation_html;
  byId("notation-text").innerHTML = question.notation_html;
  byId("about-tests").hidden = task !== "tests";
  byId("answer").hidden = false;
  editor.load(current.draft.text, language);
  showChoices();
  showAnswer();
}

// The lists always show what is open, even if another choice could not be opened.
function showChoices() {
  if (!current) {
    return;
  }
  const { question, language, task } = current;
  const label = (each) => (isSolved(each) ? `✓ ${each.name}` : each.name);
  byId("question").replaceChildren(...questions.map((each) => new Option(label(each), each.slug, false, each.slug === question.slug)));
  byId("language").replaceChildren(...question.languages.map((each) => new Option(LANGUAGES[each], each, false, each === language)));
  byId("task").value = task;
  byId("task-choice").hidden = !question.prompts[language].takes_tests;
  byId("progress").textContent = `${questions.filter(isSolved).length} of ${questions.length} solved`;
  byId("next").hidden = questions.length < 2;
}

function showAnswer() {
  const { question, task, draft } = current;
  const { source, result, trouble, wantsHint, isPending } = submissions.get(draft.key) ?? {};
  const isCurrent = source === draft.text;
  const notice = isPending ? (wantsHint ? "Looking for a hint…" : "Grading…") : isCurrent && trouble?.message;
  byId("unsaved").hidden = draft.isSaved;
  const kept = draft.others.length;
  byId("restore").hidden = !kept;
  byId("restore").textContent = kept > 1 ? `Bring back another draft (${kept} kept)` : "Bring back my other draft";
  byId("submit").ariaDisabled = String(Boolean(isPending && isCurrent));
  // It stays in its place, or the other buttons would move under the pointer.
  byId("hint").hidden = !(question.offers_hints && task === "solution");
  byId("hint").disabled = !(isCurrent && result?.failure && !wantsHint);
  if (result && isCurrent) {
    showResult(result, { wantsHint, notice, editor });
  } else if (result) {
    showOutdated(result);
  } else {
    showNotice(notice);
  }
}

function edited(text) {
  current.draft.save(text);
  showAnswer();
}

async function submit({ hint = false } = {}) {
  const { question, language, task, draft } = current;
  const earlier = submissions.get(draft.key);
  const isRepeat = earlier?.source === draft.text;
  if (isRepeat && earlier.isPending) {
    return;
  }
  // The verdict on this code stands, whatever becomes of another request about it.
  const standing = isRepeat && earlier.result?.verdict !== "error" ? earlier.result : undefined;
  const submission = { source: draft.text, result: standing, wantsHint: hint, isPending: true };
  submissions.set(draft.key, submission);
  showAnswer();
  try {
    if (!submission.source.trim()) {
      throw new Trouble("Write some code first, and then submit it.");
    }
    const path = `questions/${encodeURIComponent(question.slug)}/${ROUTES[task]}`;
    const result = await request(path, { language, source: submission.source, hint });
    endOutage();
    if (standing && result.verdict === "error") {
      throw new Trouble(result.message);
    }
    submission.result = result;
  } catch (error) {
    Object.assign(submission, { trouble: troubleOf(error), wantsHint: false });
  } finally {
    submission.isPending = false;
  }
  if (submission.result?.verdict === "correct" && task === "solution") {
    remember(`solved/${question.slug}`, "yes");
    showChoices();
  }
  showAnswer();
  if (current.draft.key === draft.key && current.draft.text === submission.source) {
    byId("result").scrollIntoView({ block: "nearest" });
  }
}

function showDraft() {
  editor.replace(current.draft.text);
  editor.focus();
  showAnswer();
}

function followOtherTabs() {
  if (current?.draft.refresh()) {
    editor.load(current.draft.text, current.language); // Undoing here must not take back what was written there.
    showAnswer();
  }
  showChoices();
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([current.draft.text]));
  link.download = `${current.question.slug}.${SUFFIXES[current.language]}`;
  link.click();
}

function next() {
  const at = questions.findIndex((each) => each.slug === current.question.slug);
  const later = [...questions.slice(at + 1), ...questions.slice(0, at)];
  goTo((later.find((each) => !isSolved(each)) ?? later[0]).slug);
  window.scrollTo(0, 0);
}

byId("question").addEventListener("change", ({ target }) => goTo(target.value));
byId("language").addEventListener("change", ({ target }) => goTo(current.question.slug, target.value));
byId("task").addEventListener("change", ({ target }) => goTo(current.question.slug, current.language, target.value));
byId("submit").addEventListener("click", () => submit());
byId("hint").addEventListener("click", () => {
  byId("submit").focus(); // This button is about to be disabled.
  submit({ hint: true });
});
byId("next").addEventListener("click", next);
byId("reset").addEventListener("click", () => {
  current.draft.startOver();
  showDraft();
});
byId("restore").addEventListener("click", () => {
  current.draft.bringBack();
  showDraft();
});
byId("download").addEventListener("click", download);
// The first click of a double click may have put another button, or another question, under the second.
window.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#hint, #next, #reset")) {
    event.stopPropagation();
  }
}, { capture: true });
window.addEventListener("hashchange", () => open());
for (const event of ["storage", "focus", "pageshow"]) {
  window.addEventListener(event, followOtherTabs);
}
open();
