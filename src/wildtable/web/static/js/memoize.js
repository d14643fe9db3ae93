// Skipping the parts of a redraw whose data hasn't changed.

/** @type {(a: unknown, b: unknown) => boolean} */
function deepEqual(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || a.constructor !== b.constructor) return false;
  const left = /** @type {Record<string, unknown>} */ (a);
  const right = /** @type {Record<string, unknown>} */ (b);
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => deepEqual(left[key], right[key]));
}

/**
 * Wrap `make` so that it returns its last result for as long as its arguments are equal. It must read nothing else.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...args: Arguments) => Result} make
 * @returns {(...args: Arguments) => Result}
 */
export function memoize(make) {
  /** @type {Arguments | undefined} */
  let last;
  /** @type {Result} */
  let result;
  return (...args) => {
    if (!deepEqual(args, last)) result = make(...args);
    last = args;
    return result;
  };
}

/**
 * Memoize `make` for each item of a list, given as `[key, ...arguments]`. Items that have gone are forgotten.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...args: Arguments) => Result} make
 * @returns {(items: [key: string | number, ...Arguments][]) => Result[]}
 */
export function memoizeEach(make) {
  /** @type {Map<string | number, (...args: Arguments) => Result>} */
  let makers = new Map();
  return (items) => {
    const previous = makers;
    makers = new Map();
    return items.map(([key, ...args]) => {
      const maker = previous.get(key) ?? memoize(make);
      makers.set(key, maker);
      return maker(...args);
    });
  };
}
