// What is half typed, kept in the browser so that it outlasts sleep, a reload and a restart.

export const draft = (key, otherwise = "") => JSON.parse(localStorage.getItem(`draft ${key}`)) ?? otherwise;

/** Keep a value, or forget it if it is null. */
export function keep(key, value) {
  if (value === null) localStorage.removeItem(`draft ${key}`);
  else localStorage.setItem(`draft ${key}`, JSON.stringify(value));
}
