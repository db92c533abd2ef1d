// A workbook stores dates, times and ids such as 007 as plain numbers. Only the cell's number format tells them apart.

/** The text of a numeric cell, from its stored value and the number of its style. */
export type CellFormatter = (value: string, style: string | undefined) => string;

const DAY_MS = 86_400_000;
const BUILT_IN_DATES = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
];

/** Keeps every digit, and writes 1.01E2 as 101 since it may be an id. */
function plain(value: string): string {
  return value.includes('E') ? String(Number(value)) : value.replace(/\.0$/, '');
}

function dateText(days: number, from1904: boolean): string {
  const date = new Date((from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30)) + Math.round(days * DAY_MS));
  if (Number.isNaN(date.getTime())) return '#NUM!';
  const [day, time] = date.toISOString().split('T');
  return days < 1 ? time.slice(0, 8) : Number.isInteger(days) ? day : `${day} ${time.slice(0, 8)}`;
}

export function cellFormatter(styles: { id: number; code?: string }[], from1904: boolean): CellFormatter {
  const formatters = styles.map(({ id, code }): ((value: string) => string) => {
    const pattern = code?.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|General/gi, '');
    const isDate =
      pattern === undefined ? BUILT_IN_DATES.some(([from, to]) => id >= from && id <= to) : /[dmyhs]/i.test(pattern);
    if (isDate) return (value) => dateText(Number(value), from1904);
    if (!/^00+$/.test(pattern ?? '')) return plain;
    return (value) => (/^\d+$/.test(value) ? value.padStart(pattern!.length, '0') : plain(value));
  });
  return (value, style) => (formatters[Number(style)] ?? plain)(value);
}
