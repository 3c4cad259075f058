// A flat picture of a position, whose pegs may be tapped or whose disks may be dragged.
import { make } from "./dom.js";
import { PEGS, colour, diskCount, pegOf } from "./puzzle.js";
import { t } from "./text.js";

const DARK_DISK = 5;
const onPeg = (stack, index) => t("peg", { peg: PEGS[index], disks: stack.join(", ") || t("peg.empty") });
export const inWords = (position) => position.map(onPeg).join(" ");

export class Towers {
  constructor(node, { tapPeg, dropDisk } = {}) {
    Object.assign(this, { node, tapPeg, dropDisk, pegs: [], disks: [] });
    node.classList.add("towers");
    node.setAttribute("role", tapPeg || dropDisk ? "group" : "img");
  }

  /** `notes` go under the pegs, each as words and a class. */
  show(position, { lifted, hinted = [], notes = [] } = {}) {
    const count = diskCount(position), height = Math.min(17, 80 / count), room = "(100% - var(--foot))";
    if (count !== this.disks.length || position.length !== this.pegs.length) {
      this.pegs = position.map((_, index) =>
        make(this.tapPeg ? "button.peg" : "div.peg", { onclick: () => this.tapPeg?.(index) }, make("b", PEGS[index]), make("i")));
      this.disks = Array.from({ length: count }, (_, index) => this.makeDisk(index + 1));
      this.node.replaceChildren(...this.pegs, ...this.disks);
    }
    this.position = position;
    this.node.setAttribute("aria-label", inWords(position));
    position.forEach((stack, index) => {
      const peg = this.pegs[index], [words = "", kind = ""] = notes[index] ?? [];
      peg.classList.toggle("chosen", lifted === index);
      peg.classList.toggle("hinted", hinted.includes(PEGS[index]));
      if (peg.tagName === "BUTTON") peg.ariaLabel = onPeg(stack, index);
      Object.assign(peg.lastChild, { textContent: words, className: kind });
      stack.forEach((disk, level) => {
        const node = this.disks[disk - 1], raised = lifted === index && level === stack.length - 1;
        if (this.dropDisk) node.ariaLabel = t("op.disk", { disk, peg: PEGS[index] });
        if (node.classList.contains("dragged")) return;
        Object.assign(node.style, {
          left: `${(index + 0.5) * 100 / this.pegs.length}%`,
          bottom: `calc(var(--foot) + 2px + ${room} * ${(raised ? 97 - height : level * height) / 100})`,
          width: `${(28 + 66 * disk / count) / this.pegs.length}%`,
          height: `calc(${room} * ${height / 100} - 1px)`,
        });
      });
    });
  }

  makeDisk(disk) {
    const node = make(`${this.dropDisk ? "button" : "div"}.disk.${disk === DARK_DISK ? "dark" : ""}`, disk);
    node.style.background = colour(disk);
    if (!this.dropDisk) return node;
    const drop = (peg) => {
      node.classList.remove("dragged");
      this.dropDisk(disk, Math.max(0, Math.min(this.pegs.length - 1, peg)));
    };
    const across = (event) => (event.clientX - this.node.getBoundingClientRect().left) / this.node.clientWidth;
    node.onpointerdown = (event) => {
      node.setPointerCapture(event.pointerId);
      node.classList.add("dragged");
    };
    node.onpointermove = (event) => {
      if (!node.classList.contains("dragged")) return;
      node.style.left = `${100 * across(event)}%`;
      node.style.bottom = `${this.node.getBoundingClientRect().bottom - event.clientY - node.clientHeight / 2}px`;
    };
    node.onpointerup = (event) => drop(Math.floor(across(event) * this.pegs.length));
    node.onpointercancel = () => drop(pegOf(this.position, disk));
    node.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step) drop(pegOf(this.position, disk) + step);
    };
    return node;
  }
}
