// The imported tables.
import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { MOST_CELLS } from '../../engine/formats/limits.ts';
import { assembleStudy } from '../../engine/study/assemble.ts';
import { studyOverview, type Declared, type StudyOverview } from '../../engine/study/overview.ts';
import type { Exclusion, Study } from '../../engine/study/study.ts';
import { CROSS_TYPES, NO_CALL, tableHeader, type CrossType, type Table } from '../../engine/study/tables.ts';
import { WORTH_DETACHING } from '../detaching.ts';
import { readProject, type Connection } from './connection.ts';
import { damaged } from './inspection.ts';

/** Which data an analysis saw. Tables are only ever added, so their ids stand for them. */
export const dataVersion = z.object({
  tables: z.array(z.number()),
  cross: z.enum(CROSS_TYPES),
  xChromosome: z.string().nullable(),
  excluded: z.array(z.object({ sample: z.string(), reason: z.string() })),
});
export type DataVersion = z.infer<typeof dataVersion>;

export interface ProjectData {
  tables: Table[];
  declared: Declared;
  excluded: Exclusion[];
  /** Differs whenever any of the rest does. */
  stamp: string;
}

function stampOf(ids: number[], declared: Declared, excluded: Exclusion[]): string {
  return JSON.stringify([ids, declared, excluded]);
}

export const NO_DATA: ProjectData = { tables: [], declared: {}, excluded: [], stamp: stampOf([], {}, []) };

const CHUNK_VALUES = 2 ** 19;

const MISSING_COUNT = 2 ** 32 - 1;

/** Whole read counts take half the room. */
function packed(table: Table): Float64Array | Uint32Array | Uint8Array {
  if (table.kind !== 'traits' || !table.counts) return 'values' in table ? table.values : new Uint8Array();
  const { values } = table;
  const counts = new Uint32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    counts[i] = Number.isNaN(values[i]) ? MISSING_COUNT : values[i];
    if (!Number.isNaN(values[i]) && (counts[i] !== values[i] || counts[i] === MISSING_COUNT)) return values;
  }
  return counts;
}

const ENCODINGS = { uint8: Uint8Array, uint32: Uint32Array, float64: Float64Array };

function readValues(
  db: Connection,
  id: number,
  length: number,
  kind: 'genotypes' | 'traits',
): Float64Array | Uint8Array {
  const { encoding, size } = db
    .prepare<[number], { encoding: string | null; size: number }>(
      'SELECT min(encoding) AS encoding, total(length(bytes)) AS size FROM data_chunks WHERE data_table = ?',
    )
    .get(id)!;
  const compact = kind === 'genotypes' ? 'uint8' : 'uint32';
  const Stored = ENCODINGS[encoding === compact ? compact : 'float64'];
  if (size !== length * Stored.BYTES_PER_ELEMENT) throw damaged(db.name);
  const stored = new Stored(length);
  const chunks = db.prepare<[number], [Buffer, number]>(
    'SELECT bytes, crc32 FROM data_chunks WHERE data_table = ? ORDER BY chunk',
  );
  let end = 0;
  for (const [bytes, sum] of chunks.raw().iterate(id)) {
    // SQLite checks its own structure, but would not notice a changed measurement.
    if (crc32(bytes) !== sum) throw damaged(db.name);
    new Uint8Array(stored.buffer).set(bytes, end);
    end += bytes.length;
    // Otherwise the chunks would pile up to a second copy before the next collection.
    if (size > WORTH_DETACHING) (bytes.buffer as ArrayBuffer).transfer(0);
  }
  if (!(stored instanceof Uint32Array)) return stored;
  const counts = new Float64Array(length);
  for (let i = 0; i < length; i++) counts[i] = stored[i] === MISSING_COUNT ? NaN : stored[i];
  return counts;
}

export function addTable(db: Connection, table: Table): void {
  const [header, values] = [JSON.stringify({ ...table, values: undefined }), packed(table)];
  const [encoding] = Object.entries(ENCODINGS).find(([, Stored]) => values instanceof Stored)!;
  const id = db
    .prepare('INSERT INTO data_tables (header, crc32) VALUES (?, ?)')
    .run(header, crc32(header)).lastInsertRowid;
  const insert = db.prepare('INSERT INTO data_chunks VALUES (?, ?, ?, ?, ?)');
  for (let chunk = 0; chunk * CHUNK_VALUES < values.length; chunk++) {
    const { buffer, byteOffset, byteLength } = values.subarray(chunk * CHUNK_VALUES, (chunk + 1) * CHUNK_VALUES);
    const bytes = Buffer.from(buffer, byteOffset, byteLength);
    insert.run(id, chunk, encoding, crc32(bytes), bytes);
  }
}

export function emptyTable(db: Connection, id: number, table: Table): void {
  const labels = table.kind === 'attributes' ? table.labels.map((own) => own.map(() => null)) : undefined;
  const header = JSON.stringify({ ...table, values: undefined, labels });
  db.prepare('DELETE FROM data_chunks WHERE data_table = ?').run(id);
  db.prepare('UPDATE data_tables SET header = ?, crc32 = ?, emptied = 1 WHERE id = ?').run(header, crc32(header), id);
}

