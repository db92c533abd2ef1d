/**
 * `unknown`: the file's only commas are in cells such as 1,234, which could be either kind. `stated comma`: the user
 * says so, and only then is 1.234 sure to be a whole number.
 */
export type DecimalMark = '.' | ',' | 'stated comma' | 'unknown';

const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
export const COMMA_GROUPS = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
export const POINT_GROUPS = /^[-+]?[1-9]\d{0,2}((\.\d{3})+,\d+|(\.\d{3}){2,})$/;
export const ONE_POINT_GROUP = /^[-+]?[1-9]\d{0,2}\.\d{3}$/;
const SPACE_GROUPS = /^[-+]?[1-9]\d{0,2}([\s'’]\d{3})+([.,]\d+)?$/;
const MISSING = new Set(['', 'na', 'n/a', '#n/a', '<na>', 'nan', 'null', 'none', '-', '--', '–', '—', '.', '?']);

export function isMissing(cell: string): boolean {
  return cell.length <= 4 && MISSING.has(cell.toLowerCase());
}

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/**
 * Nearly every cell of a large table, at a third of the cost of a pattern and `Number`; NaN for the rest. Up to 15
 * digits and their power of ten are both exact, so the one division rounds just as `Number` does.
 */
function plainDecimal(cell: string, mark: string): number {
  const start = Number(cell.charCodeAt(0) === 45);
  if (cell.length - start > 15) return NaN;
  let digits = 0;
  let point = -1;
  for (let i = start; i < cell.length; i++) {
    const digit = cell.charCodeAt(i) - 48;
    if (digit >= 0 && digit <= 9) digits = 10 * digits + digit;
    else if (point < 0 && cell[i] === mark) point = i;
    else return NaN;
  }
  if (cell.length - start <= Number(point >= 0)) return NaN;
  return (start ? -digits : digits) / POWERS_OF_TEN[point < 0 ? 0 : cell.length - 1 - point];
}

/** A finite number, or NaN. Stricter than JavaScript, which reads a blank as 0 and 0x1A as 26. */
export function parseNumber(cell: string, mark: DecimalMark): number {
  const comma = mark === ',' || mark === 'stated comma';
  const quick = plainDecimal(cell, comma ? ',' : '.');
  if (!Number.isNaN(quick)) return quick;
  let text = cell;
  if (comma || !PLAIN.test(text)) {
    text = text.replace(/[！-～]/g, (wide) => wide.normalize('NFKC')).replace(/^[−–]/, '-');
    if (SPACE_GROUPS.test(text)) text = text.replace(/[\s'’]/g, '');
    if (mark === '.' && COMMA_GROUPS.test(text)) text = text.replaceAll(',', '');
    if (comma) {
      const grouped = POINT_GROUPS.test(text) || (mark === 'stated comma' && ONE_POINT_GROUP.test(text));
      if (text.includes('.') && !grouped) return NaN;
      text = text.replaceAll('.', '').replace(',', '.');
    }
    if (!PLAIN.test(text)) return NaN;
  }
  const value = Number(text);
  return Number.isFinite(value) ? value : NaN;
}

/** Numbers, and the things people write in place of one: <0.1, 12*, 5%, Inf, #DIV/0!. */
export function resemblesNumber(cell: string): boolean {
  // The length keeps the pattern quick on a long run of digits and spaces.
  return (
    cell.length < 100 &&
    /^[<>≤≥~$€£(]?\s?[-+−]?[.,]?\d[\d.,\s]*(e[-+]?\d+)?\s?[*%)€]*$|^[-+]?inf(inity)?$|^#[a-z/0]+[!?]$/i.test(cell)
  );
}
