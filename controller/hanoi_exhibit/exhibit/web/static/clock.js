// The rig's clock, run on between states so that motion is smooth.

/** @import { Motion, Pose, State } from "./state.js" */

const SLACK_S = 0.25;
const LONGEST_GUESS_S = 2.5;
const SAMPLES = 8;

let clock = 0;
let heardAt = 0;
let rate = 1;

function rigTime() {
  const silence = (performance.now() - heardAt) / 1000;
  return clock + Math.min(LONGEST_GUESS_S, silence) * rate;
}

/** @param {State} state */
export function setClock(state) {
  // The network's delay varies, so a small difference is made up only a little at a time.
  const ahead = rigTime() - state.clock;
  const steady = rate === state.rate && Math.abs(ahead) < SLACK_S * rate;
  clock = state.clock + (steady ? ahead * 0.8 : 0);
  heardAt = performance.now();
  rate = state.rate;
}

/**
 * The seconds since the motion began.
 * @param {Motion} motion
 */
export function elapsed(motion) {
  return Math.max(0, rigTime() - motion.began);
}

/** @param {State} state */
export function partOfMotion({ motion }) {
  return motion ? Math.min(1, elapsed(motion) / motion.seconds) : 0;
}

/**
 * The pose as the board makes it: the moving average of straight legs.
 * @param {State} state
 * @returns {Pose}
 */
export function poseNow({ pose, motion }) {
  if (!motion) return pose;
  const ms = elapsed(motion) * 1000;
  const samples = Array.from({ length: SAMPLES }, (_, index) => {
    const earlier = (motion.ramp_ms * (index + 0.5)) / SAMPLES;
    return poseOnLegs(pose, motion.legs, Math.max(0, ms - earlier));
  });
  return pose.map((_, axis) => samples.reduce((sum, each) => sum + each[axis], 0) / SAMPLES);
}

/**
 * @param {Pose} start
 * @param {number[][]} legs
 * @param {number} ms
 */
function poseOnLegs(start, legs, ms) {
  let here = start;
  let msLeft = ms;
  for (const [across, reach, z, length] of legs) {
    const there = [across, reach, z];
    if (msLeft < length) {
      return here.map((from, axis) => from + ((there[axis] - from) * msLeft) / length);
    }
    msLeft -= length;
    here = there;
  }
  return here;
}
