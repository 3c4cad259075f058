// The rig's clock, run on between states so that motion is smooth.
import { isStale } from "./link.js";

const SLACK_S = 0.25;
let clock = 0, heardAt = 0, rate = 1;

const rigTime = () => clock + (isStale() ? 0 : (performance.now() - heardAt) / 1000) * rate;

export function setClock(state) {
  // The network's delay varies, so a small difference is made up only a little at a time.
  const ahead = rigTime() - state.clock, steady = rate === state.rate && Math.abs(ahead) < SLACK_S * rate;
  [clock, heardAt, rate] = [state.clock + (steady ? ahead * 0.8 : 0), performance.now(), state.rate];
}

export const elapsed = (motion) => Math.max(0, rigTime() - motion.began);
export const partOfMotion = ({ motion }) => (motion ? Math.min(1, elapsed(motion) / motion.seconds) : 0);

function onLegs(start, legs, ms) {
  let here = start;
  for (const [across, reach, z, length] of legs) {
    const there = [across, reach, z];
    if (ms < length) return here.map((from, axis) => from + (there[axis] - from) * Math.max(0, ms) / length);
    [ms, here] = [ms - length, there];
  }
  return here;
}

/** As the board does it: the moving average of straight legs. */
export function poseNow({ pose, motion }) {
  if (!motion) return pose;
  const ms = elapsed(motion) * 1000, samples = 8;
  const poses = Array.from({ length: samples }, (_, n) =>
    onLegs(pose, motion.legs, ms - motion.ramp_ms * (n + 0.5) / samples));
  return pose.map((_, axis) => poses.reduce((sum, each) => sum + each[axis], 0) / samples);
}
