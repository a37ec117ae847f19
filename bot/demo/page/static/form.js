// The bot's forms. What is typed into one outlasts a reload.

import { find, keep, place, request } from "./shared.js";

const dialog = find("#form"), form = find("#form form");

/** Each box's text, picks or file, as a list. */
function answers(wanted) {
  const sent = new FormData(form);
  return Object.fromEntries([...sent.keys()].map((name) => [name, sent.getAll(name).filter(wanted)]));
}

export function openForm(who, html, typed = {}) {
  find("#boxes").innerHTML = html;
  for (const box of form.querySelectorAll("[name]:not([type=file])")) {
    const held = typed[box.name];
    if (held && box.options) for (const option of box.options) option.selected = held.includes(option.value);
    else if (held) box.value = held[0];
  }
  keep({ form: { who, typed } });
  dialog.showModal();
}

export function closeForm() {
  keep({ form: null });
  dialog.close();
}

export async function setUpForm(submit) {
  form.oninput = () => keep({ form: { ...place.form, typed: answers((each) => typeof each === "string") } });
  dialog.onclose = () => dialog.open || keep({ form: null });
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(place.form.who, answers((each) => each.name !== ""));
  };
  if (!place.form) return;
  const { who, typed } = place.form;
  const { form: html } = await request(`as/${who}/form`);
  if (html) openForm(who, html, typed);
}
