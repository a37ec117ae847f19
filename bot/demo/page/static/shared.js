// What every part of the page uses: the server, the place that a reload keeps, and elements.

export const find = (selector) => document.querySelector(selector);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const START = { who: "Ann", tab: "table", channel: "table", peeking: true, guide: true, typed: "", form: null, read: {} };
export const place = { ...START, ...JSON.parse(sessionStorage.getItem("place")) };

export function keep(changes) {
  sessionStorage.setItem("place", JSON.stringify(Object.assign(place, changes)));
}

/** With fields, it is a POST. What it throws has a message for the reader. */
export async function request(path, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields ?? {})) {
    for (const each of [value ?? []].flat()) body.append(name, each);
  }
  const response = await fetch(path, fields && { method: "POST", body }).catch(() => {
    throw new Error("The demo has stopped. Start it again, and open the address that it prints.");
  });
  if (response.ok) return response.json();
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.problem ?? "Something went wrong. The terminal may say what.");
}
