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

const draftKeys = new Set();
window.addEventListener("beforeunload", (event) => {
  if ([...draftKeys].some((key) => unsaved.has(key))) {
    event.preventDefault();
  }
});

// One answer, and every text that was set aside for it. Other tabs may have the same one open.
export class Draft {
  #asideKey;

  constructor(key, starter) {
    this.key = key;
    this.starter = starter;
    this.text = recall(key) ?? starter;
    this.#asideKey = `${key}/aside`;
    draftKeys.add(key).add(this.#asideKey);
  }

  get isSaved() {
    return !unsaved.has(this.key) && !unsaved.has(this.#asideKey);
  }

  // The oldest first. Earlier releases kept just one, under another key.
  get #aside() {
    return JSON.parse(recall(this.#asideKey)) ?? [recall(`${this.key}/other`)].filter(Boolean);
  }

  get others() {
    return this.#aside.filter((each) => each !== this.text);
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
    if (unsaved.has(this.#asideKey)) {
      remember(this.#asideKey, unsaved.get(this.#asideKey)); // There may be room for it now.
    }
  }

  startOver() {
    this.refresh();
    this.#setAside();
    this.save(this.starter);
  }

  // Each call goes one further back, and from the oldest round to the newest.
  bringBack() {
    this.refresh();
    if (!this.#aside.includes(this.text)) {
      this.#setAside();
    }
    const aside = this.#aside;
    this.save(aside.at(Math.max(aside.indexOf(this.text), 0) - 1));
  }

  #setAside() {
    if (this.text.trim() && this.text !== this.starter) {
      remember(this.#asideKey, JSON.stringify([...this.others, this.text]));
    }
  }
}
