// The scene's steps, and the list of scenes.

import { element, find, keep, place, request } from "./shared.js";

/** `actions` are the page's: become(who), run(who, typed), point(who, label) and begin(scene). */
export async function drawGuide(actions) {
  const { scenes, current, steps } = await request("scenes");
  const scene = scenes.find(({ name }) => name === current);
  find("#scene-title").textContent = scene.title;
  find("#scene-about").textContent = scene.about;
  find("#steps").replaceChildren(...steps.map((step) => drawStep(step, actions)));
  find("#scene-cards").replaceChildren(...scenes.map(({ name, title, about }) => element(
    "button",
    { type: "button", value: name, ariaCurrent: String(name === current), onclick: () => actions.begin(name) },
    element("b", {}, title),
    element("small", {}, about),
  )));
  return steps[0].who;
}

function drawStep({ who, html }, actions) {
  const words = element("span", { innerHTML: html });
  for (const command of words.querySelectorAll(".command")) {
    command.onclick = () => actions.run(who, command.textContent);
  }
  for (const bold of words.querySelectorAll("strong")) {
    const onclick = () => actions.point(who, bold.textContent);
    bold.replaceWith(element("button", { type: "button", className: "pointer", onclick }, bold.textContent));
  }
  const className = `who ${who.toLowerCase()}`, onclick = () => actions.become(who);
  const name = element("button", { type: "button", className, onclick, title: `Play as ${who}` }, who);
  return element("li", {}, name, words);
}

find("#guide").open = place.guide;
find("#guide").ontoggle = ({ target }) => keep({ guide: target.open });
find("#choose-scene").onclick = () => find("#scenes").showModal();
