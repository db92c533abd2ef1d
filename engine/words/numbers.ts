import type { Marker } from '../study/study.ts';

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const grouped = new Intl.NumberFormat('en-US');

export function formatCount(count: number): string {
  return grouped.format(count);
}

/** "1 trait", "3,600 traits". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** Fixed decimals with a true minus sign; a dash where there is no value. */
export function formatDecimal(value: number | null, digits = 2): string {
  if (value === null || !Number.isFinite(value)) return '–';
  const text = Math.abs(value).toFixed(digits);
  return value < 0 && Number(text) > 0 ? `−${text}` : text;
}

/** A p-value from its log10, so that values too small for a double still print. */
export function formatP(log10P: number | null): string {
  if (log10P === null || !Number.isFinite(log10P)) return '–';
  if (log10P >= -4) return (10 ** log10P).toPrecision(2);
  let exponent = Math.floor(log10P);
  let digit = Math.round(10 ** (log10P - exponent));
  if (digit === 10) [digit, exponent] = [1, exponent + 1];
  return `${digit} × 10⁻${String(-exponent).replace(/\d/g, (d) => SUPERSCRIPTS[Number(d)])}`;
}

/** "A", "A and B", "A, B, C and 4 more". */
export function listed(names: readonly string[], most = 5): string {
  const shown = names.length > most ? [...names.slice(0, most), `${formatCount(names.length - most)} more`] : names;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** "132", or "124 to 132". */
export function formatRange(counts: number[]): string {
  const ends = [counts.reduce((a, b) => Math.min(a, b)), counts.reduce((a, b) => Math.max(a, b))];
  return [...new Set(ends)].map(formatCount).join(' to ');
}

/** An estimated count. `resolution` is what one event in the estimate would have been worth. */
export function formatChance(count: number, resolution: number): string {
  const rounded = (value: number): string =>
    value < 1 ? String(Number(value.toPrecision(1))) : formatCount(Number(value.toPrecision(2)));
  return count === 0 ? `under ${rounded(resolution)}` : `about ${rounded(count)}`;
}

/** "chr 8, 104.5 Mb", or nothing for a marker on no map. */
export function describePlace(place: Marker['place']): string {
  if (!place) return '';
  const position =
    place.Mb !== null
      ? `, ${formatDecimal(place.Mb, 1)} Mb`
      : place.cM !== null
        ? `, ${formatDecimal(place.cM, 1)} cM`
        : '';
  return `chr ${place.chromosome}${position}`;
}

/** Never rounds a share up to all or down to none. */
export function formatPercent(share: number): string {
  const percent = Math.round(100 * share);
  return (percent === 100 && share < 1) || (percent === 0 && share > 0)
    ? `${(100 * share).toFixed(1)}%`
    : `${percent}%`;
}

/** "2027-01-31 14:05", in the reader's own time zone. */
export function formatMoment(iso: string): string {
  return new Date(iso).toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' });
}
