import { BARS } from '../../engine/words/verdicts.ts';

export function themeColour(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** The top of the colour scale: a round number at or above the highest score. */
export function scaleTop(highestOca: number): number {
  return highestOca <= 1.5 ? 1.5 : Math.ceil(highestOca);
}

/** Where a score lies on the scale, from 0 to 1. It is logarithmic, since most scores crowd near the bar. */
export function scalePosition(oca: number, top: number): number {
  return oca > BARS.oca ? Math.min(1, Math.log(oca / BARS.oca) / Math.log(top / BARS.oca)) : 0;
}

export function rampColour(position: number): string {
  const stops = themeColour('ramp')
    .split(',')
    .map((hex) => [1, 3, 5].map((at) => parseInt(hex.trim().slice(at, at + 2), 16)));
  const along = position * (stops.length - 1);
  const lower = Math.min(Math.floor(along), stops.length - 2);
  return `rgb(${stops[lower].map((channel, i) => Math.round(channel + (along - lower) * (stops[lower + 1][i] - channel))).join(',')})`;
}
