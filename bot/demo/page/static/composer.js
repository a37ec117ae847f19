// The box in which commands are typed. The server does the completing.

import { element, find, keep, place, request } from "./shared.js";

const PAUSE_MS = 90;
const box = find("#typed"), list = find("#completions"), file = find("#file");
let offered = [], chosen = -1, asked = 0, timer;
const lastSent = {}; // by person

export function setTyped(text) {
  box.value = text;
  keep({ typed: text });
  box.rows = 1;
  while (box.rows < 5 && box.scrollHeight > box.clientHeight) box.rows += 1;
}

export function startTyping(text) {
  setTyped(text);
  box.focus();
  complete();
}

function offer(completions) {
  [offered, chosen] = [completions, -1];
  list.replaceChildren(...completions.map((completion, index) => element(
    "li",
    { id: `completion-${index}`, role: "option", onclick: () => accept(completion) },
    element("b", {}, completion.label),
    element("small", {}, completion.note),
  )));
  list.hidden = !completions.length;
  box.ariaExpanded = String(!list.hidden);
  box.removeAttribute("aria-activedescendant");
}

function stopCompleting() {
  clearTimeout(timer);
  asked += 1;
  offer([]);
}

function complete() {
  stopCompleting();
  const mine = asked;
  timer = setTimeout(async () => {
    const found = await request(`as/${place.who}/${place.channel}/complete`, { typed: box.value }).catch(() => []);
    if (mine === asked) offer(found);
  }, PAUSE_MS);
}

function choose(index) {
  list.children[chosen]?.removeAttribute("aria-selected");
  chosen = (index + offered.length) % offered.length;
  list.children[chosen].ariaSelected = "true";
  list.children[chosen].scrollIntoView({ block: "nearest" });
  box.setAttribute("aria-activedescendant", list.children[chosen].id);
}

function accept(completion) {
  startTyping(completion.wants_file ? completion.line.replace(/\S+$/, "") : completion.line);
  if (completion.wants_file) file.click();
}

function showFile() {
  find("#attached").hidden = !file.files.length;
  find("#attached").textContent = `${file.files[0]?.name} ✕`;
}

function dropFile() {
  file.value = "";
  showFile();
}

function onKey(event) {
  const { key, shiftKey } = event;
  if (event.isComposing) return;
  if (key === "Enter" && !shiftKey) chosen < 0 ? box.form.requestSubmit() : accept(offered[chosen]);
  else if (key === "ArrowUp" && !box.value) setTyped(lastSent[place.who] ?? "");
  else if (list.hidden) return;
  else if (key === "Tab" && !shiftKey) accept(offered[Math.max(chosen, 0)]);
  else if (key === "ArrowDown") choose(chosen + 1);
  else if (key === "ArrowUp") choose(Math.max(chosen, 0) - 1);
  else if (key === "Escape") stopCompleting();
  else return;
  event.preventDefault();
}

/** `send` tells whether it went. What did not go stays in the box, to be put right. */
export function setUpComposer(send) {
  setTyped(place.typed);
  box.oninput = () => (setTyped(box.value), complete());
  box.onkeydown = onKey;
  box.onblur = stopCompleting;
  list.onmousedown = (event) => event.preventDefault(); // the box keeps the focus
  find("#attach").onclick = () => file.click();
  find("#attached").onclick = dropFile;
  file.onchange = () => (showFile(), box.focus());
  box.form.onsubmit = async (event) => {
    event.preventDefault();
    const typed = box.value, { who } = place;
    if (!typed.trim() && !file.files.length) return;
    stopCompleting();
    if (!(await send({ typed, file: file.files[0] }))) return;
    lastSent[who] = typed;
    if (box.value.startsWith(typed)) setTyped(box.value.slice(typed.length));
    dropFile();
  };
}
