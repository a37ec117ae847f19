// The bot's forms. What is typed into one outlasts a reload.

import { find, keep, place, request } from "./shared.js";

const dialog = find("#form"), form = find("#form form");
const answers = () => Object.fromEntries(new FormData(form));

export function openForm(who, html, typed = {}) {
  find("#boxes").innerHTML = html;
  for (const box of form.querySelectorAll("[name]")) box.value = typed[box.name] ?? box.value;
  keep({ form: { who, typed } });
  dialog.showModal();
}

export function closeForm() {
  keep({ form: null });
  dialog.close();
}

export async function setUpForm(submit) {
  form.oninput = () => keep({ form: { ...place.form, typed: answers() } });
  dialog.onclose = () => dialog.open || keep({ form: null });
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(place.form.who, answers());
  };
  if (!place.form) return;
  const { who, typed } = place.form;
  const { form: html } = await request(`as/${who}/form`);
  if (html) openForm(who, html, typed);
}
