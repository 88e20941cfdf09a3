// Sorts and searches the list, and shows one student's work. What students wrote goes into the page as text.
const { works, students } = JSON.parse(document.getElementById("data").textContent);
const table = document.getElementById("students");
const rows = [...table.tBodies[0].rows];
const dialog = document.getElementById("work");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const searchable = rows.map((row) => plain([...row.cells].map((cell) => cell.textContent).join(" ")));

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function search(text) {
  const words = plain(text).split(/[\s,]+/);
  rows.forEach((row, at) => (row.hidden = !words.every((word) => searchable[at].includes(word))));
  document.getElementById("shown").textContent = `${rows.filter((row) => !row.hidden).length} shown`;
}

function sortBy(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  const isNumber = header.classList.contains("number");
  const keyed = rows.map((row) => [row.cells[header.cellIndex].textContent, row]);
  const number = (text) => (text === "" ? -1 : Number(text));
  keyed.sort(([a], [b]) => sign * (isNumber ? number(a) - number(b) : collator.compare(a, b)));
  for (const other of table.tHead.rows[0].cells) {
    other.ariaSort = other !== header ? null : sign > 0 ? "ascending" : "descending";
  }
  table.tBodies[0].replaceChildren(...keyed.map(([, row]) => row));
}

function listing([name, text], marked) {
  const list = element("ol");
  list.className = "code";
  text.trimEnd().split("\n").forEach((line, at) => {
    const isMarked = marked.some(([file, number]) => file === name && number === at + 1);
    list.append(element("li", isMarked ? element("mark", line) : line));
  });
  return element("div", name ? element("b", name) : "", list);
}

function showWork(position, question) {
  const [headline, remarks, own] = students[position];
  const [name, id] = rows[position].cells;
  const sections = own.filter(([slug]) => !question || slug === question).map(([, heading, at]) => {
    const { feedback, files, marked } = works[at];
    return element("section", element("h3", heading), element("pre", feedback), ...files.map((file) => listing(file, marked)));
  });
  document.getElementById("whose").textContent = [...new Set([name.textContent, id.textContent])].join(", ");
  document.getElementById("details").replaceChildren(element("p", element("b", headline)), element("p", remarks), ...sections);
  dialog.showModal();
  dialog.scrollTop = 0;
}

document.getElementById("search").addEventListener("input", ({ target }) => search(target.value));
document.addEventListener("click", ({ target }) => {
  if (target.dataset.student) {
    showWork(Number(target.dataset.student), target.closest("[data-question]")?.dataset.question);
  } else if (target.matches("#students th button")) {
    sortBy(target.parentElement);
  }
});
