// The camera's picture. Only an unlocked operator's view asks for it, and only while it is open.
import { currentView } from "./address.js";
import { isUnlocked } from "./commands.js";
import { byId, say } from "./dom.js";
import { ask } from "./link.js";
import { readingWords } from "./mix.js";

/** @import { Reading, State } from "./state.js" */

const BETWEEN_PICTURES_MS = 600;

const canvas = /** @type {HTMLCanvasElement} */ (byId("webcam-picture"));
let isFetching = false;
/** @type {number | undefined} */
let questionShown;

/** @param {State} state */
export function showWebcam(state) {
  byId("webcam").hidden = !state.camera;
  // The picture would cover a new question.
  const isNewQuestion = state.question !== null && state.question.id !== questionShown;
  questionShown = state.question?.id;
  if (isNewQuestion || !isUnlocked() || currentView() !== "operator") hide();
}

function hide() {
  byId("webcam-dialog").hidden = true;
  canvas.width = 0;
}

async function keepCurrent() {
  isFetching = true;
  while (!byId("webcam-dialog").hidden) {
    const answer = await ask("operator", "picture");
    await draw(typeof answer.jpeg === "string" ? answer.jpeg : null);
    const reading = /** @type {Reading | undefined} */ (answer.reading);
    say("webcam-words", reading ? readingWords(reading) : "");
    await new Promise((resume) => setTimeout(resume, BETWEEN_PICTURES_MS));
  }
  isFetching = false;
}

/** @param {string | null} jpeg In base 64. */
async function draw(jpeg) {
  canvas.hidden = !jpeg;
  if (!jpeg) return;
  const bytes = Uint8Array.from(atob(jpeg), (character) => character.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  canvas.width = picture.width;
  canvas.height = picture.height;
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  picture.close();
}

byId("webcam").addEventListener("click", () => {
  byId("webcam-dialog").hidden = false;
  if (!isFetching) keepCurrent();
});
byId("webcam-close").addEventListener("click", hide);
