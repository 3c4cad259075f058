// The server writes constants.js, from the Python constants.

declare const constants: {
  colours: string[];
  ticksPerMs: number;
  /** The offset of each field in the firmware's probe. */
  probe: Record<string, number>;
};
export default constants;
