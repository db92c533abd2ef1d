// A workbook that is streamed out sheet by sheet. The only module that knows exceljs.
import ExcelJS from 'exceljs';
import { createWriteStream, type WriteStream } from 'node:fs';
import { finished } from 'node:stream/promises';
import type { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { ColumnFacts } from '../../engine/words/tables.ts';
import { rowXml, type Link, type SheetCell, type SheetColumn, type WrittenRows } from './sheetXml.ts';

/** What exceljs has and does not declare. */
type Workbook = ExcelJS.stream.xlsx.WorkbookWriter & { styles: { addStyleModel(style: object): number } };
type Worksheet = ExcelJS.Worksheet & { stream: { uncork(): void; pipes: Writable[] } };

interface Sheet {
  columns: SheetColumn[];
  addWritten(rows: WrittenRows): void;
  add(cells: SheetCell[], bold: boolean, height?: number): void;
  end(filtered: boolean): void;
}

const encoder = new TextEncoder();
const EXCEL_ROWS = 1_048_576;
/** Large enough that the compressor's thread has work while the next rows are read. */
const CHUNK = 1e6;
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

/** A table that goes on in further sheets past Excel's last row. */
export interface TableWriter extends Pick<Sheet, 'columns' | 'addWritten'> {
  add(cells: SheetCell[], bold?: boolean): void;
  end(): void;
}

export class Sheets {
  readonly rowsASheet: number;
  private readonly workbook: Workbook;
  private readonly compressing: Promise<unknown>[] = [];
  private readonly file: WriteStream;
  /** Fails if the disk does, which exceljs would not notice until the end. */
  private readonly closed: Promise<void>;
  private readonly filters: { name: string; localSheetId: number; ranges: string[] }[] = [];

  constructor(path: string, rowsASheet = EXCEL_ROWS - 1) {
    // Deeper compression saves a tenth of the size, and takes most of the time.
    const zip = { zlib: { level: 1, chunkSize: CHUNK } } as ExcelJS.stream.xlsx.ArchiverZipOptions;
    this.file = createWriteStream(path);
    this.closed = finished(this.file);
    this.closed.catch(() => undefined);
    this.workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ stream: this.file, useStyles: true, zip }) as Workbook;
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
  text(name: string, rows: SheetCell[][], widths: number[]): void {
    const style = { alignment: { wrapText: true, vertical: 'top', horizontal: 'left' } } as const;
    const sheet = this.begin(
      name,
      widths.map((width) => ({ width, style })),
    );
    for (const [i, cells] of rows.entries()) {
      const isProse = typeof cells[1] === 'string' && cells[1].length >= 100;
      // LibreOffice does not fit a row to its wrapped text.
      const lines = cells.map((cell, column) => (typeof cell === 'string' ? (1.15 * cell.length) / widths[column] : 1));
      const height = Math.min(TALLEST_ROW, LINE_POINTS * Math.ceil(Math.max(1, ...lines)));
      sheet.add(cells, i === 0 || (rows[i - 1].length === 0 && !isProse), height);
    }
    sheet.end(false);
  }

  table(name: string, columns: Pick<ColumnFacts, 'name' | 'shown'>[]): TableWriter {
    const looks = columns.map(({ name: heading, shown }) => ({
      width: WIDTHS.find(([pattern]) => pattern.test(heading))?.[1] ?? Math.min(40, Math.max(10, heading.length + 4)),
      style: { numFmt: NUMBER_FORMATS[shown] },
    }));
    let count = 0;
    const withHeader = (): Sheet => {
      const next = this.begin(this.placeOf(name, count).sheet, looks);
      next.add(
        columns.map((column) => column.name),
        true,
      );
      return next;
    };
    let sheet = withHeader();
    const withRoomFor = (rows: number): Sheet => {
      if (count > 0 && count % this.rowsASheet === 0) {
        sheet.end(true);
        sheet = withHeader();
      }
      count += rows;
      return sheet;
    };
    return {
      columns: sheet.columns,
      add: (cells, bold = false) => withRoomFor(1).add(cells, bold),
      addWritten: (rows) => withRoomFor(rows.count).addWritten(rows),
      end: () => sheet.end(true),
    };
  }

  /** Waits for the compressor. exceljs does not, and would hold the whole table in memory. */
  async breathe(): Promise<void> {
    await setImmediate();
    await Promise.race([this.closed, Promise.all(this.compressing.splice(0, this.compressing.length - 2))]);
  }

  async finish(): Promise<void> {
    await Promise.all([this.closed, this.workbook.commit()]);
  }

  /** Lets go of the file, finished or not. */
  async close(): Promise<void> {
    this.file.destroy();
    await this.closed.catch(() => undefined);
  }

  private begin(name: string, looks: { width: number; style: Partial<ExcelJS.Style> }[]): Sheet {
    const worksheet = this.workbook.addWorksheet(name, { views: [{ state: 'frozen', ySplit: 1 }] }) as Worksheet;
    worksheet.columns = looks;
    const { styles } = this.workbook;
    const columns = looks.map(({ style }, i): SheetColumn => ({
      letter: worksheet.getColumn(i + 1).letter,
      plain: styles.addStyleModel(style),
      bold: styles.addStyleModel({ ...style, font: { ...FONT, bold: true } }),
      // A cell formatted as text would show a link's formula.
      link: styles.addStyleModel({ alignment: style.alignment, font: LINK_FONT }),
    }));
    // A row with nothing in it makes exceljs write all that comes before the rows.
    worksheet.addRow([]).commit();
    worksheet.stream.uncork();
    let [rows, xml] = [0, ''];
    const write = (bytes: Uint8Array): void =>
      void this.compressing.push(new Promise((done) => worksheet.stream.pipes[0].write(bytes, done)));
    const flush = (): void => {
      if (xml) write(encoder.encode(xml));
      xml = '';
    };
    return {
      columns,
      addWritten(written) {
        flush();
        write(written.xml);
        rows += written.count;
      },
      add(cells, bold, height) {
        xml += rowXml(++rows, cells, columns, bold, height);
        if (xml.length > CHUNK / 16) flush();
      },
      end: (filtered) => {
        flush();
        if (filtered) {
          const range = `$A$1:$${columns.at(-1)!.letter}$${rows}`;
          worksheet.autoFilter = range.replaceAll('$', '');
          const ranges = [`'${name}'!${range}`];
          this.filters.push({ name: '_xlnm._FilterDatabase', localSheetId: worksheet.id - 1, ranges });
        }
        worksheet.commit();
      },
    };
  }
}
