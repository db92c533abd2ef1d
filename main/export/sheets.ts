// A workbook that is streamed out sheet by sheet. The only module that knows exceljs.
import ExcelJS from 'exceljs';
import { setImmediate } from 'node:timers/promises';
import type { Cell, ColumnFacts } from '../../engine/words/tables.ts';

export interface Link {
  label: string;
  sheet: string;
  row: number;
}

export const EXCEL_ROWS = 1_048_576;
const LONGEST_TEXT = 32_767;
const CUT = " [cut at Excel's limit]";
const NUMBER_FORMATS = { text: '@', count: '0', decimal: '0.000', log10p: '0.000', p: '0.00E+00' };
const WIDTHS: [RegExp, number][] = [
  [/^(source|target|trait|marker|regulator|sample|name|method|standing|weak_anchors)$/, 24],
  [/^(source_anchors|target_anchors|pair|term)$/, 32],
  [/^(verdict|call|locality|validation_\d+)$/, 16],
  [/^part$/, 22],
  [/^model$/, 46],
  [/^reason$/, 60],
];
const FONT = { name: 'Calibri', size: 11 };
const [LINE_POINTS, TALLEST_ROW] = [15, 409];
const LINK_FONT = { ...FONT, color: { argb: 'FF1F5FBF' }, underline: true };

/** Excel rejects NaN and overlong text, and reads _x0041_ as a letter. */
function cellValue(value: Cell | Link | undefined): ExcelJS.CellValue {
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (!value) return null;
  // A formula, because exceljs's streaming writer records a plain link to another sheet as an external one.
  if (typeof value === 'object')
    return { formula: `HYPERLINK("#'${value.sheet}'!A${value.row}","${value.label}")`, result: value.label };
  const text = value.includes('_x') ? value.replace(/_(?=x[\dA-F]{4}_)/gi, '_x005F_') : value;
  return text.length > LONGEST_TEXT ? text.slice(0, LONGEST_TEXT - CUT.length) + CUT : text;
}

function addRow(sheet: ExcelJS.Worksheet, cells: (Cell | Link | undefined)[], bold: boolean): ExcelJS.Row {
  const row = sheet.addRow(cells.map(cellValue));
  if (bold) row.font = { ...FONT, bold: true };
  for (let i = 0; i < cells.length; i++)
    if (cells[i] && typeof cells[i] === 'object') row.getCell(i + 1).font = LINK_FONT;
  return row;
}

/** A table that goes on in further sheets past Excel's last row. */
export interface TableWriter {
  add(cells: (Cell | Link | undefined)[], bold?: boolean): void;
  end(): void;
}

export class Sheets {
  private readonly workbook: ExcelJS.stream.xlsx.WorkbookWriter;
  private readonly rowsASheet: number;
  private readonly filters: { name: string; localSheetId: number; ranges: string[] }[] = [];

  constructor(path: string, rowsASheet = EXCEL_ROWS - 1) {
    // Deeper compression saves a tenth of the size, and takes most of the time.
    const zip = { zlib: { level: 1 } } as ExcelJS.stream.xlsx.ArchiverZipOptions;
    this.workbook = new ExcelJS.stream.xlsx.WorkbookWriter({
      filename: path,
      useStyles: true,
      useSharedStrings: true,
      zip,
    });
    this.workbook.creator = 'Lodestone';
    // LibreOffice shows a filter only if its range has this name within its sheet, which exceljs has no call for.
    Object.defineProperty(this.workbook.definedNames, 'model', { value: this.filters });
    this.rowsASheet = rowsASheet;
  }

  /** Where a table's row, counted from 0, will be. */
  placeOf(name: string, index: number): Omit<Link, 'label'> {
    const part = Math.floor(index / this.rowsASheet);
    return { sheet: part === 0 ? name : `${name} (${part + 1})`, row: 2 + (index % this.rowsASheet) };
  }

  /** Rows of prose. The first, and each that follows an empty one, is a heading. */
  text(name: string, rows: (Cell | Link)[][], widths: number[]): void {
    const sheet = this.workbook.addWorksheet(name, { views: [{ state: 'frozen', ySplit: 1 }] });
    sheet.columns = widths.map((width) => ({
      width,
      style: { alignment: { wrapText: true, vertical: 'top', horizontal: 'left' } },
    }));
    for (const [i, cells] of rows.entries()) {
      const isProse = typeof cells[1] === 'string' && cells[1].length >= 100;
      const row = addRow(sheet, cells, i === 0 || (rows[i - 1].length === 0 && !isProse));
      // LibreOffice does not fit a row to its wrapped text.
      const lines = cells.map((cell, column) => (typeof cell === 'string' ? (1.15 * cell.length) / widths[column] : 1));
      row.height = Math.min(TALLEST_ROW, LINE_POINTS * Math.ceil(Math.max(1, ...lines)));
      row.commit();
    }
    sheet.commit();
  }

  table(name: string, columns: Pick<ColumnFacts, 'name' | 'shown'>[]): TableWriter {
    let count = 0;
    const begin = (): ExcelJS.Worksheet => {
      const sheet = this.workbook.addWorksheet(this.placeOf(name, count).sheet, {
        views: [{ state: 'frozen', ySplit: 1 }],
      });
      sheet.columns = columns.map(({ name: heading, shown }) => ({
        width: WIDTHS.find(([pattern]) => pattern.test(heading))?.[1] ?? Math.min(40, Math.max(10, heading.length + 4)),
        // A cell formatted as text would show a link's formula.
        style: { numFmt: heading === 'log' || heading === 'edge' ? undefined : NUMBER_FORMATS[shown] },
      }));
      addRow(
        sheet,
        columns.map((column) => column.name),
        true,
      ).commit();
      return sheet;
    };
    let sheet = begin();
    const end = (): void => {
      const range = `$A$1:$${sheet.getColumn(columns.length).letter}$${2 + ((count - 1) % this.rowsASheet)}`;
      sheet.autoFilter = range.replaceAll('$', '');
      this.filters.push({ name: '_xlnm._FilterDatabase', localSheetId: sheet.id - 1, ranges: [`'${sheet.name}'!${range}`] });
      sheet.commit();
    };
    return {
      add: (cells, bold = false) => {
        if (count > 0 && count % this.rowsASheet === 0) {
          end();
          sheet = begin();
        }
        addRow(sheet, cells, bold).commit();
        count++;
      },
      end,
    };
  }

  /** Lets the compressor drain what has been written. */
  async breathe(): Promise<void> {
    await setImmediate();
  }

  finish(): Promise<void> {
    return this.workbook.commit();
  }
}
