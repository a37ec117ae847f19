// Who is playing, what the two panes show, and the making of moves.

import { setTyped, setUpComposer, startTyping } from "./composer.js";
import { closeForm, openForm, setUpForm } from "./form.js";
import { drawGuide } from "./guide.js";
import { Pane } from "./pane.js";
import { find, keep, place, request } from "./shared.js";

const LOOK_EVERY_MS = 1000;
const table = new Pane("table"), dms = new Pane("dms");
const panes = [table, dms];
const tabOf = (name) => find(`#tabs [value=${name}]`);
let seen = {}, isBusy = false, drawing = Promise.resolve();

function arrange() {
  const { who, tab, peeking } = place;
  const reader = peeking ? "GM" : who;
  table.belongTo(who, seen.showing);
  dms.belongTo(reader, seen.showing);
  Object.assign(document.body.dataset, { tab, reader });
  for (const button of document.querySelectorAll("#people button, #tabs button")) {
    button.ariaPressed = String([who, tab].includes(button.value));
  }
  tabOf(tab).classList.remove("news");
  tabOf("dms").textContent = `${reader}’s DMs`;
  find("#typed").placeholder = `Type / for commands, as ${who}`;
  find("#table-note").textContent = `as ${who === "GM" ? "the GM" : who} sees it`;
  find("#dms-title").textContent = reader === "GM" ? "The GM’s DMs" : `${who}’s DMs`;
  find("#peek").hidden = who === "GM";
  find("#peek").textContent = peeking ? `Show ${who}’s instead` : "Show the GM’s";
  find("#dms-note").textContent = reader === who
    ? `Only ${who === "GM" ? "the GM" : who} can see these.`
    : `For the GM alone: ${who} is sent none of this. You are looking at the GM’s screen, and its buttons act as the GM.`;
}

/** Drawings take turns, so an older one never covers a newer. */
function refresh(answer) {
  drawing = drawing.catch(() => {}).then(() => draw(answer));
  return drawing;
}

async function draw(answer) {
  const pulse = await request("pulse");
  if (pulse.showing !== seen.showing) {
    const first = await drawGuide(actions);
    if (pulse.showing !== place.showing) {
      keep({ showing: pulse.showing, who: first, tab: "table", read: {} });
      closeForm();
    }
  }
  seen = pulse;
  arrange();
  await Promise.all(panes.map(async (pane) => {
    const { viewer, name } = pane;
    const messages = await request(`as/${viewer}/${name}`);
    if (viewer !== pane.viewer) return;
    if (pane.draw(messages, answer) && place.tab !== name) tabOf(name).classList.add("news");
  }));
  await flagOwnDms();
}

/** A player's own DMs can arrive while the GM's are shown in their place. */
async function flagOwnDms() {
  const { who, read } = place;
  const newest = (await request(`as/${who}/dms`)).at(-1)?.id;
  if (dms.viewer === who) keep({ read: { ...read, [who]: newest } });
  const isUnread = newest !== place.read[who];
  find("#peek").classList.toggle("news", isUnread);
  if (isUnread && place.tab !== "dms") tabOf("dms").classList.add("news");
}

function complain(problem) {
  for (const note of document.querySelectorAll(".problem")) note.textContent = problem;
}

/** Does one thing at a time, shows that it is working, and tells whether it was done. */
async function attempt(words, work) {
  if (isBusy) return false;
  isBusy = true;
  complain("");
  find("#working").textContent = words;
  document.body.ariaBusy = "true";
  try {
    await work();
    return true;
  } catch (error) {
    complain(error.message);
    return false;
  } finally {
    isBusy = false;
    find("#working").textContent = "";
    document.body.ariaBusy = "false";
  }
}

function move(who, kind, fields) {
  return attempt("Spadework is working…", async () => {
    const { answer, form } = await request(`as/${who}/${kind}`, fields);
    closeForm();
    await refresh(answer);
    if (form) openForm(who, form);
  });
}

function look(changes) {
  keep(changes);
  complain("");
  arrange();
  return refresh().catch((error) => complain(error.message));
}

const actions = {
  become(who) {
    if (who !== place.who) setTyped(""); // a half-typed command can hold a secret too
    return look({ who });
  },
  async run(who, typed) {
    keep({ tab: "table" });
    actions.become(who);
    await move(who, "send", { typed });
  },
  async point(who, label) {
    await actions.become(who);
    const pane = panes.find((each) => each.viewer === who && each.control(label));
    if (!pane) return complain(`${who} has no “${label}” to tap just now. To start again, pick this scene from Scenes.`);
    keep({ tab: pane.name });
    arrange();
    pane.follows = false;
    const control = pane.control(label);
    control.closest("details")?.setAttribute("open", "");
    control.scrollIntoView({ block: "center" });
    control.focus();
    control.classList.add("pointed");
  },
  begin(scene) {
    find("#scenes").close();
    setTyped("");
    return attempt("Setting the scene…", () => request(`scenes/${scene}`, {}).then(() => refresh()));
  },
};

async function onTap(pane, { target }) {
  const command = target.closest(".command"), control = target.closest("[data-control]");
  if (command) {
    keep({ tab: "table" });
    actions.become(pane.viewer);
    const gap = command.nextSibling, options = gap?.nextSibling; // an example's options follow it
    const isExample = gap?.textContent === " " && options?.nodeName === "CODE";
    startTyping(`${command.textContent} ${isExample ? options.textContent : ""}`);
  }
  if (!control) return;
  const message = control.closest("article").dataset.id;
  control.closest("details")?.removeAttribute("open");
  control.classList.remove("pointed");
  await move(pane.viewer, "tap", { message, ...control.dataset });
  // The keyboard carries on from the answer, whose first button is often the next move.
  if (!find("dialog[open]")) {
    const answer = pane.drawn.get(pane.answered?.at(-1))?.node;
    const next = answer?.querySelector(".controls > button");
    const isSame = next?.textContent === control.textContent;
    if (answer) answer.tabIndex = -1;
    (isSame ? next : answer ?? pane.log).focus({ preventScroll: true });
  }
}

/** Shows the progress of a slow move, and moves that were made in another window. */
async function keepUp() {
  const pulse = document.hidden ? seen : await request("pulse").catch(() => seen);
  const isBehind = pulse.showing !== seen.showing || pulse.moves !== seen.moves;
  if (isBusy || isBehind) await refresh().catch(() => {});
  setTimeout(keepUp, LOOK_EVERY_MS);
}

for (const pane of panes) pane.log.onclick = (event) => onTap(pane, event);
for (const button of document.querySelectorAll("#people button")) button.onclick = () => actions.become(button.value);
for (const button of document.querySelectorAll("#tabs button")) button.onclick = () => look({ tab: button.value });
for (const button of document.querySelectorAll("dialog .close")) button.onclick = () => button.closest("dialog").close();
find("#peek").onclick = () => look({ peeking: !place.peeking });
find("#problem").onclick = () => complain("");
find("#composer").addEventListener("input", () => complain(""));
setUpComposer((fields) => move(place.who, "send", fields));
await attempt("Setting the scene…", async () => {
  await refresh();
  await setUpForm((who, answers) => move(who, "form", answers));
});
keepUp();
