// The Designer may look at a page through another seat's eyes. Its links and requests then keep to that seat.

export const viewingAs = document.querySelector("[data-viewing-as]")?.dataset.viewingAs;

export const address = (path, query = {}) => {
  const parameters = new URLSearchParams(query);
  if (viewingAs) parameters.set("as", viewingAs);
  return `${path}?${parameters}`;
};

function keepToSeat({ target }) {
  const link = viewingAs && target.closest("a[href]:not([data-own-seat])");
  if (link?.origin === location.origin) link.search = address("", link.search);
}

for (const name of ["pointerdown", "click"]) addEventListener(name, keepToSeat);
