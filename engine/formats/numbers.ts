/** `unknown`: the file's only commas are in cells such as 1,234, which could be either kind. */
export type DecimalMark = '.' | ',' | 'unknown';

const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const WITH_COMMA = /^[-+−]?\d*,\d+(e[-+]?\d+)?$/i;
const WITH_POINT = /^[-+−]?\d*\.\d+(e[-+]?\d+)?$/i;
const COMMA_GROUPS = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const POINT_GROUPS = /^[-+]?[1-9]\d{0,2}((\.\d{3})+,\d+|(\.\d{3}){2,})$/;
const SPACE_GROUPS = /^[-+]?[1-9]\d{0,2}([\s'’]\d{3})+([.,]\d+)?$/;
const MISSING = new Set(['', 'na', 'n/a', '#n/a', '<na>', 'nan', 'null', 'none', '-', '--', '–', '—', '.', '?']);

export function isMissing(cell: string): boolean {
  return cell.length <= 4 && MISSING.has(cell.toLowerCase());
}

/** A finite number, or NaN. Stricter than JavaScript, which reads a blank as 0 and 0x1A as 26. */
export function parseNumber(cell: string, mark: DecimalMark): number {
  let text = cell;
  if (mark === ',' || !PLAIN.test(text)) {
    text = text.replace(/[！-～]/g, (wide) => wide.normalize('NFKC')).replace(/^[−–]/, '-');
    if (SPACE_GROUPS.test(text)) text = text.replace(/[\s'’]/g, '');
    if (mark === '.' && COMMA_GROUPS.test(text)) text = text.replaceAll(',', '');
    if (mark === ',') {
      if (text.includes('.') && !POINT_GROUPS.test(text)) return NaN;
      text = text.replaceAll('.', '').replace(',', '.');
    }
    if (!PLAIN.test(text)) return NaN;
  }
  const value = Number(text);
  return Number.isFinite(value) ? value : NaN;
}

/** Numbers, and the things people write in place of one: <0.1, 12*, 5%, Inf, #DIV/0!. */
export function resemblesNumber(cell: string): boolean {
  return /^[<>≤≥~$€£(]?\s?[-+−]?[.,]?\d[\d.,\s]*(e[-+]?\d+)?\s?[*%)€]*$|^[-+]?inf(inity)?$|^#[a-z/0]+[!?]$/i.test(cell);
}

/** Decided once a file, by the cells that can be read only one way. */
export function findDecimalMark(rows: string[][], delimiter: string): DecimalMark {
  let [commas, points, unclear] = [0, 0, 0];
  if (!rows.some((row) => row.some((cell) => cell.includes(',')))) return '.';
  for (const row of rows) {
    for (const cell of row) {
      if (WITH_COMMA.test(cell) && COMMA_GROUPS.test(cell)) unclear++;
      else if (WITH_POINT.test(cell) || COMMA_GROUPS.test(cell)) points++;
      else if (WITH_COMMA.test(cell) || POINT_GROUPS.test(cell)) commas++;
    }
  }
  if (commas > points) return ',';
  if (points > 0 || unclear === 0) return '.';
  return delimiter === ';' ? ',' : 'unknown';
}
