// The project file's tables. docs/project-file.md describes them for people who query them from R or Python.
import type { Database } from 'better-sqlite3';
import { P_NAMES } from '../../engine/words/cmst.ts';
import { REASON_BIT, REASONS, VERDICT_CODE, VERDICTS, type Reason } from '../../engine/words/verdicts.ts';

/** "LODE" in ASCII. */
export const APPLICATION_ID = 0x4c4f4445;

/** A pair's id is its analysis times this, plus its number: one analysis is then one run of rows, with no index. */
export const PAIRS_PER_ANALYSIS = 2 ** 32;

function direction(reverse: boolean): string {
  const [from, to, prefix] = reverse ? ['target', 'source', 'reverse_'] : ['source', 'target', ''];
  const anchors = (side: string): string => `
    (SELECT group_concat(value, ';') FROM anchor_sets a, json_each(a.markers)
     WHERE a.analysis = p.analysis AND a.anchor_set = p.${side}_anchors)`;
  const name = (side: string): string =>
    `(SELECT name FROM analysis_traits WHERE analysis = p.analysis AND trait = p.${side})`;
  return `
    SELECT p.analysis, ${name(from)} AS source, ${name(to)} AS target,
      ${reverse ? `iif(p.verdict <= ${VERDICT_CODE.suggestive}, 'reversed', v.name)` : 'v.name'} AS verdict, n, n_adjusted, r,
      ${prefix}oca AS leo_nb_oca, ${prefix}cpa AS leo_nb_cpa, ${prefix}model_log10p AS model_log10p,
      ${prefix}path AS path, ${prefix}path_se AS path_se, ${prefix}confidence AS confidence,
      ${anchors(from)} AS source_anchors, ${anchors(to)} AS target_anchors
    FROM pairs p JOIN verdicts v ON v.code = p.verdict
    WHERE p.analysis IN (SELECT id FROM analyses WHERE summary IS NOT NULL AND deleted IS NULL)`;
}

