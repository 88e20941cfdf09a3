// What the page remembers. A browser may forbid storage or have none left, and then it lasts as long as the page.
const PREFIX = "questioner/";
const unsaved = new Map();

export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

const draftsAtRisk = new Set();
window.addEventListener("beforeunload", (event) => draftsAtRisk.size && event.preventDefault());

// One answer, and the last text that was set aside for it. Other tabs may have the same one open.
export class Draft {
  constructor(key, starter) {
    this.key = key;
    this.starter = starter;
    this.text = recall(key) ?? starter;
  }

  get isSaved() {
    return !draftsAtRisk.has(this.key);
  }

  get other() {
    return recall(`${this.key}/other`);
  }

  // Whether another tab has changed it.
  refresh() {
    const known = this.text;
    this.text = recall(this.key) ?? known;
    return this.text !== known;
  }

  save(text) {
    if (text === this.text) {
      return;
    }
    if (this.refresh()) {
      this.#setAside();
    }
    this.text = text;
    remember(this.key, text);
    draftsAtRisk[unsaved.has(this.key) ? "add" : "delete"](this.key);
  }

  replace(text) {
    this.refresh();
    this.#setAside();
    this.save(text);
  }

  // Starting over twice must not push out the work that the first time set aside.
  #setAside() {
    if (this.text.trim() && this.text !== this.starter) {
      remember(`${this.key}/other`, this.text);
    }
  }
}
