// The changes that the gradebook does not have yet. The browser keeps them, and shares them between its tabs.
class Outbox {
  #prefix;
  #edits = new Map();
  // False once the browser has refused to keep one.
  isKept = true;

  constructor(prefix, onChange) {
    this.#prefix = `hdstats/${prefix}/`;
    this.#store(() => Object.keys(localStorage).forEach(key => this.#read(key)));
    addEventListener("storage", event => event.key && this.#read(event.key) && onChange());
  }

  get all() {
    return [...this.#edits.values()];
  }

  get(script, question) {
    return this.#edits.get(this.#key({script, question}));
  }

  // A chain starts from the answer and the mark that the marker had in front of them.
  change(script, question, answer, fields) {
    const chain = Array.from(crypto.getRandomValues(new Uint32Array(4)), part => part.toString(36)).join("");
    const last = this.get(script, question) ?? {chain, revision: 0, script, question, seen: answer.seen, base: answer.version ?? ""};
    // A time, so that of two copies of a chain the later one wins.
    this.put({...last, ...fields, revision: Math.max(last.revision + 1, Date.now())});
  }

  put(edit) {
    this.#edits.set(this.#key(edit), edit);
    this.#store(() => localStorage.setItem(this.#key(edit), JSON.stringify(edit)));
  }

  // Unless it has been changed again meanwhile.
  remove(edit) {
    if (this.isKept) this.#read(this.#key(edit));
    const last = this.get(edit.script, edit.question);
    if (last?.chain !== edit.chain || last.revision !== edit.revision) return;
    this.#edits.delete(this.#key(edit));
    this.#store(() => localStorage.removeItem(this.#key(edit)));
  }

  #key({script, question}) {
    return `${this.#prefix}${script}/${question}`;
  }

  #read(key) {
    if (!key.startsWith(this.#prefix)) return false;
    const edit = JSON.parse(localStorage.getItem(key));
    if (edit) this.#edits.set(key, edit);
    else this.#edits.delete(key);
    return true;
  }

  #store(action) {
    try {
      action();
    } catch {
      this.isKept = false;
    }
  }
}