const SCHEMA = `
  CREATE TABLE project (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    declared_cross TEXT,
    x_chromosome TEXT,
    overview TEXT,
    view TEXT
  );
  INSERT INTO project (id) VALUES (1);

  CREATE TABLE data_tables (
    id INTEGER PRIMARY KEY,
    header TEXT NOT NULL,
    crc32 INTEGER NOT NULL,
    emptied INTEGER NOT NULL DEFAULT 0
  );
  CREATE TABLE data_chunks (
    data_table INTEGER NOT NULL,
    chunk INTEGER NOT NULL,
    encoding TEXT NOT NULL,
    crc32 INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (data_table, chunk)
  );

  CREATE TABLE exclusions (sample TEXT PRIMARY KEY, reason TEXT NOT NULL);

  CREATE TABLE analyses (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    settings TEXT NOT NULL,
    data TEXT NOT NULL,
    program_version TEXT NOT NULL,
    started TEXT NOT NULL,
    summary TEXT,
    view TEXT,
    deleted TEXT
  );
  CREATE TABLE analysis_traits (
    analysis INTEGER NOT NULL,
    trait INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (analysis, trait)
  ) WITHOUT ROWID;
  CREATE TABLE anchor_sets (
    analysis INTEGER NOT NULL,
    anchor_set INTEGER NOT NULL,
    markers TEXT NOT NULL,
    flags TEXT NOT NULL,
    PRIMARY KEY (analysis, anchor_set)
  ) WITHOUT ROWID;
  CREATE TABLE pairs (
    id INTEGER PRIMARY KEY,
    source INTEGER, target INTEGER, source_anchors INTEGER, target_anchors INTEGER,
    verdict INTEGER, reasons INTEGER, n INTEGER, n_adjusted INTEGER, r REAL,
    confidence REAL, reverse_confidence REAL,
    oca REAL, cpa REAL, model_log10p REAL, path REAL, path_se REAL,
    reverse_oca REAL, reverse_cpa REAL, reverse_model_log10p REAL, reverse_path REAL, reverse_path_se REAL,
    analysis INTEGER AS (id / ${PAIRS_PER_ANALYSIS})
  );
  CREATE TABLE peaks (
    analysis INTEGER NOT NULL, trait TEXT, chr TEXT, pos REAL, lod REAL, lower REAL, upper REAL, n INTEGER,
    locality TEXT, gene_chr TEXT, gene_pos REAL
  );
  CREATE TABLE cmst_pairs (
    analysis INTEGER NOT NULL, source TEXT, target TEXT, chr TEXT, pos REAL, n INTEGER, r REAL,
    call TEXT, log10p REAL, local INTEGER, best_aic INTEGER, best_bic INTEGER,
    log10p_call_m1 REAL, log10p_call_m2 REAL, log10p_call_m3 REAL, log10p_call_m4 REAL,
    ${P_NAMES.map((name) => `log10p_${name} REAL`).join(', ')},
    p_cit_causal REAL, p_cit_reactive REAL, confidence REAL, reverse_confidence REAL, reason TEXT
  );
  CREATE TABLE known_sets (id INTEGER PRIMARY KEY, name TEXT NOT NULL, groups TEXT NOT NULL, notes TEXT NOT NULL);
  CREATE TABLE validations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    analysis INTEGER NOT NULL,
    title TEXT NOT NULL,
    settings TEXT NOT NULL,
    summary TEXT NOT NULL,
    known_set INTEGER,
    deleted TEXT
  );
  CREATE TABLE validated_arrows (
    validation INTEGER NOT NULL,
    pair INTEGER NOT NULL,
    status TEXT NOT NULL,
    oca REAL,
    reverse_oca REAL,
    PRIMARY KEY (validation, pair)
  ) WITHOUT ROWID;
  CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    analysis INTEGER,
    trait TEXT,
    other_trait TEXT,
    text TEXT NOT NULL,
    author TEXT NOT NULL,
    written TEXT NOT NULL,
    deleted TEXT
  );
  CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    action TEXT NOT NULL,
    program_version TEXT NOT NULL,
    analysis INTEGER,
    validation INTEGER,
    note INTEGER
  );
  CREATE TABLE unfinished_runs (run TEXT PRIMARY KEY, kind TEXT NOT NULL, title TEXT NOT NULL, settings TEXT NOT NULL);
  CREATE TABLE checkpoints (
    run TEXT NOT NULL, task TEXT NOT NULL, number INTEGER NOT NULL, result BLOB NOT NULL,
    PRIMARY KEY (run, task, number)
  );
  CREATE TABLE verdicts (code INTEGER PRIMARY KEY, name TEXT NOT NULL);
  CREATE TABLE reasons (bit INTEGER PRIMARY KEY, meaning TEXT NOT NULL);
`;

export const JSON_COLUMNS = {
  project: ['overview', 'view'],
  data_tables: ['header'],
  analyses: ['settings', 'data', 'summary', 'view'],
  anchor_sets: ['markers', 'flags'],
  known_sets: ['groups', 'notes'],
  validations: ['settings', 'summary'],
  unfinished_runs: ['settings'],
};

/** The tables that hold an analysis's results under its id, besides `pairs`. */
export const RESULT_TABLES = ['analysis_traits', 'anchor_sets', 'peaks', 'cmst_pairs'];

/** Turns a file of the format before into one of this. */
export type Format = (db: Database) => void;

/**
 * A file's `user_version` counts those that it has been through. A released one is never edited, down to its spaces,
 * since a received file must match them: add another.
 */
export const FORMATS: Format[] = [
  (db) => {
    db.exec(`${SCHEMA} CREATE VIEW directions AS ${direction(false)} UNION ALL ${direction(true)};`);
    VERDICTS.forEach((name, code) => db.prepare('INSERT INTO verdicts VALUES (?, ?)').run(code, name));
    for (const [reason, meaning] of Object.entries(REASONS)) {
      db.prepare('INSERT INTO reasons VALUES (?, ?)').run(REASON_BIT[reason as Reason], meaning);
    }
    db.pragma(`application_id = ${APPLICATION_ID}`);
  },
];

/** Those that are stored, and not computed. */
export function columnsIn(db: Database, table: string): string[] {
  return db.prepare<[string], string>("SELECT name FROM pragma_table_info(?, 'main')").pluck().all(table);
}

export function formatOf(db: Database): number {
  return Number(db.pragma('user_version', { simple: true }));
}

export function applyFormats(db: Database, formats: Format[]): void {
  db.transaction(() => {
    for (const apply of formats.slice(formatOf(db))) apply(db);
    db.pragma(`user_version = ${formats.length}`);
  })();
}
