// Half-typed values, kept in the browser so that they outlast sleep, a reload and a restart.

/** @type {Map<string, unknown>} This window's copy, so that another window's typing doesn't show up here. */
const cache = new Map();

/**
 * Return the value that was saved under a key, or `otherwise`.
 * @template [Value=string]
 * @param {string} key
 * @param {Value} [otherwise] The empty string, if it is left out.
 */
export function draft(key, otherwise = /** @type {Value} */ ("")) {
  if (!cache.has(key)) cache.set(key, JSON.parse(localStorage.getItem(`draft ${key}`) ?? "null"));
  return /** @type {Value} */ (cache.get(key) ?? otherwise);
}

/**
 * Save a value, or forget it if it is null.
 * @param {string} key
 * @param {unknown} value
 */
export function saveDraft(key, value) {
  cache.set(key, value);
  if (value === null) localStorage.removeItem(`draft ${key}`);
  else localStorage.setItem(`draft ${key}`, JSON.stringify(value));
}

/**
 * Return the key of a draft that belongs to the campaign that this page shows.
 * @param {string} name
 */
export const campaignKey = (name) =>
  JSON.stringify([document.querySelector("meta[name=campaign]")?.getAttribute("content") ?? "", name]);
