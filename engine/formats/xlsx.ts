// Excel workbooks, streamed. exceljs is not used here: its streaming reader garbles names that are not ASCII, and its
// other reader needs 630 MB for each million cells.
import { Parser } from 'htmlparser2';
import { listed } from '../words/numbers.ts';
import { UserError } from '../words/userError.ts';
import { layOut, type Sheet } from './layout.ts';
import { checkLimit, LARGEST_STREAM_BYTES, LARGEST_TABLE_BYTES, MOST_CELLS } from './limits.ts';
import { Line } from './line.ts';
import type { FileChoices } from './options.ts';
import { choicesFor, partsOrProblems, type Part } from './part.ts';
import { limitedChunks, type Source } from './source.ts';
import { detached } from './text.ts';
import { cellFormatter, type CellFormatter } from './xlsxFormats.ts';

type Attributes = Partial<Record<string, string>>;
interface Listener {
  open?: (tag: string, attributes: Attributes) => void;
  /** With the text since the last tag opened. */
  close?: (tag: string, text: string) => void;
  enough?: () => boolean;
}

const FORMAT = 'Excel workbook';
const MOST_COLUMNS = 16_384;
const DEEPEST_XML = 100;

function damaged(file: string): UserError {
  return new UserError({
    file,
    message: 'This workbook is damaged.',
    remedy: 'Open it and save it again as .xlsx or CSV.',
  });
}

/** Some programs write x:row where Excel writes row. */
function withoutPrefix(tag: string): string {
  return tag.slice(tag.indexOf(':') + 1);
}

async function readXml(
  source: Source | undefined,
  mostBytes: number,
  { open, close, enough }: Listener,
): Promise<void> {
  if (!source) return;
  let [text, depth] = ['', 0];
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        text = '';
        if (++depth > DEEPEST_XML) throw damaged(source.file);
        open?.(withoutPrefix(tag), attributes);
      },
      ontext: (more) => (text += more),
      onclosetag(tag) {
        depth--;
        close?.(withoutPrefix(tag), text);
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for await (const chunk of limitedChunks(source, mostBytes, enough ? undefined : source.report)) {
    parser.write(decoder.decode(chunk, { stream: true }));
    checkLimit(source.file, text.length, 1e6, 'characters in one cell');
    if (enough?.()) return;
  }
  if (depth > 0) throw damaged(source.file);
}

/** Joins the runs of a string, such as a gene name partly in italics, without its pronunciation guide. */
class RichText {
  private runs = '';
  private guide = false;

  open(tag: string): void {
    if (tag === 'rPh') this.guide = true;
  }

  close(tag: string, text: string): void {
    if (tag === 'rPh') this.guide = false;
    else if (tag === 't' && !this.guide) this.runs += text;
  }

  take(): string {
    const text = this.runs.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
    this.runs = '';
    return detached(text);
  }
}

interface Workbook {
  strings: string[];
  format: CellFormatter;
}

/** The column of a reference such as AB12, from 0. */
function columnOf(reference: string): number {
  let column = 0;
  for (let i = 0; reference.charCodeAt(i) > 64; i++) column = 26 * column + reference.charCodeAt(i) - 64;
  return column - 1;
}

/** A cell merged down several rows, such as an animal's id beside its replicates, holds for each of them. */
function fillMergedCells(file: string, lines: Line[], merges: string[]): Line[] {
  const byNumber = new Map(lines.map((line) => [line.number, line]));
  const filled = new Map<number, string[]>();
  let work = 0;
  for (const merge of merges) {
    const [top, bottom = top] = merge.split(':').map((corner) => Number(corner.replace(/\D+/, '')));
    const column = columnOf(merge);
    const value = byNumber.get(top)?.at(column);
    for (let row = top + 1; value && row <= Math.min(bottom, lines.at(-1)!.number); row++) {
      checkLimit(file, ++work, MOST_CELLS / 10, 'merged cells');
      const cells = filled.get(row) ?? byNumber.get(row)?.cells();
      while (cells && cells.length <= column) cells.push('');
      if (cells) filled.set(row, cells).get(row)![column] = value;
    }
  }
  return lines.map((line) => (filled.has(line.number) ? new Line(line.number, filled.get(line.number)!) : line));
}

