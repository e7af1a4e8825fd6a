// Lights that burn in real time. The server says when one is low or out, and each screen counts the seconds between.

/** @import { RealTimeView } from "tenfoot" */

import { redraw } from "./dom.js";

/** @type {WeakMap<RealTimeView, number>} */
const cameAt = new WeakMap();
let tick = 0;

/**
 * The light as it stands this second. Asking for one that is burning has the page drawn again at the next.
 * @template {{lit: boolean, seconds_left: number | null, share_left: number | null, time_text: string}} Light
 * @param {Light} light
 * @param {RealTimeView | null} timer
 * @returns {Light}
 */
export function burning(light, timer) {
  const was = light.seconds_left;
  if (!(timer && was && light.lit && was === timer.seconds_left)) return light;
  const [now, since] = [Date.now(), cameAt.get(timer) ?? Date.now()];
  cameAt.set(timer, since);
  const left = timer.running ? Math.max(0, was - Math.floor((now - since) / 1000)) : was;
  clearTimeout(tick);
  if (timer.running && left) tick = setTimeout(redraw, 1000 - ((now - since) % 1000));
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return {
    ...light,
    share_left: ((light.share_left ?? 0) * left) / was,
    time_text: timer.running ? time : `${time}, paused`,
  };
}
