// What the page keeps in its address, so that a reload or a bookmark comes back to it.

const VIEWS = ["show", "lesson", "play", "operator"];

export function currentView() {
  return VIEWS.find((view) => location.hash === `#${view}`) ?? "show";
}

/** @param {string} name */
export function fromAddress(name) {
  return new URLSearchParams(location.search).get(name);
}

/** @param {Record<string, string | number | null>} values Null takes one out. */
export function putInAddress(values) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, String(value));
  }
  try {
    history.replaceState(null, "", url);
  } catch {
    // Safari allows only so many changes in a short time. The next one will catch up.
  }
}