async function readSheet(file: string, source: Source, { strings, format }: Workbook): Promise<Sheet> {
  const [lines, merges, inline] = [[] as Line[], [] as string[], new RichText()];
  let [row, column, cellCount] = [0, -1, 0];
  let cells: string[] = [];
  let cell: Attributes = {};
  let [value, formula] = [undefined as string | undefined, false];
  const textOfCell = (): string => {
    if (cell.t === 'inlineStr') return inline.take();
    if (formula && cell.t !== 'str' && !value) {
      const message = 'This formula has no stored result.';
      throw new UserError({ file, row, column: column + 1, message, remedy: 'Open the workbook and save it again.' });
    }
    if (!value) return '';
    if (cell.t === 's' && !(Number(value) in strings)) throw damaged(file);
    if (cell.t === 's') return strings[Number(value)];
    if (cell.t === 'b') return value === '1' ? 'TRUE' : 'FALSE';
    return !cell.t || cell.t === 'n' ? format(value, cell.s) : value;
  };
  await readXml(source, LARGEST_STREAM_BYTES, {
    open(tag, attributes) {
      if (tag === 'c') {
        cell = attributes;
        value = undefined;
        formula = false;
        column = cell.r ? columnOf(cell.r) : column + 1;
        if (column < 0 || column >= MOST_COLUMNS) throw damaged(file);
      } else if (tag === 'row') [row, column, cells] = [Number(attributes.r) || row + 1, -1, []];
      else if (tag === 'f') formula = true;
      else if (tag === 'mergeCell') merges.push(attributes.ref ?? '');
      else inline.open(tag);
    },
    close(tag, text) {
      if (tag === 'v') value = text;
      else if (tag === 'c') {
        const content = textOfCell();
        while (content && cells.length < column) cells.push('');
        if (content) cells[column] = content;
      } else if (tag === 'row') {
        const line = new Line(row, cells);
        if (line.text !== '') lines.push(line);
        checkLimit(file, (cellCount += cells.length), MOST_CELLS, 'cells');
      } else inline.close(tag, text);
    },
  });
  return { file, lines: fillMergedCells(file, lines, merges) };
}

async function readShared(part: (type: string) => Source | undefined, from1904: boolean): Promise<Workbook> {
  const [strings, text] = [[] as string[], new RichText()];
  await readXml(part('sharedStrings'), LARGEST_TABLE_BYTES, {
    open: (tag) => text.open(tag),
    close: (tag, inner) => (tag === 'si' ? strings.push(text.take()) : text.close(tag, inner)),
  });
  const [codes, styles] = [new Map<string | undefined, string | undefined>(), [] as (string | undefined)[]];
  let amongCellStyles = false;
  await readXml(part('styles'), LARGEST_TABLE_BYTES, {
    open(tag, { numFmtId, formatCode }) {
      if (tag === 'numFmt' && !codes.has(numFmtId)) codes.set(numFmtId, formatCode);
      else if (tag === 'xf' && amongCellStyles) styles.push(numFmtId);
      amongCellStyles ||= tag === 'cellXfs';
    },
    close: (tag) => (amongCellStyles &&= tag !== 'cellXfs'),
  });
  return {
    strings,
    format: cellFormatter(
      styles.map((id) => ({ id: Number(id), code: codes.get(id) })),
      from1904,
    ),
  };
}

export async function readWorkbook(file: string, entries: Map<string, Source>, choices: FileChoices): Promise<Part[]> {
  const links: Attributes[] = [];
  await readXml(entries.get('xl/_rels/workbook.xml.rels'), LARGEST_TABLE_BYTES, {
    open: (_, link) => links.push(link),
  });
  const linked = (test: (link: Attributes) => boolean | undefined): Source | undefined =>
    entries.get(links.find(test)?.Target?.replace(/^(\/?xl\/)?/, 'xl/') ?? '');
  const all = new Map<string, Source>();
  let from1904 = false;
  await readXml(entries.get('xl/workbook.xml'), LARGEST_TABLE_BYTES, {
    open(tag, attributes) {
      from1904 ||= /^(1|true)$/.test(attributes.date1904 ?? '');
      if (tag !== 'sheet') return;
      const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
      const source = linked(({ Id }) => Id === id);
      if (!source) throw damaged(file);
      all.set(attributes.name ?? '', source);
    },
  });
  const sheets: string[] = [];
  for (const [name, source] of all) {
    let filled = false;
    await readXml(source, LARGEST_STREAM_BYTES, {
      open: (tag) => (filled ||= tag === 'v' || tag === 'is'),
      enough: () => filled,
    });
    if (filled) sheets.push(name);
  }
  if (sheets.length === 0)
    throw new UserError({ file, message: 'The workbook is empty.', remedy: 'Check that it was saved.' });

  const wanted = new Set(choices.sheets?.map((name) => name.toLowerCase()));
  const chosen = sheets.filter((name) => sheets.length === 1 || wanted.has(name.toLowerCase()));
  if (chosen.length === 0) {
    const message = `This workbook has several sheets: ${listed(
      sheets.map((name) => `"${name}"`),
      20,
    )}.`;
    return [
      { file, format: FORMAT, sheets, problems: [{ file, message, remedy: 'Choose which to import (--sheet).' }] },
    ];
  }
  const workbook = await readShared((type) => linked(({ Type }) => Type?.endsWith(`/${type}`)), from1904);
  const parts: Part[] = [];
  for (const name of chosen) {
    const own = sheets.length > 1 ? `${file} [${name}]` : file;
    const [part] = await partsOrProblems(own, FORMAT, async () => {
      const sheet = await readSheet(own, all.get(name)!, workbook);
      return { file: own, format: FORMAT, grid: layOut(sheet, choicesFor({ file: own }, choices)) };
    });
    parts.push({ ...part, sheets });
  }
  return parts;
}
