import { BARS } from '../words/verdicts.ts';

/** The light theme's colours that figures use. Exports have them whatever the window's theme. */
export const PAPER: Record<string, string> = {
  page: '#ffffff',
  hover: '#eceff3',
  line: '#e0e4e9',
  text: '#1b2430',
  soft: '#5b6675',
  node: '#4a5568',
  accent: '#1f5fbf',
  good: '#17693f',
  bad: '#b3261e',
  plain: '#98a2b0',
  second: '#c2570c',
  ramp: '#5ec962, #21918c, #3b528b, #440154',
};

export function onPaper(value: string): string {
  return PAPER[/^var\(--(\w+)\)$/.exec(value)?.[1] ?? ''] ?? value;
}

/** Pale enough for dark text in either theme. A node's label names its group too. */
export const GROUP_COLOURS = [
  '#a6cee3',
  '#fdbf6f',
  '#b2df8a',
  '#fbb4ae',
  '#cab2d6',
  '#ffff99',
  '#8dd3c7',
  '#e5d8bd',
  '#fccde5',
  '#d9d9d9',
];

/** The top of the colour scale: a round number at or above the highest score. */
export function scaleTop(highestOca: number): number {
  return highestOca <= 1.5 ? 1.5 : Math.ceil(highestOca);
}

/** Where a score lies on the scale, from 0 to 1. It is logarithmic, since most scores crowd near the bar. */
export function scalePosition(oca: number, top: number): number {
  return oca > BARS.oca ? Math.min(1, Math.log(oca / BARS.oca) / Math.log(top / BARS.oca)) : 0;
}

/** `ramp` lists its colours as a theme does. */
export function rampColour(position: number, ramp: string): string {
  const stops = ramp.split(',').map((hex) => [1, 3, 5].map((at) => parseInt(hex.trim().slice(at, at + 2), 16)));
  const along = position * (stops.length - 1);
  const lower = Math.min(Math.floor(along), stops.length - 2);
  return `rgb(${stops[lower].map((channel, i) => Math.round(channel + (along - lower) * (stops[lower + 1][i] - channel))).join(',')})`;
}
