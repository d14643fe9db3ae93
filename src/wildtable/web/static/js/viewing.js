// The Designer may look at any page through another seat's eyes. Its links and requests then keep to that seat.

export const viewingAs = new URLSearchParams(location.search).get("as");

export const address = (path, query = {}) => `${path}?${new URLSearchParams(viewingAs ? { ...query, as: viewingAs } : query)}`;

function keepToSeat({ target }) {
  const link = viewingAs && target.closest("a[href]:not([data-own-seat])");
  if (link?.origin !== location.origin) return;
  const query = new URLSearchParams(link.search);
  query.set("as", viewingAs);
  link.search = query;
}

for (const name of ["pointerdown", "click"]) addEventListener(name, keepToSeat);
