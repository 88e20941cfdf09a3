// The practice page. The address says what is open: #slug/language/task.
import { Trouble, request } from "./api.js";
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
const submissions = new Map(); // By the draft's key: its last source, and then its result or trouble.

const addressOf = (slug, language, task) => [slug, language, task].filter(Boolean).map(encodeURIComponent).join("/");
const isSolved = ({ slug }) => recall(`solved/${slug}`) !== null;

function wanted() {
  const address = location.hash.slice(1) || recall("last") || "";
  try {
    return address.split("/").map(decodeURIComponent);
  } catch {
    return [address];
  }
}

function goTo(slug, language = current?.language, task = current?.task) {
  history.pushState(null, "", `#${addressOf(slug, language, task)}`);
  open();
}

async function open() {
  const opening = ++latestOpening;
  const [slug, language, task] = wanted();
  try {
    const listed = await request("questions");
    const isKnown = listed.some((each) => each.slug === slug);
    if (!listed.length) {
      throw new Trouble("There are no questions at the moment.");
    }
    const question = await request(`questions/${encodeURIComponent(isKnown ? slug : listed[0].slug)}`);
    if (opening === latestOpening) {
      showTrouble(!isKnown && location.hash ? `There is no question called “${slug}”, so this is the first one.` : "");
      questions = listed;
      pose(question, language, task);
    }
  } catch (error) {
    if (opening === latestOpening) {
      showTrouble(messageOf(error), { canRetry: true });
      showChoices();
    }
  }
}

function messageOf(error) {
  if (error instanceof Trouble) {
    return error.message;
  }
  throw error;
}

function showTrouble(text, { canRetry = false } = {}) {
  byId("trouble").hidden = !text;
  byId("trouble-text").textContent = text;
  byId("retry").hidden = !canRetry;
}

function pose(question, wantedLanguage, wantedTask) {
  const language = [wantedLanguage, recall("language"), ...question.languages].find((each) => question.languages.includes(each));
  const prompt = question.prompts[language];
  const task = wantedTask === "tests" && prompt.takes_tests ? "tests" : "solution";
  const starter = (task === "tests" ? prompt.tests_starter : prompt.starter) ?? "";
  current = { question, language, task, draft: new Draft([question.slug, language, ROUTES[task]].join("/"), starter) };

  const address = addressOf(question.slug, language, task);
  history.replaceState(null, "", `#${address}`);
  remember("last", address);
  document.title = byId("name").textContent = question.name;
  byId("description").innerHTML = prompt.description_html; // The server escapes any tags that it holds.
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
  const { source, result, trouble, wantedHint, isPending } = submissions.get(draft.key) ?? {};
  const isCurrent = source === draft.text;
  byId("unsaved").hidden = draft.isSaved;
  byId("restore").hidden = [null, draft.text].includes(draft.other);
  byId("submit").ariaDisabled = String(Boolean(isPending && isCurrent));
  byId("hint").hidden = !(question.offers_hints && task === "solution" && isCurrent && result?.failure && !wantedHint);
  if (result && isCurrent) {
    showResult(result, { wantedHint, editor });
  } else if (result) {
    showOutdated(result);
  } else if (isPending) {
    showNotice(wantedHint ? "Looking for a hint…" : "Grading…");
  } else {
    showNotice(trouble);
  }
}

function edited(text) {
  current.draft.save(text);
  showAnswer();
}

async function submit({ hint = false } = {}) {
  const { question, language, task, draft } = current;
  const submission = { source: draft.text, wantedHint: hint, isPending: true };
  const earlier = submissions.get(draft.key);
  if (earlier?.isPending && earlier.source === submission.source) {
    return;
  }
  submissions.set(draft.key, submission);
  showAnswer();
  try {
    if (!submission.source.trim()) {
      throw new Trouble("Write some code first, and then submit it.");
    }
    const path = `questions/${encodeURIComponent(question.slug)}/${ROUTES[task]}`;
    submission.result = await request(path, { language, source: submission.source, hint });
  } catch (error) {
    submission.trouble = messageOf(error);
  } finally {
    submission.isPending = false;
  }
  if (submission.result?.verdict === "correct" && task === "solution") {
    remember(`solved/${question.slug}`, "yes");
    showChoices();
  }
  if (current.draft.key === draft.key) {
    showAnswer();
    if (current.draft.text === submission.source) {
      byId("result").scrollIntoView({ block: "nearest" });
    }
  }
}

function replaceDraft(text) {
  current.draft.replace(text);
  editor.replace(text);
  editor.focus();
}

function followOtherTabs() {
  if (current?.draft.refresh()) {
    editor.replace(current.draft.text);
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
byId("language").addEventListener("change", ({ target }) => {
  remember("language", target.value);
  goTo(current.question.slug, target.value);
});
byId("task").addEventListener("change", ({ target }) => goTo(current.question.slug, current.language, target.value));
byId("submit").addEventListener("click", () => submit());
byId("hint").addEventListener("click", () => {
  byId("submit").focus(); // This button is about to be hidden.
  submit({ hint: true });
});
byId("next").addEventListener("click", next);
byId("reset").addEventListener("click", () => replaceDraft(current.draft.starter));
byId("restore").addEventListener("click", () => replaceDraft(current.draft.other));
byId("download").addEventListener("click", download);
byId("retry").addEventListener("click", open);
window.addEventListener("hashchange", open);
for (const event of ["storage", "focus", "pageshow"]) {
  window.addEventListener(event, followOtherTabs);
}
open();
