// A flat picture of a position, whose pegs may be tapped or whose disks may be dragged.
import { make } from "./dom.js";
import { colour, diskCount, PEGS, pegOf } from "./puzzle.js";
import { t } from "./text.js";

/** @import { Position } from "./state.js" */
/** @typedef {{ words: string, style: string }} Note */

const DARK_DISK = 5;
const TALLEST_DISK = 0.17; // of the height above the base
const TALLEST_TOWER = 0.8;

/** @param {Position} position */
export function inWords(position) {
  return position.map(pegInWords).join(" ");
}

/**
 * @param {string | null} goal
 * @returns {(Note | null)[]}
 */
export function goalNotes(goal) {
  return [...PEGS].map((peg) => (peg === goal ? { words: t("play.goal"), style: "fin" } : null));
}

/**
 * The place and size of a disk, as styles.
 * @param {Position} position
 * @param {number} disk
 * @param {number} peg
 * @param {number | null} level Null raises it over the peg.
 */
export function diskBox(position, disk, peg, level) {
  const disks = diskCount(position);
  const thickness = Math.min(TALLEST_DISK, TALLEST_TOWER / disks);
  const underside = level === null ? 0.97 - thickness : level * thickness;
  const room = "(100% - var(--foot))";
  return {
    left: `${(100 * (peg + 0.5)) / position.length}%`,
    width: `${(28 + (66 * disk) / disks) / position.length}%`,
    bottom: `calc(var(--foot) + 2px + ${room} * ${underside})`,
    height: `calc(${room} * ${thickness} - 1px)`,
  };
}

/** Towers are pegs and disks made of elements, so that keys and screen readers reach them. */
export class Towers {
  /**
   * @param {HTMLElement} node
   * @param {{ tapPeg?: (peg: number) => void, dropDisk?: (disk: number, peg: number) => void }} uses
   */
  constructor(node, { tapPeg, dropDisk } = {}) {
    this.node = node;
    this.tapPeg = tapPeg;
    this.dropDisk = dropDisk;
    /** @type {Position} */
    this.position = [];
    /** @type {HTMLElement[]} */
    this.pegs = [];
    /** @type {HTMLElement[]} */
    this.disks = [];
    node.classList.add("towers");
    node.setAttribute("role", tapPeg || dropDisk ? "group" : "img");
  }

  /**
   * @param {Position} position
   * @param {object} marks
   * @param {number | null} [marks.lifted] The peg whose top disk is raised.
   * @param {string[]} [marks.hinted]
   * @param {(Note | null)[]} [marks.notes] One for under each peg.
   * @param {boolean} [marks.locked] The disks cannot be dragged just now.
   */
  show(position, { lifted = null, hinted = [], notes = [], locked = false } = {}) {
    if (diskCount(position) !== this.disks.length || position.length !== this.pegs.length) {
      this.build(position);
    }
    this.position = position;
    this.node.setAttribute("aria-label", inWords(position));
    position.forEach((stack, index) => {
      this.showPeg(index, lifted === index, hinted.includes(PEGS[index]), notes[index] ?? null);
      stack.forEach((disk, level) => {
        const isRaised = lifted === index && level === stack.length - 1;
        this.showDisk(disk, index, isRaised ? null : level);
      });
    });
    for (const disk of this.disks) disk.toggleAttribute("disabled", locked);
  }

  /** @param {Position} position */
  build(position) {
    this.pegs = position.map((_, index) => {
      const label = [make("b", [PEGS[index]]), make("i")];
      if (!this.tapPeg) return make("div.peg", label);
      return make("button.peg", label, { click: () => this.tapPeg?.(index) });
    });
    this.disks = Array.from({ length: diskCount(position) }, (_, index) =>
      this.makeDisk(index + 1),
    );
    this.node.replaceChildren(...this.pegs, ...this.disks);
  }

  /**
   * @param {number} index
   * @param {boolean} isChosen
   * @param {boolean} isHinted
   * @param {Note | null} note
   */
  showPeg(index, isChosen, isHinted, note) {
    const peg = this.pegs[index];
    peg.classList.toggle("chosen", isChosen);
    peg.classList.toggle("hinted", isHinted);
    if (this.tapPeg) peg.setAttribute("aria-label", pegInWords(this.position[index], index));
    const under = peg.children[1];
    if (under.textContent !== (note?.words ?? "")) under.textContent = note?.words ?? "";
    under.className = note?.style ?? "";
  }

  /**
   * @param {number} disk
   * @param {number} peg
   * @param {number | null} level Null raises it over the peg.
   */
  showDisk(disk, peg, level) {
    const node = this.disks[disk - 1];
    if (this.dropDisk) node.setAttribute("aria-label", t("op.disk", { disk, peg: PEGS[peg] }));
    if (node.classList.contains("dragged")) return;
    Object.assign(node.style, diskBox(this.position, disk, peg, level));
  }

  /** @param {number} disk */
  makeDisk(disk) {
    const node = make(this.dropDisk ? "button.disk" : "div.disk", [disk]);
    node.classList.toggle("dark", disk === DARK_DISK);
    node.style.background = colour(disk);
    if (this.dropDisk) this.makeDraggable(node, disk);
    return node;
  }

  /**
   * @param {HTMLElement} node
   * @param {number} disk
   */
  makeDraggable(node, disk) {
    const isDragged = () => node.classList.contains("dragged");
    const drop = (/** @type {number} */ peg) => {
      node.classList.remove("dragged");
      this.dropDisk?.(disk, Math.max(0, Math.min(this.pegs.length - 1, peg)));
    };
    const partAcross = (/** @type {PointerEvent} */ event) =>
      (event.clientX - this.node.getBoundingClientRect().left) / this.node.clientWidth;

    node.addEventListener("pointerdown", (event) => {
      if (node.hasAttribute("disabled")) return;
      node.setPointerCapture(event.pointerId);
      node.classList.add("dragged");
    });
    node.addEventListener("pointermove", (event) => {
      if (!isDragged()) return;
      const height = this.node.getBoundingClientRect().bottom - event.clientY;
      node.style.left = `${100 * partAcross(event)}%`;
      node.style.bottom = `${height - node.clientHeight / 2}px`;
    });
    node.addEventListener("pointerup", (event) => {
      if (isDragged()) drop(Math.floor(partAcross(event) * this.pegs.length));
    });
    node.addEventListener("pointercancel", () => drop(pegOf(this.position, disk)));
    node.addEventListener("keydown", (event) => {
      if (event.key === "ArrowLeft") drop(pegOf(this.position, disk) - 1);
      if (event.key === "ArrowRight") drop(pegOf(this.position, disk) + 1);
    });
  }
}

/**
 * @param {number[]} stack
 * @param {number} index
 */
function pegInWords(stack, index) {
  return t("peg", { peg: PEGS[index], disks: stack.join(", ") || t("peg.empty") });
}
