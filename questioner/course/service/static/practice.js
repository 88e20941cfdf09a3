// The practice page. Everything that a student or a grader wrote goes into the page as text.
import { createEditor } from "./editor.js";

const LANGUAGES = { java: "Java", kotlin: "Kotlin", python: "Python" };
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
const MOST_RETRIES = 5;

const byId = (id) => document.getElementById(id);
const editor = createEditor(byId("editor"), { onChange: (text) => remember(draftKey, text), onSubmit: submit });
let question;
let draftKey;

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

// A browser may forbid storage or have none left, and the page works without it.
function remember(key, value) {
  try {
    localStorage.setItem(`questioner/${key}`, value);
  } catch {}
}

function recall(key) {
  try {
    return localStorage.getItem(`questioner/${key}`);
  } catch {
    return null;
  }
}

async function request(path, body, retries = MOST_RETRIES) {
  const token = byId("token").value.trim() || recall("token");
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: body && JSON.stringify(body),
  });
  if (response.status === 401) {
    byId("sign-in").showModal();
    await new Promise((resolve) => byId("sign-in").addEventListener("close", resolve, { once: true }));
    remember("token", byId("token").value.trim());
    return request(path, body);
  }
  if (response.status === 503 && retries > 0) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * (Number(response.headers.get("Retry-After")) + Math.random())));
    return request(path, body, retries - 1);
  }
  const answer = await response.json();
  if (!response.ok) {
    throw new Error(typeof answer.detail === "string" ? answer.detail : "The request was refused.");
  }
  return answer;
}

function show(tone, ...children) {
  byId("result").className = tone;
  byId("result").replaceChildren(...children);
}

function showTrouble(error) {
  const cause = error.constructor === Error ? error.message : "The server could not be reached.";
  show("notice", element("h2", "That did not work"), `${cause} Your draft is kept.`);
}

function showResult({ verdict, score, message, line, findings }) {
  const advice = findings.map((finding) => ({ line: finding.line, text: `${finding.message} ${finding.hint ?? ""}` }));
  const items = advice.map((each) => {
    const jump = element("button", `Line ${each.line}`);
    jump.addEventListener("click", () => editor.goTo(each.line));
    return element("li", each.line ? jump : "", each.text);
  });
  const share = score > 0 && score < 1 ? ` (${Math.floor(score * 100)}%)` : "";
  show(verdict, element("h2", VERDICTS[verdict] + share), element("pre", message), items.length ? element("ul", ...items) : "");
  editor.mark([{ line, text: message, severity: "error" }, ...advice.map((each) => ({ ...each, severity: "warning" }))]);
}

async function submit() {
  const button = byId("submit");
  if (!question || button.ariaDisabled === "true") {
    return;
  }
  const submittedKey = draftKey;
  button.ariaDisabled = "true";
  show("notice", "Grading…");
  try {
    const path = `questions/${encodeURIComponent(question.slug)}/${byId("task").value}`;
    const result = await request(path, { language: byId("language").value, source: editor.text() });
    if (submittedKey === draftKey) {
      showResult(result);
    }
  } catch (error) {
    showTrouble(error);
  } finally {
    button.ariaDisabled = "false";
  }
}

function starter() {
  return (byId("task").value === "grade" && question.prompts[byId("language").value].starter) || "";
}

function pose() {
  const language = byId("language").value;
  const prompt = question.prompts[language];
  byId("task-choice").hidden = !prompt.takes_tests;
  byId("task").value = prompt.takes_tests ? byId("task").value : "grade";
  byId("about-tests").hidden = byId("task").value === "grade";
  byId("description").innerHTML = prompt.description_html; // The server escapes any tags that it holds.
  draftKey = [question.slug, language, byId("task").value].join("/");
  editor.load(recall(draftKey) ?? starter(), language);
  remember("task", byId("task").value);
  show("");
}

async function open(slug) {
  const opened = await request(`questions/${encodeURIComponent(slug)}`);
  if (slug !== byId("question").value) {
    return;
  }
  question = opened;
  document.title = byId("name").textContent = question.name;
  history.replaceState(null, "", `#${encodeURIComponent(slug)}`);
  const options = question.languages.map((name) => new Option(LANGUAGES[name], name, false, name === recall("language")));
  byId("language").replaceChildren(...options);
  pose();
}

async function start() {
  const questions = await request("questions");
  const isLinked = (slug) => `#${encodeURIComponent(slug)}` === location.hash;
  byId("question").replaceChildren(...questions.map(({ name, slug }) => new Option(name, slug, false, isLinked(slug))));
  byId("task").value = recall("task") ?? "grade";
  await open(byId("question").value);
}

byId("question").addEventListener("change", (event) => open(event.target.value).catch(showTrouble));
byId("language").addEventListener("change", (event) => {
  remember("language", event.target.value);
  pose();
});
byId("task").addEventListener("change", pose);
byId("submit").addEventListener("click", submit);
byId("reset").addEventListener("click", () => {
  editor.replace(starter());
  show("notice", "Ctrl+Z brings your draft back.");
});
window.addEventListener("hashchange", () => start().catch(showTrouble));
start().catch(showTrouble);
