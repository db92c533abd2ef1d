// Cells as a sheet stores them. exceljs makes several objects for each cell, which is most of the cost of a long table.
import { escapeXml } from '../../engine/figures/svg.ts';
import type { Cell } from '../../engine/words/tables.ts';

export interface Link {
  label: string;
  sheet: string;
  row: number;
}

export type SheetCell = Cell | Link | undefined;

/** A column's letters, and the numbers of its styles in the workbook. */
export interface SheetColumn {
  letter: string;
  plain: number;
  bold: number;
  link: number;
}

export interface WrittenRows {
  xml: Uint8Array;
  count: number;
}

const LONGEST_TEXT = 32_767;
const CUT = " [cut at Excel's limit]";
const ORDINARY = /^[\w;.,() -]*$/;

/** Excel rejects overlong text, and reads _x0041_ as a letter. */
function textXml(value: string): string {
  const text = value.length > LONGEST_TEXT ? value.slice(0, LONGEST_TEXT - CUT.length) + CUT : value;
  const literal = text.includes('_x') ? text.replace(/_(?=x[\dA-F]{4}_)/gi, '_x005F_') : text;
  return ORDINARY.test(literal) ? literal : escapeXml(literal);
}

/** Excel rejects NaN too. A link is a formula, so that it moves with its row when the table is sorted. */
export function rowXml(
  row: number,
  cells: SheetCell[],
  columns: SheetColumn[],
  bold: boolean,
  height?: number,
): string {
  let xml = height ? `<row r="${row}" ht="${height}" customHeight="1">` : `<row r="${row}">`;
  const afterLetter = `${row}" s="`;
  for (let i = 0; i < cells.length; i++) {
    const value = cells[i];
    if (typeof value === 'number' ? !Number.isFinite(value) : !value) continue;
    const style = columns[i][typeof value === 'object' ? 'link' : bold ? 'bold' : 'plain'];
    xml += `<c r="${columns[i].letter}${afterLetter}${style}`;
    if (typeof value === 'number') xml += `"><v>${value}</v></c>`;
    else if (typeof value === 'string') xml += `" t="inlineStr"><is><t>${textXml(value)}</t></is></c>`;
    else
      xml += `" t="str"><f>HYPERLINK("#'${value!.sheet}'!A${value!.row}","${value!.label}")</f><v>${value!.label}</v></c>`;
  }
  return `${xml}</row>`;
}
