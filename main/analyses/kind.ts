import { z } from 'zod';
import { TRANSFORMS } from '../../engine/study/transforms.ts';
import type { Forecast } from '../../engine/words/forecast.ts';
import type { ColumnFacts } from '../../engine/words/tables.ts';
import type { Job } from '../jobs/jobs.ts';
import type { Pool, Runner } from '../jobs/pool.ts';
import type { OpenData } from '../jobs/studies.ts';
import type { TaskName } from '../jobs/tasks.ts';
import type { Connection } from '../project/connection.ts';

/** How a setting is written on the command line. Its flag is its name in kebab case. */
export interface Flag {
  help: string;
  /** `table` is a file whose headings are the setting's fields. */
  written: 'text' | 'number' | 'names' | 'filter' | 'table' | 'first-column' | 'switch';
  placeholder?: string;
}

export const flags = z.registry<Flag>();

export function setting<Schema extends z.ZodType>(schema: Schema, flag: Flag): Schema {
  flags.add(schema as z.ZodType, flag);
  return schema;
}

/** The settings that every kind of analysis takes. */
export const commonSettings = {
  title: setting(z.string().trim().min(1).max(200).optional(), { written: 'text', help: 'a name for the analysis' }),
  transform: setting(z.enum(TRANSFORMS).optional(), {
    written: 'text',
    placeholder: TRANSFORMS.join('|'),
    help: 'what traits become (default: normal scores)',
  }),
  where: setting(z.array(z.object({ attribute: z.string(), labels: z.array(z.string()).min(1) })).default([]), {
    written: 'filter',
    placeholder: 'sex=F',
    help: 'use only these samples; may be repeated',
  }),
  adjust: setting(z.union([z.array(z.string()), z.literal('sex-if-both')]).optional(), {
    written: 'names',
    placeholder: 'sex,batch|none',
    help: 'attributes or traits to regress out (default: sex, if both are present)',
  }),
  hiddenFactors: setting(z.int().min(0).max(50).default(0), {
    written: 'number',
    help: 'also regress out this many principal components of all traits (default: 0)',
  }),
  seed: setting(
    z
      .int()
      .min(0)
      .max(2 ** 31 - 1)
      .default(1),
    { written: 'number', help: 'the seed of all permutations (default: 1)' },
  ),
};

export const withoutConfidence = setting(z.boolean().default(false), {
  written: 'switch',
  help: 'give only the published scores, and let no confidence into the verdicts',
});

export interface RunContext {
  db: Connection;
  data: OpenData;
  pool: Runner;
  job: Job;
  /** Records the analysis and returns its id. Called once the settings have proved usable, and not before. */
  begin(): number;
}

/** Results that are stored as plain rows. The one list gives the SQL, the CSV, the workbook and its glossary. */
export interface ResultTable {
  name: string;
  sheet: string;
  columns: (ColumnFacts & { storedAsLog?: boolean })[];
}

/** A kind of analysis. Its settings give the defaults, the checks, the command's flags and the stored record. */
export interface AnalysisKind<Settings = unknown, Summary = unknown> {
  description: string;
  request: z.ZodObject;
  /** Checks a request and fills in every default, so that the stored settings need no program to interpret them. */
  resolve(request: unknown): Settings;
  title(settings: Settings): string;
  run(context: RunContext, settings: Settings): Promise<Summary>;
  /** The step that shards share out. */
  longestStep(settings: Settings): TaskName;
  forecast?(pool: Pool, data: OpenData, settings: Settings): Promise<Forecast>;
  /** A few words for the list of analyses, and the result in sentences. */
  caption(summary: Summary): string;
  describe(settings: Settings, summary: Summary): string[];
  facts(settings: Settings, summary: Summary): [string, string][];
  /** Sentences for a paper, which follow those on the samples and their preparation. */
  methods(settings: Settings, summary: Summary): string[];
  table?: ResultTable;
}
