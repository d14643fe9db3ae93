// Small pieces of wording that several pages share.

/** @param {string} text */
export const capitalise = (text) => text[0].toUpperCase() + text.slice(1);

/**
 * Put a name in quotes if a command needs them.
 * @param {string} name
 */
export const quoted = (name) => (/\s/.test(name) ? `"${name}"` : name);
