import { formatChance } from './numbers.ts';
import type { Problem } from './userError.ts';

/** What a run is expected to come to. */
export interface Forecast {
  pairs: number;
  seconds: number;
  memoryBytes: number;
  fileBytes: number;
  /** Why it would not fit, and what would. */
  refusal: Problem | null;
}

export function formatBytes(bytes: number): string {
  return bytes >= 0.995e9
    ? `${(bytes / 1e9).toFixed(1)} GB`
    : `${Math.max(1, Number((bytes / 1e6).toPrecision(2)))} MB`;
}

function formatTime(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} hours`;
}

export function describeForecast({ pairs, seconds, memoryBytes, fileBytes }: Forecast): string {
  const count = pairs < 10 ? 'a few' : formatChance(pairs, 1);
  return `Expect ${count} pairs, ${formatTime(seconds)}, ${formatBytes(memoryBytes)} of memory and ${formatBytes(fileBytes)} more in the file.`;
}
