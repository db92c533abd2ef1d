// The imported tables.
import { z } from 'zod';
import { assembleStudy } from '../../engine/study/assemble.ts';
import type { StudyOverview } from '../../engine/study/overview.ts';
import type { Study } from '../../engine/study/study.ts';
import { CROSS_TYPES, tableHeader, type CrossType, type Table } from '../../engine/study/tables.ts';
import { UserError } from '../../engine/words/userError.ts';
import { readProject, type Connection } from './connection.ts';

/** Which data an analysis saw. Tables are only ever added, so their ids say it all. */
export const dataVersion = z.object({ tables: z.array(z.number()), cross: z.enum(CROSS_TYPES) });
export type DataVersion = z.infer<typeof dataVersion>;

const CHUNK_VALUES = 2 ** 19;
const MISSING_BYTE = 255;

/** Genotype calls fit a byte each, an eighth of the room. */
function encode(values: Float64Array): { encoding: string; bytes: Buffer } {
  const bytes = Buffer.alloc(values.length);
  for (let i = 0; i < values.length; i++) {
    bytes[i] = Number.isNaN(values[i]) ? MISSING_BYTE : values[i];
    if (!Number.isNaN(values[i]) && (bytes[i] !== values[i] || bytes[i] === MISSING_BYTE)) {
      return { encoding: 'float64', bytes: Buffer.from(values.buffer, values.byteOffset, values.byteLength) };
    }
  }
  return { encoding: 'uint8', bytes };
}

function readValues(db: Connection, id: number, length: number): Float64Array {
  const values = new Float64Array(length);
  const chunks = db.prepare<[number], { encoding: string; bytes: Buffer }>(
    'SELECT encoding, bytes FROM data_chunks WHERE data_table = ? ORDER BY chunk',
  );
  let end = 0;
  for (const { encoding, bytes } of chunks.iterate(id)) {
    const start = end;
    end += encoding === 'uint8' ? bytes.length : bytes.length / 8;
    if (end > length) break;
    if (encoding === 'uint8')
      for (let i = 0; i < bytes.length; i++) values[start + i] = bytes[i] === MISSING_BYTE ? NaN : bytes[i];
    else new Uint8Array(values.buffer).set(bytes, start * 8);
  }
  if (end !== length) throw new UserError("The project's data are damaged. Go back to an earlier copy of the file.");
  return values;
}

export function addTable(db: Connection, table: Table): void {
  const { values, ...header } = { values: new Float64Array(), ...table };
  const id = db.prepare('INSERT INTO data_tables (header) VALUES (?)').run(JSON.stringify(header)).lastInsertRowid;
  const insert = db.prepare('INSERT INTO data_chunks VALUES (?, ?, ?, ?)');
  for (let chunk = 0; chunk * CHUNK_VALUES < values.length; chunk++) {
    const { encoding, bytes } = encode(values.subarray(chunk * CHUNK_VALUES, (chunk + 1) * CHUNK_VALUES));
    insert.run(id, chunk, encoding, bytes);
  }
}

export function readStoredTables(db: Connection, ids: number[]): Table[] {
  return ids.map((id) => {
    const header = tableHeader.parse(
      JSON.parse(db.prepare<[number], string>('SELECT header FROM data_tables WHERE id = ?').pluck().get(id)!),
    );
    if (header.kind !== 'genotypes' && header.kind !== 'traits') return header;
    return { ...header, values: readValues(db, id, header.samples.length * header.names.length) };
  });
}

export function loadStudy(path: string, { tables, cross }: DataVersion): Study {
  return assembleStudy(
    readProject(path, (db) => readStoredTables(db, tables)),
    cross,
  );
}

export function tableIds(db: Connection): number[] {
  return db.prepare<[], number>('SELECT id FROM data_tables ORDER BY id').pluck().all();
}

export function currentData(db: Connection): DataVersion {
  return { tables: tableIds(db), cross: readOverview(db).cross };
}

/** Whether the measurements have changed. Modules and gene names change no result. */
export function hasChangedSince(db: Connection, { tables, cross }: DataVersion): boolean {
  const later =
    "SELECT 1 FROM data_tables WHERE id > ? AND header ->> 'kind' != 'genes' AND header -> 'members' IS NULL";
  return cross !== readOverview(db).cross || db.prepare(later).get(Math.max(0, ...tables)) !== undefined;
}

/** What each imported file was read as. */
export function readFileNotes(db: Connection): { file: string; notes: string[] }[] {
  const rows = db
    .prepare<[], { file: string; notes: string }>(
      "SELECT header ->> 'file' AS file, header -> 'notes' AS notes FROM data_tables ORDER BY id",
    )
    .all();
  return [...Map.groupBy(rows, ({ file }) => file)].map(([file, tables]) => ({
    file,
    notes: [...new Set(tables.flatMap(({ notes }) => JSON.parse(notes) as string[]))],
  }));
}

export function readOverview(db: Connection): StudyOverview {
  return JSON.parse(db.prepare<[], string>('SELECT overview FROM project').pluck().get()!) as StudyOverview;
}

export function readDeclaredCross(db: Connection): CrossType | undefined {
  return db.prepare<[], CrossType | null>('SELECT declared_cross FROM project').pluck().get() ?? undefined;
}

export function writeOverview(db: Connection, overview: StudyOverview, declaredCross: CrossType | undefined): void {
  db.prepare('UPDATE project SET overview = ?, declared_cross = ?').run(
    JSON.stringify(overview),
    declaredCross ?? null,
  );
}
