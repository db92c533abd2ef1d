// The shapes of what the window sends, and of the views that a project file keeps. Neither is trusted.
import { z } from 'zod';
import { fileChoices, readingOptions } from '../engine/formats/options.ts';
import { SORT_FIELDS } from '../engine/words/columns.ts';
import { VERDICTS } from '../engine/words/verdicts.ts';
import type { Calls, Place, ResultView } from '../preload/contract.ts';

const index = z.int().min(0);
const paging = { start: index, count: index.max(1000) };
const dataList = z.enum(['samples', 'markers', 'traits']);
const verdicts = z.array(z.enum(VERDICTS));
const part = { overview: z.boolean(), expanded: z.array(index).max(1000) };
const sort = z.object({ field: z.enum(SORT_FIELDS), descending: z.boolean() }).nullable();

export const edgeFilter = z.object({ verdicts, minOca: z.number(), trait: index.nullish() });
export const importRequest = z.object({
  files: z.array(fileChoices.extend({ path: z.string() })),
  options: readingOptions,
});
export const place: z.ZodType<Place> = z.union([index, dataList]);
export const resultView: z.ZodType<ResultView> = z.object({
  ...part,
  verdicts,
  minOca: z.number(),
  selectedPair: index.nullable(),
  selectedTrait: index.nullable(),
  sort,
  page: index,
  positions: z.record(z.string(), z.object({ x: z.number(), y: z.number() })),
});

export const callArguments: Record<keyof Calls, z.ZodType<unknown[]>> = {
  project: z.tuple([]),
  closeProject: z.tuple([]),
  previewImport: z.tuple([importRequest]),
  dataPage: z.tuple([z.object({ of: dataList, search: z.string(), ...paging })]),
  matchNames: z.tuple([z.enum(['traits', 'markers']), z.array(z.string())]),
  // Each kind of analysis checks its own settings.
  runAnalysis: z.tuple([z.string(), z.unknown()]),
  deleteAnalysis: z.tuple([index]),
  cancel: z.tuple([index]),
  result: z.tuple([index]),
  network: z.tuple([index, z.object({ ...part, filter: edgeFilter, selected: index.nullable() })]),
  pairPage: z.tuple([index, z.object({ filter: edgeFilter, sort, ...paging })]),
  evidence: z.tuple([index, index]),
  savePlace: z.tuple([place]),
  saveView: z.tuple([index, resultView]),
  recentProjects: z.tuple([]),
  openExample: z.tuple([]),
  openProject: z.tuple([z.string().nullable()]),
  chooseFiles: z.tuple([]),
  acceptImport: z.tuple([]),
  exportAnalysis: z.tuple([index, z.enum(['xlsx', 'csv']), edgeFilter.nullable()]),
};
