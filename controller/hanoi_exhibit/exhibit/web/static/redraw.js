// How a part of the page says that something other than the exhibit's state has changed.

export const REDRAW = "redraw";

export function redraw() {
  dispatchEvent(new Event(REDRAW));
}
