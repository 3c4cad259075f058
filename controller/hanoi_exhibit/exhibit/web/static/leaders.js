// The leaderboard, which three views show.
import { fill, make, say } from "./dom.js";
import { diskCount } from "./puzzle.js";
import { t } from "./text.js";

/** @import { Score, State } from "./state.js" */

/**
 * @param {string} id
 * @param {State} state
 * @param {number} most
 * @param {(score: Score) => HTMLElement | null} extra Something to put after each score.
 */
export function showLeaders(id, state, most, extra = () => null) {
  const leaders = state.leaders.slice(0, most);
  say(`${id}-title`, t("leaders", { n: diskCount(state.position) }));
  fill(id, leaders, () => {
    if (!leaders.length) return [make("li.small", [t("leaders.none")])];
    return leaders.map((score) =>
      make("li", [make("bdi", [score.name]), make("span.small", [inWords(score)]), extra(score)]),
    );
  });
}

/**
 * All that it is ranked by, in that order.
 * @param {Score} score
 */
function inWords(score) {
  const parts = [
    t("leaders.moves", { n: score.moves }),
    t("leaders.helps", { n: score.helps }),
    t("leaders.seconds", { seconds: score.seconds }),
  ];
  return parts.join(" · ");
}
