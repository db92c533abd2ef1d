import Papa from 'papaparse';
import type { Cell, SmallTable } from '../../engine/words/tables.ts';
import type { Heatmap } from '../../preload/contract.ts';
import { readRows, type RowsToExport } from './rows.ts';

/** Names such as 2310009E13, 007 and Sept2. Quotes tell a reader that asks that they are text. */
const LIKE_A_VALUE =
  /^[\d.]+(e\d+)?$|^(jan|feb|mar|march|apr|may|jun|jul|aug|sep|sept|oct|nov|dec)\d+$|^(na|nan|inf|true|false)$/i;

/** Numbers are in full precision. A spreadsheet would run text that starts with =, so that is escaped. */
export function csvLines(rows: Cell[][]): string {
  // The same few names fill millions of cells, so each is quoted once.
  const quoted = new Map<string, string>([['', '']]);
  const quote = (text: string): string =>
    Papa.unparse([[text]], { escapeFormulae: true, quotes: LIKE_A_VALUE.test(text) });
  const cell = (value: string | number | null): string =>
    typeof value === 'string' ? quoted.getOrInsertComputed(value, quote) : value === null ? '' : String(value);
  return rows.map((row) => `${row.map(cell).join(',')}\n`).join('');
}

/** Excel garbles other alphabets without a byte-order mark, and R garbles the first heading with one. */
export function byteOrderMark(names: string[]): string {
  return names.some((name) => /\P{ASCII}/u.test(name)) ? '\ufeff' : '';
}

export function readCsvRows(request: RowsToExport): Uint8Array {
  return new TextEncoder().encode(csvLines(readRows(request).map(({ cells }) => cells)));
}

export function tableCsv({ columns, rows }: SmallTable): string {
  return byteOrderMark(rows.flat().map(String)) + csvLines([columns.map(({ name }) => name), ...rows]);
}

/** LEO.NB.OCA from each row's trait to each column's, in clustered order. */
export function heatmapCsv({ traits, order, cells }: Heatmap): string {
  const scores = traits.map(() => traits.map((): number | null => null));
  for (const { from, to, oca } of cells) scores[from][to] = oca;
  const rows = order.map((from) => [traits[from], ...order.map((to) => scores[from][to])]);
  return byteOrderMark(traits) + csvLines([['source', ...order.map((trait) => traits[trait])], ...rows]);
}
