// The shapes of what the window sends, and of the views that a project file keeps. Neither is trusted.
import { z } from 'zod';
import { fileChoices, readingOptions } from '../engine/formats/options.ts';
import { CALLS } from '../engine/words/cmst.ts';
import { SORT_FIELDS } from '../engine/words/columns.ts';
import { VERDICTS } from '../engine/words/verdicts.ts';
import type { Calls, MappingView, Place, ResultView } from '../preload/contract.ts';

const index = z.int().min(0);
const shuffles = z.int().min(19).max(100_000);
const edge = z.tuple([index, index]);
const paging = { start: index, count: index.max(1000) };
const dataList = z.enum(['samples', 'markers', 'traits']);
const verdicts = z.array(z.enum(VERDICTS));
const part = { overview: z.boolean(), expanded: z.array(index).max(1000) };
const positions = z.record(z.string(), z.object({ x: z.number(), y: z.number() }));
const pairChoice = {
  calls: z.array(z.enum(CALLS)),
  search: z.string(),
  expanded: part.expanded,
  selected: index.nullable(),
};
const sort = z.object({ field: z.enum(SORT_FIELDS), descending: z.boolean() }).nullable();

export const edgeFilter = z.object({
  verdicts,
  minOca: z.number(),
  trait: index.nullish(),
  asAsked: z.boolean().optional(),
  hideExplained: z.boolean().optional(),
});
export const exportOptions = z.object({
  filter: edgeFilter.optional(),
  originalScores: z.boolean().optional(),
  logs: index.max(5000).optional(),
});
export const permutations = z.object({ permutations: shuffles.optional() });
export const importRequest = z.object({
  files: z.array(fileChoices.extend({ path: z.string() })),
  options: readingOptions,
});
export const place: z.ZodType<Place> = z.union([index, dataList, z.literal('checks')]);
export const exclusionChanges = z
  .array(z.object({ sample: z.string(), reason: z.string().trim().min(1).max(1000).nullable() }))
  .min(1);
export const resultView: z.ZodType<ResultView> = z.object({
  ...part,
  verdicts,
  minOca: z.number(),
  asAsked: z.boolean(),
  hideExplained: z.boolean(),
  withAnchors: z.boolean(),
  tab: z.enum(['Network', 'Heatmap', 'Whole-network fit', 'Settings and methods']),
  selectedPair: index.nullable(),
  selectedTrait: index.nullable(),
  sort,
  page: index,
  positions,
});
export const mappingView: z.ZodType<MappingView> = z.object({ ...pairChoice, tab: z.string(), page: index, positions });

export const callArguments: Record<keyof Calls, z.ZodType<unknown[]>> = {
  project: z.tuple([]),
  closeProject: z.tuple([]),
  previewImport: z.tuple([importRequest]),
  dataPage: z.tuple([
    z.object({
      of: dataList,
      search: z.string(),
      sort: z.object({ column: z.string(), descending: z.boolean() }).nullish(),
      ...paging,
    }),
  ]),
  dataDetail: z.tuple([dataList, z.string()]),
  checks: z.tuple([]),
  excludeSamples: z.tuple([exclusionChanges]),
  searchNames: z.tuple([z.enum(['traits', 'markers']), z.string()]),
  matchNames: z.tuple([z.enum(['traits', 'markers']), z.array(z.string())]),
  // Settings are checked where they are defined.
  buildModules: z.tuple([z.unknown()]),
  runAnalysis: z.tuple([z.string(), z.unknown()]),
  deleteAnalysis: z.tuple([index]),
  cancel: z.tuple([index]),
  result: z.tuple([index]),
  network: z.tuple([
    index,
    z.object({ ...part, filter: edgeFilter, selected: index.nullable(), withAnchors: z.boolean() }),
  ]),
  pairPage: z.tuple([index, z.object({ filter: edgeFilter, sort, ...paging })]),
  heatmap: z.tuple([index, z.union([z.array(index), edgeFilter])]),
  networkFit: z.tuple([index, z.array(index), z.boolean()]),
  evidence: z.tuple([index, index, z.looseObject({}).optional()]),
  lodCurves: edge,
  points: edge,
  robustness: edge,
  stability: edge,
  permutation: z.tuple([index, index, shuffles]),
  compareMethods: edge,
  mappingInfo: z.tuple([index]),
  scanCurve: z.tuple([index, z.string()]),
  mediation: z.tuple([index, z.string(), z.string(), z.number()]),
  cmstPage: z.tuple([index, z.object({ ...pairChoice, ...paging })]),
  cmstEvidence: edge,
  savePlace: z.tuple([place]),
  saveView: z.tuple([index, z.union([resultView, mappingView])]),
  recentProjects: z.tuple([]),
  openExample: z.tuple([]),
  openProject: z.tuple([z.string().nullable()]),
  chooseModuleList: z.tuple([]),
  chooseFiles: z.tuple([]),
  acceptImport: z.tuple([]),
  exportAnalysis: z.tuple([index, z.enum(['xlsx', 'csv']), exportOptions]),
};
