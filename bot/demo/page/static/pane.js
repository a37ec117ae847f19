// A list of messages, which keeps the newest answer in view. Its HTML is escaped by the server.

import { element, find } from "./shared.js";

export class Pane {
  constructor(name) {
    this.name = name;
    this.log = find(`.log[data-place=${name}]`);
    this.drawn = new Map();
    this.newest = [];
    this.follows = true; // until the reader scrolls or taps for themselves
    for (const kind of ["wheel", "touchmove", "pointerdown", "keydown"]) {
      this.log.addEventListener(kind, () => (this.follows = false), { passive: true });
    }
    const follow = () => this.follows && this.reveal();
    this.log.addEventListener("load", follow, true);
    new ResizeObserver(follow).observe(this.log);
    this.log.addEventListener("toggle", ({ target }) => {
      if (target.open) target.scrollIntoView({ block: "nearest" });
    }, true);
  }

  get isShown() {
    return this.log.offsetParent !== null;
  }

  /** Empties the pane at once if it is to show someone else's messages. */
  belongTo(viewer, showing) {
    if (this.viewer === viewer && this.showing === showing) return;
    Object.assign(this, { viewer, showing, isNew: true, newest: [] });
    this.drawn.clear();
    this.log.replaceChildren();
  }

  /** Tells whether anything has changed since it was last drawn. */
  draw(messages, answer = []) {
    const ids = new Set(messages.map((message) => message.id));
    for (const [id, { node }] of this.drawn) {
      if (!ids.has(id)) node.remove(), this.drawn.delete(id);
    }
    const added = [], edited = [];
    for (const { id, html, private: isPrivate, notifies } of messages) {
      const before = this.drawn.get(id);
      if (before?.html === html) continue;
      const node = element("article", { innerHTML: html, className: isPrivate ? "private" : "" });
      node.classList.toggle("notifies", notifies);
      node.dataset.id = id;
      if (before && timeless(before.html) === timeless(html)) {
        // A time that has only ticked on is no news, and an open menu stays open.
        const times = node.querySelectorAll("time");
        before.node.querySelectorAll("time").forEach((old, index) => old.replaceWith(times[index]));
        before.html = html;
        continue;
      }
      before ? before.node.replaceWith(node) : this.log.append(node);
      this.drawn.set(id, { node, html });
      (before ? edited : added).push(id);
    }
    const answered = answer.filter((id) => ids.has(id));
    const news = this.isNew ? [] : [...edited, ...added];
    for (const id of news) this.drawn.get(id).node.classList.add("fresh");
    if (this.isNew || news.length || answered.length) {
      const newest = this.isNew ? added.slice(-1) : [...new Set([...news, ...answered])];
      Object.assign(this, { newest, answered, follows: true, isNew: false });
      this.reveal();
    }
    return news.length > 0;
  }

  /** Shows all that is new if it fits, and in any case the top of the last answer. */
  reveal() {
    const nodesOf = (ids = []) => ids.map((id) => this.drawn.get(id)?.node).filter(Boolean);
    const news = nodesOf(this.newest).sort((a, b) => a.offsetTop - b.offsetTop);
    if (!news.length) return;
    const last = news.at(-1), chief = nodesOf(this.answered).at(-1) ?? last;
    const bottom = last.offsetTop + last.offsetHeight + 12 - this.log.clientHeight;
    const least = Math.min(Math.max(this.log.scrollTop, bottom), Math.max(news[0].offsetTop, bottom));
    this.log.scrollTop = Math.min(least, chief.offsetTop);
  }

  /** The newest button or menu option with that label or, failing that, one that starts so. */
  control(label) {
    const controls = [...this.log.querySelectorAll("[data-control]")];
    const alike = controls.filter((control) => control.textContent.startsWith(label));
    return alike.findLast((control) => control.textContent === label) ?? alike.at(-1);
  }
}

const timeless = (html) => html.replaceAll(/<time>.*?<\/time>/g, "");