export function readStoredTables(db: Connection, ids: number[]): Table[] {
  const select = db.prepare<[number], { header: string; crc32: number; emptied: number }>(
    'SELECT header, crc32, emptied FROM data_tables WHERE id = ?',
  );
  return ids.map((id) => {
    const row = select.get(id);
    const header = row && crc32(row.header) === row.crc32 ? tableHeader.safeParse(JSON.parse(row.header)).data : null;
    if (!header) throw damaged(db.name);
    if (header.kind !== 'genotypes' && header.kind !== 'traits') return header;
    const length = header.samples.length * header.names.length;
    if (!row!.emptied) return { ...header, values: readValues(db, id, length, header.kind) } as Table;
    if (length > MOST_CELLS) throw damaged(db.name);
    return {
      ...header,
      values: header.kind === 'traits' ? new Float64Array(length).fill(NaN) : new Uint8Array(length).fill(NO_CALL),
    } as Table;
  });
}

export function loadStudy(path: string, { tables, cross, ...rest }: DataVersion): Study {
  return assembleStudy(
    readProject(path, (db) => readStoredTables(db, tables)),
    cross,
    rest,
  );
}

function tableIds(db: Connection): number[] {
  return db.prepare<[], number>('SELECT id FROM data_tables ORDER BY id').pluck().all();
}

export function readDeclared(db: Connection): Declared {
  const { cross, x } = db
    .prepare<[], { cross: CrossType | null; x: string | null }>(
      'SELECT declared_cross AS "cross", x_chromosome AS x FROM project',
    )
    .get()!;
  return { cross: cross ?? undefined, xChromosome: x ?? undefined };
}

export function readExclusions(db: Connection): Exclusion[] {
  return db.prepare<[], Exclusion>('SELECT sample, reason FROM exclusions ORDER BY sample').all();
}

export function dataStamp(db: Connection): string {
  return stampOf(tableIds(db), readDeclared(db), readExclusions(db));
}

export function readAllData(db: Connection): ProjectData {
  const [ids, declared, excluded] = [tableIds(db), readDeclared(db), readExclusions(db)];
  return { tables: readStoredTables(db, ids), declared, excluded, stamp: stampOf(ids, declared, excluded) };
}

export function currentData(db: Connection): DataVersion {
  const { xChromosome = 'none' } = readDeclared(db);
  return {
    tables: tableIds(db),
    cross: readOverview(db).cross,
    xChromosome: xChromosome === 'none' ? null : xChromosome,
    excluded: readExclusions(db),
  };
}

/** Whether the measurements, gene positions or samples in use have changed. Modules, aliases and reasons change no result. */
export function hasChangedSince(db: Connection, then: DataVersion): boolean {
  const facts = ({ cross, xChromosome, excluded }: DataVersion): string =>
    JSON.stringify([cross, xChromosome, excluded.map(({ sample }) => sample)]);
  const later = `SELECT 1 FROM data_tables WHERE id > ? AND header -> 'members' IS NULL AND (header ->> 'kind' != 'genes'
    OR EXISTS (SELECT 1 FROM json_each(header, '$.entries') WHERE value ->> 'chromosome' IS NOT NULL))`;
  return facts(then) !== facts(currentData(db)) || db.prepare(later).get(Math.max(0, ...then.tables)) !== undefined;
}

/** Tells this version of this project's data from any other's, by all that it holds. */
export function dataDigest(db: Connection, { tables, ...rest }: DataVersion): string {
  const hash = createHash('sha256').update(JSON.stringify(rest));
  const header = db.prepare<[number], string>('SELECT header FROM data_tables WHERE id = ?').pluck();
  const chunks = db
    .prepare<[number], Buffer>('SELECT bytes FROM data_chunks WHERE data_table = ? ORDER BY chunk')
    .pluck();
  for (const id of tables) {
    hash.update(header.get(id)!);
    for (const bytes of chunks.iterate(id)) hash.update(bytes);
  }
  return hash.digest('hex');
}

/** What each imported file was read as. */
export function readFileNotes(db: Connection, ids = tableIds(db)): { file: string; notes: string[] }[] {
  const rows = db
    .prepare<[string], { file: string; notes: string }>(
      "SELECT header ->> 'file' AS file, header -> 'notes' AS notes FROM data_tables WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id",
    )
    .all(JSON.stringify(ids));
  return [...Map.groupBy(rows, ({ file }) => file)].map(([file, tables]) => ({
    file,
    notes: [...new Set(tables.flatMap(({ notes }) => JSON.parse(notes) as string[]))],
  }));
}

export function readOverview(db: Connection): StudyOverview {
  return studyOverview.parse(JSON.parse(db.prepare<[], string>('SELECT overview FROM project').pluck().get()!));
}

export function writeDataFacts(
  db: Connection,
  { overview, declared, excluded }: ProjectData & { overview: StudyOverview },
): void {
  db.prepare('UPDATE project SET overview = ?, declared_cross = ?, x_chromosome = ?').run(
    JSON.stringify(overview),
    declared.cross ?? null,
    declared.xChromosome ?? null,
  );
  db.exec('DELETE FROM exclusions');
  const insert = db.prepare('INSERT INTO exclusions VALUES (?, ?)');
  for (const { sample, reason } of excluded) insert.run(sample, reason);
}
