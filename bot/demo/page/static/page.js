// Who is playing, what the panes show, and the making of moves.

import { setTyped, setUpComposer, startTyping } from "./composer.js";
import { closeForm, openForm, setUpForm } from "./form.js";
import { drawGuide } from "./guide.js";
import { Pane } from "./pane.js";
import { find, keep, place, request } from "./shared.js";

const LOOK_EVERY_MS = 1000;
const channels = [new Pane("table"), new Pane("aside")], dms = new Pane("dms");
const panes = [...channels, dms];
const waitButtons = [...document.querySelectorAll("#waiting button")];
const tabOf = (name) => find(`#tabs [value=${name}]`);
/** On a wide screen the DMs are beside the channel, which stays open. */
const opening = (tab) => ({ tab, channel: tab === "dms" ? place.channel : tab });
let seen = {}, isBusy = false, drawing = Promise.resolve();

function arrange() {
  const { who, tab, channel, peeking } = place;
  const reader = peeking ? "GM" : who;
  for (const pane of channels) {
    pane.belongTo(who, seen.showing);
    pane.log.hidden = pane.name !== channel;
  }
  dms.belongTo(reader, seen.showing);
  Object.assign(document.body.dataset, { tab, reader });
  for (const button of document.querySelectorAll("#people button")) button.ariaPressed = String(button.value === who);
  for (const { name, isShown } of panes) {
    tabOf(name).ariaPressed = String(isShown);
    if (isShown) tabOf(name).classList.remove("news");
  }
  tabOf("dms").textContent = `${reader}’s DMs`;
  find("#typed").placeholder = `Type / as ${who}`;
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
      keep({ showing: pulse.showing, who: first, ...opening("table"), read: {} });
      for (const { name } of panes) tabOf(name).classList.remove("news");
      closeForm();
    }
  }
  seen = pulse;
  arrange();
  await Promise.all(panes.map(async (pane) => {
    const { viewer, name } = pane;
    const messages = await request(`as/${viewer}/${name}`);
    if (viewer !== pane.viewer) return;
    if (pane.draw(messages, answer) && !pane.isShown) tabOf(name).classList.add("news");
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
  if (isUnread && !dms.isShown) tabOf("dms").classList.add("news");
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

function pointAt(control) {
  control.closest("details")?.setAttribute("open", "");
  control.scrollIntoView({ block: "center" });
  control.focus();
  control.classList.add("pointed");
}

function wait({ target }) {
  target.classList.remove("pointed");
  return attempt("Time passes…", () => request(`wait/${target.value}`, {}).then(() => refresh()));
}

const actions = {
  become(who) {
    if (who !== place.who) setTyped(""); // a half-typed command can hold a secret too
    return look({ who });
  },
  async run(who, typed) {
    keep(opening("table"));
    actions.become(who);
    await move(who, "table/send", { typed });
  },
  async point(who, label) {
    await actions.become(who);
    const own = waitButtons.find((button) => button.textContent === label);
    if (own) return pointAt(own);
    const pane = panes.find((each) => each.viewer === who && each.control(label));
    if (!pane) return complain(`${who} has no “${label}” to tap just now. To start again, pick this scene from Scenes.`);
    keep(opening(pane.name));
    arrange();
    pane.follows = false;
    pointAt(pane.control(label));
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
    keep(opening(place.channel));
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
for (const button of document.querySelectorAll("#tabs button")) button.onclick = () => look(opening(button.value));
for (const button of waitButtons) button.onclick = wait;
window.onresize = arrange;
for (const button of document.querySelectorAll("dialog .close")) button.onclick = () => button.closest("dialog").close();
find("#peek").onclick = () => look({ peeking: !place.peeking });
find("#problem").onclick = () => complain("");
find("#composer").addEventListener("input", () => complain(""));
setUpComposer((fields) => move(place.who, `${place.channel}/send`, fields));
await attempt("Setting the scene…", async () => {
  await refresh();
  await setUpForm((who, answers) => move(who, "form", answers));
});
keepUp();
