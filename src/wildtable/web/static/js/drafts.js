// What is half typed, kept in the browser so that it outlasts sleep, a reload and a restart.

const own = new Map(); // this window's, so that another window's typing doesn't show up here

export function draft(key, otherwise = "") {
  if (!own.has(key)) own.set(key, JSON.parse(localStorage.getItem(`draft ${key}`)));
  return own.get(key) ?? otherwise;
}

/** Keep a value, or forget it if it is null. */
export function keep(key, value) {
  own.set(key, value);
  if (value === null) localStorage.removeItem(`draft ${key}`);
  else localStorage.setItem(`draft ${key}`, JSON.stringify(value));
}
